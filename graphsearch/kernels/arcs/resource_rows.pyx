"""Arcs with a cost and a resource. A node's row is read when it is first needed, and kept."""

cimport cython
from cpython.dict cimport PyDict_Next
from cpython.object cimport PyObject
from libc.math cimport INFINITY
from libc.stdint cimport INT32_MAX
from libc.stdlib cimport free

from graphsearch.kernels.arcs.cursor cimport advance, arcs_from
from graphsearch.kernels.arcs.kernel_graph cimport bind
from graphsearch.kernels.arcs.sources cimport Cursor, SparseArcs
from graphsearch.kernels.support.interrupts cimport check_deadline, poll_interrupts
from graphsearch.kernels.support.intrinsics cimport prefetch
from graphsearch.kernels.support.memory cimport address, extended, resized, zeroed
from graphsearch.kernels.support.numbers cimport FLOATING, exact_limit, give_up, read_number

from graphsearch.core.arc_sources import Arrays, KeyDicts
from graphsearch.core.errors import show


@cython.final
cdef class ResourceRows:
    def __cinit__(self, resources, double deadline):
        self.edges, self.source, self.deadline = resources.edges, resources.source, deadline
        self.size = 1
        if self.source is not None and isinstance(self.source[0], Arrays):
            open_arrays(self)
        else:
            self.table, self.heads, self.labels = NodeTable(), [], []
            if self.source is not None:
                open_dicts(self)
        self.rows = <Row*>zeroed(2 * self.node_room * sizeof(Row))

    def __dealloc__(self):
        free(self.arcs)
        free(self.rows)

    cdef int32_t number(self, object node) except -1:
        if self.arrays is not None:
            return self.arrays.number(node)
        cdef int32_t number = self.table.number(node)
        cdef Py_ssize_t room = 2 * <Py_ssize_t>number + 16
        if number >= self.node_room:
            self.rows = <Row*>extended(self.rows, 2 * sizeof(Row), self.node_room, room)
            self.node_room = room
        return number

    cdef object node(self, int32_t number):
        return self.table.labels[number] if self.arrays is None else self.arrays.label(number)

    cdef tuple head_and_label(self, int32_t arc):
        """Return the end of a forward arc, as that arc spells it, and the arc's label."""
        cdef int32_t origin = self.arcs[arc].origin
        if self.arrays is None:
            return self.heads[origin], self.labels[origin]
        keys = self.arrays.arc_keys
        return self.arrays.label(self.arcs[arc].head), None if keys is None else keys[origin]

    cdef int read(self, int32_t node, bint backward, Row* row) except -1 nogil:
        """Point `row` at the node's arcs. This may move `arcs`, and raise `node_room`."""
        cdef Py_ssize_t place = 2 * <Py_ssize_t>node + backward
        cdef int32_t first = self.size
        if not self.rows[place].first:
            if self.arrays is not None:
                read_arrays(self, node, backward)
            else:
                with gil:
                    read_objects(self, self.table.labels[node], backward)
            # No sum of a search takes one arc more than three times.
            if 4 * self.totals[False] >= exact_limit() or 4 * self.totals[True] == INFINITY:
                with gil:
                    give_up("the costs or the resources may add up to more than a float holds")
            self.rows[place] = Row(first, self.size)
        row[0] = self.rows[place]
        return poll_interrupts(&self.work, 16 + 4 * <int64_t>(row.end - row.first))


cdef inline int add(ResourceRows rows, const TwoCostArc* arc) except -1 nogil:
    if rows.size >= rows.capacity:
        if rows.size > INT32_MAX // 2 - 64:
            with gil:
                raise MemoryError("the search holds more arcs than it can number")
        rows.arcs = <TwoCostArc*>resized(rows.arcs, (2 * rows.size + 64) * sizeof(TwoCostArc))
        rows.capacity = 2 * rows.size + 64
    rows.totals[arc.is_float[COST]] += arc.amounts[COST]
    rows.totals[arc.is_float[RESOURCE]] += arc.amounts[RESOURCE]
    rows.arcs[rows.size] = arc[0]
    rows.size += 1
    return 0


cdef open_arrays(ResourceRows rows):
    arrays, edges_out, edges_in, amounts, is_integral = rows.source
    reverse = arrays.reverse()
    rows.arrays, rows.back_arrays = bind(arrays), bind(reverse)
    if rows.arrays.axes or rows.back_arrays.size != rows.arrays.size:
        raise ValueError("expected compressed rows and their reverse")
    rows.node_room, rows.edge_count = rows.arrays.size, len(amounts)
    rows.edge_of_arc[False] = <const int32_t*>address(edges_out, "int32", len(arrays.heads))
    rows.edge_of_arc[True] = <const int32_t*>address(edges_in, "int32", len(reverse.heads))
    rows.resources = <const double*>address(amounts, "float64", rows.edge_count)
    rows.has_float_resources = not is_integral


cdef int read_arrays(ResourceRows rows, int32_t node, bint backward) except -1 nogil:
    cdef const SparseArcs* arcs = &rows.back_arrays.sparse if backward else &rows.arrays.sparse
    cdef Cursor step
    cdef TwoCostArc arc
    cdef int32_t edge
    arc.is_float[COST], arc.is_float[RESOURCE] = not rows.arrays.integral, rows.has_float_resources
    arcs_from(arcs, node, &step)
    while advance(arcs, &step):
        arc.head, arc.origin = step.head, step.rest - 1
        edge = rows.edge_of_arc[backward][arc.origin]
        if not 0 <= edge < rows.edge_count:
            with gil:
                raise ValueError("an arc belongs to no edge")
        arc.amounts[COST], arc.amounts[RESOURCE] = step.cost, rows.resources[edge]
        if arc.amounts[RESOURCE] < INFINITY:
            add(rows, &arc)
    return 0


cdef open_dicts(ResourceRows rows):
    outgoing, incoming, rows.resource_name = rows.source
    rows.outgoing, rows.incoming, rows.has_keys = outgoing.rows, incoming.rows, outgoing.parallel
    rows.counts_hops = type(outgoing) is KeyDicts
    if not rows.counts_hops:
        rows.cost_name, rows.default_cost = outgoing.name, outgoing.default


cdef int read_objects(ResourceRows rows, object node, bint backward) except -1:
    """Read a networkx graph's dicts. Any other graph, and any unusual row, is left to Python."""
    cdef Py_ssize_t first = rows.size
    check_deadline(rows.deadline)
    if rows.source is not None and read_dicts(rows, node, backward):
        return 0
    rows.size = first
    for head, cost, resource, label in rows.edges(node, backward):
        if not add_plain(rows, head, cost, resource, label):
            give_up(f"{show(cost)} or {show(resource)} does not fit a float exactly")
    return 0


cdef bint read_dicts(ResourceRows rows, object node, bint backward) except -1:
    cdef Py_ssize_t place = 0
    cdef PyObject* value
    all_rows = rows.incoming if backward else rows.outgoing
    row = (<dict>all_rows).get(node) if type(all_rows) is dict else None
    if type(row) is not dict:
        return False
    while PyDict_Next(row, &place, NULL, &value):  # so that the waits for memory overlap
        prefetch(value)
    for head, entry in (<dict>row).items():
        if not rows.has_keys:
            if not add_attributes(rows, head, entry, None):
                return False
        else:
            for key, data in entry.items():
                if not add_attributes(rows, head, data, key):
                    return False
    return True


cdef bint add_attributes(ResourceRows rows, object head, object data, object key) except -1:
    if type(data) is not dict:
        return False
    cost = 1 if rows.counts_hops else (<dict>data).get(rows.cost_name, rows.default_cost)
    return add_plain(rows, head, cost, (<dict>data).get(rows.resource_name), key)


cdef bint add_plain(ResourceRows rows, head, cost, resource, label) except -1:
    """Add an arc, unless either number is negative or is one that a double cannot hold."""
    cdef TwoCostArc arc
    arc.is_float[COST] = read_number(cost, &arc.amounts[COST])
    arc.is_float[RESOURCE] = read_number(resource, &arc.amounts[RESOURCE])
    if max(arc.is_float[COST], arc.is_float[RESOURCE]) > FLOATING:
        return False
    if min(arc.amounts[COST], arc.amounts[RESOURCE]) < 0:
        return False
    arc.head, arc.origin = rows.number(head), len(rows.heads)
    rows.heads.append(head)
    rows.labels.append(label)
    add(rows, &arc)
    return True

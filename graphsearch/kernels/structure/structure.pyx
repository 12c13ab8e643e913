"""Questions about all that some starts reach. Python objects are first read into rows."""

cimport cython
from cpython.set cimport PySet_Add
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.stdlib cimport free

from graphsearch.kernels.arcs.cursor cimport ArrayArcs, advance, arcs_from, work_in
from graphsearch.kernels.arcs.kernel_graph cimport KernelGraph, bind, lazy_nodes
from graphsearch.kernels.arcs.opened_graph cimport OpenedGraph
from graphsearch.kernels.arcs.reader cimport UNTIL_THE_NEXT
from graphsearch.kernels.arcs.sources cimport Cursor, GridArcs, LatticeArcs, SparseArcs
from graphsearch.kernels.structure.components cimport label_components
from graphsearch.kernels.structure.grid_components cimport label_grid
from graphsearch.kernels.structure.layers cimport count_ways, measure_depths
from graphsearch.kernels.structure.strong_components cimport label_strong_components
from graphsearch.kernels.structure.topological_order cimport sort_topologically
from graphsearch.kernels.support.interrupts cimport check_deadline, poll_interrupts
from graphsearch.kernels.support.memory cimport (
    IntList, address, append, extend, release_list, resized, zeroed,
)
from graphsearch.kernels.support.numbers cimport (
    FLOATING, as_python, give_up, read_number, require_exact,
)
from graphsearch.kernels.support.workspace cimport Workspace, is_reached, reach

from graphsearch.core.arc_sources import Arrays
from graphsearch.core.errors import has_a_cycle
from graphsearch.core.problem import roots_of


@cython.final
cdef class Structure(OpenedGraph):
    """`edges` may give another source of arcs, and a listing of them, than the graph's own."""

    cdef object problem
    cdef IntList scope, order  # the nodes in question; the first `root_count` are the starts
    cdef Py_ssize_t root_count, size
    cdef int64_t work
    cdef const GridArcs* grid  # if neither of these two is set, the arcs are in `rows`
    cdef const LatticeArcs* lattice
    cdef SparseArcs rows
    # What was read from Python objects, for `rows` to point into
    cdef IntList first, heads, floats
    cdef double* costs

    def __init__(self, graph, problem, edges=None):
        source, listing = edges or (graph._arcs_out, None)
        self.graph, self.problem, self.deadline = graph, problem, problem.deadline
        if isinstance(source, Arrays):
            self.open_arrays(source, None)
            self.size, self.rows = self.arrays.size, self.arrays.sparse
            if self.arrays.is_flat:
                self.grid = &self.arrays.grid
            elif self.arrays.axes:
                self.lattice = &self.arrays.lattice
            self.list_scope()
        else:
            self.open_objects(source, UNTIL_THE_NEXT, False, listing or graph.successors)
            self.reader.needs_exact_costs = edges is not None
            self.read_rows(edges is not None)

    def __dealloc__(self):
        release_list(&self.scope)
        release_list(&self.order)
        release_list(&self.first)
        release_list(&self.heads)
        release_list(&self.floats)
        free(self.costs)

    cdef list_scope(self):
        if self.problem.starts_anywhere:
            self.arrays.list_nodes(&self.scope)
            self.root_count = self.scope.size
            return
        self.number_each(self.problem.starts, &self.scope)
        self.root_count = self.scope.size
        with nogil:
            if self.grid != NULL:
                add_all_reached(self.grid, self.space, &self.scope)
            elif self.lattice != NULL:
                add_all_reached(self.lattice, self.space, &self.scope)
            else:
                add_all_reached(&self.rows, self.space, &self.scope)

    cdef read_rows(self, bint with_costs):
        """Read each node in the order of its number, so that the rows lie one after another."""
        cdef Cursor arc
        cdef Py_ssize_t room = 0
        cdef int32_t node = 0
        self.number_each(roots_of(self.graph, self.problem), &self.scope)
        self.root_count, self.scope.size = self.table.count, 0
        append(&self.first, 0)
        while node < self.table.count:
            append(&self.scope, node)
            arcs_from(&self.reader.arcs, node, &arc)
            while advance(&self.reader.arcs, &arc):
                if self.heads.size == room:
                    room = 2 * room + 64
                    self.costs = <double*>resized(self.costs, room * sizeof(double))
                self.costs[self.heads.size] = arc.cost
                append(&self.heads, arc.head)
                if with_costs:
                    append(&self.floats, self.reader.arcs.row[arc.rest - 1].is_float)
            append(&self.first, self.heads.size)
            node += 1
        self.size = self.table.count
        self.rows = SparseArcs(self.first.items, self.heads.items, self.costs, NULL, 0, NULL, NULL)

    def nodes(self):
        return self.labelled(self.scope.items, self.scope.size)

    cdef int32_t label_each(self, bint strong, int32_t* labels) except -1:
        """Fill zeros with each node's component, counted from 1."""
        self.release()
        with nogil:
            if self.grid != NULL:
                return label_scope(self.grid, self, strong, labels)
            if self.lattice != NULL:
                return label_scope(self.lattice, self, strong, labels)
            return label_scope(&self.rows, self, strong, labels)

    def components(self, bint strong):
        cdef int32_t* labels = <int32_t*>zeroed(self.size * sizeof(int32_t))
        cdef Py_ssize_t place
        cdef int32_t node
        try:
            groups = [set() for _ in range(self.label_each(strong, labels))]
            for place in range(self.scope.size):
                poll_interrupts(&self.work, 8)
                node = self.scope.items[place]
                PySet_Add(groups[labels[node] - 1], self.label(node))
            return groups
        finally:
            free(labels)

    def component_labels(self, bint strong):
        """Return each node's component by its number, counted from 0; -1 outside the scope."""
        import numpy

        labels = numpy.zeros(self.size, "int32")
        self.label_each(strong, <int32_t*>address(labels, "int32", self.size))
        labels -= 1
        return labels

    cdef sort(self):
        cdef bint is_acyclic
        with nogil:
            if self.grid != NULL:
                is_acyclic = sort_topologically(
                    self.grid, &self.scope, self.size, &self.order, &self.work
                )
            elif self.lattice != NULL:
                is_acyclic = sort_topologically(
                    self.lattice, &self.scope, self.size, &self.order, &self.work
                )
            else:
                is_acyclic = sort_topologically(
                    &self.rows, &self.scope, self.size, &self.order, &self.work
                )
        if not is_acyclic:
            raise has_a_cycle(self.labelled(self.order.items, self.order.size))

    def topological_order(self):
        self.release()
        self.sort()
        return self.labelled(self.order.items, self.order.size)

    def layers(self):
        nodes = self.topological_order()
        cdef int32_t* depths = <int32_t*>zeroed(self.size * sizeof(int32_t))
        cdef list found = []
        cdef Py_ssize_t place
        try:
            if self.grid != NULL:
                measure_depths(self.grid, &self.order, depths)
            elif self.lattice != NULL:
                measure_depths(self.lattice, &self.order, depths)
            else:
                measure_depths(&self.rows, &self.order, depths)
            for place in range(self.order.size):
                while depths[self.order.items[place]] >= len(found):
                    found.append([])
                found[depths[self.order.items[place]]].append(nodes[place])
            return found
        finally:
            free(depths)

    cdef set goal_numbers(self):
        cdef set numbers = set()
        cdef int32_t node
        for goal in self.problem.open_goals:
            numbers.add(self.table.find(goal) if self.arrays is None else self.arrays.number(goal))
        if (predicate := self.problem.predicate) is not None:
            for node in self.order.items[:self.order.size]:
                check_deadline(self.deadline)
                poll_interrupts(&self.work, 64)
                if predicate(self.label(node)):
                    numbers.add(node)
        return numbers

    def count_paths(self):
        self.release()
        self.sort()
        cdef set goals = self.goal_numbers()
        cdef dict ways = {self.scope.items[place]: 1 for place in range(self.root_count)}
        cdef int32_t* last_tail = <int32_t*>zeroed(self.size * sizeof(int32_t))
        try:
            if self.grid != NULL:
                return count_ways(self.grid, &self.order, ways, goals, last_tail)
            if self.lattice != NULL:
                return count_ways(self.lattice, &self.order, ways, goals, last_tail)
            return count_ways(&self.rows, &self.order, ways, goals, last_tail)
        finally:
            free(last_tail)

    def longest_path(self, node_costs, is_goal):
        """Return `(path, cost, expanded)`. `node_costs` are in the order of `nodes`.

        With `is_goal` None, the path may end anywhere.
        """
        cdef Weights weights = Weights(NULL, NULL, self.floats.items)
        cdef Py_ssize_t place
        cdef int32_t node, end
        cdef int kind
        try:
            self.sort()
            weights.is_float = <uint8_t*>zeroed(self.size)
            if node_costs is not None:
                weights.own = <double*>zeroed(self.size * sizeof(double))
                for place in range(self.scope.size):
                    node = self.scope.items[place]
                    kind = read_number(node_costs[place], &weights.own[node])
                    if kind > FLOATING:
                        give_up("a node's cost does not fit a float exactly")
                    weights.is_float[node] = OWN_IS_FLOAT * kind
            self.space.begin()
            for place in range(self.root_count):
                reach(self.space, self.scope.items[place], -1, 0)
            if self.grid != NULL:
                weigh(self.grid, self.space, &self.order, &weights, self.arrays.integral)
            elif self.lattice != NULL:
                weigh(self.lattice, self.space, &self.order, &weights, self.arrays.integral)
            else:
                weigh(
                    &self.rows, self.space, &self.order, &weights,
                    self.arrays is None or self.arrays.integral,
                )
            if (end := self.costliest_goal(is_goal)) < 0:
                return None, INFINITY, self.scope.size
            self.space.trace(end)
            source = self.table.labels if self.arrays is None else self.arrays
            path = lazy_nodes(source, self.space.path.items, self.space.path.size)
            cost = as_python(self.space.records[end].cost, weights.is_float[end] != 0)
            return path, cost, self.scope.size
        finally:
            free(weights.own)
            free(weights.is_float)
            self.release()

    cdef int32_t costliest_goal(self, object is_goal) except -2:
        """Among equals take one with a parent, so that free arcs at the end belong to the path."""
        cdef Workspace space = self.space
        cdef int32_t node, best = -1
        cdef Py_ssize_t place
        for place in range(space.reached.size):
            node = space.reached.items[place]
            if is_goal is not None and not is_goal(self.label(node)):
                continue
            if best < 0 or space.records[node].cost > space.records[best].cost or (
                space.records[node].cost == space.records[best].cost
                and space.records[node].parent >= 0 > space.records[best].parent
            ):
                best = node
        return best


def grid_labels(lattice):
    """Return the component of each cell of a flat grid, counted from 0; -1 on walls."""
    import numpy

    cdef KernelGraph graph = bind(lattice)
    cdef int64_t work = 0
    if not graph.is_flat:
        raise ValueError("expected a flat grid")
    labels = numpy.empty(graph.size, "int32")
    cdef int32_t* label = <int32_t*>address(labels, "int32", graph.size)
    with nogil:
        label_grid(graph, label, &work)
    labels -= 1
    return labels


cdef int32_t label_scope(const ArrayArcs* arcs, Structure graph, bint strong, int32_t* labels) \
        except -1 nogil:
    if strong:
        return label_strong_components(arcs, &graph.scope, labels, &graph.work)
    return label_components(arcs, &graph.scope, graph.size, labels, &graph.work)


cdef enum:  # the bits of `Weights.is_float`
    WAY_IS_FLOAT = 1
    OWN_IS_FLOAT = 2


cdef struct Weights:
    double* own  # each node's own cost; may be NULL
    uint8_t* is_float  # for each node
    const int32_t* arc_is_float  # for each arc that was read from Python objects


cdef int weigh(
    const ArrayArcs* arcs, Workspace space, const IntList* order, Weights* weights, bint whole_arcs
) except -1:
    """The twin of algorithms/longest_path.py: find the costliest way to each node."""
    cdef Py_ssize_t place
    cdef int32_t node
    cdef double total
    cdef bint is_float
    cdef Cursor arc
    for place in range(order.size):
        node = order.items[place]
        if weights.own != NULL:
            space.records[node].cost += weights.own[node]
            require_exact(space.records[node].cost, weights.is_float[node])
        arcs_from(arcs, node, &arc)
        poll_interrupts(&space.work, 2 * work_in(arcs, &arc))
        while advance(arcs, &arc):
            total = space.records[node].cost + arc.cost
            is_float = weights.is_float[node] or not whole_arcs or (
                weights.arc_is_float != NULL and weights.arc_is_float[arc.rest - 1]
            )
            require_exact(total, is_float)
            if not is_reached(space, arc.head) or total >= space.records[arc.head].cost:
                reach(space, arc.head, node, total)
                weights.is_float[arc.head] = weights.is_float[arc.head] & OWN_IS_FLOAT | is_float
    return 0


cdef int add_all_reached(const ArrayArcs* arcs, Workspace space, IntList* nodes) except -1 nogil:
    """Add to the nodes all that they reach, in breadth-first order."""
    cdef Py_ssize_t place
    cdef Cursor arc
    for place in range(nodes.size):
        reach(space, nodes.items[place], -1, 0)
    place = 0
    while place < space.reached.size:
        arcs_from(arcs, space.reached.items[place], &arc)
        poll_interrupts(&space.work, work_in(arcs, &arc))
        while advance(arcs, &arc):
            if not is_reached(space, arc.head):
                reach(space, arc.head, arc.tail, 0)
        place += 1
    nodes.size = 0
    return extend(nodes, space.reached.items, space.reached.size)

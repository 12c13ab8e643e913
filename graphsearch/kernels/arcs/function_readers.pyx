"""Read a successor function, or arrays through a filter function."""

cimport cython

from graphsearch.kernels.arcs.cursor cimport ArrayArcs, advance, arcs_from
from graphsearch.kernels.arcs.kernel_graph cimport bind
from graphsearch.kernels.arcs.sources cimport Cursor, SparseArcs
from graphsearch.kernels.support.interrupts cimport CALL_INTO_PYTHON, poll_interrupts

from operator import itemgetter
from types import GeneratorType

# Answers that need nothing but iterating over. A dict's items may hold costs, so Python sees them.
cdef frozenset PLAIN_ANSWERS = frozenset(
    [GeneratorType, set, frozenset, range, map, filter, zip, type({}.keys())]
)
cdef object DICT_ITEMS = type({}.items())
# From `(neighbour, 1)` and from `(neighbour, 1, label)`, back to what the function gives.
cdef tuple WITHOUT_COST = (itemgetter(0), itemgetter(0, 2))


@cython.final
cdef class FunctionReader(Reader):
    """Calls the user's function itself.

    Python looks for slips in the function's answers until one has given an arc. From then on the
    function `is_trusted`, and only unusual answers go to Python.
    """

    cdef int open(self, object source) except -1:
        self.function, self.weighted, self.lists_labels, self.is_trusted, self.as_edges = source
        self.has_unit_costs = not self.weighted
        self.arcs.keeps_labels = self.lists_labels and self.graph._is_searched_by_label
        return 0

    cdef int clear(self) except -1:
        self.function = self.as_edges = None
        return Reader.clear(self)

    cdef object plain_items(self, object answer):
        """Return the answer's items if Python need not look at it, or else None."""
        if not self.is_trusted:
            return None
        if type(answer) is list or type(answer) is tuple or type(answer) in PLAIN_ANSWERS:
            return answer
        if self.weighted or self.lists_labels:
            if type(answer) is dict:
                return answer.items()
            if type(answer) is DICT_ITEMS:
                return answer
        return None

    cdef int fill_row(self, object node) except -1:
        poll_interrupts(&self.work, CALL_INTO_PYTHON)
        answer = self.function(node)
        items = self.plain_items(answer)
        if items is None:
            for edge in self.as_edges(node, answer):
                self.add_edge(node, edge)
            self.is_trusted |= self.size > self.row_start
        elif self.weighted or self.lists_labels:
            for item in items:
                self.add_item(node, item)
        elif type(items) is list:
            for item in <list>items:
                self.add(item, 1, False, True)
        else:
            for item in items:
                self.add(item, 1, False, True)
        return 0

    cdef object start_lazy_row(self, object node):
        """Only an unweighted function is read lazily, so its items have no cost."""
        answer = self.function(node)
        items = self.plain_items(answer)
        if items is None:
            items = map(WITHOUT_COST[self.lists_labels], self.as_edges(node, answer))
        return iter(items)

    cdef int add_item(self, object node, object item) except -1:
        self.is_trusted = True
        if not self.lists_labels:
            return self.add_pair(node, item) if self.weighted else self.add(item, 1, False, True)
        if type(item) is not tuple or len(<tuple>item) != 2 + self.weighted:
            (edge,) = self.as_edges(node, [item])
            return self.add_edge(node, edge)
        self.edge_label = (<tuple>item)[-1]
        if self.weighted:
            return self.add_pair(node, (<tuple>item)[:2])
        return self.add((<tuple>item)[0], 1, False, True)


@cython.final
cdef class FilterReader(Reader):
    """Asks the user's filter about each neighbour that the arrays hold."""

    cdef int open(self, object source) except -1:
        self.arrays = bind(source.arrays)
        self.avoids, self.nodes_only = source.avoids, source.nodes_only
        return 0

    cdef int clear(self) except -1:
        self.arrays = self.avoids = None
        return Reader.clear(self)

    cdef int fill_row(self, object node) except -1:
        poll_interrupts(&self.work, CALL_INTO_PYTHON)
        if self.arrays.is_flat:
            return add_kept(self, &self.arrays.grid, node)
        if self.arrays.axes:
            return add_kept(self, &self.arrays.lattice, node)
        return add_kept(self, &self.arrays.sparse, node)


cdef int add_kept(FilterReader reader, const ArrayArcs* arcs, object node) except -1:
    cdef Cursor arc
    cdef set seen = set() if ArrayArcs is SparseArcs else None  # a parallel arc is never cheaper
    arcs_from(arcs, reader.arrays.number(node), &arc)
    while advance(arcs, &arc):
        if seen is not None:
            if arc.head in seen:
                continue
            seen.add(arc.head)
        neighbour = reader.arrays.label(arc.head)
        if not (reader.avoids(neighbour) if reader.nodes_only else reader.avoids(node, neighbour)):
            if arc.cost < 0 and reader.refuses_negative:
                reader.add_pair(node, (neighbour, arc.cost))  # which raises
            reader.add(neighbour, arc.cost, not reader.arrays.integral, False)
    return 0

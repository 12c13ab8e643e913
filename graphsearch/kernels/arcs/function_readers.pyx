"""Read a successor function, or arrays through a filter function."""

cimport cython

from graphsearch.kernels.arcs.cursor cimport ArrayArcs, advance, arcs_from
from graphsearch.kernels.arcs.kernel_graph cimport bind
from graphsearch.kernels.arcs.sources cimport Cursor, SparseArcs
from graphsearch.kernels.support.interrupts cimport CALL_INTO_PYTHON, poll_interrupts

from operator import itemgetter
from types import GeneratorType

# Answers that need nothing but iterating over.
cdef frozenset PLAIN_ANSWERS = frozenset(
    [GeneratorType, set, frozenset, range, map, filter, zip, type({}.items()), type({}.keys())]
)


@cython.final
cdef class FunctionReader(Reader):
    """Calls the user's function itself. Python sees the answers up to the first that has an arc."""

    def __init__(self, source):
        self.function, self.weighted, self.labelled, self.as_pairs = source

    cdef int fill_row(self, object node) except -1:
        poll_interrupts(&self.work, CALL_INTO_PYTHON)
        answer = self.function(node)
        if self.is_trusted and type(answer) is dict:
            answer = answer.items() if self.weighted or self.labelled else answer.keys()
        if not self.is_trusted or not is_plain_answer(answer):
            self.add_checked(self.checked.check(node, self.as_pairs(node, answer)))
            self.is_trusted |= self.size > self.row_start
        elif self.weighted or self.labelled:
            for item in answer:
                self.add_item(node, item)
        else:
            for item in answer:
                self.add(item, 1, False, True)
        return 0

    cdef object start_lazy_row(self, object node):
        answer = self.function(node)
        if not self.is_trusted or not is_plain_answer(answer):
            # Each pair is a neighbour and 1, which can pass for a neighbour and its label.
            answer = self.checked.check(node, self.as_pairs(node, answer))
            answer = answer if self.labelled else map(itemgetter(0), answer)
        return iter(answer)

    cdef int add_item(self, object node, object item) except -1:
        self.is_trusted = True
        if not self.labelled:
            return self.add_pair(node, item) if self.weighted else self.add(item, 1, False, True)
        if type(item) is not tuple or len(<tuple>item) != 2 + self.weighted:
            return self.add_checked(self.checked.check(node, self.as_pairs(node, [item])))
        if self.weighted:
            return self.add_pair(node, (<tuple>item)[:2])
        return self.add((<tuple>item)[0], 1, False, True)


cdef inline bint is_plain_answer(object answer) except -1:
    return type(answer) is list or type(answer) is tuple or type(answer) in PLAIN_ANSWERS


@cython.final
cdef class FilterReader(Reader):
    """Asks the user's filter about each neighbour that the arrays hold."""

    def __init__(self, source):
        self.graph = bind(source.arrays)
        self.avoids, self.nodes_only = source.avoids, source.nodes_only

    cdef int fill_row(self, object node) except -1:
        poll_interrupts(&self.work, CALL_INTO_PYTHON)
        if self.graph.is_flat:
            return add_kept(self, &self.graph.grid, node)
        if self.graph.axes:
            return add_kept(self, &self.graph.lattice, node)
        return add_kept(self, &self.graph.sparse, node)


cdef int add_kept(FilterReader reader, const ArrayArcs* arcs, object node) except -1:
    cdef Cursor arc
    cdef set seen = set() if ArrayArcs is SparseArcs else None  # a parallel arc is never cheaper
    arcs_from(arcs, reader.graph.number(node), &arc)
    while advance(arcs, &arc):
        if seen is not None:
            if arc.head in seen:
                continue
            seen.add(arc.head)
        neighbour = reader.graph.label(arc.head)
        if not (reader.avoids(neighbour) if reader.nodes_only else reader.avoids(node, neighbour)):
            if arc.cost < 0 and reader.refuses_negative:
                reader.add_pair(node, (neighbour, arc.cost))  # which raises
            reader.add(neighbour, arc.cost, not reader.graph.integral, False)
    return 0

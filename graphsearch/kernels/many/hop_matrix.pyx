"""The hops from many starts to many goals of compressed rows, by 64 searches at once.

Each start has one bit of a word, so that one pass over an arc serves all the searches that reach it
at the same level (Then and others, 2014).
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport UINT64_MAX, int32_t, int64_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from graphsearch.kernels.arcs.cursor cimport advance, arcs_from, work_in
from graphsearch.kernels.arcs.kernel_graph cimport KernelGraph, bind
from graphsearch.kernels.arcs.sources cimport Cursor, SparseArcs
from graphsearch.kernels.many.goal_columns cimport first_column, next_column, note_columns
from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.support.intrinsics cimport lowest_bit
from graphsearch.kernels.support.memory cimport IntList, address, append, release_list, zeroed
from graphsearch.kernels.support.workspace cimport Workspace

cdef enum:
    PUSH_COST = 3  # pushing along an arc takes about so many times as long as pulling along it


cdef struct Marks:  # of one node, with a bit for each search
    uint64_t seen  # at an earlier level
    uint64_t new  # at the level that is being found


@cython.final
cdef class Searches:
    """Breadth-first searches that advance together, a level at a time."""

    cdef KernelGraph graph, reverse
    cdef Workspace index  # of the goals' columns
    cdef Marks* marks
    cdef uint64_t* frontier  # for each node, the searches that have it on their frontier
    cdef uint64_t every  # the bits of all the searches
    cdef IntList active, found, starts, goals  # the first two: nodes with `frontier` or `new` bits
    cdef int64_t work
    cdef int64_t unfinished  # the arcs out of nodes that some search has not seen

    def __cinit__(self, rows):
        self.graph, self.reverse = bind(rows), bind(rows.reverse())
        if self.graph.axes or self.reverse.size != self.graph.size:
            raise ValueError("expected compressed rows and their reverse")
        self.marks = <Marks*>zeroed(self.graph.size * sizeof(Marks))
        self.frontier = <uint64_t*>zeroed(self.graph.size * sizeof(uint64_t))

    def __dealloc__(self):
        free(self.marks)
        free(self.frontier)
        release_list(&self.active)
        release_list(&self.found)
        release_list(&self.starts)
        release_list(&self.goals)

    cdef inline int arrive(self, int32_t node, uint64_t bits) except -1 nogil:
        if not self.marks[node].new:
            append(&self.found, node)
        self.marks[node].new |= bits
        return 0

    cdef int push(self) except -1 nogil:
        """Let each frontier node pass its bits on to its successors."""
        cdef SparseArcs arcs = self.graph.sparse
        cdef Cursor arc
        cdef int32_t node
        cdef uint64_t bits
        for node in self.active.items[:self.active.size]:
            arcs_from(&arcs, node, &arc)
            poll_interrupts(&self.work, work_in(&arcs, &arc))
            while advance(&arcs, &arc):
                if bits := self.frontier[node] & ~self.marks[arc.head].seen:
                    self.arrive(arc.head, bits)
        return 0

    cdef int pull(self) except -1 nogil:
        """Let each node gather the bits that it lacks from its predecessors."""
        cdef SparseArcs arcs = self.reverse.sparse
        cdef const uint64_t* frontier = self.frontier
        cdef Cursor arc
        cdef int32_t node
        cdef uint64_t lacking, left
        for node in range(self.graph.size):
            lacking = left = self.every & ~self.marks[node].seen
            if lacking and not (arcs.hidden != NULL and arcs.hidden[node]):
                arcs_from(&arcs, node, &arc)
                poll_interrupts(&self.work, work_in(&arcs, &arc))
                while left and advance(&arcs, &arc):
                    left &= ~frontier[arc.head]
                if left != lacking:
                    self.arrive(node, lacking ^ left)
        return 0

    cdef int64_t turn_over(self) noexcept nogil:
        """Make the nodes that were found the frontier, and count its arcs."""
        cdef const int32_t* first = self.graph.sparse.first
        cdef int64_t outgoing = 0
        cdef int32_t node
        for node in self.active.items[:self.active.size]:
            self.frontier[node] = 0
        self.active, self.found = self.found, self.active
        self.found.size = 0
        for node in self.active.items[:self.active.size]:
            self.frontier[node] = self.marks[node].new
            self.marks[node] = Marks(self.marks[node].seen | self.marks[node].new, 0)
            outgoing += first[node + 1] - first[node]
            if self.marks[node].seen == self.every:
                self.unfinished -= first[node + 1] - first[node]
        return outgoing

    cdef int64_t write(self, double* hops, double level) noexcept nogil:
        """Give each goal on the frontier its hops, and count the entries."""
        cdef int64_t written = 0, width = self.goals.size
        cdef int32_t node, column
        cdef uint64_t bits
        for node in self.active.items[:self.active.size]:
            column = first_column(self.index, node)
            while column >= 0:
                bits = self.frontier[node]
                while bits:
                    hops[lowest_bit(bits) * width + column] = level
                    bits &= bits - 1
                    written += 1
                column = next_column(self.index, column)
        return written

    cdef int fill(self, Py_ssize_t first, int count, double* hops) except -1 nogil:
        """Fill the rows of up to 64 starts, from the `first` on."""
        cdef int64_t place, outgoing, waiting = count * self.goals.size
        cdef double level = 0
        for place in range(waiting):
            hops[place] = INFINITY
        memset(self.marks, 0, self.graph.size * sizeof(Marks))
        self.every = UINT64_MAX >> (64 - count)
        self.unfinished = self.graph.sparse.first[self.graph.size]
        for place in range(count):
            self.arrive(self.starts.items[first + place], <uint64_t>1 << place)
        while self.found.size:
            outgoing = self.turn_over()
            waiting -= self.write(hops, level)
            level += 1
            if waiting and outgoing * PUSH_COST > self.unfinished + self.graph.size:
                self.pull()
            elif waiting:
                self.push()
        return 0


def hop_matrix(rows, starts, goals):
    """Return the hops from each start to each goal."""
    import numpy

    cdef Searches searches = Searches(rows)
    searches.graph.number_each(starts, &searches.starts)
    searches.graph.number_each(goals, &searches.goals)
    cdef Py_ssize_t row, height = searches.starts.size, width = searches.goals.size
    matrix = numpy.empty((height, width))
    cdef double* hops = <double*>address(matrix, "float64", height * width)
    searches.index = searches.graph.borrow()
    try:
        with nogil:
            note_columns(searches.index, &searches.goals)
            for row in range(0, height, 64):
                searches.fill(row, min(height - row, 64), hops + row * width)
        return matrix
    finally:
        searches.graph.give_back(searches.index)

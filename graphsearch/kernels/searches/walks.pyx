"""Iterate over a search: over the nodes that it expands, or over a `Visit` for each."""

cimport cython
from libc.stdint cimport INT32_MAX, int32_t, int64_t
from libc.stdlib cimport free

from graphsearch.kernels.searches.search cimport Search
from graphsearch.kernels.searches.task cimport PAUSED, TIMED_OUT
from graphsearch.kernels.support.interrupts cimport check_deadline
from graphsearch.kernels.support.memory cimport IntList, append, release_list, resized
from graphsearch.kernels.support.numbers cimport as_python, require_exact
from graphsearch.kernels.support.slots cimport blank, fill, holds, offset_of
from graphsearch.kernels.support.workspace cimport Step, step_into

from graphsearch.core import visit as visits
from graphsearch.core.errors import InexactError
from graphsearch.core.problem import require_unchanged

cdef extern from "Python.h":
    Py_ssize_t Py_REFCNT(object)

cdef object Visit = visits.Visit, PASSED = visits.PASSED
cdef Py_ssize_t NODE = offset_of(Visit, "node"), PARENT = offset_of(Visit, "parent")
cdef Py_ssize_t DEPTH = offset_of(Visit, "depth"), COST = offset_of(Visit, "cost")
cdef Py_ssize_t EVENT = offset_of(Visit, "event"), PATH_TO = offset_of(Visit, "_path_to")
cdef Py_ssize_t END = offset_of(Visit, "_end"), SKIPPED = offset_of(Visit, "_skipped")


cdef class Iteration(Search):
    """Behaves as a generator does."""

    cdef object revision

    def __iter__(self):
        return self

    cdef int check_graph(self) except -1:
        if self.is_running:
            raise ValueError("the iterator is already running")
        if self.revision is not None and self.task.has_begun:
            if self.graph.revision != self.revision:
                revision = self.revision
                self.close()
                require_unchanged(self.graph, revision)
        return 0

    cdef int go_on(self, int64_t count) except -1:
        try:
            self.resume(count)
        except StopIteration as error:  # the user's, which would pass for our end
            raise RuntimeError("generator raised StopIteration") from error
        if self.outcome == TIMED_OUT:
            self.close()
            check_deadline(self.deadline)
        return 0

    cpdef close(self):
        """End the iteration, as a generator's `close` does."""
        if self.is_running:
            raise ValueError("the iterator is already running")
        self.task.history.size, self.revision = 0, None
        self.release()


@cython.final
cdef class Order(Iteration):
    """The nodes as a search expands them, or in `postorder` as it backs out of them.

    Python objects are read only when the next node is asked for. In arrays nobody can tell,
    so there the search runs ahead in ever larger strides.
    """

    cdef Py_ssize_t given  # of the nodes in `task.history`
    cdef int64_t stride

    def __cinit__(self, str loop, graph, problem, bint postorder):
        self.set_up(loop, graph, <tuple>problem)
        if self.reader is not None:
            self.reader.needs_exact_costs = False
        self.task.logs_leaving = postorder
        self.task.keeps_history = self.arrays is not None and not postorder
        self.revision, self.stride = graph.revision, 16

    def __next__(self):
        cdef IntList* history = &self.task.history
        self.check_graph()
        while self.given >= history.size:
            if self.space is None or self.outcome != PAUSED:
                self.close()
                raise StopIteration
            self.given = history.size = 0
            self.stride = min(2 * self.stride, 4096)
            self.go_on(self.task.has_begun if self.arrays is None else self.stride)
            if self.arrays is None and self.outcome == PAUSED and not self.task.logs_leaving:
                return self.label(self.task.upcoming)
        self.given += 1
        return self.label(history.items[self.given - 1])


cdef struct Stop:  # how the search came to one visit
    double cost
    int32_t before, depth  # `before` is the position of the parent's visit, or -1
    bint is_float


@cython.final
cdef class Trail:
    """Every visit of a walk so far, from which a visit builds its path if asked."""

    cdef list nodes
    cdef Stop* stops
    cdef Py_ssize_t capacity

    def __cinit__(self):
        self.nodes = []

    def __dealloc__(self):
        free(self.stops)

    def __call__(self, Py_ssize_t position):
        path = []
        while 0 <= position < len(self.nodes):
            path.append(self.nodes[position])
            position = self.stops[position].before
        return path[::-1]

    cdef int32_t add(self, object node, Stop stop) except -1:
        cdef Py_ssize_t position = len(self.nodes)
        if position == self.capacity:
            if position > INT32_MAX // 2:
                raise MemoryError("the walk has made more visits than it can number")
            self.stops = <Stop*>resized(self.stops, (2 * position + 16) * sizeof(Stop))
            self.capacity = 2 * position + 16
        self.stops[position] = stop
        self.nodes.append(node)
        return position


@cython.final
cdef class Walk(Iteration):
    """A `Visit` for each node, just before it is expanded.

    On meeting a cost that no float holds, it calls `resume_in_python` with the reason, the number
    of visits so far and the positions of those that were skipped. It goes on with that iterator.
    """

    cdef Trail trail
    cdef IntList positions  # on the trail, of each number's last visit
    cdef dict positions_in_arrays  # the same, since a walk may reach few of the nodes
    cdef object visit, passed, resume_in_python, in_python
    cdef list skipped

    def __cinit__(self, str loop, graph, problem, resume_in_python):
        self.set_up(loop, graph, <tuple>problem)
        self.revision, self.resume_in_python = graph.revision, resume_in_python
        self.trail, self.positions_in_arrays, self.skipped = Trail(), {}, []

    def __dealloc__(self):
        release_list(&self.positions)

    def __next__(self):
        if self.in_python is not None:
            return next(self.in_python)
        self.check_graph()
        cdef int64_t count = self.task.expanded + (self.visit is not None)
        spare = None if self.visit is None else self.pass_visit()
        try:
            self.go_on(self.task.has_begun)
            if not (self.space is None or self.outcome != PAUSED or self.is_out_of_expansions()):
                self.visit = self.visit_of(self.task.upcoming, spare)
                return self.visit
        except InexactError as reason:
            self.close()
            self.in_python = self.resume_in_python(reason, count, self.skipped)
            return next(self.in_python)
        self.close()
        raise StopIteration

    cdef object pass_visit(self):
        """Take in whether the last visit was skipped, after which it no longer can be.

        Return the visit before that one if nobody holds it, to be used again as `zip` does a tuple.
        """
        self.task.skips_node = holds(self.visit, SKIPPED, True)
        if self.task.skips_node:
            self.skipped.append(self.task.expanded)
        fill(self.visit, SKIPPED, PASSED)
        spare = self.passed if Py_REFCNT(self.passed) == 1 else None
        self.passed, self.visit = self.visit, None
        return spare

    cdef object visit_of(self, int32_t number, object spare):
        cdef int32_t position, parent = self.space.records[number].parent
        cdef Stop stop = Stop(0, -1, 0, False)
        cdef Step step
        if parent >= 0:
            if self.arrays is None:
                position, step = self.positions.items[parent], step_into(self.space, number)
            else:
                position, cost = self.positions_in_arrays[parent], self.cost_of_step(parent, number)
                step.cost, step.is_float = cost, type(cost) is float
            stop = self.trail.stops[position]
            stop = Stop(
                stop.cost + step.cost, position, stop.depth + 1, stop.is_float or step.is_float
            )
            require_exact(stop.cost, stop.is_float)
        node = self.label(number)
        position = self.trail.add(node, stop)
        if self.arrays is None:
            while self.positions.size <= number:
                append(&self.positions, -1)
            self.positions.items[number] = position
        else:
            self.positions_in_arrays[number] = position
        visit = blank(Visit) if spare is None else spare
        fill(visit, NODE, node)
        fill(visit, PARENT, None if parent < 0 else self.trail.nodes[stop.before])
        fill(visit, DEPTH, stop.depth)
        fill(visit, COST, as_python(stop.cost, stop.is_float))
        fill(visit, EVENT, "enter")
        fill(visit, PATH_TO, self.trail)
        fill(visit, END, position)
        fill(visit, SKIPPED, False)
        return visit

    cpdef close(self):
        Iteration.close(self)
        self.in_python = None

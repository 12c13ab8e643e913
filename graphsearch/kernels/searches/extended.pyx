"""The twin of algorithms/best_first.py for `extend=`, where a cost may be any Python object.

It fills the same `ExtendedTree` as the Python loop, so the Python engine drives both.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport UINT32_MAX, int32_t, int64_t

from graphsearch.kernels.arcs.cursor cimport advance, arcs_from
from graphsearch.kernels.arcs.kernel_graph cimport KernelGraph, bind
from graphsearch.kernels.arcs.sources cimport Cursor
from graphsearch.kernels.support.heap cimport Heap, pop, push_signed, release_heap
from graphsearch.kernels.support.interrupts cimport (
    CALL_INTO_PYTHON, check_deadline, poll_interrupts,
)
from graphsearch.kernels.support.numbers cimport FLOATING, read_number

from heapq import heappop, heappush

from graphsearch.core import arc_sources, extension, nodes

cdef object UNSET = nodes.UNSET


cdef inline bint is_finite_number(object value) except -1:
    return type(value) is int or (type(value) is float and -INFINITY < <double>value < INFINITY)


cdef inline bint read_plain(object value, double* number) except -1:
    """Tell whether the value is an int or a float that a finite double holds, and store it."""
    return (type(value) is float or type(value) is int) and read_number(value, number) <= FLOATING


@cython.final
cdef class Frontier:
    """A heap of links. It compares doubles until a score is no plain number, and then objects."""

    cdef Heap numbers  # each entry's node is a position in `scores` and `links`
    cdef list objects, scores, links
    cdef bint newest_first

    def __cinit__(self, bint newest_first):
        self.newest_first, self.scores, self.links = newest_first, [], []

    def __dealloc__(self):
        release_heap(&self.numbers)

    cdef tuple rank(self, object score, Py_ssize_t place):
        """Return what the Python loop sorts by."""
        return score, -place - 1 if self.newest_first else place + 1

    cdef int push(self, object score, tuple link) except -1:
        cdef int32_t place = len(self.links)
        cdef double key
        self.scores.append(score)
        self.links.append(link)
        if self.objects is None:
            if read_plain(score, &key):
                tie = UINT32_MAX - place if self.newest_first else place
                return push_signed(&self.numbers, key, tie, place)
            self.objects = []
            while self.numbers.size:
                self.push_object(pop(&self.numbers))
        return self.push_object(place)

    cdef int push_object(self, int32_t place) except -1:
        heappush(self.objects, (*self.rank(self.scores[place], place), place))
        return 0

    cdef tuple take(self):
        """Remove and return the link of the lowest rank, or None."""
        if self.numbers.size:
            return self.links[pop(&self.numbers)]
        return self.links[heappop(self.objects)[2]] if self.objects else None


@cython.final
cdef class ExtendedLoop:
    """Yields each node as the Python loop does, and can `expand` many without yielding them."""

    cdef object edges, tree, problem, extension, function, watcher, keys, goals, predicate
    cdef dict links, rows
    cdef object attribute, default  # with `AttributeDicts`
    cdef bint has_attributes, is_widest, is_limited, is_guided
    cdef KernelGraph arrays
    cdef Frontier frontier
    cdef tuple upcoming  # the link of the node that was yielded last
    cdef object ending  # the exception that the next step raises, once the search has ended
    cdef double deadline
    cdef int64_t work

    def __init__(self, edges, tree, problem):
        self.edges, self.tree, self.problem, self.watcher = edges, tree, problem, tree.watcher
        self.extension, self.links, self.deadline = tree.extension, tree.links, problem.deadline
        self.function, self.frontier = tree.extension.function, Frontier(problem.guide is not None)
        self.is_widest = self.function is extension.narrowed
        self.is_limited = self.extension.limit is not None
        self.is_guided = problem.guide is not None
        self.goals, self.predicate = problem.goals, problem.predicate
        source = edges.graph._arcs_out
        if type(source) is arc_sources.NeighbourDicts:
            if type(source.rows) is dict and not (source.hops or source.omits_parallel_edges):
                self.rows = source.rows
        elif type(source) is arc_sources.AttributeDicts and not (source.hops or source.parallel):
            self.rows, self.attribute, self.default = source.rows, source.name, source.default
            self.has_attributes = True
        elif isinstance(source, arc_sources.Arrays) and not source.is_grid:
            if not (self.is_widest and edges.graph._omits_infinite_edges):
                self.arrays, self.keys = bind(source), source.keys

    def __iter__(self):
        return self

    def __next__(self):
        if self.ending is None:
            self.step(self.upcoming is not None and self.edges.is_unread(self.upcoming[0]))
        if self.ending is not None:
            ending, self.ending = self.ending, StopIteration()
            try:
                raise ending
            finally:
                ending = None  # or its traceback would hold it in a cycle
        return self.upcoming[0]

    def expand(self, int64_t count):
        """Take up to so many steps, and count them. One that ends the search is left to `next`."""
        cdef int64_t taken
        for taken in range(count):
            self.step(False)
            if self.ending is not None:
                return taken
        return count

    cdef step(self, bint is_unread):
        """Expand the upcoming node, and take the next from the heap."""
        cdef tuple link = self.upcoming
        try:
            poll_interrupts(&self.work, CALL_INTO_PYTHON)
            if link is None:
                self.plant()
            elif self.is_goal(link[0]):
                self.ending = StopIteration(link[0])
                return
            elif not is_unread:
                self.relax(link)
            while (link := self.frontier.take()) is not None:
                if self.links[link[0]] is link:  # or else a better way has replaced it
                    self.upcoming = link
                    check_deadline(self.deadline)
                    return
            self.ending = StopIteration()
        except StopIteration as error:  # from the user's code; a generator would do the same
            self.ending = RuntimeError("generator raised StopIteration")
            self.ending.__cause__ = error
        except Exception as error:
            self.ending = error

    cdef bint is_goal(self, object node) except -1:
        return node in self.goals if self.predicate is None else bool(self.predicate(node))

    cdef plant(self):
        for start in self.problem.starts:
            value = self.tree.cost(start)
            if (score := self.score(start, value)) is None:
                self.tree.remove(start)
            else:
                self.attach(start, UNSET, value, score)

    cdef attach(self, object node, object parent, object step, object score):
        """Let the tree apply its limit, and tell its watcher."""
        rank = self.frontier.rank(score, len(self.frontier.links))
        if self.tree.attach(node, parent, step, rank):
            self.frontier.push(score, self.links[node])

    cdef object score(self, object node, object value):
        """Return f, or None at a dead end."""
        if not self.is_guided:
            return value
        if (to_go := self.problem.guide(node)) == INFINITY:
            return None
        return self.problem.guide.plus(value, to_go)

    @cython.boundscheck(False)
    @cython.wraparound(False)
    cdef relax(self, tuple link):
        node, so_far, depth = link[0], link[2], link[3] + 1
        cdef list row = self.plain_row(node)
        cdef bint is_numbered = row is not None and self.keys is not None
        cdef double before, after
        cdef bint is_plain = read_plain(so_far, &before)
        cdef Py_ssize_t place
        if row is None:
            row = [part for head, cost, label in self.edges.stored_edges(node)
                   for part in (head, cost, label)]
        for place in range(0, len(row), 3):
            head, cost = row[place], row[place + 1]
            if self.is_widest and is_finite_number(cost):
                value = -cost if -cost > so_far else so_far
            else:
                value = self.function(so_far, node, head, cost)
            if not (is_plain and read_plain(value, &after) and after >= before):
                if not self.extension.is_open(value, so_far, node, head):
                    continue
            known = self.links.get(head)
            if known is not None and not value < (<tuple>known)[2]:
                continue
            if (score := self.score(head, value)) is None:
                continue
            step = value, cost, self.keys[row[place + 2]] if is_numbered else row[place + 2]
            if self.is_limited or self.watcher is not None:
                self.attach(head, node, step, score)
            else:
                self.links[head] = known = (head, link, value, depth, step)
                self.frontier.push(score, known)

    cdef list plain_row(self, object node):
        """List the head, cost and label of each edge in turn, or return None if Python must.

        In arrays, an arc's number stands for its label.
        """
        cdef list row = []
        cdef Cursor arc
        if self.arrays is not None:
            arcs_from(&self.arrays.sparse, <int32_t>self.arrays.number(node), &arc)
            while advance(&self.arrays.sparse, &arc):
                row.append(self.arrays.label(arc.head))
                row.append(self.arrays.cost_in_python(arc.cost))
                row.append(None if self.keys is None else arc.rest - 1)
            return row
        if self.rows is None or type(entry := self.rows.get(node)) is not dict:
            return None
        for head, cost in (<dict>entry).items():
            if self.has_attributes:
                if type(cost) is not dict:
                    return None
                cost = (<dict>cost).get(self.attribute, self.default)
            if not is_finite_number(cost):
                return None
            row.append(head)
            row.append(cost)
            row.append(None)
        return row

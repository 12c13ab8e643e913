"""The twin of algorithms/best_first.py for `extend=`, where a cost may be any Python object.

It fills the same `ExtendedTree` as the Python loop, so the Python engine drives both.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t

from graphsearch.kernels.arcs.cursor cimport advance, arcs_from
from graphsearch.kernels.arcs.kernel_graph cimport KernelGraph, bind
from graphsearch.kernels.arcs.sources cimport Cursor
from graphsearch.kernels.support.interrupts cimport (
    CALL_INTO_PYTHON, check_deadline, poll_interrupts,
)

from heapq import heappop, heappush

from graphsearch.core import arc_sources, extension, nodes

cdef object Arrival = extension.Arrival, UNSET = nodes.UNSET, new_tuple = tuple.__new__
cdef object push = heappush, pop = heappop


cdef inline bint is_finite_number(object value) except -1:
    return type(value) is int or (type(value) is float and -INFINITY < <double>value < INFINITY)


@cython.final
cdef class ExtendedLoop:
    """Yields each node as the Python loop does, and can `expand` many without yielding them."""

    cdef object edges, tree, problem, extension, function, watcher, keys
    cdef dict links, rows
    cdef object attribute, default  # with `AttributeDicts`
    cdef bint has_attributes, is_widest, is_limited, is_guided
    cdef KernelGraph arrays
    cdef list frontier
    cdef set expanded
    cdef tuple upcoming  # the link of the node that was yielded last
    cdef object ending  # the exception that the next step raises, once the search has ended
    cdef double deadline
    cdef int64_t tie, work

    def __init__(self, edges, tree, problem):
        self.edges, self.tree, self.problem, self.watcher = edges, tree, problem, tree.watcher
        self.extension, self.links, self.deadline = tree.extension, tree.links, problem.deadline
        self.function, self.frontier, self.expanded = tree.extension.function, [], set()
        self.is_widest = self.function is extension.narrowed
        self.is_limited = self.extension.limit is not None
        self.is_guided = problem.guide is not None
        source = edges.graph._arcs_out
        if type(source) is arc_sources.NeighbourDicts:
            if type(source.rows) is dict and not (source.hops or source.omits_parallel_edges):
                self.rows = source.rows
        elif type(source) is arc_sources.AttributeDicts and not (source.hops or source.parallel):
            self.rows, self.attribute, self.default = source.rows, source.name, source.default
            self.has_attributes = True
        elif isinstance(source, arc_sources.Arrays) and not source.is_grid:
            if not (self.is_widest and source.omits_infinite_arcs):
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
            else:
                self.expanded.add(link[0])
                if not is_unread:
                    self.relax(link)
            while self.frontier:
                self.upcoming = (<tuple>pop(self.frontier))[2]
                if self.upcoming[0] not in self.expanded:
                    self.upcoming = self.links[self.upcoming[0]]
                    check_deadline(self.deadline)
                    return
            self.ending = StopIteration()
        except StopIteration as error:  # from the user's code; a generator would do the same
            self.ending = RuntimeError("generator raised StopIteration")
            self.ending.__cause__ = error
        except Exception as error:
            self.ending = error

    cdef bint is_goal(self, object node) except -1:
        predicate = self.problem[3]
        return node in self.problem[2] if predicate is None else bool(predicate(node))

    cdef plant(self):
        for start in self.problem.starts:
            value = self.tree.cost(start)
            if (score := self.score(start, value)) is None:
                self.tree.remove(start)
            elif self.tree.attach(start, UNSET, value, (score, self.tie)):
                push(self.frontier, (score, self.tie, self.links[start]))

    cdef object score(self, object node, object value):
        """Return f, and take the next tie-breaker; or None at a dead end."""
        if not self.is_guided:
            self.tie += 1
            return value
        if (to_go := self.problem.guide(node)) == INFINITY:
            return None
        self.tie -= 1
        return self.problem.guide.plus(value, to_go)

    cdef relax(self, tuple link):
        node, so_far = link[0], link[2]
        cdef list row = self.plain_row(node)
        cdef bint is_numbered = row is not None and self.keys is not None
        cdef Py_ssize_t place
        if row is None:
            row = [part for edge in self.edges.stored_edges(node) for part in edge]
        for place in range(0, len(row), 3):
            head, cost = row[place], row[place + 1]
            if self.is_widest and is_finite_number(cost):
                value = -cost if -cost > so_far else so_far
            else:
                value = self.function(so_far, node, head, cost)
            if not (is_finite_number(value) and is_finite_number(so_far) and value >= so_far):
                if not self.extension.is_open(value, so_far, node, head):
                    continue
            known = self.links.get(head)
            if known is not None and not value < (<tuple>known)[2]:
                continue
            if (score := self.score(head, value)) is None:
                continue
            label = self.keys[row[place + 2]] if is_numbered else row[place + 2]
            step = new_tuple(Arrival, (value, cost, label))
            if self.is_limited or self.watcher is not None:
                if not self.tree.attach(head, node, step, (score, self.tie)):
                    continue
                known = self.links[head]
            else:
                self.links[head] = known = (head, link, value, link[3] + 1, step)
            if self.is_guided:
                self.expanded.discard(head)
            push(self.frontier, (score, self.tie, known))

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

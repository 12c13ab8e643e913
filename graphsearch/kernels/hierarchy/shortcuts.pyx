"""A hierarchy bound for the kernels, and the way from its shortcuts back to real arcs."""

cimport cython
from libc.stdint cimport INT32_MAX, int64_t
from libc.stdlib cimport free

from graphsearch.kernels.support.memory cimport (
    address, append, extend, release_list, resized, reverse_list,
)
from graphsearch.kernels.support.interrupts cimport poll_interrupts

cdef enum:
    # A shortcut past this many nodes or fewer has them written out in a row, to be copied at
    # once. Splitting it down to single arcs would miss the cache at every step.
    MAX_TRAIL = 64


cdef Shortcuts shortcuts_of(object hierarchy, Py_ssize_t size):
    """Return the handle of a hierarchy of so many nodes, which is made once."""
    if len(hierarchy.order) != size:
        raise ValueError("the hierarchy belongs to another graph")
    if hierarchy.shortcuts is None:
        hierarchy.shortcuts = Shortcuts(hierarchy)
    return <Shortcuts?>hierarchy.shortcuts


@cython.final
cdef class Shortcuts:
    def __cinit__(self, hierarchy):
        # The hierarchy checked its arrays when it was made, and they cannot be written to.
        order, ranks, first, heads, costs = self.arrays = (
            hierarchy.order, hierarchy.ranks, hierarchy.first, hierarchy.heads, hierarchy.costs
        )
        cdef Py_ssize_t arc, count = len(heads)
        self.size, self.core = len(order), hierarchy.core
        self.order = <const int32_t*>address(order, "int32", self.size)
        self.ranks = <const int32_t*>address(ranks, "int32", self.size)
        self.up.first = <const int32_t*>address(first, "int32", 2 * len(order) + 1)
        self.up.heads = <const int32_t*>address(heads, "int32", count)
        self.up.costs = <const double*>address(costs, "float64", count)
        self.down = self.up
        if not (_mirrored(first[1:] - first[:-1]) and _mirrored(heads) and _mirrored(costs)):
            self.down.first += self.size  # else both searches share the cache's lines
        self.has_free_arcs = count and costs.min() <= costs.max() * 1e-9

        cdef const int32_t* halves = <const int32_t*>address(hierarchy.halves, "int32", 2 * count)
        cdef int32_t rank, row, one, other, passed
        cdef int64_t work = 0
        self.shortcuts = <Shortcut*>resized(NULL, (count + 1) * sizeof(Shortcut))
        for rank in range(self.size):  # upwards, since the halves belong to a lower rank
            for row in range(2):
                for arc in range(self.up.first[rank + row * self.size],
                                 self.up.first[rank + row * self.size + 1]):
                    one, other = halves[2 * arc], halves[2 * arc + 1]
                    self.shortcuts[arc] = Shortcut(0, 0, -1, one, other)
                    if one >= 0:
                        passed = self.shortcuts[one].passed + 1 + self.shortcuts[other].passed
                        self.shortcuts[arc].passed = min(passed, MAX_TRAIL + 1)
                        self.shortcuts[arc].place = -1
        middles = hierarchy.order[hierarchy.middles]
        cdef const int32_t* middle = <const int32_t*>address(middles, "int32", count)
        for arc in range(count):
            self.shortcuts[arc].middle = middle[arc]
        for rank in reversed(range(self.size)):  # downwards, so that halves share their trails
            for row in range(2):
                for arc in range(self.up.first[rank + row * self.size],
                                 self.up.first[rank + row * self.size + 1]):
                    poll_interrupts(&work, 16)
                    if self.shortcuts[arc].place < 0 and self.shortcuts[arc].passed <= MAX_TRAIL:
                        if self.trail.size < INT32_MAX - MAX_TRAIL:
                            self.lay_trail(arc)

    def __dealloc__(self):
        free(self.shortcuts)
        release_list(&self.trail)

    cdef int lay_trail(self, int32_t arc) except -1 nogil:
        cdef Shortcut* shortcut = &self.shortcuts[arc]
        if shortcut.passed:
            if shortcut.place < 0:
                shortcut.place = self.trail.size
            self.lay_trail(shortcut.first_half)
            append(&self.trail, shortcut.middle)
            self.lay_trail(shortcut.second_half)
        return 0

    cdef int32_t arc_between(self, int32_t tail, int32_t head) noexcept nogil:
        """Find the arc that a search has just followed."""
        cdef bint upward = tail < head or head >= self.core
        cdef int32_t arc = self.up.first[tail if upward else self.size + head]
        cdef int32_t last = self.up.first[(tail if upward else self.size + head) + 1] - 1
        while arc < last and self.up.heads[arc] != (head if upward else tail):
            arc += 1
        return arc

    cdef int unpack(self, Workspace space, IntList* pending) except -1 nogil:
        """Turn `space.path` from ranks joined by shortcuts into nodes joined by real arcs."""
        cdef IntList* path = &space.path
        cdef const Shortcut* shortcut
        cdef Py_ssize_t step
        cdef int32_t item
        pending.size = 0  # a stack of arcs, and of nodes as negative numbers
        for step in range(path.size):
            if step:
                append(pending, self.arc_between(path.items[step - 1], path.items[step]))
            append(pending, ~self.order[path.items[step]])
        reverse_list(pending)
        path.size = 0
        while pending.size:
            pending.size -= 1
            item = pending.items[pending.size]
            poll_interrupts(&space.work, 8)
            if item < 0:
                append(path, ~item)
                continue
            shortcut = &self.shortcuts[item]
            if shortcut.place >= 0:
                extend(path, self.trail.items + shortcut.place, shortcut.passed)
            else:
                append(pending, shortcut.second_half)
                append(pending, ~shortcut.middle)
                append(pending, shortcut.first_half)
        if self.has_free_arcs:
            space.drop_loops()
        return 0


cdef bint _mirrored(array) except -1:
    return len(array) % 2 == 0 and (array[: len(array) // 2] == array[len(array) // 2 :]).all()

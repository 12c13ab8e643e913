"""The twin of algorithms/simple_paths.py."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport INT32_MAX, int32_t, int64_t
from libc.stdlib cimport free

from graphsearch.kernels.arcs.cursor cimport Arcs, advance, arcs_from, work_in
from graphsearch.kernels.arcs.reader cimport FOR_GOOD
from graphsearch.kernels.arcs.sources cimport Cursor, ObjectArcs
from graphsearch.kernels.searches.search cimport Search
from graphsearch.kernels.searches.task cimport admits, is_goal
from graphsearch.kernels.support.interrupts cimport check_deadline, impose, lift, poll_interrupts
from graphsearch.kernels.support.memory cimport append, resized
from graphsearch.kernels.support.numbers cimport require_exact
from graphsearch.kernels.support.workspace cimport Record, Workspace


cdef struct Arrival:  # at a node
    double cost  # so far; 0 if there is no limit on it
    double spare  # how many more edges the path may take
    int32_t node
    bint is_float


cdef struct Frame:  # of a node on the path
    Arrival arrival
    Cursor arc
    int32_t dead_count  # how many dead ends there were when the node was entered


cdef struct DeadEnd:
    Arrival arrival
    int32_t earlier  # the place of the dead end that this one hides, at the same node, or -1


@cython.final
cdef class SimplePaths(Search):
    """A node on the path is stamped `closed`. A record's `parent` is its latest dead end, or -1.

    `is_hopeless` is called after every `stride` expansions, until there has been a path.
    """

    cdef Frame* frames  # one for each node of `space.path`
    cdef DeadEnd* dead_ends
    cdef int32_t frame_room, dead_count, dead_room
    cdef Py_ssize_t fruitful  # this many nodes at the start of the path have led to a goal
    cdef Arrival goal  # where the last path ended; its node is -1 if the search stops there
    cdef int32_t lone_goal  # -1 unless exactly one goal was named
    cdef bint adds_costs
    cdef int64_t stride
    cdef object starts, is_hopeless

    def __cinit__(self, graph, problem, is_hopeless, int64_t stride):
        self.set_up("iddfs", graph, <tuple>problem)  # which also leaves out parallel arcs
        self.lone_goal = self.goal_numbers.items[0] if self.goal_numbers.size == 1 else -1
        self.adds_costs = problem.max_cost != INFINITY
        self.starts, self.is_hopeless = problem.starts, is_hopeless
        self.goal.node, self.stride, self.task.next_check = -1, stride, stride
        if self.reader is not None:
            self.reader.keeping, self.reader.needs_exact_costs = FOR_GOOD, self.adds_costs

    def __dealloc__(self):
        free(self.frames)
        free(self.dead_ends)

    def next_path(self):
        """Return the next path, or None if there are no more."""
        if self.space is None:
            return None
        check_deadline(self.deadline)
        imposed = impose(self.deadline)
        try:
            if self.arrays is None:
                return next_path(&self.reader.arcs, self, self.space)
            if self.arrays.is_flat:
                return next_path(&self.arrays.grid, self, self.space)
            if self.arrays.axes:
                return next_path(&self.arrays.lattice, self, self.space)
            return next_path(&self.arrays.sparse, self, self.space)
        finally:
            lift(imposed)

    def close(self):
        self.recycle()

    cdef inline int32_t dead_end_at(self, int32_t node) noexcept:
        cdef Record* record = &self.space.records[node]
        return record.parent if record.stamp >= self.space.opened else -1

    cdef inline bint is_barred(self, const Arrival* at) noexcept:
        """Tell whether the node is on the path, or was a dead end with no less to spare."""
        cdef Record* record = &self.space.records[at.node]
        if record.stamp != self.space.opened or record.parent < 0:
            return record.stamp == self.space.closed
        cdef Arrival* failed = &self.dead_ends[record.parent].arrival
        return failed.spare >= at.spare and failed.cost <= at.cost

    cdef int add_dead_end(self, Arrival at) except -1:
        if self.dead_count == self.dead_room:
            self.dead_ends = <DeadEnd*>doubled(self.dead_ends, &self.dead_room, sizeof(DeadEnd))
        self.dead_ends[self.dead_count].arrival = at
        self.dead_ends[self.dead_count].earlier = self.dead_end_at(at.node)
        self.space.records[at.node] = Record(0, self.dead_count, self.space.opened)
        self.dead_count += 1
        return 0

    cdef void forget_dead_ends(self, int32_t kept) noexcept:
        cdef DeadEnd* last
        while self.dead_count > kept:
            self.dead_count -= 1
            last = &self.dead_ends[self.dead_count]
            self.space.records[last.arrival.node].parent = last.earlier

    cdef int back_out(self) except -1:
        self.space.path.size -= 1
        cdef Frame* frame = &self.frames[self.space.path.size]
        self.space.records[frame.arrival.node].stamp = self.space.opened
        if self.space.path.size >= self.fruitful:
            return self.add_dead_end(frame.arrival)
        self.fruitful = self.space.path.size
        self.forget_dead_ends(frame.dead_count)
        return 0

    cdef list path_to(self, int32_t node):
        append(&self.space.path, node)
        self.space.path.size -= 1
        poll_interrupts(&self.space.work, self.space.path.size)
        return self.labelled(self.space.path.items, self.space.path.size + 1)


cdef void* doubled(void* items, int32_t* room, size_t item_size) except NULL:
    if room[0] > INT32_MAX // 2 - 16:
        raise MemoryError("the search holds more nodes than it can number")
    items = resized(items, (2 * room[0] + 16) * item_size)
    room[0] = 2 * room[0] + 16
    return items


cdef list next_path(const Arcs* arcs, SimplePaths search, Workspace space):
    cdef Arrival at
    if search.goal.node >= 0:
        enter(arcs, search, space, search.goal)
        search.fruitful, search.goal.node = space.path.size, -1
    while next_arrival(arcs, search, space, &at):
        if is_goal(&search.task, at.node):
            search.fruitful, search.task.next_check = space.path.size, -1
            if at.spare and search.lone_goal < 0:
                search.goal = at
            return search.path_to(at.node)
        if not at.spare:
            continue
        if search.adds_costs and search.dead_end_at(at.node) >= 0:
            if not leads_to_a_goal(arcs, search, space, at):
                continue
        enter(arcs, search, space, at)
        if 0 <= search.task.next_check <= search.task.expanded:
            search.task.next_check += search.stride
            if search.is_hopeless():
                break
    return None


cdef inline bint next_arrival(const Arcs* arcs, SimplePaths search, Workspace space, Arrival* at) \
        except -1:
    """Find the next node to try, backing out of those that have none. Return false at the end."""
    cdef Frame* frame
    cdef Cursor arc
    cdef int32_t needed  # the only head that is of any use, or -1
    while True:
        while space.path.size:
            frame = &search.frames[space.path.size - 1]
            arc = frame.arc
            needed = search.lone_goal if frame.arrival.spare == 1 else -1
            while advance(arcs, &arc):
                if needed >= 0 and arc.head != needed:
                    continue
                if may_step(arcs, search, &frame.arrival, &arc, at):
                    frame.arc = arc
                    if Arcs is ObjectArcs:
                        search.reader.respell(arc.rest - 1)
                    return True
            search.back_out()
        if search.task.planted == search.task.starts.size:
            return False
        at[0] = Arrival(
            0, search.task.max_depth, search.task.starts.items[search.task.planted], False
        )
        if Arcs is ObjectArcs:
            search.table.labels[at.node] = search.starts[search.task.planted]
        search.task.planted += 1
        if not search.is_barred(at):
            return True


cdef inline bint may_step(
    const Arcs* arcs, SimplePaths search, const Arrival* tail, const Cursor* arc, Arrival* head
) except -1:
    """Work out the arrival along an arc, and tell whether that is worth trying."""
    head[0] = Arrival(0, tail.spare - 1, arc.head, False)
    if search.adds_costs:
        head.cost = tail.cost + arc.cost
        if Arcs is ObjectArcs:
            head.is_float = tail.is_float or arcs.row[arc.rest - 1].is_float
            require_exact(head.cost, head.is_float)
        else:
            head.is_float = not search.arrays.integral
        if not admits(&search.task, head.cost, head.is_float):
            return False
    return not search.is_barred(head)


cdef inline int expand(const Arcs* arcs, SimplePaths search, int32_t node, Cursor* arc) except -1:
    search.task.expanded += 1
    arcs_from(arcs, node, arc)
    return poll_interrupts(&search.space.work, work_in(arcs, arc))


cdef inline int enter(const Arcs* arcs, SimplePaths search, Workspace space, Arrival at) except -1:
    if space.path.size == search.frame_room:
        search.frames = <Frame*>doubled(search.frames, &search.frame_room, sizeof(Frame))
    cdef Frame* frame = &search.frames[space.path.size]
    frame.arrival, frame.dead_count = at, search.dead_count
    expand(arcs, search, at.node, &frame.arc)
    space.records[at.node] = Record(0, search.dead_end_at(at.node), space.closed)
    return append(&space.path, at.node)


cdef bint leads_to_a_goal(const Arcs* arcs, SimplePaths search, Workspace space, Arrival at) \
        except -1:
    """Search level by level. The new dead ends are the queue, and stay if there is no goal."""
    cdef int32_t place, first = search.dead_count, taken = first, next_level = first
    cdef Arrival head
    cdef Cursor arc
    search.add_dead_end(at)
    while taken < search.dead_count:
        if taken == next_level:
            next_level = search.dead_count
        at = search.dead_ends[taken].arrival
        taken += 1
        if not at.spare:
            break
        expand(arcs, search, at.node, &arc)
        while advance(arcs, &arc):
            if not may_step(arcs, search, &at, &arc, &head):
                continue
            if is_goal(&search.task, head.node):
                search.forget_dead_ends(first)
                return True
            if (place := search.dead_end_at(head.node)) >= next_level:
                search.dead_ends[place].arrival = head
            else:
                search.add_dead_end(head)
    return False

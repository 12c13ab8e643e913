"""The twin of algorithms/tie_search.py."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport INT32_MAX, int32_t, uint32_t
from libc.stdlib cimport free

from graphsearch.kernels.arcs.cursor cimport (
    Arcs, advance, arcs_from, ends_in_a_float, follow, plant, work_in,
)
from graphsearch.kernels.arcs.sources cimport Cursor, ObjectArcs
from graphsearch.kernels.searches.best_first cimport next_open
from graphsearch.kernels.searches.search cimport Search
from graphsearch.kernels.searches.task cimport (
    EXHAUSTED, PAUSED, Task, admits, is_goal, is_left_unread, may_expand,
)
from graphsearch.kernels.support.heap cimport pop, push
from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.support.memory cimport IntList, append, release_list, resized
from graphsearch.kernels.support.numbers cimport as_python, require_exact
from graphsearch.kernels.support.workspace cimport Record, Workspace, is_reached, step_into


cdef packed struct Way:  # into a node. A record's `parent` is the place of the node's latest way.
    double cost  # from a start
    int32_t tail
    int32_t earlier  # the place of the way before this one into the same node, or -1
    char is_float


@cython.final
cdef class TieSearch(Search):
    cdef Way* ways
    cdef Py_ssize_t way_count, way_room
    cdef IntList ends  # the goals that tie with the first
    cdef double allowance, limit  # 1 plus the tolerance; the maximum cost of a node to expand
    cdef bint counts_hops

    def __cinit__(self, graph, problem, double tolerance):
        self.set_up("best_first", graph, <tuple>problem)
        self.allowance, self.limit, self.counts_hops = 1 + tolerance, INFINITY, graph.unit_costs
        self.task.stop, self.task.keeps_history = self.task.max_expansions, not self.counts_hops

    def __dealloc__(self):
        free(self.ways)
        release_list(&self.ends)

    cdef int explore_arrays(self) except -1 nogil:
        if self.arrays.is_flat:
            return explore(&self.arrays.grid, self)
        if self.arrays.axes:
            return explore(&self.arrays.lattice, self)
        return explore(&self.arrays.sparse, self)

    cdef inline bint has_float_cost(self, int32_t node) noexcept nogil:
        if self.arrays is None:
            return step_into(self.space, node).total_is_float
        return not self.arrays.integral

    cdef inline bint ties_with(self, double cost, bint is_float, int32_t node) noexcept nogil:
        cdef double least = self.space.records[node].cost
        return cost <= least or (
            cost <= least * self.allowance and (is_float or self.has_float_cost(node))
        )

    cdef inline int test_goal(self, int32_t node) except -1 nogil:
        cdef double cost = self.space.records[node].cost
        cdef bint is_float = self.has_float_cost(node)
        if self.ends.size and not self.ties_with(cost, is_float, self.ends.items[0]):
            return 0
        if is_goal(&self.task, node):
            append(&self.ends, node)
            self.limit = min(self.limit, cost if self.counts_hops else cost * self.allowance)
        return 0

    cdef inline int add_way(self, int32_t head, Way way) except -1 nogil:
        if self.way_count == self.way_room:
            if self.way_count > INT32_MAX // 2 - 64:
                with gil:
                    raise MemoryError("the search holds more arcs than it can number")
            self.ways = <Way*>resized(self.ways, (2 * self.way_count + 64) * sizeof(Way))
            self.way_room = 2 * self.way_count + 64
        self.ways[self.way_count], self.space.records[head].parent = way, self.way_count
        self.way_count += 1
        return 0

    cdef int list_tails(self, int32_t head, IntList* tails) except -1:
        """List the nodes from which a cheapest way leads into this one."""
        cdef int32_t place = self.space.records[head].parent
        cdef Way way
        tails.size = 0
        while place >= 0:
            poll_interrupts(&self.space.work, 8)
            way = self.ways[place]
            if self.ties_with(way.cost, way.is_float, head):
                append(tails, way.tail)
            place = way.earlier
        return 0

    cdef tuple on_the_paths(self):
        """Return the fields of `Ties` that follow its cost."""
        cdef Workspace space = self.space
        cdef IntList* order = &space.reached if self.counts_hops else &self.task.history
        cdef IntList* pending = &space.path
        cdef uint32_t kept = space.closed + 1
        cdef int32_t node, tail
        cdef dict places = {}, onward = {}
        cdef list row
        for node in self.ends.items[:self.ends.size]:
            space.records[node].stamp = kept
            append(pending, node)
        while pending.size:
            pending.size -= 1
            self.list_tails(pending.items[pending.size], &space.spare)
            for tail in space.spare.items[:space.spare.size]:
                if space.records[tail].stamp != kept:
                    space.records[tail].stamp = kept
                    append(pending, tail)
        for node in order.items[:order.size]:
            if space.records[node].stamp == kept:
                places[node] = place = len(places)
                onward[place] = []
                append(pending, node)
        for key, place in places.items():
            self.list_tails(key, &space.spare)
            for tail in space.spare.items[:space.spare.size]:
                row = <list>onward[places[tail]]
                if not row or row[-1] is not place:  # else it is a parallel arc
                    row.append(place)
        starts, goals = places_of(&self.task.starts, places), set(places_of(&self.ends, places))
        return self.labelled(pending.items, pending.size), starts, goals, onward

    def run(self):
        """Return the fields of `Ties`; with no path, whether a limit may have hidden one."""
        cdef int outcome
        cdef int32_t node
        try:
            if self.arrays is None:
                outcome = explore(&self.reader.arcs, self)
            elif self.task.has_predicate:
                outcome = self.explore_arrays()
            else:
                with nogil:
                    outcome = self.explore_arrays()
            if outcome == EXHAUSTED and self.ends.size:
                node = self.ends.items[0]
                is_float = self.has_float_cost(node) and not is_start(&self.task, node)
                return as_python(self.space.records[node].cost, is_float), *self.on_the_paths()
            for node in self.task.pruned.items[:self.task.pruned.size]:
                self.task.cut_off |= not is_reached(self.space, node)
            return bool(self.task.cut_off or outcome == PAUSED)
        finally:
            self.recycle()


cdef list places_of(const IntList* nodes, dict places):
    cdef int32_t node
    return [places[node] for node in nodes.items[:nodes.size] if node in places]


cdef bint is_start(const Task* task, int32_t node) noexcept:
    cdef int32_t start
    for start in task.starts.items[:task.starts.size]:
        if start == node:
            return True
    return False


cdef int explore(const Arcs* arcs, TieSearch search) except -1 nogil:
    """Expand each node up to the cost of the nearest goal. With hops, `reached` is the queue."""
    cdef Task* task = &search.task
    cdef int32_t node
    for node in task.starts.items[:task.starts.size]:
        plant(search.space, node)
        wait(search, node)
    while (node := upcoming(search)) >= 0 and search.space.records[node].cost <= search.limit:
        if not may_expand(task, node):
            return PAUSED
        search.space.records[node].stamp = search.space.closed
        if not search.counts_hops:
            pop(&search.space.heap)
            search.test_goal(node)
        elif search.space.records[node].cost == search.limit:
            continue
        if not is_left_unread(arcs, task, search.space.records[node].cost):
            relax_arcs(arcs, search, search.space, node)
    return EXHAUSTED


cdef inline int32_t upcoming(TieSearch search) noexcept nogil:
    cdef const IntList* queue = &search.space.reached
    if not search.counts_hops:
        return next_open(search.space)
    return queue.items[search.task.expanded] if search.task.expanded < queue.size else -1


cdef inline int wait(TieSearch search, int32_t node) except -1 nogil:
    """Put a node in the queue. A count of hops is final at once, so the goal test can be made."""
    if search.counts_hops:
        return search.test_goal(node)
    search.task.tie += 1
    return push(&search.space.heap, search.space.records[node].cost, search.task.tie, node)


cdef inline int relax_arcs(const Arcs* arcs, TieSearch search, Workspace space, int32_t node) \
        except -1 nogil:
    cdef double total, so_far = space.records[node].cost
    cdef int32_t lone_start = search.task.starts.items[0] if search.task.starts.size == 1 else -1
    cdef bint is_float, is_new
    cdef Record known
    cdef Cursor arc
    arcs_from(arcs, node, &arc)
    poll_interrupts(&space.work, 2 * work_in(arcs, &arc))
    while advance(arcs, &arc):
        total, known = so_far + arc.cost, space.records[arc.head]
        if Arcs is ObjectArcs:
            is_float = ends_in_a_float(arcs, space, &arc)
            require_exact(total, is_float)
        else:
            is_float = not search.arrays.integral
        is_new = known.stamp < space.opened
        if arc.head == lone_start or not (is_new or search.ties_with(total, is_float, arc.head)):
            continue
        if not admits(&search.task, total, is_float):
            append(&search.task.pruned, arc.head)
            continue
        if is_new or total < known.cost:
            follow(arcs, space, &arc, total)
            wait(search, arc.head)
        search.add_way(arc.head, Way(total, node, -1 if is_new else known.parent, is_float))
    return 0

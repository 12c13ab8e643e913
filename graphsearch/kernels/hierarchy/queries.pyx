"""Search a contraction hierarchy: some cheapest path climbs in rank, and then only descends."""

from libc.math cimport INFINITY
from libc.stdint cimport int32_t
from libc.stdlib cimport free

from graphsearch.kernels.arcs.sources cimport SparseArcs
from graphsearch.kernels.support.memory cimport (
    IntList, address, append, release_list, resized, reverse_list,
)
from graphsearch.kernels.arcs.kernel_graph cimport KernelGraph
from graphsearch.kernels.support.buckets cimport put, reset
from graphsearch.kernels.support.heap cimport least_key, pop, push
from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.support.intrinsics cimport prefetch
from graphsearch.kernels.searches.meeting cimport Meeting, is_cut_off, join, meet
from graphsearch.kernels.searches.router cimport Router
from graphsearch.kernels.hierarchy.shortcuts cimport shortcuts_of
from graphsearch.kernels.support.workspace cimport Record, Workspace, cost_at, reach


cdef inline int32_t climb(
    const SparseArcs* arcs, const SparseArcs* opposite, Workspace space, int32_t ceiling
) except -2 nogil:
    """Settle the next node and return it, or -1 if it is of no use. Stop at the `ceiling`."""
    cdef Record* records = space.records
    cdef double total, so_far = least_key(&space.heap)
    cdef int32_t arc, head, node = pop(&space.heap)
    cdef bint stalled = False
    if so_far > records[node].cost:
        return -1
    if node >= ceiling:
        return node
    # If coming down from a higher node is cheaper, no cheapest path climbs through this one.
    for arc in range(opposite.first[node], opposite.first[node + 1]):
        head = opposite.heads[arc]
        stalled |= (records[head].stamp >= space.opened) & (
            records[head].cost + opposite.costs[arc] < so_far
        )
    poll_interrupts(&space.work, 8 + 4 * (arcs.first[node + 1] - arcs.first[node]))
    if stalled:
        return -1
    space.expanded += 1
    for arc in range(arcs.first[node], arcs.first[node + 1]):
        head, total = arcs.heads[arc], so_far + arcs.costs[arc]
        if records[head].stamp < space.opened or total < records[head].cost:
            reach(space, head, node, total)
            push(&space.heap, total, 0, head)
            prefetch(&arcs.heads[arcs.first[head]])
            prefetch(&arcs.costs[arcs.first[head]])
    return node


cdef inline double next_key(Workspace space) noexcept nogil:
    return least_key(&space.heap) if space.heap.size else INFINITY


cdef inline int enter_core(Workspace space, int32_t core, double width) except -1 nogil:
    cdef Py_ssize_t place
    cdef int32_t node
    reset(&space.buckets, width)
    for place in range(space.reached.size):
        node = space.reached.items[place]
        if node >= core:
            put(&space.buckets, space.records[node].cost, node)
    return 0


cdef class HierarchyRouter(Router):
    def __init__(self, arrays):
        self.shortcuts, self.turned = shortcuts_of(arrays.hierarchy, self.graph.size), arrays.turned
        self.from_both_ends, self.bucket_width = True, self.graph.bucket_width

    cdef int set_out(self, Workspace space, int32_t node) except -1 nogil:
        """Queue the ranks at which a search from the node enters the hierarchy."""
        reach(space, self.shortcuts.ranks[node], -1, 0)
        return push(&space.heap, 0, 0, self.shortcuts.ranks[node])

    cdef double find(self, Workspace space, Workspace back, int32_t start, int32_t goal) \
            except -1 nogil:
        self.set_out(space, goal if self.turned else start)
        self.set_out(back, start if self.turned else goal)
        cdef double cost = self.climb_both(space, back)
        if self.turned:
            reverse_list(&space.path)
        # Floats depend on the order in which they are added.
        return cost if self.graph.integral or cost == INFINITY else self.graph.cost_of(&space.path)

    def matrix(self, starts, goals):
        """Return the cost from each start to each goal."""
        if self.turned:
            return climb_from_each(self, goals, starts).T
        return climb_from_each(self, starts, goals)

    cdef int climb_fully(self, Workspace space, int32_t node, bint is_goal) except -1 nogil:
        """List in `space.path` the ranks at which a path from the node, or to it, may peak."""
        cdef const SparseArcs* up = &self.shortcuts.up
        cdef const SparseArcs* down = &self.shortcuts.down
        space.begin()
        self.set_out(space, node)
        while space.heap.size:
            if is_goal:
                node = climb(down, up, space, self.shortcuts.core)
            else:
                node = climb(up, down, space, self.shortcuts.size)
            if node >= 0:
                append(&space.path, node)
        return 0

    cdef double climb_both(self, Workspace space, Workspace back) except -1 nogil:
        """Run the two searches that have set out, and leave the unpacked path in `space.path`."""
        cdef const SparseArcs* up = &self.shortcuts.up
        cdef const SparseArcs* down = &self.shortcuts.down
        cdef int32_t node, core = self.shortcuts.core
        cdef Meeting best = Meeting(INFINITY, -1)
        while min(next_key(space), next_key(back)) < best.cost and not is_cut_off(space, back):
            if next_key(space) <= next_key(back):
                node = climb(up, down, space, core)
            else:
                node = climb(down, up, back, core)
            if node >= 0 and cost_at(space, node) + cost_at(back, node) < best.cost:
                best = Meeting(cost_at(space, node) + cost_at(back, node), node)
        if core < self.shortcuts.size:
            enter_core(space, core, self.bucket_width)
            enter_core(back, core, self.bucket_width)
            meet(up, down, space, back, &best)
        if best.node < 0:
            return INFINITY
        join(space, back, best.node)
        self.shortcuts.unpack(space, &back.path)
        return best.cost


cdef struct Note:  # left at a node by the search from a target
    double cost
    int32_t column
    int32_t node


cdef object climb_from_each(HierarchyRouter router, starts, targets):
    """Fill a matrix of costs.

    Each target climbs once and leaves notes, which each start's climb reads (Knopp and others,
    2007). So the searches number the rows plus the columns, and not their product.
    """
    import numpy

    cdef KernelGraph graph = router.graph
    cdef IntList start = IntList(NULL, 0, 0), target = IntList(NULL, 0, 0)
    cdef Py_ssize_t row, place, rows, columns
    cdef double* line
    cdef Workspace space = graph.borrow(), index = graph.borrow()
    cdef Note* notes = NULL
    cdef Note note
    cdef Py_ssize_t end
    cdef int32_t node
    cdef double so_far
    try:
        graph.number_each(starts, &start)
        graph.number_each(targets, &target)
        rows, columns = start.size, target.size
        costs = numpy.full((rows, columns), INFINITY)
        line = <double*>address(costs, "float64", rows * columns)
        with nogil:
            leave_notes(router, space, index, target.items, columns, &notes)
            for row in range(rows):
                router.climb_fully(space, start.items[row], False)
                for node in space.path.items[:space.path.size]:
                    if index.records[node].stamp < index.opened:
                        continue
                    so_far, end = space.records[node].cost, <Py_ssize_t>index.records[node].cost
                    poll_interrupts(&space.work, index.records[node].parent // 4)
                    for place in range(end - index.records[node].parent, end):
                        note = notes[place]
                        line[note.column] = min(line[note.column], so_far + note.cost)
                line += columns
        return costs
    finally:
        release_list(&start)
        release_list(&target)
        free(notes)
        graph.give_back(index)
        graph.give_back(space)


cdef int leave_notes(
    HierarchyRouter router, Workspace space, Workspace index, const int32_t* targets,
    Py_ssize_t columns, Note** by_node,
) except -1 nogil:
    """Sort the notes by node. In `index`, `parent` counts a node's and `cost` is their end."""
    cdef Note* notes = NULL
    cdef Record* entry
    cdef Py_ssize_t column, place, count = 0, capacity = 0
    cdef int32_t node
    try:
        for column in range(columns):
            router.climb_fully(space, targets[column], True)
            for node in space.path.items[:space.path.size]:
                if count == capacity:
                    capacity = 2 * count + 1024
                    notes = <Note*>resized(notes, capacity * sizeof(Note))
                notes[count] = Note(space.records[node].cost, column, node)
                count += 1
                if index.records[node].stamp < index.opened:
                    reach(index, node, 0, 0)
                index.records[node].parent += 1
        by_node[0] = <Note*>resized(NULL, (count + 1) * sizeof(Note))
        capacity = 0
        for place in range(index.reached.size):
            entry = &index.records[index.reached.items[place]]
            entry.cost, capacity = capacity, capacity + entry.parent
        for place in range(count):
            entry = &index.records[notes[place].node]
            by_node[0][<Py_ssize_t>entry.cost] = notes[place]
            entry.cost += 1
        return 0
    finally:
        free(notes)

"""Build a contraction hierarchy (Geisberger, Sanders, Schultes and Delling, 2008).

Nodes leave the graph one by one, the least important first. Where the only cheapest way
between two neighbours ran through the node, a shortcut takes its place.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport INT32_MAX, UINT32_MAX, int32_t, int64_t, uint32_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from graphsearch.kernels.arcs.cursor cimport ArrayArcs, advance, arcs_from
from graphsearch.kernels.arcs.sources cimport Cursor
from graphsearch.kernels.support.memory cimport (
    IntList, append, as_array, extend, release_list, resized,
)
from graphsearch.kernels.arcs.kernel_graph cimport KernelGraph, bind
from graphsearch.kernels.support.heap cimport Heap, least_key, pop, push, release_heap
from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.hierarchy.links cimport (
    IN, MAX_DEGREE, OUT, Link, Node, attach, detach, is_hub, tidy,
)

cdef enum:
    MAX_SETTLED = 500  # by one witness search. Giving up only adds a needless shortcut.
    # What is left stays uncontracted once either budget, for each node and arc, is spent.
    WORK_BUDGET = 1500
    LINK_BUDGET = 6

ARC = [("cost", "f8"), ("tail", "i4"), ("head", "i4"), ("middle", "i4"), ("padding", "i4")]


cdef struct Arc:
    double cost
    int32_t tail, head, middle


cdef struct Pair:  # the places of two links that need a shortcut between them
    int32_t source, target


@cython.final
@cython.no_gc_clear
cdef class Contraction:
    """Call `advance` until it returns 0, and then `finish`."""

    cdef KernelGraph graph
    cdef Node* nodes
    cdef bint symmetric  # then one witness search answers for both directions
    cdef Heap queue, heap
    cdef IntList order, arcs  # the latter holds `Arc`s
    cdef Pair* needed
    cdef int32_t needed_count
    cdef uint32_t stamp
    cdef int64_t work, work_left, links_left

    def __cinit__(self, arrays, int64_t max_work):
        self.graph = bind(arrays)
        self.nodes = <Node*>calloc(self.graph.size + 1, sizeof(Node))
        if self.nodes == NULL:
            raise MemoryError("no memory left to prepare the graph")
        self.needed = <Pair*>resized(NULL, MAX_DEGREE * MAX_DEGREE * sizeof(Pair))
        cdef int64_t size = self.graph.size
        with nogil:
            if self.graph.is_flat:
                size += load_arcs(&self.graph.grid, self)
            elif self.graph.axes:
                size += load_arcs(&self.graph.lattice, self)
            else:
                size += load_arcs(&self.graph.sparse, self)
            self.queue_all()
        self.work_left = min(WORK_BUDGET * size, max_work)
        self.links_left += min(LINK_BUDGET * size, INT32_MAX // 2)

    def __dealloc__(self):
        cdef Py_ssize_t number
        if self.nodes != NULL:
            for number in range(self.graph.size):
                free(self.nodes[number].links)
        free(self.nodes)
        free(self.needed)
        release_heap(&self.queue)
        release_heap(&self.heap)
        release_list(&self.order)
        release_list(&self.arcs)

    cdef int queue_all(self) except -1 nogil:
        cdef int32_t number, place
        cdef Node* node
        self.symmetric = True
        for number in range(self.graph.size):
            node = &self.nodes[number]
            poll_interrupts(&self.work, 8 + node.size)
            tidy(self.nodes, node)
            for place in range(node.size):
                self.symmetric &= node.links[place].cost[OUT] == node.links[place].cost[IN]
            node.wanted, node.queued = -1, True
            push(&self.queue, 0, 0, number)
        return 0

    cdef int connect(self, int32_t tail, int32_t head, double cost, int32_t middle, float hops) \
            except -1 nogil:
        cdef Link link
        cdef double back = cost if self.symmetric else INFINITY
        link.middle[OUT] = link.middle[IN] = middle
        link.other, link.hops, link.cost[OUT], link.cost[IN] = head, hops, cost, back
        self.links_left -= attach(&self.nodes[tail], &link)
        link.other, link.cost[OUT], link.cost[IN] = tail, back, cost
        self.links_left -= attach(&self.nodes[head], &link)
        return 0

    def advance(self, Py_ssize_t count):
        """Contract up to so many nodes, and return how many. 0 means that the rest are the core."""
        cdef Py_ssize_t before = self.order.size
        cdef int32_t number
        cdef double priority
        with nogil:
            while self.queue.size and self.order.size < before + count:
                if self.work_left < 0 or self.links_left < 0:
                    break
                number = pop(&self.queue)
                if is_hub(&self.nodes[number]):
                    self.nodes[number].queued = False
                    continue
                # Priorities mostly rise, so each is brought up to date only when its turn comes.
                priority = self.simulate(number)
                if self.queue.size and priority > least_key(&self.queue):
                    push(&self.queue, priority, 0, number)
                else:
                    self.contract(number)
        return self.order.size - before

    cdef double simulate(self, int32_t number) except -1 nogil:
        """List the shortcuts that contracting the node would need, and return its priority."""
        cdef Node* node = &self.nodes[number]
        cdef const Link* links = node.links
        cdef int32_t source, target, first_target, open_count
        cdef double bound, removed = 0, hops_removed = 0, hops_added = 0
        cdef Node* other
        cdef int ways
        self.needed_count = 0
        poll_interrupts(&self.work, 32)
        for source in range(node.size):
            ways = (links[source].cost[IN] < INFINITY) + (links[source].cost[OUT] < INFINITY)
            removed, hops_removed = removed + ways, hops_removed + ways * links[source].hops
            if links[source].cost[IN] == INFINITY:
                continue
            first_target, bound, open_count = source + 1 if self.symmetric else 0, 0, 0
            for target in range(first_target, node.size):
                if target != source and links[target].cost[OUT] < INFINITY:
                    other = &self.nodes[links[target].other]
                    other.wanted = links[source].cost[IN] + links[target].cost[OUT]
                    bound, open_count = max(bound, other.wanted), open_count + 1
            if open_count:
                self.seek_witnesses(links[source].other, node, bound, open_count)
            for target in range(first_target, node.size):
                other = &self.nodes[links[target].other]
                if other.wanted >= 0:
                    other.wanted = -1
                    self.needed[self.needed_count] = Pair(source, target)
                    self.needed_count += 1
                    hops_added += links[source].hops + links[target].hops
        if not removed:
            return node.level
        return node.level + (1 + self.symmetric) * (
            2 * self.needed_count / removed + hops_added / hops_removed
        )

    cdef int seek_witnesses(self, int32_t start, Node* avoided, double bound, int32_t open_count) \
            except -1 nogil:
        """Search round a node, and clear `wanted` wherever a way is found that costs no more."""
        cdef Node* nodes = self.nodes
        cdef Node* node
        cdef Node* other
        cdef int32_t place, settled = 0
        cdef int64_t work = 8
        cdef double so_far, total
        if self.stamp == UINT32_MAX:
            for place in range(self.graph.size):
                nodes[place].stamp = self.stamp = 0
        self.stamp += 1
        avoided.stamp, avoided.cost = self.stamp, -1  # which no way improves on
        nodes[start].stamp, nodes[start].cost = self.stamp, 0
        self.heap.size = 0
        push(&self.heap, 0, 0, start)
        while self.heap.size and open_count and settled < MAX_SETTLED:
            so_far = least_key(&self.heap)
            if so_far > bound:
                break
            node = &nodes[pop(&self.heap)]
            if so_far > node.cost or is_hub(node):
                continue
            settled += 1
            work += 4 + node.size
            for place in range(node.size):
                total = so_far + node.links[place].cost[OUT]
                other = &nodes[node.links[place].other]
                if total <= bound and (other.stamp != self.stamp or total < other.cost):
                    other.stamp, other.cost = self.stamp, total
                    push(&self.heap, total, 0, node.links[place].other)
                    if total <= other.wanted:
                        other.wanted, open_count = -1, open_count - 1
                        bound = self.still_wanted(avoided)
        self.work_left -= work
        return poll_interrupts(&self.work, work)

    cdef inline double still_wanted(self, const Node* avoided) noexcept nogil:
        cdef double bound = -1
        cdef int32_t place
        for place in range(avoided.size):
            bound = max(bound, self.nodes[avoided.links[place].other].wanted)
        return bound

    cdef int contract(self, int32_t number) except -1 nogil:
        """Take out the node that was simulated last."""
        cdef Node* node = &self.nodes[number]
        cdef Node* other
        cdef Link source, target
        cdef int32_t place
        node.contracted = True
        append(&self.order, number)
        for place in range(node.size):
            detach(&self.nodes[node.links[place].other], number)
        for place in range(self.needed_count):
            source = node.links[self.needed[place].source]
            target = node.links[self.needed[place].target]
            self.connect(
                source.other, target.other, source.cost[IN] + target.cost[OUT], number,
                source.hops + target.hops,
            )
        for place in range(node.size):
            other = &self.nodes[node.links[place].other]
            other.level = max(other.level, node.level + 1)
            if 2 * other.put_off > other.size:
                tidy(self.nodes, other)
            if not other.queued and not is_hub(other):
                other.queued = True
                push(&self.queue, 0, 0, node.links[place].other)
        return self.emit(number, IN)

    cdef int emit(self, int32_t number, int last_way) except -1 nogil:
        """Move the node's outgoing arcs into the hierarchy, and its incoming ones too if asked."""
        cdef Node* node = &self.nodes[number]
        cdef Link link
        cdef Arc arc
        cdef int32_t place, way
        cdef int32_t words[6]
        for place in range(node.size):
            link = node.links[place]
            for way in range(last_way + 1):
                arc = Arc(link.cost[way], number, link.other, link.middle[way])
                if way == IN:
                    arc.tail, arc.head = arc.head, arc.tail
                if arc.cost < INFINITY:
                    memcpy(words, &arc, sizeof(Arc))
                    extend(&self.arcs, words, sizeof(Arc) // 4)
        free(node.links)
        node.links, node.size, node.capacity = NULL, 0, 0
        return 0

    def finish(self):
        """Return the arguments of `Hierarchy.from_arcs`."""
        cdef int32_t number, core = self.order.size
        for number in range(self.graph.size):
            if not self.nodes[number].contracted:
                tidy(self.nodes, &self.nodes[number])
                append(&self.order, number)
                self.emit(number, OUT)
        arcs = as_array(&self.arcs).view(ARC)
        return as_array(&self.order), core, arcs["tail"], arcs["head"], arcs["cost"], arcs["middle"]


cdef int64_t load_arcs(const ArrayArcs* arcs, Contraction contraction) except -1 nogil:
    """Copy the arcs in, and count them."""
    cdef int32_t number
    cdef int64_t count = 0
    cdef Cursor arc
    for number in range(contraction.graph.size):
        arcs_from(arcs, number, &arc)
        while advance(arcs, &arc):
            poll_interrupts(&contraction.work, 16)
            count += 1
            if arc.head != number:
                contraction.connect(number, arc.head, arc.cost, -1, 1)
    return count

# The graph that remains while nodes are contracted: lists of neighbours that grow and shrink.

from libc.stdint cimport int32_t, uint32_t

from graphsearch.kernels.support.memory cimport resized

cdef enum:
    OUT = 0
    IN = 1
    # A longer list belongs to a hub, which is never contracted or scanned. Its edits wait
    # for `tidy`, since a scan for each would make a star graph take quadratic time.
    MAX_DEGREE = 256


cdef struct Link:  # the arcs to and from one neighbour; a missing one costs infinity
    double cost[2]
    int32_t middle[2]
    int32_t other
    float hops  # about how many of the graph's own arcs it stands for


cdef struct Node:
    Link* links
    int32_t size, capacity
    double cost, wanted  # in a witness search: the cost so far, and the cost to match
    uint32_t stamp
    int32_t level, put_off, place
    bint contracted, queued


cdef inline bint is_hub(const Node* node) noexcept nogil:
    return node.size > MAX_DEGREE


cdef inline void merge(Link* kept, const Link* link) noexcept nogil:
    cdef int way
    for way in range(2):
        if link.cost[way] < kept.cost[way]:
            kept.cost[way], kept.middle[way] = link.cost[way], link.middle[way]
            kept.hops = link.hops


cdef inline int attach(Node* node, const Link* link) except -1 nogil:
    """Add the link, or merge it with the one to the same neighbour. Return the growth."""
    cdef int32_t place
    if is_hub(node):
        node.put_off += 1
    else:
        for place in range(node.size):
            if node.links[place].other == link.other:
                merge(&node.links[place], link)
                return 0
    if node.size == node.capacity:
        node.links = <Link*>resized(node.links, (node.size * <size_t>3 // 2 + 3) * sizeof(Link))
        node.capacity = node.size * <size_t>3 // 2 + 3
    node.links[node.size] = link[0]
    node.size += 1
    return 1


cdef inline void detach(Node* node, int32_t other) noexcept nogil:
    cdef int32_t place
    if is_hub(node):
        node.put_off += 1
        return
    for place in range(node.size):
        if node.links[place].other == other:
            node.size -= 1
            node.links[place] = node.links[node.size]
            return


cdef inline void tidy(Node* nodes, Node* node) noexcept nogil:
    """Drop a hub's links to contracted nodes, and merge its doubles."""
    cdef int32_t place, kept = 0
    cdef Node* other
    for place in range(node.size):
        other = &nodes[node.links[place].other]
        if other.contracted:
            continue
        if other.place < kept and node.links[other.place].other == node.links[place].other:
            merge(&node.links[other.place], &node.links[place])
        else:
            node.links[kept], other.place = node.links[place], kept
            kept += 1
    node.size, node.put_off = kept, 0

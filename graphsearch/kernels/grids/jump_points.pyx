"""Jump point search (Harabor and Grastien, 2011 and 2014), for uniform grids with eight moves.

Of the equally short paths it follows only the one that takes its diagonals first. That path
turns only beside a wall, so A* needs to queue only such cells, and jumps over the rest.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport abs

from graphsearch.kernels.arcs.sources cimport GridArcs
from graphsearch.kernels.support.memory cimport append
from graphsearch.kernels.support.heap cimport least_key, least_tie, pop, push
from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.support.intrinsics cimport lowest_bit, prefetch
from graphsearch.kernels.grids.jump_rows cimport (
    JumpRows, Word, forced_at, jump_rows_of, place_of,
)
from graphsearch.kernels.grids.regions cimport regions_of
from graphsearch.kernels.grids.whole_costs cimport DIAGONAL, STRAIGHT
from graphsearch.kernels.searches.router cimport Router
from graphsearch.kernels.support.workspace cimport Record, Workspace

cdef enum:
    # A jump is broken off, and queued to go on later, after this many words or once it has
    # strayed this many cells from the best estimate. Else a short query could scan the map.
    MAX_WORDS = 8
    MAX_DETOUR = 64
    # This many cells may wait for their records to be fetched before they are queued.
    MAX_OFFERS = 32


cdef struct Spot:  # a cell on a jump, with its cost from the start
    int32_t row, column
    int64_t cost


cdef struct Offer:
    int32_t node, move
    int64_t cost, total


cdef struct JumpSearch:
    const GridArcs* grid
    Word** words
    Spot goal
    uint32_t goal_place[4]
    int32_t parent  # the node being expanded
    uint32_t tie
    Offer offers[MAX_OFFERS]
    int offered


cdef inline int64_t estimate(const JumpSearch* search, Spot spot) noexcept nogil:
    cdef int64_t down = abs(spot.row - search.goal.row)
    cdef int64_t across = abs(spot.column - search.goal.column)
    return spot.cost + STRAIGHT * max(down, across) + (DIAGONAL - STRAIGHT) * min(down, across)


cdef inline int offer(JumpSearch* search, Workspace space, Spot spot, int move) except -1 nogil:
    """Note a way to the cell. Its record is far off in memory, so the jumps go on meanwhile."""
    cdef int32_t node = spot.row * search.grid.width + spot.column
    prefetch(&space.records[node])
    search.offers[search.offered] = Offer(node, move, spot.cost, estimate(search, spot))
    search.offered += 1
    return queue_offers(search, space) if search.offered == MAX_OFFERS else 0


cdef int queue_offers(JumpSearch* search, Workspace space) except -1 nogil:
    """Queue each cell that was offered its best way. The move rides in the tie's lowest bits."""
    cdef Record* record
    cdef Offer way
    for way in search.offers[:search.offered]:
        record = &space.records[way.node]
        if record.stamp < space.opened or way.cost < record.cost:
            record[0] = Record(way.cost, search.parent, space.opened)
            search.tie -= 8
            push(&space.heap, way.total, search.tie | way.move, way.node)
    search.offered = 0
    return 0


cdef inline int jump_straight(JumpSearch* search, Workspace space, Spot spot, int move) \
        except -1 nogil:
    """Make a legal straight move, and run on to the first stop."""
    cdef const GridArcs* grid = search.grid
    cdef uint32_t place = place_of(move, spot.row, spot.column, grid.height, grid.width)
    cdef const Word* words = search.words[move]
    cdef uint32_t word = (place + 1) >> 6, last = word + MAX_WORDS
    cdef uint64_t stops = words[word].stop & (~<uint64_t>0 << ((place + 1) & 63))
    while not stops and word < last:
        word += 1
        stops = words[word].stop
    cdef int bit = lowest_bit(stops) if stops else 0
    cdef uint32_t steps = (word << 6) + bit - place
    if search.goal_place[move] - place <= steps:  # unsigned: a goal behind us is far ahead
        steps = search.goal_place[move] - place
    elif stops and not words[word].turn >> bit & 1:
        return 0
    spot.row += <int32_t>steps * grid.down[move]
    spot.column += <int32_t>steps * grid.right[move]
    spot.cost += <int64_t>steps * STRAIGHT
    return offer(search, space, spot, move)


cdef inline int jump_diagonally(
    JumpSearch* search, Workspace space, Spot spot, int move, JumpRows rows, int64_t too_far
) except -1 nogil:
    """Make a legal diagonal move again and again, with two straight jumps from each cell."""
    cdef const GridArcs* grid = search.grid
    cdef int one = move - 4, other = (move - 3) & 3
    cdef int64_t total
    cdef int32_t cell
    cdef uint8_t legal = 255
    while legal >> move & 1:
        spot.row += grid.down[move]
        spot.column += grid.right[move]
        spot.cost += DIAGONAL
        cell = spot.row * grid.width + spot.column
        legal, total = grid.moves[cell], estimate(search, spot)
        if total == spot.cost or total > too_far or forced_at(rows, cell, move):
            return offer(search, space, spot, move)
        if legal >> one & 1:
            jump_straight(search, space, spot, one)
        if legal >> other & 1:
            jump_straight(search, space, spot, other)
        poll_interrupts(&space.work, 4)
    return 0


@cython.final
cdef class JumpPointRouter(Router):
    cdef JumpRows rows
    cdef double cell_cost

    def __cinit__(self, lattice):
        self.rows, self.cell_cost = jump_rows_of(lattice), lattice.least
        self.graph, self.regions = self.rows.graph, regions_of(lattice)

    cdef double find(self, Workspace space, Workspace back, int32_t start, int32_t goal) \
            except -1 nogil:
        cdef const GridArcs* grid = &self.graph.grid
        cdef JumpSearch search
        cdef Spot spot = Spot(start // grid.width, start % grid.width, 0)
        cdef int64_t too_far
        cdef int move, moves
        cdef int32_t node
        search.grid, search.words, search.parent, search.tie = grid, self.rows.words, -1, 0
        search.goal = Spot(goal // grid.width, goal % grid.width, 0)
        for move in range(4):
            search.goal_place[move] = place_of(
                move, search.goal.row, search.goal.column, grid.height, grid.width
            )
        search.offered = 0
        offer(&search, space, spot, 0)
        queue_offers(&search, space)
        while space.heap.size and space.expanded <= space.max_expansions:
            too_far = <int64_t>least_key(&space.heap) + MAX_DETOUR * <int64_t>STRAIGHT
            move = least_tie(&space.heap) & 7
            search.parent = node = pop(&space.heap)
            if space.records[node].stamp == space.closed:
                continue
            space.records[node].stamp = space.closed
            space.expanded += 1
            if node == goal:
                return self.unroll(space, back, goal)
            poll_interrupts(&space.work, 16)
            spot = Spot(node // grid.width, node % grid.width, <int64_t>space.records[node].cost)
            moves = grid.moves[node]
            if node != start:
                moves &= onward(move) | forced_at(self.rows, node, move)
            while moves:
                move = lowest_bit(moves)
                moves &= moves - 1
                if move < 4:
                    jump_straight(&search, space, spot, move)
                else:
                    jump_diagonally(&search, space, spot, move, self.rows, too_far)
            queue_offers(&search, space)
        return INFINITY

    cdef double unroll(self, Workspace space, Workspace back, int32_t goal) except -1 nogil:
        """Fill in the cells between the jump points, diagonals first, and add up the steps."""
        cdef const GridArcs* grid = &self.graph.grid
        cdef int32_t node, down, right, width = grid.width
        cdef double total = 0, straight = grid.length[0] * self.cell_cost
        cdef double diagonal = grid.length[4] * self.cell_cost
        cdef Py_ssize_t place
        space.trace(goal)
        space.path, space.reached = space.reached, space.path
        node = space.reached.items[0]
        append(&space.path, node)
        for place in range(1, space.reached.size):
            down = space.reached.items[place] // width - node // width
            right = space.reached.items[place] % width - node % width
            while down or right:
                total += diagonal if down and right else straight
                node += sign(down) * width + sign(right)
                down, right = down - sign(down), right - sign(right)
                append(&space.path, node)
        return total


cdef inline int onward(int move) noexcept nogil:
    """Return the moves that follow this one on open ground: itself, and a diagonal's two parts."""
    return 1 << move if move < 4 else 1 << move | 1 << (move - 4) | 1 << ((move - 3) & 3)


cdef inline int sign(int32_t number) noexcept nogil:
    return (number > 0) - (number < 0)

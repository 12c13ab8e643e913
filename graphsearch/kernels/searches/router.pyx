"""What the methods behind `shortest_path` on arrays share: workspaces, batches and results."""

from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, int64_t
from libc.stdlib cimport free

from graphsearch.kernels.arcs.kernel_graph cimport bind
from graphsearch.kernels.support cimport results
from graphsearch.kernels.support.interrupts cimport has_passed, impose, lift
from graphsearch.kernels.support.memory cimport IntList, extend, release_list, resized

from graphsearch.core.errors import SearchTimeoutError

# A search of up to so many expansions is not worth labelling a lattice's regions for.
cdef int64_t SHORT_SEARCH = 256


cdef struct Trip:
    int32_t start, goal
    double cost
    int64_t expanded
    Py_ssize_t length


cdef class Router:
    """Finds a cheapest path between two nodes. A subclass supplies `find`."""

    def __cinit__(self, arrays):
        self.graph = bind(arrays)

    cdef double find(self, Workspace space, Workspace back, int32_t start, int32_t goal) \
            except -1 nogil:
        """Leave the path in `space.path` and return its cost, or else return infinity.

        Past `space.max_expansions`, by both workspaces together, it may return anything.
        """
        with gil:
            raise NotImplementedError

    def route(self, start, tuple goals, max_expansions, double deadline):
        """Return the `Result` for a start and the first of the goals. None of them is a wall."""
        cdef KernelGraph graph = self.graph
        if not goals:
            return results.not_found(0, False, None)
        cdef Trip trip = Trip(graph.number(start), graph.number(goals[0]), INFINITY, 0, 0)
        cdef int64_t limit = max_expansions if type(max_expansions) is int else INT64_MAX
        cdef Workspace space = graph.borrow()
        cdef Workspace back = graph.borrow() if self.from_both_ends else space
        space.max_expansions = back.max_expansions = limit
        imposed = impose(deadline)
        try:
            with nogil:
                travel(self, space, back, &trip)
            return result_of(graph, &trip, &space.path, limit)
        except SearchTimeoutError:
            if not has_passed(deadline):
                raise
            return results.not_found(space.expanded + self.from_both_ends * back.expanded, 1, None)
        finally:
            lift(imposed)
            if back is not space:
                graph.give_back(back)
            graph.give_back(space)

    def effort(self, start, goal, int64_t max_expansions=INT64_MAX):
        """Return the work that one search takes, in the units of `poll_interrupts`."""
        cdef KernelGraph graph = self.graph
        cdef Trip trip = Trip(graph.number(start), graph.number(goal), INFINITY, 0, 0)
        cdef Workspace space = graph.borrow(), back = graph.borrow()
        cdef int64_t before = space.work + back.work
        space.max_expansions = back.max_expansions = max_expansions
        try:
            with nogil:
                travel(self, space, back, &trip)
            return space.work + back.work - before
        finally:
            graph.give_back(back)
            graph.give_back(space)

    def routes(self, pairs, is_blocked, int64_t max_expansions):
        """Return a `Result` for each pair of a start and a goal.

        The whole batch runs without the GIL, which threads would else spend their time passing.
        """
        cdef KernelGraph graph = self.graph
        cdef Py_ssize_t number, count = len(pairs)
        cdef Workspace space = graph.borrow()
        cdef Workspace back = graph.borrow() if self.from_both_ends else space
        cdef IntList paths = IntList(NULL, 0, 0), path
        cdef Trip* trips = <Trip*>resized(NULL, (count + 1) * sizeof(Trip))
        cdef list outcomes = []
        space.max_expansions = back.max_expansions = max_expansions
        try:
            for number in range(count):
                start, goal = pairs[number]
                trips[number] = Trip(-1, -1, INFINITY, 0, 0)
                if is_blocked is None or not (is_blocked(start) or is_blocked(goal)):
                    trips[number] = Trip(graph.number(start), graph.number(goal), INFINITY, 0, 0)
            with nogil:
                for number in range(count):
                    if trips[number].start >= 0:
                        travel(self, space, back, &trips[number])
                        extend(&paths, space.path.items, trips[number].length)
            path = paths
            for number in range(count):
                path.size = trips[number].length
                outcomes.append(result_of(graph, &trips[number], &path, max_expansions))
                path.items += path.size
            return outcomes
        finally:
            free(trips)
            release_list(&paths)
            if back is not space:
                graph.give_back(back)
            graph.give_back(space)


cdef object result_of(KernelGraph graph, const Trip* trip, const IntList* path, int64_t limit):
    if trip.length:
        return graph.found(path, trip.cost, trip.expanded)
    return results.not_found(min(trip.expanded, limit), trip.expanded > limit, None)


cdef int travel(Router router, Workspace space, Workspace back, Trip* trip) except -1 nogil:
    """Fill in the trip, and leave its path in `space.path`."""
    cdef int64_t limit = space.max_expansions
    if router.regions is None:
        return search(router, space, back, trip)
    if router.regions.labels == NULL and router.regions.is_eager and limit > SHORT_SEARCH:
        space.max_expansions = SHORT_SEARCH
        search(router, space, back, trip)
        space.max_expansions = limit
        if trip.expanded <= SHORT_SEARCH:
            return 0
        with gil:
            router.regions.label(router.graph)
    if router.regions.labels != NULL:
        if router.regions.labels[trip.start] == router.regions.labels[trip.goal]:
            return search(router, space, back, trip)
        trip.cost, trip.expanded = INFINITY, 1
        return 0
    search(router, space, back, trip)
    if not trip.length and trip.expanded <= limit:
        with gil:
            router.regions.wasted += trip.expanded
            if router.regions.wasted > SHORT_SEARCH + router.graph.size // 64:
                router.regions.label(router.graph)
    return 0


cdef int search(Router router, Workspace space, Workspace back, Trip* trip) except -1 nogil:
    space.begin()
    back.begin()
    trip.cost = router.find(space, back, trip.start, trip.goal)
    trip.expanded = space.expanded + router.from_both_ends * back.expanded
    trip.expanded = max(trip.expanded, 1)  # the start, even if it is the goal
    if trip.cost < INFINITY and trip.expanded <= space.max_expansions:
        trip.length = space.path.size
    return 0

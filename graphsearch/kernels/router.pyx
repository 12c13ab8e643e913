"""What the methods behind `shortest_path` share: workspaces, batches and labels."""

from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, int64_t
from libc.stdlib cimport free

from graphsearch.kernels.arrays cimport IntList, extend, release_list, resized
from graphsearch.kernels.bound cimport bind


cdef struct Trip:
    int32_t start, goal
    double cost
    int64_t expanded
    Py_ssize_t length


cdef class Router:
    """Finds a cheapest path between two nodes. A subclass supplies `find`."""

    def __cinit__(self, view):
        self.graph = bind(view)

    cdef double find(self, Workspace space, Workspace back, int32_t start, int32_t goal) \
            except -1 nogil:
        """Leave the path in `space.path` and return its cost, or else return infinity.

        Past `space.max_expansions`, by both workspaces together, it may return anything.
        """
        with gil:
            raise NotImplementedError

    def routes(self, list pairs, int64_t max_expansions=INT64_MAX):
        """Return `(path, cost, keys, expanded)` for each pair of node numbers; None has no path.

        A search that was cut off has no path, and `expanded` is above `max_expansions`.
        The whole batch runs without the GIL, which threads would else spend their time passing.
        """
        cdef Bound graph = self.graph
        cdef Py_ssize_t number, count = len(pairs)
        cdef Workspace space = graph.borrow()
        cdef Workspace back = graph.borrow() if self.from_both_ends else space
        cdef IntList paths = IntList(NULL, 0, 0), path
        cdef Trip* trips = <Trip*>resized(NULL, (count + 1) * sizeof(Trip))
        cdef Trip* trip
        cdef list found = []
        space.max_expansions = back.max_expansions = max_expansions
        try:
            for number in range(count):
                trips[number] = Trip(-1, -1, INFINITY, 0, 0)
                if pairs[number] is not None:
                    start, goal = pairs[number]
                    trips[number].start, trips[number].goal = graph.node(start), graph.node(goal)
            with nogil:
                for number in range(count):
                    trip = &trips[number]
                    if trip.start < 0:
                        continue
                    space.begin()
                    back.begin()
                    trip.cost = self.find(space, back, trip.start, trip.goal)
                    trip.expanded = space.expanded + self.from_both_ends * back.expanded
                    trip.expanded = max(trip.expanded, 1)  # the start, even if it is the goal
                    if trip.expanded > max_expansions:
                        trip.cost = INFINITY
                    trip.length = space.path.size if trip.cost < INFINITY else 0
                    extend(&paths, space.path.items, trip.length)
            path = paths
            for number in range(count):
                trip = &trips[number]
                path.size = trip.length
                found.append((graph.labelled(&path), trip.cost, graph.keys(&path), trip.expanded))
                path.items += path.size
            return found
        finally:
            free(trips)
            release_list(&paths)
            if back is not space:
                graph.give_back(back)
            graph.give_back(space)

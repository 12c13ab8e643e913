from libc.stdint cimport int32_t, int64_t, uint16_t

from graphsearch.kernels.arcs.kernel_graph cimport KernelGraph
from graphsearch.kernels.support.memory cimport IntList


cdef struct Leg:  # so many of one move, and then so many of another
    int outer, inner
    int32_t outer_count, inner_count


cdef struct Sighting:  # a subgoal that one leg reaches
    double cost
    int32_t subgoal, cell


cdef class Subgoals:
    cdef KernelGraph graph
    cdef object array
    cdef const int32_t* cells
    cdef int32_t count
    cdef int32_t* numbers  # of the subgoal on each cell, counted from 1
    cdef uint16_t* runs  # for each cell and move: twice the steps to a stop, plus 1 at a subgoal
    cdef bint diagonals, cuts_corners
    cdef bint for_joining  # whether every subgoal stops a run, even one that it cannot turn at
    cdef double straight, diagonal  # the costs of an inner move and of an outer one

    cdef bint is_stop(self, Py_ssize_t cell, int move) noexcept
    cdef int measure_runs(self, int move) except -1
    cdef void fetch_round(self, int32_t cell) noexcept nogil
    cdef int look_round(self, int32_t cell, IntList* seen, int64_t* work) except -1 nogil
    cdef int note(self, IntList* seen, int32_t cell, int32_t outer, int32_t inner) except -1 nogil
    cdef int ways_in(self, int32_t cell, IntList* seen, int64_t* work) except -1 nogil
    cdef Leg leg(self, int32_t start, int32_t end) noexcept nogil
    cdef bint is_clear(self, int32_t start, Leg leg) noexcept nogil
    cdef Sighting best_last_turn(self, const IntList* seen, int32_t goal, double bound) \
        noexcept nogil


cdef inline double leg_cost(Subgoals subgoals, int32_t outer_count, int32_t inner_count) \
        noexcept nogil:
    return outer_count * subgoals.diagonal + inner_count * subgoals.straight


cdef inline const Sighting* sightings_in(const IntList* seen) noexcept nogil:
    return <const Sighting*>seen.items


cdef inline Py_ssize_t count_of(const IntList* sightings) noexcept nogil:
    return sightings.size * 4 // sizeof(Sighting)


cdef Subgoals subgoals_of(object lattice)

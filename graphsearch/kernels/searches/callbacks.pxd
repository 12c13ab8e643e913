from libc.stdint cimport int32_t

from graphsearch.kernels.arcs.opened_graph cimport OpenedGraph
from graphsearch.kernels.support.memory cimport IntList


cdef class Callbacks(OpenedGraph):
    cdef object predicate, named_goals, estimate, measure
    cdef bint forgets  # whether the search keeps no answers, since it uses its numbers again
    cdef double* distances  # what the heuristic said of each node of a table; NaN until then
    cdef Py_ssize_t room  # in `distances`
    cdef dict distances_in_arrays  # the same by number, since a search may reach few of the nodes
    cdef dict known_goals  # what `predicate` said of the few nodes that may be tested again
    cdef list closest_path

    cdef bint is_goal(self, int32_t node) except -1 with gil
    cdef int note_goal_test(self, int32_t node, bint is_goal) except -1 with gil
    cdef int measure_node(self, int32_t node, double* distance) except -1 with gil
    cdef int ask_heuristic(self, int32_t node, double* distance) except -1
    cdef int keep_as_closest(self, const IntList* path, int32_t last) except -1 with gil

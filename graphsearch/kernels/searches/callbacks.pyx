"""The user's `is_goal` and heuristic, as a compiled loop calls them: once for a node."""

from libc.math cimport INFINITY, NAN, isnan
from libc.stdlib cimport free

from graphsearch.kernels.support.interrupts cimport check_deadline
from graphsearch.kernels.support.memory cimport resized
from graphsearch.kernels.support.numbers cimport UNUSUAL, give_up, read_number

from graphsearch.core.errors import show


cdef class Callbacks(OpenedGraph):
    def __dealloc__(self):
        free(self.distances)

    cdef bint is_goal(self, int32_t node) except -1 with gil:
        if self.known_goals is not None and node in self.known_goals:
            return self.known_goals[node]
        check_deadline(self.deadline)
        return bool(self.predicate(self.label(node)))

    cdef int note_goal_test(self, int32_t node, bint is_goal) except -1 with gil:
        if self.known_goals is None:
            self.known_goals = {}
        self.known_goals[node] = is_goal
        return 0

    cdef int measure_node(self, int32_t node, double* distance) except -1 with gil:
        """Store what the heuristic says of the node, unscaled."""
        cdef Py_ssize_t place
        if self.forgets:
            return self.ask_heuristic(node, distance)
        if self.table is None:
            known = self.distances_in_arrays.get(node)
            if known is None:
                self.ask_heuristic(node, distance)
                self.distances_in_arrays[node] = distance[0]
            else:
                distance[0] = known
            return 0
        if node >= self.room:
            self.distances = <double*>resized(self.distances, self.table.capacity * sizeof(double))
            for place in range(self.room, self.table.capacity):
                self.distances[place] = NAN
            self.room = self.table.capacity
        if isnan(self.distances[node]):
            self.ask_heuristic(node, distance)
            self.distances[node] = distance[0]
        distance[0] = self.distances[node]
        return 0

    cdef int ask_heuristic(self, int32_t node, double* distance) except -1:
        """Infinity marks a dead end. A goal is never one, so there it becomes 0."""
        check_deadline(self.deadline)
        label = self.label(node)
        value = self.measure(label)
        if read_number(value, distance) == UNUSUAL:
            value = self.estimate.checked(label, value)
            if value == INFINITY or value == -INFINITY:
                distance[0] = value
            elif read_number(value, distance) == UNUSUAL:
                give_up(f"the heuristic's value {show(value)} does not fit a float exactly")
        if distance[0] < INFINITY:
            return 0
        if label in self.named_goals if self.predicate is None else self.is_goal(node):
            distance[0] = 0
            if not self.forgets:
                self.note_goal_test(node, True)
        return 0

    cdef int keep_as_closest(self, const IntList* path, int32_t last) except -1 with gil:
        """Keep a path by its labels, since a search in little memory uses its numbers again."""
        self.closest_path = self.labelled(path.items, path.size)
        self.closest_path.append(self.label(last))
        return 0

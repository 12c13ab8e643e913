"""The user's `is_goal` and heuristic, as a compiled loop calls them."""

from libc.math cimport INFINITY

from graphsearch.kernels.support.numbers cimport UNUSUAL, give_up, read_number

from graphsearch.core.errors import show


cdef class Callbacks(OpenedGraph):
    cdef bint is_goal(self, int32_t node) except -1 with gil:
        return bool(self.predicate(self.label(node)))

    cdef int measure_node(self, int32_t node, double* distance) except -1 with gil:
        """Store what the heuristic says of the node, unscaled."""
        label = self.label(node)
        value = self.measure(label)
        if read_number(value, distance) == UNUSUAL:
            value = self.estimate.checked(label, value)
            if value == -INFINITY:
                distance[0] = -INFINITY
            elif read_number(value, distance) == UNUSUAL:
                give_up(f"the heuristic's value {show(value)} does not fit a float exactly")
        return 0

    cdef int keep_as_closest(self, const IntList* path, int32_t last) except -1 with gil:
        """Keep a path by its labels, since a search in little memory uses its numbers again."""
        self.closest = self.labelled(path.items, path.size)
        self.closest.append(self.label(last))
        return 0

"""What it costs to begin at each start, as doubles."""

cimport cython
from libc.stdlib cimport free

from graphsearch.kernels.support.memory cimport zeroed
from graphsearch.kernels.support.numbers cimport FLOATING, give_up, read_number


@cython.final
cdef class HeadStarts:
    def __cinit__(self, starts, start_costs, unsigned int count):
        self.costs = <double*>zeroed(count * sizeof(double))
        self.is_float = <int32_t*>zeroed(count * sizeof(int32_t))
        cdef size_t place
        for place in range(count):
            cost = start_costs.get(starts[place], 0)
            self.is_float[place] = read_number(cost, self.costs + place)
            if self.is_float[place] > FLOATING or self.costs[place] < 0:
                give_up("a start's cost does not fit a float exactly")

    def __dealloc__(self):
        free(self.costs)
        free(self.is_float)

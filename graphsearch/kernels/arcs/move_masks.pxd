from libc.stdint cimport int32_t, uint8_t

from graphsearch.kernels.arcs.sources cimport GridArcs
from graphsearch.kernels.support.memory cimport IntList


cdef class MoveMasks:
    cdef uint8_t* masks  # for each cell, bit i is set if move i is legal
    cdef const uint8_t* open
    cdef object open_array
    cdef int32_t height, width
    cdef uint8_t open_sides  # how many of its two sides a diagonal needs open; 3 rules it out
    cdef IntList altered  # the cells whose masks a filter or an edit has changed

    cdef int filter(self, object hidden, object closed) except -1
    cdef int take_in(self, list edited) except -1


cdef MoveMasks masks_of(object lattice)
cdef tuple bind_flat_grid(GridArcs* grid, object lattice)

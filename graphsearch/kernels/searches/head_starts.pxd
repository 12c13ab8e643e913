from libc.stdint cimport int32_t


cdef class HeadStarts:
    cdef double* costs
    cdef int32_t* is_float

from libc.stdint cimport int64_t


cdef object found(object path, object cost, int64_t expanded, object labels)
cdef object not_found(int64_t expanded, bint cut_off, object closest)

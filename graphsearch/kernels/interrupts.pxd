# Answer Ctrl-C from a loop that runs without the GIL, in the main thread or in a worker.

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t

cdef enum:
    # About one arc's worth a unit: tens of milliseconds even when each misses the cache,
    # yet rare enough that waiting for the GIL costs little.
    WORK_BETWEEN_CHECKS = 1 << 19


cdef inline int spend(int64_t* work, int64_t amount) except -1 nogil:
    work[0] += amount
    if work[0] > WORK_BETWEEN_CHECKS:
        work[0] = 0
        with gil:
            check_interrupts()
    return 0


cdef inline int check_interrupts() except -1:
    from graphsearch.core.stopping import stop_if_abandoned

    PyErr_CheckSignals()
    stop_if_abandoned()
    return 0

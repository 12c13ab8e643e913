# Answer Ctrl-C from a compiled loop, in the main thread or in a worker.

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t

cdef enum:
    # About one arc's worth a unit: tens of milliseconds even when each misses the cache,
    # yet rare enough that waiting for the GIL costs little.
    WORK_BETWEEN_CHECKS = 1 << 19
    CALL_INTO_PYTHON = WORK_BETWEEN_CHECKS // 64  # the user's function may take any time


cdef inline int poll_interrupts(int64_t* work, int64_t amount) except -1 nogil:
    """Count the work done, and now and then let Ctrl-C, and other threads, have their turn."""
    work[0] += amount
    if (work[0] ^ (work[0] - amount)) >= WORK_BETWEEN_CHECKS:  # it has passed a multiple of that
        with gil:
            check_interrupts()
    return 0


cdef inline int check_interrupts() except -1:
    from graphsearch.core.stopping import stop_if_abandoned

    PyErr_CheckSignals()
    stop_if_abandoned()
    return 0

# Answer Ctrl-C and `timeout=` from a compiled loop, in the main thread or in a worker.

from cpython.exc cimport PyErr_CheckSignals
from cpython.time cimport monotonic
from libc.math cimport INFINITY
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
    from graphsearch.core.stopping import stop_if_due

    PyErr_CheckSignals()
    stop_if_due()
    return 0


cdef inline bint has_passed(double deadline) noexcept nogil:
    return deadline < INFINITY and monotonic() >= deadline


cdef inline int check_deadline(double deadline) except -1:
    """Call this before each call of the user's code, which may be slow."""
    if has_passed(deadline):
        from graphsearch.core.stopping import check_deadline as in_python

        in_python(-INFINITY)
    return 0


cdef inline object impose(double deadline):
    """Have `poll_interrupts` raise `SearchTimeoutError` past the deadline, until `lift`."""
    if deadline == INFINITY:
        return None
    from graphsearch.core.stopping import current_deadline

    return current_deadline.set(min(deadline, current_deadline.get()))


cdef inline int lift(object imposed) except -1:
    if imposed is not None:
        imposed.var.reset(imposed)
    return 0

"""Make a `Result`. The twins of these functions are in core/result.py."""

from libc.math cimport INFINITY

from graphsearch.kernels.support.slots cimport blank, fill, offset_of

from graphsearch.core import result

cdef object Result = result.Result, Stats = result.Stats, FOUND = result.Status.FOUND
cdef object LIMIT = result.Status.LIMIT, UNREACHABLE = result.Status.UNREACHABLE
cdef object NO_REASON = result.NO_REASON

cdef Py_ssize_t EXPANDED = offset_of(Stats, "expanded"), STATS = offset_of(Result, "stats")
cdef Py_ssize_t STATUS = offset_of(Result, "status"), PATH = offset_of(Result, "_path")
cdef Py_ssize_t COST = offset_of(Result, "cost"), ENGINE = offset_of(Result, "engine")
cdef Py_ssize_t LABELS = offset_of(Result, "_labels"), CLOSEST = offset_of(Result, "_closest")
cdef Py_ssize_t REASON = offset_of(Result, "_reason"), RESOURCE = offset_of(Result, "resource")


cdef object found(object path, object cost, int64_t expanded, object labels):
    return made(FOUND, path, cost, expanded, labels, None)


cdef object not_found(int64_t expanded, bint cut_off, object closest):
    return made(LIMIT if cut_off else UNREACHABLE, None, INFINITY, expanded, None, closest)


cdef inline object made(status, path, cost, int64_t expanded, labels, closest):
    stats, outcome = blank(Stats), blank(Result)
    fill(stats, EXPANDED, expanded)
    fill(outcome, STATUS, status)
    fill(outcome, PATH, path)
    fill(outcome, COST, cost)
    fill(outcome, STATS, stats)
    fill(outcome, ENGINE, "native")
    fill(outcome, LABELS, labels)
    fill(outcome, CLOSEST, closest)
    fill(outcome, REASON, NO_REASON)
    fill(outcome, RESOURCE, None)
    return outcome

# Python numbers as doubles. A kernel takes only those that a double holds exactly.

from cpython.float cimport PyFloat_AS_DOUBLE, PyFloat_CheckExact
from cpython.long cimport PyLong_AsLongLongAndOverflow, PyLong_Check
from cpython.number cimport PyNumber_Index
from cpython.object cimport Py_TYPE
from libc.math cimport INFINITY, fabs
from libc.string cimport strcmp, strncmp


cdef enum Number:
    WHOLE = 0  # so that a `Number` that is plain tells whether it is a float
    FLOATING = 1
    INFINITE = 2  # the float `inf`
    UNUSUAL = 3  # anything else, which Python must judge


cdef inline double exact_limit() noexcept nogil:
    """Return the size below which a double holds every integer."""
    return 9007199254740992.0


cdef inline int read_number(object value, double* number) except -1:
    """Store the value in `number`, and return which kind of `Number` it is."""
    cdef int overflow = 0
    cdef const char* name
    if PyFloat_CheckExact(value):
        number[0] = PyFloat_AS_DOUBLE(value)
    elif PyLong_Check(value):
        number[0] = PyLong_AsLongLongAndOverflow(value, &overflow)
        return UNUSUAL if overflow or fabs(number[0]) >= exact_limit() else WHOLE
    else:  # numpy's scalars are known by name, so that numpy need not be imported
        name = Py_TYPE(value).tp_name
        if strncmp(name, "numpy.int", 9) == 0 or strncmp(name, "numpy.uint", 10) == 0:
            return read_number(PyNumber_Index(value), number)
        if strcmp(name, "numpy.float64") and strcmp(name, "numpy.float32"):
            return UNUSUAL
        number[0] = value
    if fabs(number[0]) < INFINITY:
        return FLOATING
    return INFINITE if number[0] > 0 else UNUSUAL


cdef inline object as_python(double number, bint is_float):
    if is_float:
        return number
    return <long long>number


cdef inline int give_up(str reason) except -1:
    """Leave the search to the Python loops."""
    from graphsearch.core.errors import InexactError

    raise InexactError(reason)


cdef inline int require_exact(double total, bint is_float) except -1 nogil:
    """Give up at a sum that Python would hold more exactly, or would refuse."""
    if fabs(total) >= exact_limit() and not (is_float and fabs(total) < INFINITY):
        with gil:
            give_up("the costs add up to a sum that does not fit a float exactly")
    return 0

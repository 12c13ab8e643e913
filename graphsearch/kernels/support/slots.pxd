# Make an instance of a Python class that has `__slots__`, without the cost of its `__init__`.

from cpython.object cimport PyObject, PyTypeObject
from cpython.ref cimport Py_INCREF, Py_XDECREF


cdef extern from "Python.h":
    object PyType_GenericAlloc(PyTypeObject*, Py_ssize_t)  # Cython's own has another pointer type


cdef extern from "structmember.h":
    ctypedef struct PyMemberDef:
        Py_ssize_t offset

    ctypedef struct PyMemberDescrObject:
        PyMemberDef* d_member


cdef inline Py_ssize_t offset_of(object kind, str name) except -1:
    """Return where an instance of the class holds the slot with this name."""
    from types import MemberDescriptorType

    member = getattr(kind, name)
    if type(member) is not MemberDescriptorType:
        raise TypeError(f"{name} is not a slot")
    return (<PyMemberDescrObject*>member).d_member.offset


cdef inline object blank(object kind):
    """Return an instance whose slots are all empty."""
    return PyType_GenericAlloc(<PyTypeObject*>kind, 0)


cdef inline PyObject** slot_at(object instance, Py_ssize_t offset) noexcept:
    return <PyObject**>(<char*><PyObject*>instance + offset)


cdef inline bint holds(object instance, Py_ssize_t offset, object value) noexcept:
    return slot_at(instance, offset)[0] == <PyObject*>value


cdef inline void fill(object instance, Py_ssize_t offset, object value) noexcept:
    cdef PyObject* old = slot_at(instance, offset)[0]
    Py_INCREF(value)
    slot_at(instance, offset)[0] = <PyObject*>value
    Py_XDECREF(old)

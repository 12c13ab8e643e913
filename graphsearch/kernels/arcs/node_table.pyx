"""Number Python objects as they are met, in an open-addressed hash table."""

cimport cython
from cpython.list cimport PyList_GET_ITEM
from cpython.long cimport PyLong_AsLongLongAndOverflow, PyLong_CheckExact
from cpython.object cimport Py_EQ, PyObject_RichCompareBool
from cpython.ref cimport Py_XDECREF
from cpython.sequence cimport PySequence_Fast_ITEMS
from libc.stdint cimport INT32_MAX
from libc.stdlib cimport free
from libc.string cimport memset

from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.support.intrinsics cimport prefetch
from graphsearch.kernels.support.memory cimport resized, zeroed


cdef extern from "Python.h":
    # Cython declares this as a `long`, which has 32 bits on Windows.
    Py_hash_t PyObject_Hash(object) except -1
    void Py_SET_SIZE(object, Py_ssize_t)


cdef struct Probe:  # the slots that a hash tries, in the order that Python's dict uses
    size_t place, perturbation


cdef inline void step(Probe* probe, size_t mask) noexcept:
    probe.perturbation >>= 5
    probe.place = (5 * probe.place + 1 + probe.perturbation) & mask


cdef inline Slot* slot_holding(Slot* slots, size_t mask, Py_hash_t hash, int32_t number) noexcept:
    """Find the slot with this number; with 0, the first empty one."""
    cdef Probe probe = Probe(hash & mask, hash)
    while slots[probe.place].number != number:
        step(&probe, mask)
    return &slots[probe.place]


@cython.final
cdef class NodeTable:
    """Nodes that are equal get one number, as in a dict: `1`, `1.0` and `True` are one node.

    `__hash__` and `__eq__` are the user's code. They cannot reach this table, so they cannot
    change it under us.
    """

    def __cinit__(self):
        self.labels = []
        self.grow()

    def __dealloc__(self):
        free(self.slots)
        free(self.keys)

    cdef Workspace workspace(self, bint backward):
        """Begin a search in one of the two workspaces, which have a record for every node."""
        cdef Workspace space = self.back if backward else self.space
        if space is None:
            space = Workspace(0)
            space.grow(self.capacity)
            self.space, self.back = (self.space, space) if backward else (space, self.back)
        space.begin()
        return space

    cdef int clear(self) except -1:
        """Forget every node, and keep the memory for the next search."""
        memset(self.slots, 0, (self.mask + 1) * sizeof(Slot))
        self.count = 0
        cdef Py_ssize_t place
        for place in reversed(range(len(self.labels))):  # `del` would free the list's memory
            Py_SET_SIZE(self.labels, place)
            Py_XDECREF(PySequence_Fast_ITEMS(self.labels)[place])
        return 0

    cdef inline Slot* slot_of(self, object node, Slot* key) except NULL:
        """Return the node's slot, or the empty one where it would go. Store its hash in `key`."""
        cdef int overflow
        cdef long long value = -1  # wider than a hash on a 32-bit build
        if PyLong_CheckExact(node):
            value = PyLong_AsLongLongAndOverflow(node, &overflow)
        key.is_own_hash = 0 <= value < INT32_MAX
        key.hash = <Py_hash_t>value if key.is_own_hash else PyObject_Hash(node)
        cdef Probe probe = Probe(key.hash & self.mask, key.hash)
        cdef Slot* slot = &self.slots[probe.place]
        while slot.number:
            if slot.hash == key.hash and (
                (key.is_own_hash and slot.is_own_hash)
                or PyObject_RichCompareBool(
                    <object>PyList_GET_ITEM(self.labels, slot.number - 1), node, Py_EQ
                )
            ):
                break
            step(&probe, self.mask)
            slot = &self.slots[probe.place]
        return slot

    cdef int32_t find(self, object node) except -2:
        """Return the node's number, or -1 if it has none."""
        cdef Slot key
        return self.slot_of(node, &key).number - 1

    cdef int32_t number(self, object node) except -1:
        """Return the node's number, which is `count - 1` if the node is new."""
        if self.count == self.capacity:
            self.grow()
        cdef Slot key
        cdef Slot* slot = self.slot_of(node, &key)
        if not slot.number:
            self.labels.append(node)
            key.number = self.count = self.count + 1
            slot[0] = self.keys[self.count - 1] = key
        return slot.number - 1

    cdef void prefetch_slot(self, object node) noexcept:
        """Start loading the first slot that `number` will try."""
        if type(node) is int or type(node) is str:
            prefetch(&self.slots[PyObject_Hash(node) & self.mask])

    cdef int grow(self) except -1:
        """Make room for more nodes, with at least half of the slots still empty."""
        cdef Py_ssize_t number, capacity = max(64, self.capacity * (4 if self.count < 65536 else 2))
        if capacity > INT32_MAX:
            raise MemoryError("the search has met more nodes than it can number")
        self.keys = <Slot*>resized(self.keys, capacity * sizeof(Slot))
        if self.space is not None:
            self.space.grow(capacity)
        if self.back is not None:
            self.back.grow(capacity)
        cdef size_t mask = 2 * capacity - 1
        cdef Slot* slots = <Slot*>zeroed((mask + 1) * sizeof(Slot))
        try:
            for number in range(self.count):  # in order of arrival, which `forget_since` needs
                poll_interrupts(&self.work, 1)
                slot_holding(slots, mask, self.keys[number].hash, 0)[0] = self.keys[number]
            self.slots, slots, self.mask, self.capacity = slots, self.slots, mask, capacity
        finally:
            free(slots)
        return 0

    cdef int forget_since(self, Py_ssize_t count) except -1:
        """Drop the newest nodes. No older one was pushed past their slots, so those can empty."""
        while self.count > count:
            slot_holding(
                self.slots, self.mask, self.keys[self.count - 1].hash, self.count
            ).number = 0
            self.count -= 1
            self.labels.pop()
        return 0

"""Number Python objects as they are met, in an open-addressed hash table."""

cimport cython
from cpython.list cimport PyList_GET_ITEM
from cpython.long cimport PyLong_AsLongLongAndOverflow, PyLong_CheckExact
from cpython.object cimport Py_EQ, PyObject, PyObject_RichCompareBool
from cpython.ref cimport Py_XDECREF
from cpython.sequence cimport PySequence_Fast_ITEMS
from cpython.tuple cimport PyTuple_GET_ITEM, PyTuple_GET_SIZE
from libc.stdlib cimport free
from libc.string cimport memset

from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.support.intrinsics cimport prefetch
from graphsearch.kernels.support.memory cimport resized, zeroed
from graphsearch.kernels.support.workspace cimport Record

import sys


cdef extern from "Python.h":
    # Cython declares this as a `long`, which has 32 bits on Windows.
    Py_hash_t PyObject_Hash(object) except -1
    void Py_SET_SIZE(object, Py_ssize_t)

cdef long long HASH_MODULUS = sys.hash_info.modulus  # an int from 0 up to this is its own hash

cdef enum:
    FITS_THE_CACHE = 4096  # nodes
    INTS_IN_CACHE = 200_000  # more, since comparing ints does not touch their objects
    MAX_PREFETCHED = 64  # nodes at a time
    LOOK_AHEAD = 16  # nodes whose slots are being loaded while the table is rebuilt


cdef inline uint64_t mixed(Code code) noexcept:
    """Spread out hashes that differ in a few bits, as those of bit masks do."""
    cdef uint64_t bits = (code >> 1) * 0x9E3779B97F4A7C15ULL
    return (bits ^ bits >> 32) * 0x9E3779B97F4A7C15ULL


cdef inline uint32_t first_place(Code code, uint32_t mask) noexcept:
    """Go by the hash itself, so that ints from a range never collide."""
    return <uint32_t>(code >> 1) & mask


cdef inline uint32_t next_place(Code code, uint32_t mask, uint32_t tries) noexcept:
    """After the first slot, try a run of slots that begins at a random one."""
    return (<uint32_t>(mixed(code) >> 32) + tries) & mask


cdef inline uint32_t tag_of(Code code, uint32_t mask) noexcept:
    return <uint32_t>mixed(code) & ~mask


cdef inline uint32_t* slot_holding(uint32_t* slots, uint32_t mask, Code code, uint32_t entry) \
        noexcept:
    """Find the slot with this number plus one; with 0, the first empty slot."""
    cdef uint32_t place = first_place(code, mask), tries = 0
    while slots[place] & mask != entry:
        place, tries = next_place(code, mask, tries), tries + 1
    return &slots[place]


cdef inline bint are_equal(object known, object node) except -1:
    """Compare as a dict does. Tuples of the very same items, such as small ints, need no call."""
    cdef Py_ssize_t place
    if type(node) is tuple and type(known) is tuple:
        if PyTuple_GET_SIZE(known) == PyTuple_GET_SIZE(node):
            for place in range(PyTuple_GET_SIZE(node)):
                if PyTuple_GET_ITEM(known, place) != PyTuple_GET_ITEM(node, place):
                    break
            else:
                return True
    return known is node or PyObject_RichCompareBool(known, node, Py_EQ)


cdef inline uint32_t* slot_of(NodeTable table, object node, Code code) except NULL:
    """Return the node's slot, or the empty one where it would go."""
    cdef uint32_t mask = table.mask, place = first_place(code, mask), tag = tag_of(code, mask)
    cdef uint32_t number, tries = 0
    while table.slots[place]:
        if table.slots[place] & ~mask == tag:
            number = (table.slots[place] & mask) - 1
            if table.codes[number] >> 1 == code >> 1 and (
                table.codes[number] & code & 1
                or are_equal(<object>PyList_GET_ITEM(table.labels, number), node)
            ):
                break
        place, tries = next_place(code, mask, tries), tries + 1
    return &table.slots[place]


cdef inline uint32_t likely_number(NodeTable table, Code code) noexcept:
    """Guess from the tags of the first slots, with no branch to mispredict. With no match, 0."""
    cdef uint32_t mask = table.mask, tag = tag_of(code, mask)
    cdef uint32_t first = table.slots[first_place(code, mask)] ^ tag
    cdef uint32_t second = table.slots[next_place(code, mask, 0)] ^ tag
    cdef uint32_t third = table.slots[next_place(code, mask, 1)] ^ tag
    cdef uint32_t number = min(first - <uint32_t>1, second - <uint32_t>1, third - <uint32_t>1)
    return number * (number < table.count)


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
        free(self.codes)

    cdef Workspace workspace(self, bint backward, bint keeps_steps):
        """Begin a search in one of the two workspaces, before any node has a number."""
        cdef Workspace space = self.back if backward else self.space
        if space is None:
            space = Workspace(0)
            space.grow(self.capacity)
            self.space, self.back = (self.space, space) if backward else (space, self.back)
        if keeps_steps != (space.steps != NULL):
            space.keep_steps(keeps_steps)
        space.begin()
        return space

    cdef int clear(self) except -1:
        """Forget every node, and keep the memory for the next search."""
        memset(self.slots, 0, (<size_t>self.mask + 1) * sizeof(uint32_t))
        self.count = 0
        cdef Py_ssize_t place
        for place in reversed(range(len(self.labels))):  # `del` would free the list's memory
            Py_SET_SIZE(self.labels, place)
            Py_XDECREF(PySequence_Fast_ITEMS(self.labels)[place])
        return 0

    cdef int encode(self, object node, Code* code) except -1:
        """Store the node's code, and start loading the first slots that it will try."""
        cdef int overflow
        cdef long long value = -1
        if PyLong_CheckExact(node):
            value = PyLong_AsLongLongAndOverflow(node, &overflow)
        if 0 <= value < HASH_MODULUS:
            code[0] = <Code>value << 1 | 1
        else:
            code[0] = <Code>PyObject_Hash(node) << 1
        if self.count > FITS_THE_CACHE:
            prefetch(&self.slots[first_place(code[0], self.mask)])
            prefetch(&self.slots[next_place(code[0], self.mask, 0)])
        return 0

    cdef int32_t find(self, object node) except -2:
        """Return the node's number, or -1 if it has none."""
        cdef Code code
        self.encode(node, &code)
        return <int32_t>(slot_of(self, node, code)[0] & self.mask) - 1

    cdef int32_t number(self, object node) except -1:
        """Return the node's number, which is `count - 1` if the node is new."""
        cdef Code code
        self.encode(node, &code)
        return self.number_by_code(node, code)

    cdef int32_t number_by_code(self, object node, Code code) except -1:
        if self.count == self.capacity:
            self.grow()
        cdef uint32_t* slot = slot_of(self, node, code)
        if not slot[0]:
            self.labels.append(node)
            self.codes[self.count] = code
            if self.space is not None:
                self.space.records[self.count] = Record(0, 0, 0)
            if self.back is not None:
                self.back.records[self.count] = Record(0, 0, 0)
            self.count += 1
            slot[0] = tag_of(code, self.mask) | <uint32_t>self.count
        return (slot[0] & self.mask) - 1

    cdef void prefetch_slot(self, object node) noexcept:
        """Start loading the node's slot, if hashing the node runs none of the user's code."""
        cdef Code code
        if type(node) is int or type(node) is str:
            self.encode(node, &code)

    cdef void prefetch_nodes(self, const Code* codes, Py_ssize_t count) noexcept:
        """Start loading what is known of these nodes, so that the waits for memory overlap."""
        cdef PyObject** labels = PySequence_Fast_ITEMS(self.labels)
        cdef uint32_t likely[MAX_PREFETCHED]
        cdef Py_ssize_t place
        if self.space is None or self.count <= (INTS_IN_CACHE if codes[0] & 1 else FITS_THE_CACHE):
            return
        count = min(count, MAX_PREFETCHED)
        for place in range(count):
            likely[place] = likely_number(self, codes[place])
            prefetch(&self.codes[likely[place]])
            prefetch(&self.space.records[likely[place]])
            if not codes[place] & 1:
                prefetch(&labels[likely[place]])
        for place in range(count):
            if not codes[place] & 1:
                prefetch(labels[likely[place]])
                prefetch(<char*>labels[likely[place]] + 64)

    cdef int grow(self) except -1:
        """Make room for more nodes, with a third of the slots still empty."""
        cdef int64_t size = max(128, (<int64_t>self.mask + 1) * (4 if self.count < 20_000 else 2))
        cdef Py_ssize_t number, capacity = size * 2 // 3
        if size > <int64_t>1 << 31:
            raise MemoryError("the search has met more nodes than it can number")
        self.codes = <Code*>resized(self.codes, capacity * sizeof(Code))
        if self.space is not None:
            self.space.grow(capacity)
        if self.back is not None:
            self.back.grow(capacity)
        cdef uint32_t mask = size - 1
        cdef uint32_t* slots = <uint32_t*>zeroed(size * sizeof(uint32_t))
        cdef Code code
        try:
            for number in range(self.count):  # in order of arrival, which `forget_since` needs
                poll_interrupts(&self.work, 1)
                if number + LOOK_AHEAD < self.count:
                    prefetch(&slots[first_place(self.codes[number + LOOK_AHEAD], mask)])
                code = self.codes[number]
                slot_holding(slots, mask, code, 0)[0] = tag_of(code, mask) | <uint32_t>(number + 1)
            self.slots, slots, self.mask, self.capacity = slots, self.slots, mask, capacity
        finally:
            free(slots)
        return 0

    cdef int forget_since(self, Py_ssize_t count) except -1:
        """Drop the newest nodes. No older one was pushed past their slots, so those can empty."""
        while self.count > count:
            slot_holding(self.slots, self.mask, self.codes[self.count - 1], self.count)[0] = 0
            self.count -= 1
            self.labels.pop()
        return 0

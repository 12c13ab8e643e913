"""Number rows of bytes in order of arrival, with no Python object for each."""

cimport cython
from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.support.intrinsics cimport prefetch
from graphsearch.kernels.support.memory cimport address, resized, zeroed

from graphsearch.core.errors import SizeLimitError

cdef enum:
    RUN = 1024  # how many rows are looked up between two checks for room
    LAG = 16  # how many rows go by between asking for some memory and reading it


cdef struct Table:
    uint8_t* rows  # row number n begins at n * width
    size_t width
    size_t count
    size_t capacity
    # Open addressing with linear probing, at most half full. An empty slot is 0. Any other holds
    # a row's number + 1 in the bits of `mask`, and part of the row's hash, its tag, in the rest.
    uint32_t* slots
    uint32_t mask  # the number of slots, less 1


cdef inline uint64_t word_at(const uint8_t* place) noexcept nogil:
    cdef uint64_t word
    memcpy(&word, place, 8)
    return word


cdef inline uint64_t last_word(const uint8_t* row, size_t width) noexcept nogil:
    """Return the last 8 bytes, or a word that holds every byte of a shorter row."""
    cdef uint32_t low, high
    if width >= 8:
        return word_at(row + width - 8)
    if width < 4:
        return row[0] | row[width >> 1] << 8 | row[width - 1] << 16
    memcpy(&low, row, 4)
    memcpy(&high, row + width - 4, 4)
    return <uint64_t>high << 32 | low


cdef inline uint64_t mixed(uint64_t word) noexcept nogil:
    word *= 0x9E3779B97F4A7C15ULL
    return word ^ word >> 32


cdef inline uint64_t hash_of(const uint8_t* row, size_t width) noexcept nogil:
    cdef uint64_t code = 0
    cdef size_t at = 0
    while at + 8 < width:
        code = mixed(code ^ word_at(row + at))
        at += 8
    return mixed(mixed(code ^ last_word(row, width)))


cdef inline bint are_equal(const uint8_t* one, const uint8_t* other, size_t width) noexcept nogil:
    cdef uint64_t difference = last_word(one, width) ^ last_word(other, width)
    cdef size_t at = 0
    while at + 8 < width:
        difference |= word_at(one + at) ^ word_at(other + at)
        at += 8
    return difference == 0


cdef inline void copy_row(uint8_t* target, const uint8_t* row, size_t width) noexcept nogil:
    if 8 <= width <= 16:  # two moves that may overlap are quicker than a call
        memcpy(target, row, 8)
        memcpy(target + width - 8, row + width - 8, 8)
    else:
        memcpy(target, row, width)


cdef inline uint32_t home_of(const Table* table, uint64_t code) noexcept nogil:
    return <uint32_t>(code >> 32) & table.mask


cdef inline uint32_t tag_of(const Table* table, uint64_t code) noexcept nogil:
    return <uint32_t>code & ~table.mask


cdef inline uint8_t* row_in(const Table* table, uint32_t slot) noexcept nogil:
    return table.rows + ((slot & table.mask) - 1) * table.width


cdef inline uint32_t* slot_for(
    const Table* table, const uint8_t* row, uint64_t code
) noexcept nogil:
    """Return the slot that holds the row, or the empty one where it belongs."""
    cdef uint32_t place = home_of(table, code), tag = tag_of(table, code)
    cdef uint32_t slot = table.slots[place]
    while slot and not (
        slot & ~table.mask == tag and are_equal(row, row_in(table, slot), table.width)
    ):
        place = (place + 1) & table.mask
        slot = table.slots[place]
    return table.slots + place


cdef inline void look_up(
    Table* shared, const uint8_t* rows, size_t count, int32_t* numbers, bint adds
) noexcept nogil:
    """Find up to `RUN` rows. Each needs a slot and then a stored row, which are asked for early."""
    cdef Table table = shared[0]  # a copy, which the compiler can keep in registers
    cdef uint64_t[RUN] codes
    cdef uint32_t* found
    cdef uint32_t slot
    cdef size_t step, at
    for step in range(count + 2 * LAG):
        if step < count:
            codes[step] = hash_of(rows + step * table.width, table.width)
            prefetch(table.slots + home_of(&table, codes[step]))
        at = step - LAG  # unsigned, so it is huge at first
        if at < count:
            slot = table.slots[home_of(&table, codes[at])]
            prefetch(row_in(&table, slot + (slot == 0)))
        at = step - 2 * LAG
        if at < count:
            found = slot_for(&table, rows + at * table.width, codes[at])
            if adds and not found[0]:
                copy_row(
                    table.rows + table.count * table.width, rows + at * table.width, table.width
                )
                table.count += 1
                found[0] = tag_of(&table, codes[at]) | <uint32_t>table.count
            numbers[at] = <int32_t>(found[0] & table.mask) - 1
    shared.count = table.count


cdef int make_room(Table* table, size_t count) except -1:
    """Let the table hold so many rows."""
    cdef uint64_t size = <uint64_t>table.mask + 1
    if count >= INT32_MAX or count > <size_t>-1 // 16 // table.width:
        raise SizeLimitError(f"a search in batches cannot hold {count:,} states; give it a limit")
    if count > table.capacity:
        table.rows = <uint8_t*>resized(table.rows, (count + count // 2) * table.width)
        table.capacity = count + count // 2
    if 2 * count > size:
        while 2 * count > size:
            size *= 2
        rehash(table, size)
    return 0


cdef int rehash(Table* table, uint64_t size) except -1:
    """Fill new slots from the rows, in order of number: `truncate` relies on that."""
    cdef uint32_t* slots = <uint32_t*>zeroed(size * sizeof(uint32_t))
    cdef uint64_t[LAG] codes
    cdef uint32_t place
    cdef size_t step
    cdef int64_t work = 0
    free(table.slots)
    table.slots, table.mask = slots, size - 1
    for step in range(table.count + LAG):
        if step >= LAG:
            place = home_of(table, codes[step % LAG])
            while slots[place]:
                place = (place + 1) & table.mask
            slots[place] = tag_of(table, codes[step % LAG]) | <uint32_t>(step - LAG + 1)
        if step < table.count:
            codes[step % LAG] = hash_of(table.rows + step * table.width, table.width)
            prefetch(slots + home_of(table, codes[step % LAG]))
        poll_interrupts(&work, 1)
    return 0


@cython.final
cdef class RowTable:
    """The twin of `algorithms.batch_parts.RowTable`."""

    cdef Table table
    cdef object dtype, empty
    cdef Py_ssize_t length

    def __cinit__(self, dtype, Py_ssize_t length):
        from numpy import empty

        if length < 1 or dtype.itemsize < 1 or dtype.hasobject:
            raise ValueError("expected rows of plain data")
        self.dtype, self.length, self.empty = dtype, length, empty
        self.table.width = dtype.itemsize * length
        make_room(&self.table, 1)

    def __dealloc__(self):
        free(self.table.rows)
        free(self.table.slots)

    def __len__(self):
        return self.table.count

    cdef uint8_t* bytes_of(self, rows, size_t count) except NULL:
        return <uint8_t*>address(rows.view("uint8"), "uint8", count * self.table.width)

    cdef object numbered(self, rows, bint adds):
        cdef size_t count = len(rows), first = 0, run
        cdef const uint8_t* given = self.bytes_of(rows, count)
        numbers = self.empty(count, "int32")
        cdef int32_t* found = <int32_t*>address(numbers, "int32", count)
        cdef int64_t work = 0
        while first < count:
            run = min(count - first, <size_t>RUN)
            if adds:
                make_room(&self.table, self.table.count + run)
            look_up(&self.table, given + first * self.table.width, run, found + first, adds)
            first += run
            poll_interrupts(&work, run)
        return numbers

    def add(self, rows):
        return self.numbered(rows, True)

    def find(self, rows):
        return self.numbered(rows, False)

    def take(self, numbers):
        cdef size_t count = len(numbers), width = self.table.width, at
        cdef const int32_t* wanted = <int32_t*>address(numbers, "int32", count)
        rows = self.empty((count, self.length), self.dtype)
        cdef uint8_t* taken = self.bytes_of(rows, count)
        for at in range(count):
            if <size_t>wanted[at] >= self.table.count:
                raise IndexError(f"no row has the number {wanted[at]}")
            copy_row(taken + at * width, self.table.rows + wanted[at] * width, width)
        return rows

    def truncate(self, size_t count):
        cdef const uint8_t* row
        while self.table.count > count:  # no probe for an older row passes the newest one's slot
            self.table.count -= 1
            row = self.table.rows + self.table.count * self.table.width
            slot_for(&self.table, row, hash_of(row, self.table.width))[0] = 0

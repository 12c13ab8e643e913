"""Read a node's arcs from Python objects into a row of numbers.

This class calls the graph's `successors`; its subclasses read particular kinds of graph faster.
Whatever is unusual goes to `CheckedGraph`, so that the rules and messages are Python's own.
"""

cimport cython
from cpython.list cimport PyList_GET_SIZE
from libc.stdint cimport INT32_MAX
from libc.stdlib cimport free

from graphsearch.kernels.arcs.sources cimport Arc
from graphsearch.kernels.support.interrupts cimport CALL_INTO_PYTHON, poll_interrupts
from graphsearch.kernels.support.memory cimport append, release_list, resized
from graphsearch.kernels.support.numbers cimport FLOATING, give_up, read_number

from graphsearch.core.errors import show

cdef object END = object()


cdef class Reader:
    def __cinit__(self):
        self.arcs.reader = <void*>self
        self.heads, self.iterators = [], []

    def __dealloc__(self):
        free(self.arcs.row)
        release_list(&self.places)
        release_list(&self.bounds)

    cdef int read(self, Cursor* arc) except -1 with gil:
        """Fill a row with the arcs out of the cursor's tail, and point the cursor at it."""
        cdef Py_ssize_t kept = 2 * <Py_ssize_t>arc.tail
        if self.keeping == UNTIL_THE_NEXT:
            self.size = 0
        elif self.keeping == FOR_GOOD:
            while self.bounds.size < kept + 2:
                append(&self.bounds, -1)
            if self.bounds.items[kept] >= 0:
                arc.rest, arc.end = self.bounds.items[kept], self.bounds.items[kept + 1]
                return 0
        else:
            append(&self.bounds, self.size)
            append(&self.bounds, self.table.count)
        self.row_start = self.size
        node = self.spellings()[arc.tail]
        try:
            if self.arcs.lazy:
                self.iterators.append(self.start_lazy_row(node))
            else:
                self.fill_row(node)
        except TypeError:
            explain_if_unhashable(self, node)
            raise
        arc.rest, arc.end = self.row_start, self.size
        if self.keeping == FOR_GOOD:
            self.bounds.items[kept], self.bounds.items[kept + 1] = arc.rest, arc.end
        return 0

    cdef bint read_one_more(self, Cursor* arc) except -1 with gil:
        """Make the next arc of the deepest lazy row the cursor's whole row, if there is one."""
        self.size = self.row_start = 0
        node = self.labels[arc.tail]
        try:
            while not self.size and (item := next(self.iterators[-1], END)) is not END:
                self.add_item(node, item)
        except TypeError:
            explain_if_unhashable(self, node)
            raise
        arc.rest, arc.end = 0, self.size
        return self.size

    cdef int drop_last_row(self) except -1 with gil:
        self.bounds.size -= 2
        self.size = self.bounds.items[self.bounds.size]
        if self.arcs.lazy:
            self.iterators.pop()
        if self.keeping == ON_A_STACK_WITH_ITS_NODES:
            self.table.forget_since(self.bounds.items[self.bounds.size + 1])
        return 0

    cdef int respell(self, int32_t arc) except -1 with gil:
        """Spell the arc's head as this arc does. Equal nodes may differ, as `1` and `1.0` do."""
        self.spellings()[self.arcs.row[arc].head] = self.heads[arc]
        return 0

    cdef list spellings(self):
        """Return `labels`. Those of a backward search lag behind the table's until now."""
        while PyList_GET_SIZE(self.labels) < self.table.count:
            self.labels.append(self.table.labels[PyList_GET_SIZE(self.labels)])
        return self.labels

    cdef int fill_row(self, object node) except -1:
        """Add the node's arcs to the row."""
        poll_interrupts(&self.work, CALL_INTO_PYTHON)
        edges = self.checked.listing(node)
        if type(edges) is not list and not hasattr(edges, "__iter__"):
            return self.add_checked(self.checked.check(node, edges))
        for edge in edges:
            self.add_pair(node, edge)
        return 0

    cdef object start_lazy_row(self, object node):
        """Return an iterator whose items `add_item` understands."""
        return iter(self.checked.successors(node))

    cdef int add_item(self, object node, object item) except -1:
        return self.add_pair(node, item)

    cdef int add_pair(self, object node, object pair) except -1:
        """Add what should be a `(neighbour, cost)` pair."""
        cdef double cost
        cdef int kind
        if type(pair) is tuple and len(<tuple>pair) == 2:
            kind = read_number((<tuple>pair)[1], &cost)
            if kind <= FLOATING and (cost >= 0 or not self.refuses_negative):
                return self.add((<tuple>pair)[0], cost, kind, True)
        return self.add_checked(self.checked.check(node, (pair,)))

    cdef int add_checked(self, object pairs) except -1:
        """Add pairs that Python has found valid. Their costs may still not fit a double."""
        cdef double cost
        cdef int kind
        poll_interrupts(&self.work, 64)
        for head, value in pairs:
            kind = read_number(value, &cost)
            if kind > FLOATING:
                if self.needs_exact_costs:
                    give_up(f"the cost {show(value)} does not fit a float exactly")
                cost, kind = 1, FLOATING
            self.add(head, cost, kind, True)
        return 0

    @cython.boundscheck(False)
    @cython.wraparound(False)
    cdef int add(self, object head, double cost, bint is_float, bint may_repeat) except -1:
        """Add an arc. If its head `may_repeat` in the row, only the cheapest such arc is kept."""
        cdef Py_ssize_t known = self.table.count
        cdef int32_t place
        poll_interrupts(&self.work, 8)
        if self.size == self.capacity:
            make_room(self)
        self.heads[self.size] = head
        self.is_hashing = True
        cdef int32_t number = self.table.number(head)
        self.is_hashing = False
        if may_repeat:
            while self.places.size <= number:
                append(&self.places, -1)
            place = self.places.items[number]
            if self.row_start <= place < self.size and self.arcs.row[place].head == number:
                if cost < self.arcs.row[place].cost:
                    self.arcs.row[place].cost, self.arcs.row[place].is_float = cost, is_float
                return 0
            self.places.items[number] = self.size
        # A row that lasts may be followed after another arc has respelt its head.
        self.arcs.row[self.size] = Arc(
            cost, number, is_float, number == known and self.keeping == UNTIL_THE_NEXT
        )
        self.size += 1
        return 0


cdef int make_room(Reader reader) except -1:
    if reader.capacity > INT32_MAX // 2 - 16:
        raise MemoryError("the search holds more arcs than it can number")
    cdef int32_t capacity = 2 * reader.capacity + 16
    reader.arcs.row = <Arc*>resized(reader.arcs.row, capacity * sizeof(Arc))
    reader.heads.extend([None] * (capacity - len(reader.heads)))
    reader.capacity = capacity
    return 0


cdef int explain_if_unhashable(Reader reader, object node) except -1:
    """Let Python raise its message, if the error came from hashing a neighbour."""
    if reader.is_hashing:
        list(reader.checked.check(node, [(reader.heads[reader.size], 1)]))
    return 0

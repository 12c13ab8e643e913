"""Read a node's arcs from Python objects into a row of numbers.

This class calls the graph's `successors`; its subclasses read particular kinds of graph faster.
Whatever is unusual goes to `checked_pairs`, so that the rules and messages are Python's own.
"""

cimport cython
from cpython.list cimport PyList_GET_ITEM, PyList_GET_SIZE
from libc.stdint cimport INT32_MAX, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from graphsearch.kernels.arcs.sources cimport Arc
from graphsearch.kernels.support.interrupts cimport (
    CALL_INTO_PYTHON, check_deadline, poll_interrupts,
)
from graphsearch.kernels.support.intrinsics cimport prefetch
from graphsearch.kernels.support.memory cimport append, release_list, resized
from graphsearch.kernels.support.numbers cimport FLOATING, give_up, read_number
from graphsearch.kernels.support.workspace cimport is_reached

from graphsearch.core.checked_edges import checked_pairs
from graphsearch.core.errors import show

cdef object END = object()

cdef enum:
    # Arcs are numbered so many at a time, which lets the waits for their slots overlap.
    BATCH = 64

ctypedef int (*Read)(void*, void*) except -1 nogil


cdef int read(void* reader, void* cursor) except -1:
    return (<Reader>reader).read(<Cursor*>cursor)


cdef class Reader:
    def __cinit__(self):
        self.arcs.reader, self.arcs.read = <void*>self, <Read><void*>read
        self.heads, self.iterators, self.row_labels, self.step_labels = [], [], [], []

    def __dealloc__(self):
        free(self.arcs.row)
        free(self.codes)
        release_list(&self.places)
        release_list(&self.bounds)

    cdef int open(self, object source) except -1:
        """Get ready to read a graph. Without a source, read its methods."""
        if self.listing is None and not self.backward:
            self.arcs.keeps_labels = self.lists_labels = self.graph._is_searched_by_label
        return 0

    @cython.boundscheck(False)
    @cython.wraparound(False)
    cdef int clear(self) except -1:
        """Let go of the graph and its nodes, and keep the memory for the next search."""
        cdef int32_t place
        for place in range(self.capacity):
            if self.heads[place] is None and self.row_labels[place] is None:
                continue
            self.heads[place] = self.row_labels[place] = None
        self.crossing_labels = None
        if self.iterators or self.step_labels:
            self.iterators, self.step_labels = [], []
        self.graph = self.listing = self.edge_label = self.table = self.space = self.labels = None
        self.size = self.bounds.size = self.work = 0
        self.arcs.keeps_labels = self.lists_labels = self.is_hashing = False
        return 0

    cdef int read(self, Cursor* arc) except -1:
        """Fill a row with the arcs out of the cursor's tail, and point the cursor at it."""
        cdef Py_ssize_t place, kept = 2 * <Py_ssize_t>arc.tail
        check_deadline(self.deadline)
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
        self.row_start = self.numbered = self.size
        self.may_repeat = False
        node = self.spellings()[arc.tail]
        if arc.tail + 2 < PyList_GET_SIZE(self.labels):  # breadth first, that node comes soon
            prefetch(PyList_GET_ITEM(self.labels, arc.tail + 2))
        try:
            if self.arcs.lazy:
                self.iterators.append(self.start_lazy_row(node))
            else:
                self.fill_row(node)
                number_arcs(self)
        except TypeError:
            explain_if_unhashable(self, node)
            raise
        arc.rest, arc.end = self.row_start, self.size
        if self.crossing_labels is not None:
            for place in range(self.row_start, self.size):
                if is_reached(self.table.back, self.arcs.row[place].head):
                    ends = arc.tail, self.arcs.row[place].head
                    self.crossing_labels[ends] = self.row_labels[place]
        if self.keeping == FOR_GOOD:
            self.bounds.items[kept], self.bounds.items[kept + 1] = arc.rest, arc.end
        return 0

    cdef bint read_one_more(self, Cursor* arc) except -1 with gil:
        """Make the next arc of the deepest lazy row the cursor's whole row, if there is one."""
        check_deadline(self.deadline)
        self.size = self.row_start = self.numbered = 0
        node = self.labels[arc.tail]
        try:
            while not self.size and (item := next(self.iterators[-1], END)) is not END:
                self.add_item(node, item)
        except TypeError:
            explain_if_unhashable(self, node)
            raise
        number_arcs(self)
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

    cdef int keep_label(self, int32_t arc) except -1 with gil:
        """Keep the arc's label as that of the step into its head."""
        while PyList_GET_SIZE(self.step_labels) < self.table.count:
            self.step_labels.append(None)
        self.step_labels[self.arcs.row[arc].head] = self.row_labels[arc]
        return 0

    cdef list spellings(self):
        """Return `labels`. Those of a backward search lag behind the table's until now."""
        while PyList_GET_SIZE(self.labels) < self.table.count:
            self.labels.append(self.table.labels[PyList_GET_SIZE(self.labels)])
        return self.labels

    cdef object edges_of(self, object node):
        """Call the graph's own method."""
        if self.listing is None:
            if self.lists_labels:
                self.listing = self.graph.labelled_successors
            else:
                self.listing = self.graph.predecessors if self.backward else self.graph.successors
        edges = self.listing(node)
        if type(edges) is not list and not hasattr(edges, "__iter__"):
            return checked_pairs(node, edges, self.ordered_by, self.backward)
        return edges

    cdef int fill_row(self, object node) except -1:
        """Add the node's arcs to the row."""
        poll_interrupts(&self.work, CALL_INTO_PYTHON)
        for edge in self.edges_of(node):
            self.add_edge(node, edge)
        return 0

    cdef object start_lazy_row(self, object node):
        """Return an iterator whose items `add_item` understands."""
        return iter(self.edges_of(node))

    cdef int add_item(self, object node, object item) except -1:
        return self.add_edge(node, item)

    cdef int add_edge(self, object node, object edge) except -1:
        """Add a pair, or if the graph `lists_labels` a `(neighbour, cost, label)`."""
        if self.lists_labels:
            head, cost, self.edge_label = edge
            edge = head, cost
        return self.add_pair(node, edge)

    cdef int add_pair(self, object node, object pair) except -1:
        """Add what should be a `(neighbour, cost)` pair."""
        cdef double cost
        cdef int kind
        if type(pair) is tuple and len(<tuple>pair) == 2:
            kind = read_number((<tuple>pair)[1], &cost)
            if kind <= FLOATING and (cost >= 0 or not self.refuses_negative):
                return self.add((<tuple>pair)[0], cost, kind, True)
        return self.add_checked(node, (pair,))

    cdef int add_checked(self, object node, object pairs) except -1:
        """Have Python check the pairs, and add them. A valid cost may still not fit a double."""
        cdef double cost
        cdef int kind
        poll_interrupts(&self.work, 64)
        for head, value in checked_pairs(node, pairs, self.ordered_by, self.backward):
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
        if self.size - self.numbered == BATCH:
            number_arcs(self)
        if self.size == self.capacity:
            make_room(self)
        self.heads[self.size] = head
        self.is_hashing = True
        self.table.encode(head, &self.codes[self.size])
        self.is_hashing = False
        if self.arcs.keeps_labels:
            self.row_labels[self.size] = self.edge_label
        self.arcs.row[self.size] = Arc(cost, -1, is_float, False)
        self.may_repeat |= may_repeat
        self.size += 1
        return 0


@cython.boundscheck(False)
@cython.wraparound(False)
cdef int number_arcs(Reader reader) except -1:
    """Give the newest arcs the numbers of their heads, and merge the arcs that have one head."""
    cdef NodeTable table = reader.table
    cdef Arc* row = reader.arcs.row
    cdef int32_t new, place, end = reader.size
    cdef Py_ssize_t known
    cdef Arc arc
    cdef uint64_t seen[8]  # a bit for each head of a short row, by its number modulo 512
    cdef bint is_long = reader.numbered > reader.row_start or end - reader.row_start == BATCH
    if reader.numbered == end:
        return 0
    memset(seen, 0, sizeof(seen))
    poll_interrupts(&reader.work, 8 * (end - reader.numbered))
    table.prefetch_nodes(reader.codes + reader.numbered, end - reader.numbered)
    for new in range(reader.numbered, end):
        arc, known, place = row[new], table.count, reader.numbered
        arc.head = table.number_by_code(reader.heads[new], reader.codes[new])
        # A row that lasts may be followed after another arc has respelt its head.
        arc.is_first_sight = arc.head == known and reader.keeping == UNTIL_THE_NEXT
        if reader.may_repeat and is_long:
            place = place_in_long_row(reader, arc.head)
        elif reader.may_repeat:
            if seen[arc.head >> 6 & 7] >> (arc.head & 63) & 1:
                place = reader.row_start
                while place < reader.numbered and row[place].head != arc.head:
                    place += 1
            seen[arc.head >> 6 & 7] |= <uint64_t>1 << (arc.head & 63)
        if place == reader.numbered:
            row[place] = arc
            reader.numbered += 1
            if place != new:
                reader.heads[place] = reader.heads[new]
        elif arc.cost < row[place].cost:
            row[place].cost, row[place].is_float = arc.cost, arc.is_float
        else:
            continue
        if place != new:
            reader.row_labels[place] = reader.row_labels[new]
    reader.size = reader.numbered
    return 0


cdef inline int32_t place_in_long_row(Reader reader, int32_t head) except -1:
    """Return the place of the row's arc to this head, which is the next place if there is none."""
    while reader.places.size <= head:
        append(&reader.places, -1)
    cdef int32_t place = reader.places.items[head]
    if not (reader.row_start <= place < reader.numbered and reader.arcs.row[place].head == head):
        place = reader.places.items[head] = reader.numbered
    return place


cdef int make_room(Reader reader) except -1:
    if reader.capacity > INT32_MAX // 2 - 16:
        raise MemoryError("the search holds more arcs than it can number")
    cdef int32_t capacity = 2 * reader.capacity + 16
    reader.arcs.row = <Arc*>resized(reader.arcs.row, capacity * sizeof(Arc))
    reader.codes = <Code*>resized(reader.codes, capacity * sizeof(Code))
    reader.heads.extend([None] * (capacity - len(reader.heads)))
    reader.row_labels.extend([None] * (capacity - len(reader.row_labels)))
    reader.capacity = capacity
    return 0


cdef int explain_if_unhashable(Reader reader, object node) except -1:
    """Let Python raise its message, if the error came from hashing a neighbour."""
    if reader.is_hashing:
        list(checked_pairs(node, [(reader.heads[reader.size], 1)]))
    return 0

"""Read dicts of neighbours, and the dicts inside a networkx graph, with no call into Python.

Each key and value is held while it is in use, so the user's `__hash__` or `__eq__` may edit the
dict that is being read. As in Python, a change of its size then raises `RuntimeError`.
"""

cimport cython
from cpython.dict cimport PyDict_Check, PyDict_GetItemWithError
from cpython.object cimport PyObject
from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from graphsearch.kernels.arcs.reader cimport UNTIL_THE_NEXT
from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.support.numbers cimport FLOATING, INFINITE, UNUSUAL, read_number

import sys
from collections import Counter, defaultdict

from graphsearch.core.arc_sources import NeighbourDicts as _NeighbourDicts

cdef object DEFAULT_DICT = defaultdict, COUNTER = Counter, NeighbourDicts = _NeighbourDicts

cdef enum:
    OUTGROWS_THE_CACHE = 20_000  # nodes
    SHORT_SEARCH = 128  # nodes, up to which prefetching does not pay


cdef inline bint is_plain_dict(object row) noexcept:
    """Tell a dict whose items are in the order in which C sees them."""
    return type(row) is dict or type(row) is DEFAULT_DICT or type(row) is COUNTER


cdef inline bint is_plain_list(object row) noexcept:
    return type(row) is list or type(row) is tuple or type(row) is set or type(row) is frozenset


cdef inline bint may_hold_a_cost(dict rows, object node, object neighbour) except -1:
    """Tell a listed neighbour that Python should look at, as it could be `(neighbour, cost)`."""
    if not isinstance(neighbour, tuple):
        return isinstance(neighbour, list)
    if isinstance(node, tuple):
        for part in <tuple>neighbour:
            if isinstance(part, tuple):
                break
        else:
            return False
    return not (is_hashable(neighbour) and neighbour in rows)


cdef inline int read_attribute(
    object data, object name, object default, double* cost, object unusual_type=None
) except -1:
    """Do `data.get(name, default)`, and read the number."""
    if type(data) is not dict:
        return UNUSUAL
    cdef PyObject* value = PyDict_GetItemWithError(data, name)
    if value != NULL and type(<object>value) is unusual_type:
        return UNUSUAL
    return read_number(default if value == NULL else <object>value, cost)


cdef class DictReader(Reader):
    cdef int open(self, object source) except -1:
        self.source, self.rows, self.rows_read = source, (<tuple>source)[0], 0
        if not PyDict_Check(self.rows):
            raise TypeError("expected a dict")
        return 0

    cdef int clear(self) except -1:
        self.source = self.rows = self.prefetcher = None
        return Reader.clear(self)

    cdef int fill_row(self, object node) except -1:
        if self.prefetcher is not None:
            self.prefetcher.look_ahead(self.table, self.space)
        elif self.table.count > SHORT_SEARCH and self.keeping == UNTIL_THE_NEXT:
            if len(<dict>self.rows) > OUTGROWS_THE_CACHE:
                self.prefetcher = RowPrefetcher(self.source, self.rows_read)
        self.rows_read += 1
        cdef PyObject* row = PyDict_GetItemWithError(self.rows, node)
        if row != NULL and self.read_row(node, <object>row):
            return 0
        if row == NULL and type(self) is NeighbourReader:  # a node that is only a neighbour
            return 0
        self.size = self.numbered = self.row_start
        self.arcs.keeps_labels = False  # `successors` gives none, so Python finds them afterwards
        return Reader.fill_row(self, node)

    cdef bint read_row(self, object node, object row) except -1:
        """Add the row's arcs, or return false to have the graph's `successors` read it."""
        raise NotImplementedError


@cython.final
cdef class NeighbourReader(DictReader):
    """Reads `{neighbour: cost}`, or a list of neighbours."""

    cdef int open(self, object source) except -1:
        self.hops = (<tuple>source)[1]
        return DictReader.open(self, source)

    cdef bint read_row(self, object node, object row) except -1:
        cdef double cost
        cdef int kind
        if is_plain_dict(row):
            for neighbour, value in (<dict>row).items():
                kind = read_number(value, &cost)
                if kind == UNUSUAL or (cost < 0 and self.refuses_negative and not self.hops):
                    return False
                if kind != INFINITE:
                    self.add(neighbour, 1 if self.hops else cost, kind and not self.hops, False)
            return True
        if not is_plain_list(row):
            return False
        for neighbour in row:
            if may_hold_a_cost(<dict>self.rows, node, neighbour):
                return False
            self.add(neighbour, 1, False, True)
        return True


@cython.final
cdef class KeyReader(DictReader):
    """Reads only the keys of each row. In a multigraph, an arc's label is its first edge's key."""

    cdef int open(self, object source) except -1:
        self.arcs.keeps_labels = (<tuple>source)[1]
        return DictReader.open(self, source)

    cdef bint read_row(self, object node, object row) except -1:
        if type(row) is not dict:
            return False
        if not self.arcs.keeps_labels:  # holding each value would cost a cache miss for each edge
            for neighbour in <dict>row:
                self.add(neighbour, 1, False, False)
            return True
        for neighbour, entry in (<dict>row).items():
            self.edge_label = next(iter(entry), None)
            self.add(neighbour, 1, False, False)
        return True


@cython.final
cdef class AttributeReader(DictReader):
    """Reads `{neighbour: attributes}`, or a multigraph's `{neighbour: {key: attributes}}`."""

    cdef int open(self, object source) except -1:
        _, self.name, self.default, self.parallel, self.hops, reads_float32 = <tuple>source
        self.unusual = None if reads_float32 else getattr(sys.modules.get("numpy"), "float32", None)
        self.arcs.keeps_labels = self.parallel and not self.hops
        return DictReader.open(self, source)

    cdef bint read_row(self, object node, object row) except -1:
        cdef double cost, least
        cdef int kind, least_kind
        if type(row) is not dict:
            return False
        for neighbour, entry in (<dict>row).items():
            if not self.parallel:
                least_kind = read_attribute(entry, self.name, self.default, &least, self.unusual)
            elif type(entry) is dict:
                least, least_kind = INFINITY, UNUSUAL
                for key, data in (<dict>entry).items():
                    kind = read_attribute(data, self.name, self.default, &cost, self.unusual)
                    if kind > FLOATING:
                        return False
                    if cost < least:
                        least, least_kind, self.edge_label = cost, kind, key
            else:
                return False
            if least_kind > FLOATING or (least < 0 and self.refuses_negative):
                return False
            self.add(neighbour, 1 if self.hops else least, least_kind and not self.hops, False)
        return True


def odd_rows(source):
    """List the nodes whose rows Python must check: those with a cost that is unusual or below 0."""
    cdef dict rows = <dict>(<tuple>source)[0]
    cdef list odd = []
    cdef int64_t work = 0
    if type(source) is NeighbourDicts:
        for node, row in rows.items():
            poll_interrupts(&work, 16)
            if not has_plain_costs(rows, node, row):
                odd.append(node)
        return odd
    _, name, default, parallel, _, _ = <tuple>source
    cdef bint is_multigraph = parallel
    for node, row in rows.items():
        poll_interrupts(&work, 16)
        if not has_plain_attributes(row, name, default, is_multigraph):
            odd.append(node)
    return odd


cdef inline bint has_plain_costs(dict rows, object node, object row) except -1:
    cdef double cost
    if is_plain_dict(row):
        for value in (<dict>row).values():
            if read_number(value, &cost) == UNUSUAL or cost < 0:
                return False
        return True
    if not is_plain_list(row):
        return False
    for neighbour in row:
        if type(neighbour) is not int and type(neighbour) is not str:
            if may_hold_a_cost(rows, node, neighbour) or not is_hashable(neighbour):
                return False
    return True


cdef bint has_plain_attributes(object row, object name, object default, bint is_nested) except -1:
    """Check the attributes in a row. If it `is_nested`, each of its values holds parallel edges."""
    cdef double cost
    if type(row) is not dict:
        return False
    for entry in (<dict>row).values():
        if is_nested:
            if not has_plain_attributes(entry, name, default, False):
                return False
        elif read_attribute(entry, name, default, &cost) == UNUSUAL or cost < 0:
            return False
    return True


def has_only_other_attributes(source):
    """Tell whether no edge has the source's attribute, and some edge has another."""
    rows, name, _, parallel, _, _ = <tuple>source
    cdef bint is_multigraph = parallel, has_others = False
    for row in rows.values():
        for entry in row.values():
            if entry:
                for data in entry.values() if is_multigraph else (entry,):
                    if name in data:
                        return False
                    has_others |= len(data) > 0
    return has_others


cdef bint is_hashable(object node) except -1:
    try:
        hash(node)
    except TypeError:
        return False
    return True

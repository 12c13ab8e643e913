"""Read dicts of neighbours, and the dicts inside a networkx graph, with no call into Python.

Each key and value is held while it is in use, so the user's `__hash__` or `__eq__` may edit the
dict that is being read. As in Python, a change of its size then raises `RuntimeError`.
"""

cimport cython
from cpython.dict cimport PyDict_Check, PyDict_GetItemWithError
from cpython.object cimport PyObject
from libc.math cimport INFINITY

from graphsearch.kernels.arcs.reader cimport UNTIL_THE_NEXT
from graphsearch.kernels.support.numbers cimport FLOATING, INFINITE, UNUSUAL, read_number

from collections import Counter, defaultdict

from graphsearch.core.arc_sources import AttributeDicts, NeighbourDicts

cdef object DEFAULT_DICT = defaultdict, COUNTER = Counter

cdef enum:
    OUTGROWS_THE_CACHE = 20_000  # nodes


cdef inline bint is_plain_dict(object row) noexcept:
    """Tell a dict whose items are in the order in which C sees them."""
    return type(row) is dict or type(row) is DEFAULT_DICT or type(row) is COUNTER


cdef inline bint is_plain_list(object row) noexcept:
    return type(row) is list or type(row) is tuple or type(row) is set or type(row) is frozenset


cdef inline bint may_be_a_pair(object node, object neighbour) noexcept:
    """Tell a neighbour that Python should look at, as it could be a `(neighbour, cost)` pair."""
    return isinstance(neighbour, (tuple, list)) and not isinstance(node, tuple)


cdef inline int read_attribute(object data, object name, object default, double* cost) except -1:
    """Do `data.get(name, default)`, and read the number."""
    if type(data) is not dict:
        return UNUSUAL
    cdef PyObject* value = PyDict_GetItemWithError(data, name)
    return read_number(default if value == NULL else <object>value, cost)


cdef class DictReader(Reader):
    def __init__(self, source):
        self.rows = source.rows
        if not PyDict_Check(self.rows):
            raise TypeError("expected a dict")
        if len(self.rows) > OUTGROWS_THE_CACHE:
            self.prefetcher = RowPrefetcher(source)

    cdef int fill_row(self, object node) except -1:
        if self.prefetcher is not None and self.keeping == UNTIL_THE_NEXT:
            self.prefetcher.look_ahead(self.table, self.space)
        cdef PyObject* row = PyDict_GetItemWithError(self.rows, node)
        if row != NULL and self.read_row(node, <object>row):
            return 0
        self.size = self.row_start
        return Reader.fill_row(self, node)

    cdef bint read_row(self, object node, object row) except -1:
        """Add the row's arcs, or return false to have the graph's `successors` read it."""
        raise NotImplementedError


@cython.final
cdef class NeighbourReader(DictReader):
    """Reads `{neighbour: cost}`, or a list of neighbours."""

    def __init__(self, source):
        DictReader.__init__(self, source)
        self.hops = source.hops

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
            if may_be_a_pair(node, neighbour):
                return False
            self.add(neighbour, 1, False, True)
        return True


@cython.final
cdef class KeyReader(DictReader):
    """Reads only the keys of each row."""

    cdef bint read_row(self, object node, object row) except -1:
        if type(row) is not dict:
            return False
        for neighbour in <dict>row:
            self.add(neighbour, 1, False, False)
        return True


@cython.final
cdef class AttributeReader(DictReader):
    """Reads `{neighbour: attributes}`, or a multigraph's `{neighbour: {key: attributes}}`."""

    def __init__(self, source):
        DictReader.__init__(self, source)
        self.name, self.default, self.parallel = source.name, source.default, source.parallel
        self.hops = source.hops

    cdef bint read_row(self, object node, object row) except -1:
        cdef double cost, least
        cdef int kind, least_kind
        if type(row) is not dict:
            return False
        for neighbour, entry in (<dict>row).items():
            if not self.parallel:
                least_kind = read_attribute(entry, self.name, self.default, &least)
            elif type(entry) is dict:
                least, least_kind = INFINITY, UNUSUAL
                for data in (<dict>entry).values():
                    kind = read_attribute(data, self.name, self.default, &cost)
                    if kind > FLOATING:
                        return False
                    if cost < least:
                        least, least_kind = cost, kind
            else:
                return False
            if least_kind > FLOATING or (least < 0 and self.refuses_negative):
                return False
            self.add(neighbour, 1 if self.hops else least, least_kind and not self.hops, False)
        return True


def has_only_plain_costs(source):
    """Tell quickly that an audit of a small graph would find nothing to refuse or to warn of."""
    cdef double cost
    if type(source) is AttributeDicts:
        rows, name, default, parallel, _ = source
        for row in (<dict?>rows).values():
            if type(row) is not dict:
                return False
            for entry in (<dict>row).values():
                if not parallel:
                    if not is_plain_edge(entry, name, default):
                        return False
                    continue
                for data in entry.values():
                    if not is_plain_edge(data, name, default):
                        return False
        return True
    if type(source) is not NeighbourDicts:
        return False
    for node, row in source.rows.items():
        if is_plain_dict(row):
            for value in (<dict>row).values():
                if read_number(value, &cost) > FLOATING or cost < 0:
                    return False
        elif not is_plain_list(row):
            return False
        else:
            for neighbour in row:
                if type(neighbour) is not int and type(neighbour) is not str:
                    if may_be_a_pair(node, neighbour) or not is_hashable(neighbour):
                        return False
    return True


cdef inline bint is_plain_edge(object data, object name, object default) except -1:
    """An edge with other attributes and no cost is not plain: they may be its real cost."""
    cdef double cost
    if type(data) is not dict:
        return False
    return read_attribute(data, name, None if <dict>data else default, &cost) <= FLOATING \
        and cost >= 0


cdef bint is_hashable(object node) except -1:
    try:
        hash(node)
    except TypeError:
        return False
    return True

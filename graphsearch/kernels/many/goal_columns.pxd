# Which columns of an answer belong to a node. A node may be listed as a goal more than once.

from libc.stdint cimport int32_t

from graphsearch.kernels.support.memory cimport IntList, reserve
from graphsearch.kernels.support.workspace cimport Record, Workspace, is_reached


cdef inline int note_columns(Workspace index, const IntList* goals) except -1 nogil:
    """Keep each goal's first column as its parent in a fresh workspace, and the next in `path`."""
    cdef Py_ssize_t column
    reserve(&index.path, goals.size + 1)
    for column in range(goals.size - 1, -1, -1):
        index.path.items[column] = first_column(index, goals.items[column])
        index.records[goals.items[column]] = Record(0, column, index.opened)
    return 0


cdef inline int32_t first_column(Workspace index, int32_t node) noexcept nogil:
    """Return the node's first column, or -1 if it is no goal."""
    return index.records[node].parent if is_reached(index, node) else -1


cdef inline int32_t next_column(Workspace index, int32_t column) noexcept nogil:
    """Return the same node's next column, or -1."""
    return index.path.items[column]

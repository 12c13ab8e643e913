# Memory is what a sweep waits for, so start loading what its next nodes will need.

from libc.stdint cimport int32_t

from graphsearch.kernels.arcs.cursor cimport Arcs
from graphsearch.kernels.arcs.sources cimport GridArcs, LatticeArcs, SparseArcs
from graphsearch.kernels.support.buckets cimport Buckets
from graphsearch.kernels.support.intrinsics cimport prefetch
from graphsearch.kernels.support.workspace cimport Record


cdef inline void look_ahead(
    const Arcs* arcs, const int32_t* upcoming, Py_ssize_t count, const Record* records
) noexcept nogil:
    cdef Py_ssize_t cell
    cdef int32_t arc, end, row, side
    if Arcs is GridArcs:
        if count > 6:
            prefetch(&arcs.moves[upcoming[6]])
            for row in range(-1, 2):
                for side in range(-1, 2, 2):  # three cells in a row often span two cache lines
                    cell = <Py_ssize_t>upcoming[6] + row * arcs.width + side
                    prefetch(records + cell)
                    if arcs.costs != NULL:
                        prefetch(arcs.costs + cell)
    elif Arcs is LatticeArcs:
        if count > 4:
            prefetch(&arcs.kinds[upcoming[4]])
            for row in range(arcs.line_count):
                cell = <Py_ssize_t>upcoming[4] + arcs.lines[row]
                prefetch(records + cell - 1)
                prefetch(records + cell + 1)
                prefetch(arcs.enterable + cell)
                if arcs.costs != NULL:
                    prefetch(arcs.costs + cell - 1)
                    prefetch(arcs.costs + cell + 1)
    elif Arcs is SparseArcs:  # in three stages, since each address is read from the one before
        if count > 12:
            prefetch(&arcs.first[upcoming[12]])
            prefetch(&records[upcoming[12]])
        if count > 7:
            arc = arcs.first[upcoming[7]]
            prefetch(&arcs.heads[arc])
            prefetch(&arcs.costs[arc])
        if count > 3:
            arc, end = arcs.first[upcoming[3]], arcs.first[upcoming[3] + 1]
            if arc < end:
                prefetch(&records[arcs.heads[arc]])
                prefetch(&records[arcs.heads[end - 1]])


cdef inline void look_ahead_in_bucket(
    const Arcs* arcs, const Buckets* queue, const Record* records
) noexcept nogil:
    look_ahead(arcs, queue.bucket.items + queue.taken, queue.bucket.size - queue.taken, records)

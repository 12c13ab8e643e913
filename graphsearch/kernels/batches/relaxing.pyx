"""Lower the costs of states along a batch of edges."""

from libc.stdint cimport int32_t, int64_t

from graphsearch.kernels.support.memory cimport address
from graphsearch.kernels.support.numbers cimport require_exact


def relax(costs, parents, edges, Py_ssize_t first_open, max_cost, set kinds):
    """The twin of `algorithms.batch_parts.relax`, for costs that floats hold exactly."""
    cdef size_t size = len(costs), batch_size = len(edges.batch), count = len(edges.heads)
    cdef double* cost_of = <double*>address(costs, "float64", size)
    cdef int32_t* parent_of = <int32_t*>address(parents, "int32", size)
    cdef const int32_t* batch = <int32_t*>address(edges.batch, "int32", batch_size)
    cdef const int64_t* places = <int64_t*>address(edges.places, "int64", count)
    cdef const int32_t* heads = <int32_t*>address(edges.heads, "int32", count)
    cdef const double* steps = NULL
    if edges.steps is not None:
        steps = <double*>address(edges.steps, "float64", count)
    taken_edges = edges.places.copy()  # of the right type and length
    cdef int64_t* taken = <int64_t*>address(taken_edges, "int64", count)
    cdef double cost, limit = max_cost.for_kernel("f" not in kinds)
    cdef bint may_round = "i" not in kinds
    cdef size_t edge, at, open_count = 0, taken_count = 0
    cdef int32_t tail, head
    for edge in range(count):  # with no branch, as most edges lead to closed states at random
        taken[open_count] = edge
        open_count += heads[edge] >= first_open
    for at in range(open_count):
        edge = taken[at]
        head = heads[edge]
        tail = batch[places[edge]] if <size_t>places[edge] < batch_size else -1
        if <size_t>tail >= size or <size_t>head >= size:
            raise IndexError("an edge has an end that is no state")
        cost = cost_of[tail] + (1 if steps == NULL else steps[edge])
        require_exact(cost, may_round)
        if cost < cost_of[head] and cost <= limit:
            cost_of[head], parent_of[head] = cost, tail
            taken[taken_count] = edge
            taken_count += 1
    return taken_edges[:taken_count]

"""Many routes or costs in arrays. A short trial shows whether pairs or whole trees are quicker.

Work is counted in the units of `poll_interrupts` in the kernels, so no choice depends on the clock.
"""

from collections.abc import Sequence
from itertools import filterfalse, islice, product
from math import prod
from sys import maxsize
from typing import Any, Final, Literal, TypeAlias

from graphsearch import kernels
from graphsearch.core.adapter import Adapter
from graphsearch.core.nodes import N
from graphsearch.core.result import Result
from graphsearch.engines.plan import router_for

Method: TypeAlias = Literal["shortcuts", "pairs", "sweeps", "bits"]

FEW_PAIRS: Final = 3  # so many searches from both ends are seldom slower than one tree
_NODES_IN_A_CLIMB: Final = 200  # one search up a hierarchy takes as long as a sweep of so many
_MAX_TRIALS: Final = 8
_TREES_IN_A_SWEEP: Final = 32  # 64 searches by bits take about as long as two sweeps


def sweep_work(arrays: Any) -> int:
    """Return the work of a sweep that reaches every node."""
    size = prod(arrays.shape)
    return 12 * size if arrays.is_grid else 4 * size + len(arrays.heads)


def _pairs_work(arrays: Any, root: N, ends: Sequence[N], backward: bool, enough: int) -> int:
    """Estimate the work of a search for each end, from a few of them. Stop at `enough`."""
    trials = ends[:: max(len(ends) // _MAX_TRIALS, 8)]
    if (allowed := enough * len(trials) // len(ends)) < 8 * len(trials):
        return enough
    router, work = arrays.router or router_for(arrays), 0
    for end in trials:
        work += router.effort(*((end, root) if backward else (root, end)), allowed)
        if work >= allowed:
            return enough
    return work * len(ends) // len(trials)


def routes(graph: Adapter, pairs: list[tuple[N, N]]) -> list[Result[N]]:
    """Find each pair's route: in one tree, if they share an end and that is quicker."""
    arrays, (starts, goals) = graph._arcs_out, zip(*pairs, strict=True)
    backward = len(set(starts)) > 1
    roots, ends = (goals, starts) if backward else (starts, goals)
    is_shared = len(pairs) > FEW_PAIRS and len(set(roots)) == 1 and arrays.hierarchy is None
    if is_shared and not any(map(graph.is_blocked, (roots[0], *ends))):
        work = _pairs_work(arrays, roots[0], ends, backward, whole := sweep_work(arrays))
        budget = maxsize if work == whole else work // 4
        if found := kernels.sweep_routes(arrays, roots[0], ends, backward, budget):
            return found
    return (arrays.router or router_for(arrays)).routes(pairs, graph.is_blocked, maxsize)  # type: ignore[no-any-return]


def matrix_method(graph: Adapter, starts: Sequence[N], goals: Sequence[N]) -> Method:
    """Choose how to fill a matrix. A tree grows from each node of its shorter side."""
    arrays, backward = graph._arcs_out, len(starts) > len(goals)
    roots, ends = (goals, starts) if backward else (starts, goals)
    climbs = (len(roots) + len(ends)) * _NODES_IN_A_CLIMB
    if arrays.hierarchy is not None and climbs < len(roots) * prod(arrays.shape):
        return "shortcuts"
    ends, root = list(filterfalse(graph.is_blocked, ends)), roots[len(roots) // 2 :][:1]
    if len(ends) <= FEW_PAIRS:
        return "pairs"
    has_bits = arrays.counts_hops and not arrays.is_grid
    if not (root := list(islice(filterfalse(graph.is_blocked, (*root, *roots)), 1))):
        return "sweeps"
    whole = sweep_work(arrays) // (min(len(roots), _TREES_IN_A_SWEEP) if has_bits else 1)
    work = _pairs_work(arrays, root[0], ends, backward, whole)
    if work == whole and not has_bits:
        return "sweeps"
    if kernels.sweep_routes(arrays, root[0], ends, backward, work // 4):  # the ends are all near
        return "sweeps"
    return "pairs" if work < whole else "bits"


def matrix(graph: Adapter, method: Method, starts: Sequence[N], goals: Sequence[N]) -> Any:
    """Return the lowest cost from each start to each goal, row by row. A wall's may be wrong."""
    arrays = graph._arcs_out
    if method in ("shortcuts", "pairs"):
        router = arrays.router or router_for(arrays)
        if method == "shortcuts":
            return router.matrix(starts, goals)
        found = iter(router.routes(list(product(starts, goals)), graph.is_blocked, maxsize))
        return [[result.cost for result in islice(found, len(goals))] for _ in starts]
    fill = kernels.hop_matrix if method == "bits" else kernels.sweep_matrix
    if len(starts) <= len(goals):
        return fill(arrays, starts, goals)
    return fill(arrays.reverse(), goals, starts).T

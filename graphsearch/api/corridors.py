"""Cut a small world down to the part that lies between two ends.

In a social graph, nearly every node is within a few hops of any other. A search from one end then
sweeps the graph, while two that each go half way see little of it.
"""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from math import inf
from typing import Any, Final

from graphsearch import kernels
from graphsearch.adapters.adjacency_list import AdjacencyList
from graphsearch.algorithms.bidirectional import BIDIRECTIONAL, BIDIRECTIONAL_BFS
from graphsearch.algorithms.corridor import corridor
from graphsearch.api.running import answer, run
from graphsearch.core.adapter import Adapter
from graphsearch.core.arc_sources import Arrays
from graphsearch.core.checked_edges import CheckedGraph, checked_pairs
from graphsearch.core.problem import Problem
from graphsearch.core.protocols import N

MAX_TOLERANCE: Final = 1e-10  # of ties that stay inside a part, as they add up along a path

_FEW_NODES: Final = 256  # a sweep of so many is quick, and so is a trial that expands so many
_HUB_DEGREE: Final = 7
_ROUNDING: Final = 1 + 1e-6


def corridors(graph: Adapter, problem: Problem[N]) -> Iterator[tuple[Adapter, Problem[N]]]:
    """Yield ever larger parts of the graph, each with the problem under a `max_cost` of its own.

    A part holds every path within that cost, which in the first is the cost of the cheapest path.
    There are no parts unless the ends lie in a small world.
    """
    if (least := _cost_in_a_small_world(graph, problem)) is None:
        return
    cost, hops = least
    if cost == hops:  # the edges seem to cost 1
        bounds = [cost, cost + 1, cost + 2]
    else:
        bounds = [cost, *(cost * stretch for stretch in (1.1, 1.2, 1.35, 1.6, 2))]
    for bound in bounds:
        rows = answer(graph, problem, partial(_rows, graph, problem, bound * _ROUNDING))
        goals = tuple(filter(rows.__contains__, problem.open_goals))
        within = problem._replace(
            starts=tuple(filter(rows.__contains__, problem.starts)),
            goals=dict.fromkeys(goals),
            open_goals=goals,
            max_cost=min(bound, problem.max_cost),
        )
        yield AdjacencyList(rows), within


def _cost_in_a_small_world(graph: Adapter, problem: Problem[N]) -> tuple[float, int] | None:
    """Return the cheapest path's cost and hops, if the ends are a few busy nodes apart."""
    if not (problem.starts and problem.open_goals and graph._has_quick_predecessors):
        return None
    if len(graph.nodes or ()) <= _FEW_NODES:
        return None
    if not (
        _is_near_a_hub(graph, problem.starts[0]) or _is_near_a_hub(graph, problem.open_goals[0])
    ):
        return None
    free = problem._replace(max_cost=inf)
    best = run(BIDIRECTIONAL_BFS, graph, free._replace(max_expansions=_FEW_NODES))
    best = run(BIDIRECTIONAL, graph, free) if best and not graph.unit_costs else best
    is_plain = type(best.cost) in (int, float) and 1e-100 < best.cost < 1e100
    return (best.cost, len(best.path) - 1) if is_plain else None


def _is_near_a_hub(graph: Adapter, node: N) -> bool:
    """Tell whether the node or a neighbour has more edges than a junction of roads."""
    rows: Any = graph._arcs_out
    if isinstance(graph._arcs_out, Arrays):
        if rows.is_grid:
            return False
        first, number = rows.first.item, rows.index(node)
        numbers = rows.heads[first(number) : first(number + 1)][:_HUB_DEGREE].tolist()
        return any(first(one + 1) - first(one) >= _HUB_DEGREE for one in [number, *numbers])
    near = dict(islice(checked_pairs(node, graph.successors(node)), _HUB_DEGREE))
    return len(near) == _HUB_DEGREE or any(
        len(list(islice(graph.successors(one), _HUB_DEGREE))) == _HUB_DEGREE for one in near
    )


def _rows(
    graph: Adapter, problem: Problem[N], bound: float, is_native: bool
) -> dict[N, dict[N, float]]:
    least_step = 1 if graph.unit_costs else 0
    if is_native:
        return kernels.Corridor(graph, problem, bound, least_step).edges()
    checked = CheckedGraph[N](graph, problem.name, problem.deadline)
    return corridor(checked, problem, bound, least_step)

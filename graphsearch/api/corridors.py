"""Cut a small world down to the part that lies between two ends.

In a social graph, nearly every node is within a few hops of any other. A search from one end then
sweeps the graph, while two that each go half way see little of it.
"""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from math import inf
from typing import Final

from graphsearch import kernels
from graphsearch.adapters.adjacency_list import AdjacencyList
from graphsearch.algorithms.best_first import SHORTEST_PATH
from graphsearch.algorithms.bidirectional import BIDIRECTIONAL_BFS
from graphsearch.algorithms.corridor import corridor
from graphsearch.api.running import answer, run
from graphsearch.core.adapter import Adapter
from graphsearch.core.checked_edges import CheckedGraph
from graphsearch.core.problem import Problem
from graphsearch.core.protocols import N

_FEW_NODES: Final = 256  # a sweep of so many is quick, and so is a trial that expands so many
_ROAD_DEGREE: Final = 6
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
    if not (problem.open_goals and graph._has_quick_predecessors):
        return None
    if len(graph.nodes or ()) <= _FEW_NODES or getattr(graph._arcs_out, "is_grid", False):
        return None
    free = problem._replace(max_cost=inf)
    trial = run(BIDIRECTIONAL_BFS, graph, free._replace(max_expansions=_FEW_NODES))
    if not trial or not any(_is_busy(graph, node) for node in trial.path):
        return None
    best = trial if graph.unit_costs else run(SHORTEST_PATH, graph, free)
    is_plain = type(best.cost) in (int, float) and 1e-100 < best.cost < 1e100
    return (best.cost, len(best.path) - 1) if is_plain else None


def _is_busy(graph: Adapter, node: N) -> bool:
    """Tell whether the node has more edges than a junction of roads."""
    return len(list(islice(graph.successors(node), _ROAD_DEGREE + 1))) > _ROAD_DEGREE


def _rows(
    graph: Adapter, problem: Problem[N], bound: float, is_native: bool
) -> dict[N, dict[N, float]]:
    least_step = 1 if graph.unit_costs else 0
    if is_native:
        return kernels.Corridor(graph, problem, bound, least_step).edges()
    checked = CheckedGraph[N](graph, problem.name, problem.deadline)
    return corridor(checked, problem, bound, least_step)

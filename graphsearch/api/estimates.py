"""Bind the user's heuristic to the goals of a search."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from math import inf
from typing import Any, TypeAlias

from attrs import astuple, evolve

from graphsearch.core.adapter import Adapter
from graphsearch.core.algorithm import Algorithm, Guidance
from graphsearch.core.costs.numbers import as_number, multiply
from graphsearch.core.distances import Distances
from graphsearch.core.errors import ArgumentError, InvalidHeuristicError, show
from graphsearch.core.estimate import Estimate, Score
from graphsearch.core.nodes import N, Point
from graphsearch.core.signatures import accepts, require_not_async
from graphsearch.core.wording.options import option
from graphsearch.heuristics import METRICS, Metric

Heuristic: TypeAlias = Callable[[N], Any] | Callable[[N, N], Any] | Mapping[N, Any] | Metric


def guide_for(
    search: Algorithm, graph: Adapter, goals: Sequence[N], heuristic: Any, inflation: Any
) -> Estimate[N] | None:
    """Return the user's heuristic, or else the graph's own if it suits the search."""
    if heuristic is not None:
        guide: Any = estimate_for(graph, goals, heuristic)
    else:
        guide = graph.heuristic(goals) if graph.heuristic is not None and goals else None
        if guide is not None and search.guidance is Guidance.ADMISSIBLE and not guide.admissible:
            guide = None
    if search.guidance is not Guidance.SCORE:
        return guide if inflation == 1 else inflated(guide, inflation)
    if guide is None:
        cause = "as this graph supplies none; a class that has its own must inherit Guided"
        cause = cause if goals else "as there is no goal node to measure the distance to"
        raise InvalidHeuristicError(f"{search.name} needs {option('heuristic')}, {cause}")
    return Score(*astuple(guide, recurse=False))


def estimate_for(graph: Adapter, goals: Sequence[Any], heuristic: Any, kind: Any = Estimate) -> Any:
    """Bind the user's heuristic, as an estimate of this kind. A goal test gives no `goals`."""
    if graph._is_keyed:
        goals = [goal.state for goal in goals]
    if not isinstance(heuristic, Metric):
        if graph._takes_batches and isinstance(heuristic, Distances):
            heuristic = heuristic.of
        if _is_table(heuristic):
            return kind(_looked_up_in(heuristic))
        if not callable(heuristic):
            raise InvalidHeuristicError(
                f"heuristic must be a function or a mapping, not {show(heuristic)}"
            )
        require_not_async(heuristic, "heuristic")
        if accepts(heuristic, 1):
            return kind(_of_batches([heuristic]) if graph._takes_batches else heuristic)
        if not accepts(heuristic, 2):
            raise InvalidHeuristicError(
                f"a heuristic takes (node) or (node, goal), not {inspect.signature(heuristic)}"
            )
    if not goals:
        raise InvalidHeuristicError(
            "this heuristic takes (node, goal), and there is no goal node to give it; "
            "with is_goal=, pass a function of the node alone"
        )
    if isinstance(heuristic, Metric):
        return kind(*astuple(_from_metric(graph, goals, heuristic), recurse=False))
    to_each = [lambda node, goal=goal: heuristic(node, goal) for goal in goals]
    if graph._takes_batches:
        return kind(_of_batches(to_each))
    each = list(map(kind, to_each))
    return each[0] if len(each) == 1 else kind(lambda node: min(e.distance(node) for e in each))


def _of_batches(heuristics: Sequence[Callable[[Any], Any]]) -> Any:
    from graphsearch.arrays.batch_answers import batched_heuristic  # here, since it imports numpy

    return batched_heuristic(*heuristics)


def _is_table(heuristic: object) -> bool:
    """Tell a mapping, a pandas Series, an array or networkx's `G.nodes(data=name)`."""
    is_indexed = hasattr(heuristic, "__getitem__") and not isinstance(heuristic, str | bytes)
    return is_indexed and not callable(heuristic)


def _looked_up_in(table: Any) -> Callable[[Any], Any]:
    def look_up(node: Any) -> Any:
        try:
            return table[node]
        except (LookupError, TypeError):
            raise InvalidHeuristicError(
                f"the heuristic has no entry for node {show(node)}; give it one, such as 0"
            ) from None

    return look_up


def inflated(estimate: Estimate[N] | None, inflation: float) -> Estimate[N] | None:
    """Return the estimate times a factor of 1 or more."""
    factor = as_number(inflation)
    if factor is None or not 1 <= factor < inf:
        raise ArgumentError(
            f"inflation must be a finite number of 1 or more, not {show(inflation)}"
        )
    if estimate is None or factor == 1:
        return estimate
    scale = multiply(estimate.scale, 1.0)  # a float, as kernels need, unless it is too large
    return evolve(estimate, scale=multiply(scale, factor))


def _from_metric(graph: Adapter, goals: Sequence[N], metric: Metric) -> Estimate[N]:
    # The goal decides for every node: they are all their own points, or none is.
    own_points = _is_point(goals[0])

    def point_of(node: N) -> Point:
        point = node if own_points else graph.position(node)
        if not isinstance(point, tuple | list):
            raise InvalidHeuristicError(
                f"{metric.name} measures between points, and node {show(node)} is not a tuple "
                "of numbers and has no position; pass a function as the heuristic"
            )
        return point

    # Kernels measure between a grid's cells, or else between a graph's coordinates.
    arrays = graph._numbered_arrays()
    is_grid = arrays is not None and arrays.is_grid
    known = evolve(metric, scale=1) in METRICS and own_points == is_grid
    name = metric.name if known else None
    return Estimate(metric.to_nearest(goals, point_of), metric.scale, metric=name)


def _is_point(node: object) -> bool:
    return isinstance(node, tuple | list) and all(as_number(part) is not None for part in node)

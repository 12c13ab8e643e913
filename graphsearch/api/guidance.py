"""Bind the user's heuristic, or the graph's own, to the goals of a query."""

import inspect
from collections.abc import Callable, Sequence
from math import inf
from typing import Any, TypeAlias

from attrs import evolve

from graphsearch.core.arguments import require_not_async
from graphsearch.core.costs import as_number, multiply
from graphsearch.core.errors import ArgumentError, InvalidHeuristicError, show
from graphsearch.core.estimate import Estimate
from graphsearch.core.protocols import Graph, N, Point
from graphsearch.heuristics import METRICS, Metric

Heuristic: TypeAlias = Callable[[N], Any] | Callable[[N, N], Any] | Metric


def estimate_for(
    graph: Graph[N], goals: Sequence[N], heuristic: Heuristic[N] | None
) -> Estimate[N] | None:
    """Return the estimate to use; `goals` is empty when the goal is a predicate."""
    if heuristic is None:
        own = getattr(graph, "heuristic", None)
        supplied = own(goals) if goals and callable(own) else None
        return (
            supplied if supplied is None or isinstance(supplied, Estimate) else Estimate(supplied)
        )
    if not callable(heuristic):
        raise InvalidHeuristicError(f"heuristic must be a function, not {show(heuristic)}")
    function: Callable[..., Any] = heuristic
    if not isinstance(heuristic, Metric):
        require_not_async(function, "heuristic")
        if not _needs_goal(function):
            return Estimate(function)
    if not goals:
        raise InvalidHeuristicError(
            "this heuristic takes (node, goal), and there is no goal node to give it; "
            "with is_goal=, pass a function of the node alone"
        )
    if isinstance(heuristic, Metric):
        return _from_metric(graph, goals, heuristic)
    if len(goals) == 1:
        goal = goals[0]
        return Estimate(lambda node: function(node, goal))
    each = [estimate_for(graph, [goal], heuristic) for goal in goals]
    return Estimate(lambda node: min(one.distance(node) for one in each if one))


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


def _needs_goal(function: Callable[..., Any]) -> bool:
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):  # many built-ins do not tell
        return False
    for arguments in ((None,), (None, None)):
        try:
            signature.bind(*arguments)
        except TypeError:
            continue
        return len(arguments) == 2
    raise InvalidHeuristicError(f"a heuristic takes (node) or (node, goal), not {signature}")


def _from_metric(graph: Graph[N], goals: Sequence[N], metric: Metric) -> Estimate[N]:
    # The goal decides for every node: they are all their own points, or none is.
    own_points = _is_point(goals[0])
    position = getattr(graph, "position", None)

    def point_of(node: N) -> Point:
        point = node if own_points else position(node) if position else None
        if not isinstance(point, tuple | list):
            raise InvalidHeuristicError(
                f"{metric.name} measures between points, and node {show(node)} is not a tuple "
                "of numbers and has no position; pass a function as the heuristic"
            )
        return point

    # Kernels measure between a grid's cells, or else between a graph's coordinates.
    is_grid = hasattr(graph, "array_view") and graph.array_view().is_grid
    known = evolve(metric, scale=1) in METRICS and own_points == is_grid
    name = metric.name if known else None
    return Estimate(metric.to_nearest(goals, point_of), metric.scale, metric=name)


def _is_point(node: object) -> bool:
    return isinstance(node, tuple) and all(as_number(part) is not None for part in node)

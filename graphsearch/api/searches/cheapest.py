"""Searches for a cheapest path that need no heuristic."""

from collections.abc import Callable, Iterable
from typing import Any, overload

from graphsearch.adapters.networkx_graph import Weight
from graphsearch.algorithms.bellman_ford import BELLMAN_FORD
from graphsearch.algorithms.best_first import DIJKSTRA
from graphsearch.algorithms.bidirectional import BIDIRECTIONAL
from graphsearch.algorithms.shortest_path import SHORTEST_PATH
from graphsearch.api.queries import build_query
from graphsearch.api.searches.registry import find_path, runs
from graphsearch.core.distances import Distances
from graphsearch.core.protocols import UNSET, GraphLike, N, Unset
from graphsearch.core.result import Result
from graphsearch.engines.table import EngineName, answer


@runs(SHORTEST_PATH)
def shortest_path(
    graph: GraphLike[N],
    start: N | Unset = UNSET,
    goal: N | Unset = UNSET,
    *,
    starts: Iterable[N] | None = None,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    max_cost: float | None = None,
    weight: Weight = UNSET,
    max_expansions: int | None = None,
    engine: EngineName = "auto",
) -> Result[N]:
    """Find a cheapest path by the fastest method."""
    return find_path(SHORTEST_PATH, **locals())


@runs(DIJKSTRA)
def dijkstra(
    graph: GraphLike[N],
    start: N | Unset = UNSET,
    goal: N | Unset = UNSET,
    *,
    starts: Iterable[N] | None = None,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    max_cost: float | None = None,
    weight: Weight = UNSET,
    max_expansions: int | None = None,
    engine: EngineName = "auto",
) -> Result[N]:
    """Find a cheapest path."""
    return find_path(DIJKSTRA, **locals())


@runs(BIDIRECTIONAL)
def bidirectional(
    graph: GraphLike[N],
    start: N | Unset = UNSET,
    goal: N | Unset = UNSET,
    *,
    starts: Iterable[N] | None = None,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    max_cost: float | None = None,
    weight: Weight = UNSET,
    max_expansions: int | None = None,
    engine: EngineName = "auto",
) -> Result[N]:
    """Find a cheapest path from both ends."""
    return find_path(BIDIRECTIONAL, **locals())


@overload
def bellman_ford(
    graph: GraphLike[N],
    start: N | Unset = ...,
    *,
    starts: Iterable[N] | None = ...,
    weight: Weight = ...,
    max_expansions: int | None = ...,
    engine: EngineName = ...,
) -> Distances[N]: ...


@overload
def bellman_ford(
    graph: GraphLike[N],
    start: N | Unset = ...,
    goal: N | Unset = ...,
    *,
    starts: Iterable[N] | None = ...,
    goals: Iterable[N] | None = ...,
    is_goal: Callable[[N], Any] | None = ...,
    weight: Weight = ...,
    max_expansions: int | None = ...,
    engine: EngineName = ...,
) -> Result[N]: ...


@runs(BELLMAN_FORD)
def bellman_ford(
    graph: GraphLike[N],
    start: N | Unset = UNSET,
    goal: N | Unset = UNSET,
    *,
    starts: Iterable[N] | None = None,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    weight: Weight = UNSET,
    max_expansions: int | None = None,
    engine: EngineName = "auto",
) -> Result[N] | Distances[N]:
    """Find a cheapest path where costs may be negative."""
    if goal is not UNSET or goals is not None or is_goal is not None:
        return find_path(BELLMAN_FORD, **locals())
    query = build_query(BELLMAN_FORD, **locals() | {"goals": ()})
    return answer(query, lambda engine: engine.distances(query))[1]

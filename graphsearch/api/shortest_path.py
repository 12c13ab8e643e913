"""A cheapest path by the fastest method that is valid for the graph."""

from collections.abc import Callable, Iterable
from sys import maxsize
from typing import Any, Final

from attrs import evolve

from graphsearch.adapters.adjacency_list import AdjacencyList
from graphsearch.adapters.networkx_graph import NetworkXGraph, Weight
from graphsearch.adapters.wrapping import as_graph
from graphsearch.algorithms.bidirectional import bidirectional
from graphsearch.api.engines import Engine, native_view, solve
from graphsearch.api.guidance import estimate_for
from graphsearch.api.planning import plan
from graphsearch.api.routing import route
from graphsearch.core.capabilities import locate, require_ordered_costs
from graphsearch.core.protocols import UNSET, GraphLike, N, Unset
from graphsearch.core.result import Result

_GOALS_WORTH_ESTIMATING: Final = 8  # each node is measured against each goal


def shortest_path(
    graph: GraphLike[N],
    start: N,
    goal: N | Unset = UNSET,
    *,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    max_cost: float | None = None,
    weight: Weight = UNSET,
    max_expansions: int | None = None,
    engine: Engine = "auto",
) -> Result[N]:
    """Find a cheapest path, by the fastest method that is valid for this graph.

    The arguments are those of `dijkstra`. Among equally cheap paths, any may come back.

    A negative cost raises `InvalidCostError`. One that the search never meets goes unnoticed
    in a bare graph of over 100 nodes, an implicit graph, or a graph edited after its check.

    Examples:
        >>> import graphsearch as gs
        >>> gs.shortest_path({"A": {"B": 1, "C": 5}, "B": {"C": 2}}, "A", "C").cost
        3
    """
    wrapped = as_graph(graph, weight)
    # The method must not depend on max_expansions, or one run's count would not do for the next.
    plain_pair = max_cost is None and goal is not UNSET and goals is None and is_goal is None
    view = native_view(wrapped, engine) if plain_pair else None
    if view and max_expansions is None:
        start, goal = locate(wrapped, start), locate(wrapped, goal)
        require_ordered_costs(wrapped, "shortest_path")
        return route(wrapped, view, start, goal)
    shared = wrapped, start, goal, goals, is_goal, UNSET, max_expansions
    _, query = plan("shortest_path", *shared, max_cost=max_cost)
    if plain_pair and isinstance(wrapped, AdjacencyList | NetworkXGraph):
        return bidirectional(wrapped, query)
    if len(query.goals) <= _GOALS_WORTH_ESTIMATING:
        query.estimate = estimate_for(wrapped, query.goals, None)
    if not view:
        return solve(wrapped, query, engine)
    result = route(
        wrapped, view, query.start, query.goals[0], int(min(query.max_expansions, maxsize))
    )
    if result or query.estimate is None:
        return result
    # A* may need fewer expansions, and if it fails too, it knows how near the goal it came.
    guided = solve(wrapped, query, engine)
    return guided or evolve(result, closest=guided.closest)

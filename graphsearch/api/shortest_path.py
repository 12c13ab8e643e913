"""A cheapest path by the fastest method that is valid for the graph."""

from collections.abc import Callable, Iterable
from typing import Any

from graphsearch.adapters.networkx_graph import Weight
from graphsearch.api.engines import Engine, solve
from graphsearch.api.planning import plan
from graphsearch.core.protocols import UNSET, GraphLike, N, Unset
from graphsearch.core.result import Result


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
    shared = graph, start, goal, goals, is_goal, weight, max_expansions
    return solve(*plan("shortest_path", *shared, max_cost=max_cost), engine)

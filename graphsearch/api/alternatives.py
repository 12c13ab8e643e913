"""A few cheap routes that really differ."""

from collections.abc import Collection
from functools import cache, partial
from itertools import islice
from math import inf
from typing import Any, Final

from attrs import evolve

from graphsearch.adapters.adjacency_list import AdjacencyList
from graphsearch.adapters.networkx_graph import Weight
from graphsearch.adapters.views import FilteredGraph
from graphsearch.algorithms.alternatives import detours, differing_paths
from graphsearch.algorithms.best_first import DIJKSTRA
from graphsearch.algorithms.shortest_path import SHORTEST_PATH
from graphsearch.api.queries import build_query, count_limit
from graphsearch.core.checked_edges import Edges
from graphsearch.core.cost_limit import CostLimit
from graphsearch.core.costs import as_number, multiply
from graphsearch.core.distances import Distances
from graphsearch.core.errors import ArgumentError, SizeLimitError, show
from graphsearch.core.probing import capabilities_of
from graphsearch.core.protocols import UNSET, GraphLike, N
from graphsearch.core.query import Query
from graphsearch.core.result import Result
from graphsearch.engines.engine import Ending
from graphsearch.engines.solving import result_of, solve
from graphsearch.engines.table import EngineName, ask

_ALTERNATIVES: Final = evolve(SHORTEST_PATH, name="alternative_paths")
_STRETCHES: Final = (1.2, 1.6, 3, inf)  # how much dearer than the best to look, round by round
_MAX_UNLISTED_NODES: Final = 100_000
_MAX_CLOSURES: Final = 100


def alternative_paths(
    graph: GraphLike[N],
    start: N,
    goal: N,
    k: int,
    max_overlap: float = 0.7,
    *,
    max_cost: float | None = None,
    weight: Weight = UNSET,
    engine: EngineName = "auto",
) -> list[Result[N]]:
    """Find the cheapest path, and up to `k - 1` others that overlap little with it and each other.

    Pick it to offer a choice of routes: `k_shortest_paths` gives nearly the same route each time.
    The alternatives are cheap, but not surely the cheapest, and where few exist one may be missed.

    Args:
        graph: A graph, a dict of neighbours or a networkx graph.
        start: Where the paths begin.
        goal: Where they end.
        k: The most paths to return.
        max_overlap: The most of either route that any two may share, from 0 to 1. It holds both by
            cost and by the number of edges.
        max_cost: The most that a path may cost. If left out on a graph that does not list its
            nodes and has over 100,000, it is three times the cheapest.
        weight: None makes every edge cost 1. For a networkx graph, the edge attribute that holds
            the cost, or a function of `(u, v, data)`; if left out, `"weight"`, or 1 without it.
        engine: `"auto"` takes a compiled kernel where one fits; `"python"` and `"native"` insist.

    Returns:
        A `Result` for each path, cheapest first. None repeats a node.

    Raises:
        NodeNotFoundError: The start or the goal is not in the graph.
        InvalidCostError: A cost is negative, missing or not a number.
        ArgumentError: An argument is missing or out of range.

    Examples:
        >>> import graphsearch as gs
        >>> roads = {"A": {"B": 8, "D": 7}, "B": {"Z": 1, "C": 1}, "C": {"Z": 1}, "D": {"Z": 7}}
        >>> gs.alternative_paths(roads, "A", "Z", 2)
        [<Result found: cost=9, ['A', 'B', 'Z']>, <Result found: cost=14, ['A', 'D', 'Z']>]
    """
    wanted, share = count_limit(k, "k"), as_number(max_overlap)
    if wanted == inf:
        raise ArgumentError("alternative_paths needs k, the number of paths")
    if share is None or not 0 <= share <= 1:
        raise ArgumentError(f"max_overlap must be from 0 to 1, not {show(max_overlap)}")
    query = build_query(
        _ALTERNATIVES, graph, start, goal, max_cost=max_cost, weight=weight, engine=engine
    )
    best, edges = solve(query), cache(query.checked_graph().edges)
    if not best or wanted <= 1 or len(best.path) == 1:
        return [best][: int(wanted)] if best else []
    for stretch in _STRETCHES:
        reach = CostLimit.of(inf if stretch == inf else multiply(best.cost, stretch))
        limit = reach if reach.given < query.max_cost.given else query.max_cost
        outward = evolve(query, search=DIJKSTRA, goals={}, max_cost=limit)
        if limit.given == inf and query.graph.nodes() is None:
            outward.max_expansions = _MAX_UNLISTED_NODES
        try:
            out, back = _trees(outward, query, edges)
        except SizeLimitError:  # the graph may be endless, so the last round's routes stand
            break
        with query.graph.adding_hints():
            paths = differing_paths(edges, out, back, best.path, limit, float(share))
            found = list(islice(paths, int(wanted)))
        if len(found) == wanted or limit is query.max_cost:
            break
    more = detours(
        edges, [path for path, _ in found], partial(_avoiding, query), float(share), _MAX_CLOSURES
    )
    found += islice(more, int(wanted) - len(found))
    expanded = len(out) + len(back)
    results = [result_of(query, best.engine, Ending(*one, expanded)) for one in found]
    return sorted(results, key=lambda result: result.cost)  # rounding may have swapped two


def _trees(outward: Query[N], query: Query[N], edges: Edges[N]) -> list[Distances[N]]:
    """Search from the start, and back from the goal."""
    out, graph = ask(outward, lambda engine: engine.distances(outward)), query.graph
    if graph.reversible is None or graph.has_derived_predecessors or graph.nodes() is None:
        explored: Any = AdjacencyList({node: edges(node) for node in out})
        graph = capabilities_of(explored)
    inward = evolve(outward, graph=graph, starts=query.open_goals(), backward=True)
    return [out, ask(inward, lambda engine: engine.distances(inward))]


def _avoiding(query: Query[N], edges: Collection[tuple[N, N]]) -> list[N] | None:
    view: Any = FilteredGraph(query.graph.graph, avoid_edges=edges)
    limit = inf if query.graph.nodes() is not None else _MAX_UNLISTED_NODES // 10
    result = solve(evolve(query, graph=capabilities_of(view), max_expansions=limit))
    return result.path if result else None

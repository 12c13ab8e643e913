"""More than one path: all of them, all the cheapest, or the few cheapest."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import islice
from math import inf
from typing import Any, Final

from graphsearch.adapters.networkx_graph import Weight
from graphsearch.algorithms.alternatives import loopless_paths
from graphsearch.algorithms.backtracking import simple_paths
from graphsearch.algorithms.best_first import settled
from graphsearch.algorithms.path_check import PathCheck
from graphsearch.algorithms.ties import ShortestPaths, all_cheapest
from graphsearch.api.planning import plan
from graphsearch.api.questions import count_limit
from graphsearch.core.adjacency import edges_of
from graphsearch.core.capabilities import (
    is_blocked,
    labels_along,
    nodes_or_none,
    require_unchanged,
    revision_of,
    with_hints,
)
from graphsearch.core.costs import as_number
from graphsearch.core.errors import ArgumentError, show
from graphsearch.core.protocols import UNSET, Graph, GraphLike, N, Unset
from graphsearch.core.query import Query
from graphsearch.core.result import Result, Stats, Status

_NODES_REMEMBERED: Final = 2**16


def all_paths(
    graph: GraphLike[N],
    start: N,
    goal: N | Unset = UNSET,
    *,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    max_depth: int | None = None,
    weight: Weight = UNSET,
) -> Iterator[list[N]]:
    """Yield every path that repeats no node, lazily and depth first. There may be very many.

    On a finite graph, the time between two paths is polynomial. The arguments are those of `dfs`.
    Parallel edges make no further paths.

    Examples:
        >>> import graphsearch as gs
        >>> list(gs.all_paths({"A": ["B", "C"], "B": ["C"]}, "A", "C"))
        [['A', 'B', 'C'], ['A', 'C']]
    """
    shared = graph, start, goal, goals, is_goal, weight
    return _paths(*plan("all_paths", *shared, max_depth=max_depth))


def _paths(graph: Graph[N], query: Query[N]) -> Iterator[list[N]]:
    revision, edges = revision_of(graph), lru_cache(_NODES_REMEMBERED)(edges_of(graph))
    check = PathCheck(graph, query, counts_edges=True)

    def unless_hopeless(node: N) -> Iterable[N]:
        return edges(node) if check.count_expansion() is None else ()

    # Under a depth limit, a dead end is tried again for each shorter way to it.
    neighbours = edges if query.max_depth == inf else unless_hopeless
    if not query.start_is_blocked:
        rules = query.goal_test(), query.max_depth, len(query.goals) != 1
        with with_hints(graph):
            for path in simple_paths(neighbours, query.start, *rules):
                yield path
                require_unchanged(graph, revision)


def all_shortest_paths(
    graph: GraphLike[N],
    start: N,
    goal: N | Unset = UNSET,
    *,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    tolerance: float = 1e-12,
    max_cost: float | None = None,
    weight: Weight = UNSET,
    max_expansions: int | None = None,
) -> ShortestPaths[N]:
    """Find every cheapest path: iterate over them, or read `.cost`, `.count` and `.nodes`.

    Two costs to one node tie if they are equal or, where either is a float, if they differ by no
    more than `tolerance` times the lower. The other arguments are those of `dijkstra`.

    Examples:
        >>> import graphsearch as gs
        >>> from graphsearch.adapters import Grid
        >>> gs.all_shortest_paths(Grid([[0] * 30] * 30, wall=1), (0, 0), (29, 29)).count
        30067266499541040
    """
    share = as_number(tolerance)
    if share is None or not 0 <= share < 1:
        raise ArgumentError(f"tolerance must be at least 0 and under 1, not {show(tolerance)}")
    shared = graph, start, goal, goals, is_goal, weight, max_expansions
    return all_cheapest(*plan("all_shortest_paths", *shared, max_cost=max_cost), float(share))


def k_shortest_paths(
    graph: GraphLike[N],
    start: N,
    goal: N | Unset = UNSET,
    k: int | None = None,
    *,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    max_cost: float | None = None,
    weight: Weight = UNSET,
) -> list[Result[N]]:
    """Find the `k` cheapest paths that repeat no node, cheapest first; fewer if that is all.

    The paths differ in their nodes: of parallel edges, each takes the cheapest.
    The other arguments are those of `dijkstra`.

    Examples:
        >>> import graphsearch as gs
        >>> gs.k_shortest_paths({"A": {"B": 1, "C": 5}, "B": {"C": 2}}, "A", "C", 3)
        [<Result found: cost=3, ['A', 'B', 'C']>, <Result found: cost=5, ['A', 'C']>]
    """
    if (wanted := count_limit(k, "k")) == inf:
        raise ArgumentError("k_shortest_paths needs k, the number of paths")
    shared = graph, start, goal, goals, is_goal, weight
    wrapped, query = plan("k_shortest_paths", *shared, max_cost=max_cost)
    if query.start_is_blocked or (to_go := _costs_to_go(wrapped, query)) is None:
        return []
    found = loopless_paths(cache(edges_of(wrapped, query.search)), query, to_go)
    with with_hints(wrapped):
        results = [
            Result(Status.FOUND, path, cost, Stats(expanded), "python", labels_along(wrapped, path))
            for path, cost, expanded in islice(found, int(wanted))
        ]
    return sorted(results, key=lambda result: result.cost)  # rounding may have swapped two


def _costs_to_go(graph: Graph[N], query: Query[N]) -> Callable[[N], float] | None:
    """Search back from the goals as far as the start; return None if it is not reached."""
    if not (query.goals and getattr(graph, "predecessors", None) and nodes_or_none(graph)):
        return lambda node: 0
    goals = [goal for goal in query.goals if not is_blocked(graph, goal)]
    cost = settled(graph, goals, query.search, backward=True, until=[query.start]).cost
    if (radius := cost.get(query.start)) is None:
        return None
    return lambda node: min(cost.get(node, radius), radius)

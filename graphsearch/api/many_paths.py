"""More than one path: all of them, all the cheapest, or the few cheapest."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import count, islice
from math import inf
from typing import Any, Final

from attrs import evolve

from graphsearch.adapters.networkx_graph import Weight
from graphsearch.algorithms.all_shortest import ShortestPaths, is_tie, tight_edges
from graphsearch.algorithms.best_first import DIJKSTRA
from graphsearch.algorithms.breadth_first import BFS
from graphsearch.algorithms.simple_paths import simple_paths
from graphsearch.algorithms.yen import loopless_paths
from graphsearch.api.queries import build_query, count_limit
from graphsearch.core.checked_edges import Edges
from graphsearch.core.cost_limit import NO_COST_LIMIT, CostLimit
from graphsearch.core.costs import as_number, multiply
from graphsearch.core.edge_tables import turned_round
from graphsearch.core.errors import ArgumentError, SizeLimitError, show
from graphsearch.core.protocols import UNSET, GraphLike, N, Unset
from graphsearch.core.query import Query
from graphsearch.core.result import Result, Status
from graphsearch.engines.engine import Ending
from graphsearch.engines.solving import PathCheck, result_of, solve
from graphsearch.engines.table import EngineName, ask

_NODES_REMEMBERED: Final = 2**16
_ALL_PATHS: Final = evolve(BFS, name="all_paths")
_ALL_SHORTEST: Final = evolve(DIJKSTRA, name="all_shortest_paths")
_K_SHORTEST: Final = evolve(DIJKSTRA, name="k_shortest_paths")


def all_paths(
    graph: GraphLike[N],
    start: N | Unset = UNSET,
    goal: N | Unset = UNSET,
    *,
    starts: Iterable[N] | None = None,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    max_depth: int | None = None,
    weight: Weight = UNSET,
) -> Iterator[list[N]]:
    """Yield every path that repeats no node, lazily and depth first.

    There may be very many; for the best few, pick `k_shortest_paths`. On a finite graph, the time
    between two paths is polynomial. Parallel edges make no further paths. It runs in Python.

    Args:
        graph: A graph, a dict of neighbours or a networkx graph.
        start: Where the path begins. Give this or `starts`.
        goal: Where the path ends. Give exactly one of `goal`, `goals` and `is_goal`.
        starts: Several nodes, at any of which the path may begin.
        goals: Several nodes, at any of which the path may end.
        is_goal: A function of a node that is true of a goal.
        max_depth: The most edges that the path may have.
        weight: None makes every edge cost 1. For a networkx graph, the edge attribute that holds
            the cost, or a function of `(u, v, data)`; if left out, `"weight"`, or 1 without it.

    Yields:
        Each path, as a list of nodes from a start to a goal.

    Raises:
        NodeNotFoundError: A start or goal is not in the graph.
        InvalidCostError: A cost is missing or is not a number.
        GraphChangedError: A `Grid` was edited between two steps of the iterator.
        ArgumentError: An argument is missing, out of range or in conflict with another.

    Examples:
        >>> import graphsearch as gs
        >>> list(gs.all_paths({"A": ["B", "C"], "B": ["C"]}, "A", "C"))
        [['A', 'B', 'C'], ['A', 'C']]
    """
    return _paths(build_query(_ALL_PATHS, **locals()))


def _paths(query: Query[N]) -> Iterator[list[N]]:
    graph, revision = query.graph, query.graph.revision()
    edges = lru_cache(_NODES_REMEMBERED)(query.checked_graph().edges)
    # Under a depth limit, a dead end is tried again for each shorter way to it.
    check = PathCheck(query, BFS if query.max_depth < inf else None)
    expansions, is_hopeless = count(1), False

    def neighbours(node: N) -> Iterable[N]:
        nonlocal is_hopeless
        if next(expansions) == check.due:
            is_hopeless = check.failure() is not None
        return () if is_hopeless else edges(node)

    past_goals = len(query.goals) != 1
    paths = simple_paths(neighbours, query.starts, query.is_goal, query.max_depth, past_goals)
    with graph.adding_hints():
        for path in paths:
            yield path
            graph.require_unchanged(revision)


def all_shortest_paths(
    graph: GraphLike[N],
    start: N | Unset = UNSET,
    goal: N | Unset = UNSET,
    *,
    starts: Iterable[N] | None = None,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    tolerance: float = 1e-12,
    max_cost: float | None = None,
    weight: Weight = UNSET,
    max_expansions: int | None = None,
    engine: EngineName = "auto",
) -> ShortestPaths[N]:
    """Find every cheapest path.

    Pick it to list or count the ties. They are counted without being listed.

    Args:
        graph: A graph, a dict of neighbours or a networkx graph.
        start: Where the path begins. Give this or `starts`.
        goal: Where the path ends. Give exactly one of `goal`, `goals` and `is_goal`.
        starts: Several nodes, at any of which the path may begin.
        goals: Several nodes, at any of which the path may end.
        is_goal: A function of a node that is true of a goal.
        tolerance: Two costs to one node tie if they are equal or, where either is a float, if they
            differ by no more than this times the lower.
        max_cost: The most that the path may cost.
        weight: None makes every edge cost 1. For a networkx graph, the edge attribute that holds
            the cost, or a function of `(u, v, data)`; if left out, `"weight"`, or 1 without it.
        max_expansions: Give up after expanding this many nodes.
        engine: `"auto"` takes a compiled kernel where one fits; `"python"` and `"native"` insist.

    Returns:
        A `ShortestPaths`. Iterate over it for the paths, each a list of nodes, or read `cost`,
        `count` and `nodes`. If there is no path it is false, and its `status` is `"unreachable"`,
        or `"limit"` if a limit cut the search short.

    Raises:
        NodeNotFoundError: A start or goal is not in the graph.
        InvalidCostError: A cost is negative, missing or not a number. A negative cost that the
            search never meets goes unnoticed in a bare dict or networkx graph of over 100 nodes, an
            implicit graph, or a graph edited after its check.
        ArgumentError: An argument is missing, out of range or in conflict with another.
        EngineError: `engine="native"` was given, and no kernel fits.

    Examples:
        >>> import graphsearch as gs
        >>> from graphsearch.adapters import Grid
        >>> gs.all_shortest_paths(Grid([[0] * 30] * 30, wall=1), (0, 0), (29, 29)).count
        30067266499541040
    """
    arguments = dict(locals())
    share = as_number(arguments.pop("tolerance"))
    if share is None or not 0 <= share < 1:
        raise ArgumentError(f"tolerance must be at least 0 and under 1, not {show(tolerance)}")
    query, share = build_query(_ALL_SHORTEST, **arguments), float(share)
    if not (best := solve(query)):
        return ShortestPaths(best.status, inf, (), set(), {})
    near = evolve(query, goals={}, predicate=None, wants_dicts=True)
    near.max_cost = CostLimit.of(max(best.cost, multiply(best.cost, 1 + share)))
    try:
        cost = dict(ask(near, lambda engine: engine.distances(near)).items())
    except SizeLimitError:
        return ShortestPaths(Status.LIMIT, inf, (), set(), {})
    with query.graph.adding_hints():
        ends = [
            node for node in cost if query.is_goal(node) and is_tie(cost[node], best.cost, share)
        ]
        onward = tight_edges(_edges_into(query, cost), cost, ends, share)
    return ShortestPaths(Status.FOUND, best.cost, query.starts, set(ends), onward)


def _edges_into(query: Query[N], nodes: Iterable[N]) -> Edges[N]:
    """Return the edges into each of the nodes. A lone start has none, as no path comes back."""
    graph, lone = query.graph.checked(), query.starts if len(query.starts) == 1 else ()
    into: Edges[N] = graph.reverse().edges
    if (
        query.graph.adapter is None
        or query.graph.reversible is None
        or query.graph.has_derived_predecessors
    ):
        into = turned_round({node: graph.edges(node) for node in nodes}).__getitem__
    return lambda node: {} if node in lone else into(node)


def k_shortest_paths(
    graph: GraphLike[N],
    start: N | Unset = UNSET,
    goal: N | Unset = UNSET,
    k: int | None = None,
    *,
    starts: Iterable[N] | None = None,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    max_cost: float | None = None,
    weight: Weight = UNSET,
) -> list[Result[N]]:
    """Find the `k` cheapest paths that repeat no node, by Yen's algorithm (1971).

    Pick it for alternatives to the best route. The paths differ in their nodes: of parallel edges,
    each takes the cheapest.

    Args:
        graph: A graph, a dict of neighbours or a networkx graph.
        start: Where the path begins. Give this or `starts`.
        goal: Where the path ends. Give exactly one of `goal`, `goals` and `is_goal`.
        k: How many paths to find. It must be given.
        starts: Several nodes, at any of which the path may begin.
        goals: Several nodes, at any of which the path may end.
        is_goal: A function of a node that is true of a goal.
        max_cost: The most that the path may cost.
        weight: None makes every edge cost 1. For a networkx graph, the edge attribute that holds
            the cost, or a function of `(u, v, data)`; if left out, `"weight"`, or 1 without it.

    Returns:
        A `Result` for each path, cheapest first; fewer than `k` if that is all there are.

    Raises:
        NodeNotFoundError: A start or goal is not in the graph.
        InvalidCostError: A cost is negative, missing or not a number. A negative cost that the
            search never meets goes unnoticed in a bare dict or networkx graph of over 100 nodes, an
            implicit graph, or a graph edited after its check.
        ArgumentError: An argument is missing, out of range or in conflict with another.

    Examples:
        >>> import graphsearch as gs
        >>> gs.k_shortest_paths({"A": {"B": 1, "C": 5}, "B": {"C": 2}}, "A", "C", 3)
        [<Result found: cost=3, ['A', 'B', 'C']>, <Result found: cost=5, ['A', 'C']>]
    """
    arguments = dict(locals())
    if (wanted := count_limit(arguments.pop("k"), "k")) == inf:
        raise ArgumentError("k_shortest_paths needs k, the number of paths")
    query = build_query(_K_SHORTEST, **arguments)
    query.starts, to_go = _costs_to_go(query)
    found = islice(loopless_paths(cache(query.checked_graph().edges), query, to_go), int(wanted))
    with query.graph.adding_hints():
        results = [result_of(query, "python", Ending(*one)) for one in found]
    return sorted(results, key=lambda result: result.cost)  # rounding may have swapped two


def _costs_to_go(query: Query[N]) -> tuple[tuple[N, ...], Callable[[N], float]]:
    """Search back from the goals. Return the starts that lead to one, and an estimate."""
    graph = query.graph
    if not (query.starts and query.goals and graph.reversible is not None and graph.nodes()):
        return query.starts, lambda node: 0
    back = evolve(query, starts=query.open_goals(), goals=dict.fromkeys(query.starts))
    back.backward, back.max_cost = True, NO_COST_LIMIT
    cost = dict(ask(back, lambda engine: engine.distances(back)).items())
    radius = max(cost.values(), default=0)
    return tuple(filter(cost.__contains__, query.starts)), lambda node: cost.get(node, radius)

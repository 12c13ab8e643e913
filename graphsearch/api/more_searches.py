"""Searches for special needs: little memory, both ends, a bounded frontier, negative costs."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import pairwise
from math import inf
from typing import Any, overload

from graphsearch.adapters.networkx_graph import Weight
from graphsearch.algorithms import beam as beam_search
from graphsearch.algorithms import bellman_ford as relaxation
from graphsearch.algorithms import bidirectional as both_ends
from graphsearch.algorithms.deepening import Deepening
from graphsearch.api.guidance import Heuristic
from graphsearch.api.planning import plan
from graphsearch.api.questions import count_limit
from graphsearch.core import capabilities
from graphsearch.core.adjacency import edges_of
from graphsearch.core.costs import path_cost
from graphsearch.core.distances import Distances, TreeDistances
from graphsearch.core.errors import ArgumentError, SizeLimitError, show
from graphsearch.core.protocols import UNSET, GraphLike, N, Unset
from graphsearch.core.result import Result, Stats, Status
from graphsearch.core.tree import SearchTree


def iddfs(
    graph: GraphLike[N],
    start: N,
    goal: N | Unset = UNSET,
    *,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    max_depth: int | None = None,
    weight: Weight = UNSET,
    max_expansions: int | None = None,
) -> Result[N]:
    """Find a path with the fewest edges, in memory that grows only with its length.

    It remembers no node off its current path, so where many paths lead to one node, as on a
    grid, it takes exponential time. If a long search of a graph that lists its nodes has found
    nothing, one pass with memory checks that there is a path at all.
    The arguments are those of `dfs`.

    Examples:
        >>> import graphsearch as gs
        >>> from graphsearch.adapters import ImplicitGraph
        >>> gs.iddfs(ImplicitGraph(lambda n: [n + 1, n * 2]), 1, 10).path
        [1, 2, 4, 5, 10]
    """
    shared = graph, start, goal, goals, is_goal, weight, max_expansions
    wrapped, query = plan("iddfs", *shared, max_depth=max_depth)
    with capabilities.with_hints(wrapped):
        return Deepening(wrapped, query).run()


def ida_star(
    graph: GraphLike[N],
    start: N,
    goal: N | Unset = UNSET,
    *,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    heuristic: Heuristic[N] | None = None,
    max_cost: float | None = None,
    weight: Weight = UNSET,
    max_expansions: int | None = None,
) -> Result[N]:
    """Find a cheapest path as `astar` does, in memory that grows only with its length.

    It suits puzzles with few distinct costs, and repeats work as `iddfs` does.

    Examples:
        >>> import graphsearch as gs
        >>> from graphsearch.adapters import ImplicitGraph
        >>> line = ImplicitGraph(lambda n: [n - 1, n + 1])
        >>> gs.ida_star(line, 0, 3, heuristic=lambda n: abs(3 - n)).path
        [0, 1, 2, 3]
    """
    shared = graph, start, goal, goals, is_goal, weight, max_expansions
    wrapped, query = plan("ida_star", *shared, heuristic=heuristic, max_cost=max_cost)
    with capabilities.with_hints(wrapped):
        return Deepening(wrapped, query).run()


def bidirectional(
    graph: GraphLike[N],
    start: N,
    goal: N | Unset = UNSET,
    *,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    max_cost: float | None = None,
    weight: Weight = UNSET,
    max_expansions: int | None = None,
) -> Result[N]:
    """Find a cheapest path, by Dijkstra's search from both ends. The graph needs predecessors.

    The arguments are those of `dijkstra`, but the goals must be named.

    Examples:
        >>> import graphsearch as gs
        >>> gs.bidirectional({"A": {"B": 1, "C": 5}, "B": {"C": 2}}, "A", "C").cost
        3
    """
    if is_goal is not None:
        raise ArgumentError("bidirectional starts from the goal too, so it needs goal or goals=")
    shared = graph, start, goal, goals, is_goal, weight, max_expansions
    return both_ends.bidirectional(*plan("bidirectional", *shared, max_cost=max_cost))


def beam(
    graph: GraphLike[N],
    start: N,
    goal: N | Unset = UNSET,
    *,
    width: int,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    heuristic: Heuristic[N] | None = None,
    max_depth: int | None = None,
    weight: Weight = UNSET,
    max_expansions: int | None = None,
) -> Result[N]:
    """Find a path, expanding only the `width` nodes of lowest g + h at each depth.

    The path may not be cheapest, and one that exists may be missed: the status is then `limit`.
    `heuristic` is as for `astar`, and the other arguments are those of `dfs`.

    Examples:
        >>> import graphsearch as gs
        >>> gs.beam({"A": {"B": 1, "C": 2}, "C": {"D": 1}}, "A", "D", width=1).status
        <Status.LIMIT: 'limit'>
    """
    if not 1 <= (kept := count_limit(width, "width")) < inf:
        raise ArgumentError(f"width must be a whole number of 1 or more, not {show(width)}")
    shared = graph, start, goal, goals, is_goal, weight, max_expansions
    wrapped, query = plan("beam", *shared, heuristic=heuristic, max_depth=max_depth)
    with capabilities.with_hints(wrapped):
        return beam_search.beam(wrapped, query, int(kept))


@overload
def bellman_ford(
    graph: GraphLike[N], start: N, *, weight: Weight = ..., max_expansions: int | None = ...
) -> Distances[N]: ...


@overload
def bellman_ford(
    graph: GraphLike[N],
    start: N,
    goal: N | Unset = ...,
    *,
    goals: Iterable[N] | None = ...,
    is_goal: Callable[[N], Any] | None = ...,
    weight: Weight = ...,
    max_expansions: int | None = ...,
) -> Result[N]: ...


def bellman_ford(
    graph: GraphLike[N],
    start: N,
    goal: N | Unset = UNSET,
    *,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    weight: Weight = UNSET,
    max_expansions: int | None = None,
) -> Result[N] | Distances[N]:
    """Find a cheapest path where costs may be negative; with no goal, return all `distances`.

    It visits all that the start reaches. A negative cycle there raises `NegativeCycleError`;
    in an undirected graph, any negative edge is one. The arguments are those of `dfs`.

    Examples:
        >>> import graphsearch as gs
        >>> gs.bellman_ford({"A": {"C": 2, "B": 3}, "B": {"C": -2}}, "A", "C")
        <Result found: cost=1, ['A', 'B', 'C']>
    """
    to_all = goal is UNSET and goals is None and is_goal is None
    shared = graph, start, goal, () if to_all else goals, is_goal, weight, max_expansions
    wrapped, query = plan("bellman_ford", *shared)
    capabilities.warn_if_counting_hops(wrapped, "bellman_ford", [query.start])
    edges = cache(edges_of(wrapped))
    tree: SearchTree[N] = SearchTree()
    expanded = 0
    if not query.start_is_blocked:
        with capabilities.with_hints(wrapped):
            tree, expanded = relaxation.bellman_ford(edges, query.start, query.max_expansions)
    if to_all:
        if tree.queue:
            raise SizeLimitError(f"the costs were not final after max_expansions={expanded}")
        view = wrapped.array_view() if hasattr(wrapped, "array_view") else None
        locate = partial(capabilities.locate, wrapped)
        return TreeDistances(tree.cost, tree.parent, view, locate, "python", False)
    end = min(filter(query.goal_test(), tree.cost), key=tree.cost.__getitem__, default=UNSET)
    if end is UNSET or tree.queue:
        return query.failure(bool(tree.queue), expanded, "python")
    path = tree.path_to(end)
    cost = path_cost(edges(u)[v] for u, v in pairwise(path))
    labels = capabilities.labels_along(wrapped, path)
    return Result(Status.FOUND, path, cost, Stats(expanded), "python", labels)

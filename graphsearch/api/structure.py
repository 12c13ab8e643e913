"""Questions about a whole graph: its order, its critical path and its components."""

from collections.abc import Callable, Iterable
from typing import Any

from graphsearch.adapters.networkx_graph import Weight
from graphsearch.adapters.wrapping import as_graph
from graphsearch.algorithms import structure
from graphsearch.algorithms.longest import longest_paths
from graphsearch.api.questions import goal_nodes, several, standing
from graphsearch.core.adjacency import explored, turned_round
from graphsearch.core.capabilities import labels_along, nodes_of, warn_if_counting_hops
from graphsearch.core.protocols import UNSET, Graph, GraphLike, N, Unset
from graphsearch.core.result import Result, Stats, Status


def _roots(graph: Graph[N], starts: Iterable[N] | None, name: str) -> Iterable[N]:
    if starts is None:
        return nodes_of(graph, f"{name} with no start")
    return standing(graph, several(starts, "starts"))


def _adjacency(graph: Graph[N], starts: Iterable[N] | None, name: str) -> tuple[Any, bool]:
    """Return each node's neighbours, and whether the graph lent its own map of them."""
    lend = getattr(graph, "neighbour_map", None) if starts is None else None
    if lend and (own := lend(False)) is not None:
        return own, True
    return explored(graph, _roots(graph, starts, name)), False


def topological_order(
    graph: GraphLike[N], *, starts: Iterable[N] | None = None, weight: Weight = UNSET
) -> list[N]:
    """List the nodes so that each edge leads forwards. A cycle raises `CycleError`.

    With `starts`, only what they reach is listed, and the graph may be implicit.

    Examples:
        >>> import graphsearch as gs
        >>> gs.topological_order({"link": ["ship"], "compile": ["link"]})
        ['compile', 'link', 'ship']
    """
    adjacency, _ = _adjacency(as_graph(graph, weight), starts, "topological_order")
    return structure.topological_order(adjacency)


def components(
    graph: GraphLike[N], *, starts: Iterable[N] | None = None, weight: Weight = UNSET
) -> list[set[N]]:
    """Group the nodes that edges join, in either direction. `starts` is as for `topological_order`.

    Examples:
        >>> import graphsearch as gs
        >>> gs.components({1: [2], 3: [2], 4: []})
        [{1, 2, 3}, {4}]
    """
    wrapped: Any = as_graph(graph, weight)
    adjacency, lent = _adjacency(wrapped, starts, "components")
    if not getattr(wrapped, "directed", True):
        return list(structure.components(adjacency, None))
    backward = wrapped.neighbour_map(True) if lent else turned_round(adjacency)
    return list(structure.components(adjacency, backward))


def strong_components(
    graph: GraphLike[N], *, starts: Iterable[N] | None = None, weight: Weight = UNSET
) -> list[set[N]]:
    """Group the nodes that all reach each other. No edge leads from a group to an earlier one.

    `starts` is as for `topological_order`.

    Examples:
        >>> import graphsearch as gs
        >>> gs.strong_components({1: [2], 2: [1, 3]})
        [{1, 2}, {3}]
    """
    adjacency, _ = _adjacency(as_graph(graph, weight), starts, "strong_components")
    return list(map(set, structure.strong_components(adjacency)))[::-1]


def longest_path(
    graph: GraphLike[N],
    start: N | Unset = UNSET,
    goal: N | Unset = UNSET,
    *,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    weight: Weight = UNSET,
) -> Result[N]:
    """Find the costliest path of an acyclic graph: the critical path. Either end may be left open.

    A cycle that the start reaches raises `CycleError`. Of parallel edges the cheapest counts,
    as everywhere.

    Examples:
        >>> import graphsearch as gs
        >>> gs.longest_path({"A": {"B": 1, "C": 2}, "B": {"C": 4}})
        <Result found: cost=5, ['A', 'B', 'C']>
    """
    wrapped = as_graph(graph, weight)
    open_ended = goal is UNSET and goals is None and is_goal is None
    ends = () if open_ended else goal_nodes("longest_path", wrapped, goal, goals, is_goal, True)
    roots = list(_roots(wrapped, None if start is UNSET else [start], "longest_path"))
    warn_if_counting_hops(wrapped, "longest_path", roots[:1])
    tree = longest_paths(explored(wrapped, roots), roots)
    reached = tree.cost if open_ended else filter(is_goal or set(ends).__contains__, tree.cost)
    # Among equals a node with a parent, so that free edges at the end belong to the path.
    end = max(reached, key=lambda node: (tree.cost[node], node in tree.parent), default=UNSET)
    stats = Stats(len(tree.cost))
    if end is UNSET:
        return Result(Status.UNREACHABLE, None, float("inf"), stats, "python")
    path = tree.path_to(end)
    return Result(Status.FOUND, path, tree.cost[end], stats, "python", labels_along(wrapped, path))

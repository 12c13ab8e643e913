"""Questions about a whole graph: its order and its components."""

from collections.abc import Iterable
from typing import Any

from graphsearch.adapters.networkx_graph import Weight
from graphsearch.adapters.wrapping import as_graph
from graphsearch.algorithms import structure
from graphsearch.api.questions import open_starts
from graphsearch.core.adjacency import Adjacency, explored, turned_round
from graphsearch.core.capabilities import is_two_way, nodes_of
from graphsearch.core.errors import CycleError
from graphsearch.core.protocols import UNSET, Graph, GraphLike, N


def roots_of(graph: Graph[N], starts: Iterable[N] | None, name: str) -> Iterable[N]:
    """Return the starts that are not walls, or every node if there are no starts."""
    if starts is None:
        return nodes_of(graph, f"{name} with no start")
    return open_starts(graph, starts)


def in_order(graph: Graph[N], adjacency: Adjacency[N], name: str) -> list[N]:
    """Order the graph's adjacency topologically, or say why that cannot be done."""
    try:
        return structure.topological_order(adjacency)
    except CycleError as error:
        if not is_two_way(graph):
            raise
        raise CycleError(
            f"the graph is undirected, so each edge leads back too, and {name} needs a directed "
            "graph with no cycle",
            error.cycle,
        ) from None


def _adjacency(graph: Graph[N], starts: Iterable[N] | None, name: str) -> tuple[Any, bool]:
    """Return each node's neighbours, and whether the graph lent its own map of them."""
    lend = getattr(graph, "neighbour_map", None) if starts is None else None
    if lend and (own := lend(False)) is not None:
        return own, True
    return explored(graph, roots_of(graph, starts, name)), False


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
    wrapped = as_graph(graph, weight)
    adjacency, _ = _adjacency(wrapped, starts, "topological_order")
    return in_order(wrapped, adjacency, "topological_order")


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
    # Only a graph's own map is surely symmetric. A weight function or a view can hide one way.
    if lent and not getattr(wrapped, "directed", True):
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

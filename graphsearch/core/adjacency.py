"""A whole graph as dicts, for the algorithms that visit all of it."""

from collections.abc import Callable, Collection, Iterable, Mapping
from math import inf
from typing import Any, TypeAlias

from graphsearch.core.capabilities import cheapest_edges, with_hints
from graphsearch.core.errors import SizeLimitError
from graphsearch.core.protocols import Graph, N

Adjacency: TypeAlias = Mapping[N, Collection[N]]


def edges_of(graph: Graph[N], ordered_by: str | None = None) -> Callable[[N], dict[N, float]]:
    """Return a function from a node to `{neighbour: cost}`, checked as by `cheapest_edges`."""
    return lambda node: cheapest_edges(node, graph.successors(node), ordered_by)


def explored(
    graph: Graph[N],
    starts: Iterable[N],
    edges: Callable[[N], dict[N, float]] | None = None,
    max_nodes: float = inf,
) -> dict[N, dict[N, float]]:
    """Return the `edges` out of every node that the starts reach; by default the cheapest."""
    edges = edges or edges_of(graph)
    found: dict[N, dict[N, float]] = {}
    with with_hints(graph):
        for node in (pending := list(starts)):
            if node not in found:
                if len(found) >= max_nodes:
                    raise too_many_nodes(max_nodes)
                found[node] = row = edges(node)
                pending += row
    return found


def too_many_nodes(max_nodes: float) -> SizeLimitError:
    """Build the error for a graph past `max_nodes`."""
    return SizeLimitError(f"the graph has more than max_nodes={max_nodes:,} nodes")


def turned_round(outgoing: Mapping[N, Mapping[N, Any]]) -> dict[N, dict[N, Any]]:
    """Return the edges into each node that is a key."""
    incoming: dict[N, dict[N, Any]] = {node: {} for node in outgoing}
    for tail, edges in outgoing.items():
        for head, cost in edges.items():
            if head in incoming:
                incoming[head][tail] = cost
    return incoming

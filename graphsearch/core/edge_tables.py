"""A whole graph's edges as a dict of dicts: read them out, and turn them round."""

from collections.abc import Iterable, Mapping
from math import inf
from typing import Any

from graphsearch.core.checked_edges import Edges
from graphsearch.core.errors import SizeLimitError
from graphsearch.core.nodes import N


def explored(
    edges: Edges[N], starts: Iterable[N], max_nodes: float = inf
) -> dict[N, Mapping[N, float]]:
    """Return the edges out of every node that the starts reach, in breadth-first order."""
    found: dict[N, Mapping[N, float]] = {}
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

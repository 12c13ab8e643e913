"""A networkx graph as the backend reads it by default: in place, with no copy to go stale."""

from collections.abc import Iterable, Mapping
from math import inf
from typing import Any

from graphsearch.adapters.networkx_graph import NetworkXGraph

FOLLOWS_INFINITE_EDGES = "networkx follows an edge of infinite cost"


class LiveGraph:
    """What networkx gets in place of a converted graph."""

    __networkx_backend__ = "graphsearch"

    def __init__(self, G: Any) -> None:
        self.G = G

    def weighted_by(self, weight: Any) -> NetworkXGraph[Any]:
        """Return the graph with these costs, and 1 where an edge lacks the attribute."""
        graph = _FiniteCosts.__new__(_FiniteCosts)
        graph._wrap(self.G, weight, 1)
        return graph

    def __contains__(self, node: object) -> bool:
        return node in self.G


class _FiniteCosts(NetworkXGraph[Any]):
    """Declines an edge of infinite cost, which for us is no edge."""

    def _edges(self, node: Any, neighbours: Mapping[Any, Any], forward: bool) -> Iterable[Any]:
        edges = list(super()._edges(node, neighbours, forward))
        if any(cost == inf for _, cost in edges):
            raise NotImplementedError(FOLLOWS_INFINITE_EDGES)
        return edges

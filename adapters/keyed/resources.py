"""The edges of a `KeyedGraph`, each with its resource."""

from typing import Any

from graphsearch.adapters.keyed.graph import Keyed
from graphsearch.adapters.keyed.states import KeyedStates
from graphsearch.adapters.resources import Edge, Resources
from graphsearch.core.adapter import Adapter


class KeyedResources(KeyedStates):
    """Notes each edge's two numbers on its head, so that a path can be followed again exactly."""

    source = None

    def __init__(self, graph: Adapter, resources: Resources) -> None:
        super().__init__(graph)
        self._resources = resources

    def edges(self, node: Keyed, backward: bool) -> list[Edge]:
        """List the edges out of the node, or into it."""
        edges = self._resources.edges(node, backward)
        for head, cost, resource, _ in edges:
            head.amounts = cost, resource
        return edges

    def _edges_again(self, tail: Keyed, head: Any) -> list[tuple[Keyed, Any]]:
        """Rank the edges by how far they differ from the one that the search took."""
        cost, resource = head.amounts
        return [
            (edge[0], (_gap(edge[1], cost), _gap(edge[2], resource)))
            for edge in self.edges(tail, False)
        ]


def _gap(one: float, other: float) -> float:
    return 0 if one == other else abs(float(one) - float(other))

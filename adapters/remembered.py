"""A view for the functions that pass over a graph more than once."""

from collections.abc import Iterable
from functools import cache, partial
from typing import Any

from graphsearch.adapters.graph_view import GraphView
from graphsearch.core.adapter import Adapter, listing, with_default_cost
from graphsearch.core.checked_edges import EdgeRecord, checked_pairs
from graphsearch.core.nodes import N


class RememberedGraph(GraphView[N]):
    """Asks the user's code for each node's edges once. That code may be slow, or even random."""

    def __init__(self, graph: Adapter) -> None:
        self._inner = self.underlying = graph
        self.directed, self.labelled = graph.directed, graph.labelled
        self._records = cache(lambda node: list(graph._edge_records(node, False)))
        self._incoming = cache(lambda node: list(listing(graph, True)(node)))
        if not graph.labelled:
            self.successors = cache(partial(_listed, graph))  # type: ignore[method-assign]

    def _reopened(self) -> "RememberedGraph[N]":
        return self

    def _edges(self, node: N, backward: bool) -> Iterable[tuple[N, float]]:
        if backward:
            return self._incoming(node)
        return [edge[:2] for edge in with_default_cost(self._records(node))]

    def _edge_records(self, node: N, backward: bool) -> Iterable[EdgeRecord]:
        if self.labelled and not backward:
            return self._records(node)
        return Adapter._edge_records(self, node, backward)


def _listed(graph: Adapter, node: Any) -> list[Any]:
    edges = graph.successors(node)
    return list(edges if hasattr(edges, "__iter__") else checked_pairs(node, edges))


def remembered(graph: Adapter) -> Adapter:
    """Return such a view, if the graph's edges come from the user's code."""
    return RememberedGraph(graph) if graph._is_fetched else graph

"""Notice an edit of a dict or a networkx graph while a search of it was paused."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from graphsearch.adapters.graph_view import GraphView
from graphsearch.adapters.mapping_graph import MappingGraph
from graphsearch.adapters.networkx_graph import NetworkXGraph
from graphsearch.adapters.wrapping import open_graph
from graphsearch.core.adapter import Adapter
from graphsearch.core.problem import edited


def is_read_in_place(graph: Adapter) -> bool:
    """Tell whether the graph is the user's own store of edges, which counts no edits."""
    while isinstance(graph, GraphView):
        graph = graph._inner
    return isinstance(graph, MappingGraph | NetworkXGraph) and not graph._is_fetched


class RowsRead:
    """The edges that a search read before a pause, to compare with the graph's at its end."""

    def __init__(self, graph: Adapter) -> None:
        self._graph, self._rows = graph, dict[Any, Any]()
        self._has_stored_costs = graph._arcs_out is not None  # a function's costs may be random

    def _row(self, graph: Adapter, node: Any) -> Any:
        if type(graph) is MappingGraph and type(entry := graph._mapping.get(node)) in (list, dict):
            return entry.copy()  # type: ignore[union-attr]
        edges = _edges_of(graph, node)
        return edges if self._has_stored_costs else [edge[0] for edge in edges]

    def note(self, nodes: Iterable[Any]) -> None:
        """Keep the edges out of these nodes, as they are now."""
        for node in nodes:
            if node not in self._rows:
                self._rows[node] = self._row(self._graph, node)

    def require_unchanged(self, path: Iterable[Any] = ()) -> None:
        """Raise `GraphChangedError` if those edges have changed, or one of the path's has gone."""
        graph = open_graph(self._graph)
        if any(self._row(graph, node) != row for node, row in self._rows.items()):
            raise edited("graph")
        require_edges(graph, path if self._rows else ())


def require_edges(graph: Adapter, path: Iterable[Any]) -> None:
    """Raise `GraphChangedError` if one of the path's edges has gone."""
    if any(head not in dict(_edges_of(graph, tail)) for tail, head in pairwise(path)):
        raise edited("graph")


def _edges_of(graph: Adapter, node: Any) -> list[Any]:
    try:
        return list(graph.successors(node))
    except KeyError:  # the node was removed
        return []

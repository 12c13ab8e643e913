"""What networkx gets as a converted graph: its own graph read in place, or a copy in arrays."""

from collections.abc import Iterable, Mapping
from itertools import chain
from math import inf
from typing import Any

import numpy as np
from attrs import evolve

from graphsearch.adapters.array.edges import compress
from graphsearch.adapters.array.graph import ArrayGraph
from graphsearch.adapters.networkx_graph import NetworkXGraph
from graphsearch.arrays.numbering import Numbering
from graphsearch.core.errors import InvalidCostError

FOLLOWS_INFINITE_EDGES = "networkx follows an edge of infinite cost"
ADDS_IN_FEWER_BITS = "networkx adds and compares numpy's short floats in their own precision"


def is_short_float(kind: type) -> bool:
    """Tell whether the type is one of numpy's floats of under 64 bits."""
    return kind.__name__ in ("float16", "float32")


class LiveGraph:
    """The default: the graph read in place, with no copy to go stale."""

    __networkx_backend__ = "graphsearch"

    def __init__(self, G: Any) -> None:
        self.G = G

    def weighted_by(self, weight: Any) -> NetworkXGraph[Any]:
        """Return the graph with these costs, and 1 where an edge lacks the attribute."""
        return _FiniteCosts.__new__(_FiniteCosts)._wrap(self.G, weight, 1)

    def __contains__(self, node: object) -> bool:
        return node in self.G


class _FiniteCosts(NetworkXGraph[Any]):
    """Declines an edge of infinite cost, which for us is no edge, and a short float."""

    _reads_float32 = False
    require_ordered_costs = None  # type: ignore[assignment]  # networkx checks only what it meets

    def _edges(self, node: Any, neighbours: Mapping[Any, Any], forward: bool) -> Iterable[Any]:
        edges = list(super()._edges(node, neighbours, forward))
        if any(cost == inf for _, cost in edges):
            raise NotImplementedError(FOLLOWS_INFINITE_EDGES)
        if any(is_short_float(type(cost)) for _, cost in edges):
            raise NotImplementedError(ADDS_IN_FEWER_BITS)
        return edges


class Snapshot:
    """The edges and the attributes that networkx asked for, which it caches if the user opts in."""

    __networkx_backend__ = "graphsearch"

    def __init__(self, G: Any, defaults: Mapping[Any, Any]) -> None:
        self.G, self._directed = G, G.is_directed()
        # An undirected view of a directed graph may cost more one way than the other.
        self._symmetric = not self._directed and type(G._adj) is dict
        self.numbering: Numbering[Any] = Numbering(G._adj)
        # The row of a multigraph's filtered view counts its hidden neighbours in its length.
        rows = [row if type(row) is dict else dict(row) for row in G._adj.values()]
        heads = np.fromiter(map(self.numbering.index, chain.from_iterable(rows)), np.int32)
        tails = np.repeat(np.arange(len(rows), dtype=np.int32), list(map(len, rows)))
        edges = [data for row in rows for data in row.values()]
        if G.is_multigraph():
            counts = np.fromiter(map(len, edges), np.int64)
            tails, heads = tails.repeat(counts), heads.repeat(counts)
            edges = [data for parallel in edges for data in parallel.values()]
        self._graphs: dict[Any, Any] = {None: self._graph(tails, heads, None)}
        for name, default in defaults.items():
            costs = [data.get(name, default) for data in edges]
            kinds = set(map(type, costs)) - {type(None)}
            graph = self._graph(tails, heads, costs)
            if any(map(is_short_float, kinds)):
                graph = ADDS_IN_FEWER_BITS
            elif not isinstance(graph, str) and len({issubclass(k, float) for k in kinds}) > 1:
                graph = LiveGraph(G).weighted_by(name)  # in arrays, a sum of ints would be a float
            self._graphs[name] = graph

    def _graph(self, tails: Any, heads: Any, costs: list[Any] | None) -> Any:
        """Return the graph, or else why networkx's answers would differ from ours."""
        try:
            if costs is not None and inf in costs:
                return FOLLOWS_INFINITE_EDGES
            if costs is not None and None in costs:
                costs = [inf if cost is None else cost for cost in costs]
            rows = compress(self.numbering, tails, heads, costs, directed=True)
            graph: ArrayGraph[Any] = ArrayGraph(
                evolve(rows, symmetric=self._symmetric, layout=None, edges=None), self._directed
            )
            graph.require_ordered_costs("this backend")
        except (InvalidCostError, ValueError) as error:
            return str(error)
        return graph

    def weighted_by(self, weight: Any) -> Any:
        """Return the graph with these costs, or decline in the way that networkx understands."""
        graph = self._graphs.get(weight, f"{weight!r} was not converted")
        if isinstance(graph, str):
            raise NotImplementedError(graph)
        return graph

    def __contains__(self, node: object) -> bool:
        try:
            self.numbering.index(node)
        except (KeyError, TypeError):
            return False
        return True

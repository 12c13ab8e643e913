"""A networkx graph in arrays: what networkx keeps in its cache, if the user opts in.

Pickles of the first release name this module, so it cannot move.
"""

from collections.abc import Mapping
from itertools import chain
from math import inf
from typing import Any

import numpy as np
from attrs import evolve

from graphsearch.adapters.array.edges import compress
from graphsearch.adapters.array.graph import ArrayGraph
from graphsearch.arrays.numbering import Numbering
from graphsearch.backend.live import (
    ADDS_IN_FEWER_BITS,
    FOLLOWS_INFINITE_EDGES,
    LiveGraph,
    is_short_float,
)
from graphsearch.core.errors import InvalidCostError


class Snapshot:
    """The edges, and the attributes that networkx asked for. It may be reused for fewer."""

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

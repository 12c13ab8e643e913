"""A networkx graph as the backend reads it by default: in place, with no copy to go stale."""

from collections.abc import Iterable, Mapping
from math import inf
from typing import Any, Final

import networkx as nx

from graphsearch.adapters.networkx_graph import NetworkXGraph
from graphsearch.backend.info import FUNCTIONS
from graphsearch.core.arc_sources import KeyDicts

# networkx's own code for each function, without its dispatch.
OWN: Final[dict[str, Any]] = {name: getattr(nx, name).orig_func for name in FUNCTIONS}

FOLLOWS_INFINITE_EDGES = "networkx follows an edge of infinite cost"
ADDS_IN_FEWER_BITS = "networkx adds and compares numpy's short floats in their own precision"


def is_short_float(kind: type) -> bool:
    """Tell whether the type is one of numpy's floats of under 64 bits."""
    return kind.__name__ in ("float16", "float32")


class LiveGraph:
    """What networkx gets in place of a converted graph."""

    __networkx_backend__ = "graphsearch"

    def __init__(self, G: Any) -> None:
        self.G = G

    def weighted_by(self, weight: Any) -> NetworkXGraph[Any]:
        """Return the graph with these costs, and 1 where an edge lacks the attribute."""
        graph = _FiniteCosts.__new__(_FiniteCosts)._wrap(self.G, weight, 1)
        if weight is None and graph.labelled and graph._arcs_out:
            # Nobody asks for the keys of parallel edges, and reading them doubles the time.
            graph.labelled, graph._arcs_out = False, KeyDicts(self.G._adj, parallel=False)
        return graph


class _FiniteCosts(NetworkXGraph[Any]):
    """Declines an edge of infinite cost, which for us is no edge, and a short float."""

    _reads_float32 = False
    require_ordered_costs = None  # type: ignore[assignment]  # networkx checks only what it meets

    def _edges(self, node: Any, neighbours: Mapping[Any, Any], forward: bool) -> Iterable[Any]:
        edges = list(super()._edges(node, neighbours, forward))
        for _, cost in edges:
            if cost == inf:
                raise NotImplementedError(FOLLOWS_INFINITE_EDGES)
            if type(cost) is not int and type(cost) is not float and is_short_float(type(cost)):
                raise NotImplementedError(ADDS_IN_FEWER_BITS)
        return edges

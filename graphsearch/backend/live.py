"""A networkx graph as the backend reads it by default: in place, with no copy to go stale."""

from collections.abc import Iterable, Mapping
from math import inf
from typing import Any, Final

import networkx as nx

from graphsearch.adapters.networkx_graph import NetworkXGraph
from graphsearch.backend.info import FUNCTIONS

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

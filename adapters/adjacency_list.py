"""Graphs written down as a dict or as a list of edges."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from itertools import chain
from typing import Any, Generic

from graphsearch.adapters.mapping_graph import edges_in
from graphsearch.core.adjacency import turned_round
from graphsearch.core.capabilities import cheapest_edges, require_hashable
from graphsearch.core.costs import negative_cost
from graphsearch.core.errors import ArgumentError, InvalidGraphError, show, show_edge
from graphsearch.core.protocols import N


class AdjacencyList(Generic[N]):
    """A checked copy of a mapping from each node to its neighbours.

    A node may appear only as a neighbour. Of parallel edges the cheapest is kept.
    Later edits of the mapping are not seen: to search a dict that changes, pass the dict.

    Args:
        mapping: Each value lists neighbours, at cost 1, or is `{neighbour: cost}`.
        directed: If false, every edge also runs the other way.
        weighted: If true, values list `(neighbour, cost)` pairs. If left out, what looks
            like such a pair is an error; false says that it is a node.

    Examples:
        >>> from graphsearch.adapters import AdjacencyList
        >>> roads = AdjacencyList({"A": {"B": 4}, "C": {"B": 1}}, directed=False)
        >>> list(roads.successors("B"))
        [('A', 4), ('C', 1)]
    """

    simple = True

    def __init__(
        self,
        mapping: Mapping[N, Iterable[Any]],
        *,
        directed: bool = True,
        weighted: bool | None = None,
    ) -> None:
        if not isinstance(mapping, Mapping):
            raise ArgumentError(
                f"AdjacencyList takes a mapping, not a {type(mapping).__name__}; "
                "for a list of edges use AdjacencyList.from_edges"
            )
        self.directed = directed
        self._outgoing: dict[N, dict[N, float]] = {node: {} for node in mapping}
        self._negative: tuple[str, float] | None = None
        for tail in mapping:
            edges = list(edges_in(mapping, tail, weighted))
            self._outgoing[tail] = cheapest = cheapest_edges(tail, edges)
            for head, _ in edges:  # the end of an infinite edge is still a node
                self._outgoing.setdefault(head, {})
            for head, cost in cheapest.items():
                if cost < 0 and self._negative is None:
                    self._negative = show_edge(tail, head), cost
        if not directed:
            incoming = turned_round(self._outgoing)
            self._outgoing = {
                node: cheapest_edges(node, chain(edges.items(), incoming[node].items()))
                for node, edges in self._outgoing.items()
            }

    @classmethod
    def from_edges(
        cls, edges: Iterable[tuple[N, N] | tuple[N, N, Any]], *, directed: bool = True
    ) -> "AdjacencyList[N]":
        """Build a graph from `(u, v)` or `(u, v, cost)` tuples."""
        pairs: dict[Any, list[tuple[Any, Any]]] = {}
        for edge in edges:
            if not isinstance(edge, Collection) or len(edge) not in (2, 3):
                raise InvalidGraphError(f"the edge {show(edge)} is not (u, v) or (u, v, cost)")
            tail, head, cost = (*edge, 1)[:3]
            require_hashable(tail)
            require_hashable(head)
            pairs.setdefault(tail, []).append((head, cost))
            back = pairs.setdefault(head, [])
            if not directed:
                back.append((tail, cost))
        return cls(pairs, directed=directed, weighted=True)

    @property
    def nodes(self) -> Collection[N]:
        """The keys, then the nodes that appear only as neighbours."""
        return self._outgoing.keys()

    def successors(self, node: N) -> Iterable[tuple[N, float]]:
        """Give `(neighbour, cost)` for each edge out of the node."""
        return self._outgoing[node].items()

    def neighbour_map(self, backward: bool) -> Mapping[N, Collection[N]]:
        """Map every node to its neighbours."""
        return self._incoming if backward else self._outgoing

    def predecessors(self, node: N) -> Iterable[tuple[N, float]]:
        """Give `(neighbour, cost)` for each edge into the node."""
        return self._incoming[node].items()

    @cached_property
    def _incoming(self) -> dict[N, dict[N, float]]:
        return turned_round(self._outgoing) if self.directed else self._outgoing

    def require_ordered_costs(self, search: str) -> None:
        """Raise if any cost is negative."""
        if self._negative:
            raise negative_cost(*self._negative, search)

    def __repr__(self) -> str:
        return f"<AdjacencyList of {len(self._outgoing)} nodes>"

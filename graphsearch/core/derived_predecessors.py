"""Predecessors for a subclass that overrides `successors`, and so outdates those it inherits."""

from collections.abc import Iterable
from typing import Generic

from graphsearch.core.capabilities import Capabilities
from graphsearch.core.checked_edges import CheckedGraph
from graphsearch.core.edge_tables import explored, turned_round
from graphsearch.core.errors import warn
from graphsearch.core.nodes import N
from graphsearch.core.protocols import Reversible


class DerivedPredecessors(Generic[N]):
    """Turns the edges of `successors` round, in one pass over the graph's `nodes`.

    A graph with no `nodes` keeps those inherited predecessors that `successors` confirms.
    """

    def __init__(self, graph: Capabilities[N], inherited: Reversible[N]) -> None:
        self._graph, self._inherited = graph, inherited
        self._edges = CheckedGraph(graph.graph.successors).edges
        self._incoming: dict[N, dict[N, float]] | None = None
        self._revision = 0

    def predecessors(self, node: N) -> Iterable[tuple[N, float]]:
        """Give `(neighbour, cost)` for each edge into the node."""
        if self._incoming is None or self._revision != self._graph.revision():
            if (nodes := self._graph.nodes()) is None:
                warn(
                    f"{self._graph.kind} overrides `successors`, and has neither `nodes` nor "
                    "`predecessors` of its own, so a backward search misses any edge that it adds"
                )
                rows = {tail: self._edges(tail) for tail, _ in self._inherited.predecessors(node)}
                return [(tail, row[node]) for tail, row in rows.items() if node in row]
            self._revision = self._graph.revision()
            self._incoming = turned_round(explored(self._edges, nodes))
        return self._incoming.get(node, {}).items()

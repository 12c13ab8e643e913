"""What `weight=None` makes of a graph that has costs of its own."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import Any

from attrs import evolve

from graphsearch.adapters.graph_view import GraphView, Turns
from graphsearch.core.adapter import EdgeRecord
from graphsearch.core.arc_sources import ArcSource, Arrays, AttributeDicts, NeighbourDicts
from graphsearch.core.edge_records import edge_records
from graphsearch.core.estimate import Estimate
from graphsearch.core.nodes import N


class HopGraph(GraphView[N]):
    """The same edges, each at a cost of 1. One of infinite cost is still no edge."""

    unit_costs = True

    def _edges(self, node: N, backward: bool) -> Iterable[tuple[N, float]]:
        edges = self._inner.listing(backward, "counting hops")(node)
        return ((neighbour, 1) for neighbour, cost in edges if cost != inf)

    def _edge_records(self, node: N, backward: bool) -> Iterable[EdgeRecord]:
        if not self.labelled:
            return [(other, None, None) for other, _ in self._edges(node, backward)]
        records = edge_records(self._inner, node, backward)
        return [(other, None, label) for other, cost, label in records if cost != inf]

    def _seen_turns(self, turns: Turns) -> Turns:
        return {turn: cost for turn, cost in turns.items() if cost == inf}

    def _arc_source(self, backward: bool) -> ArcSource | None:
        source = self._inner.arc_source()
        if isinstance(source, Arrays):
            arrays: Any = self._derive(source, source.at_unit_cost)
            return arrays.reverse() if backward else arrays  # type: ignore[no-any-return]
        source = self._inner.arc_source(backward)
        if isinstance(source, NeighbourDicts | AttributeDicts):
            return source._replace(hops=True)
        return source if self._inner.counts_hops else None

    def heuristic(self, goals: Sequence[N]) -> Estimate[N] | None:
        """Count the moves across a grid. Any other estimate is of costs, and may be too high."""
        estimate = self._inner.heuristic(goals)
        arrays: Any = self._inner.numbered_arrays()
        if estimate is None or self._inner.counts_hops:
            return estimate
        if estimate.consistent and estimate.metric and arrays is not None and arrays.is_grid:
            from graphsearch.adapters.grid.estimates import lattice_estimate  # it imports numpy

            return lattice_estimate(arrays.at_unit_cost(), goals)  # type: ignore[arg-type,return-value]
        return evolve(estimate, admissible=False, consistent=False)

    def require_ordered_costs(self, search: str) -> None:
        """Accept the graph, since its own costs do not count."""

    def _warn_if_counting_hops(self, search: str, near: Iterable[N] = ()) -> None:
        pass  # the user asked for just that

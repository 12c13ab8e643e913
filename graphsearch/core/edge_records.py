"""Every edge of a graph as it was given, for the few jobs that need more than the cheapest."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, Generic

from graphsearch.core.adapter import EdgeRecord
from graphsearch.core.capabilities import Capabilities
from graphsearch.core.checked_edges import checked_pairs, checked_records
from graphsearch.core.costs import checked_cost
from graphsearch.core.nodes import N


def edge_records(graph: Capabilities[Any], node: Any, backward: bool = False) -> Iterable[Any]:
    """Give a record for each edge out of the node, or into it. Parallel edges have one each."""
    adapter = None if graph.overridden else graph.adapter
    if adapter is None:
        return _from_public_methods(graph, node, backward)
    if (records := adapter._edge_records(node, backward)) is not None:
        return records
    return (
        (other, cost if adapter._gives_costs(other if backward else node) else None, label)
        for other, cost, label in _from_public_methods(graph, node, backward)
    )


def _from_public_methods(graph: Capabilities[Any], node: Any, backward: bool) -> Iterator[Any]:
    if not graph.has_labels:
        listed = graph.listing(backward, "listing the edges into a node")(node)
        for other, cost in checked_pairs(node, listed, backward=backward):
            yield other, cost, None
    elif backward:
        for tail in dict(graph.listing(backward, "listing the edges into a node")(node)):
            for head, cost, label in _from_public_methods(graph, tail, False):
                if head == node:
                    yield tail, cost, label
    else:
        for head, cost, label in graph.labelled_successors(node):
            yield head, checked_cost(node, head, cost), label


def with_default_cost(records: Iterable[EdgeRecord]) -> Iterator[EdgeRecord]:
    """Give each edge that has no cost of its own a cost of 1."""
    return ((other, 1 if cost is None else cost, label) for other, cost, label in records)


class CostliestEdges(Generic[N]):
    """Reads a graph with only the costliest of parallel edges, and remembers their labels."""

    def __init__(self, graph: Capabilities[N], default_cost: int) -> None:
        self._graph, self._default_cost = graph, default_cost
        self._labels: dict[N, dict[N, Any]] = {}

    def edges(self, node: N) -> dict[N, float]:
        """Return `{neighbour: cost}`. An edge that was given no cost has the default."""
        costs: dict[N, float] = {}
        labels = {}
        for head, given, label in checked_records(node, edge_records(self._graph, node)):
            cost = self._default_cost if given is None else given
            if head not in costs or cost > costs[head]:
                costs[head], labels[head] = cost, label
        if self._graph.has_labels:
            self._labels[node] = labels
        return costs

    def successors(self, node: N) -> Iterable[tuple[N, float]]:
        """Give the same as pairs."""
        return self.edges(node).items()

    def labels_along(self, path: Sequence[N]) -> list[Any] | None:
        """Return the label of each step, or None if the graph has no labels."""
        if not self._graph.has_labels:
            return None
        for node in set(path[:-1]).difference(self._labels):
            self.edges(node)
        return [self._labels[tail][head] for tail, head in pairwise(path)]

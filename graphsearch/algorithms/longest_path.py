"""The critical path of an acyclic graph."""

from collections.abc import Iterable, Mapping
from math import inf

from graphsearch.algorithms.topological_order import topological_order
from graphsearch.core.costs.numbers import add_costs, overflowing_sum
from graphsearch.core.errors import show
from graphsearch.core.nodes import N


def longest_paths(
    edges: Mapping[N, Mapping[N, float]], roots: Iterable[N], node_costs: Mapping[N, float] | None
) -> tuple[dict[N, float], dict[N, N]]:
    """Return the highest cost to each node, and its parent. The roots reach all of `edges`."""
    highest: dict[N, float] = dict.fromkeys(roots, 0)
    parent: dict[N, N] = {}
    for node in topological_order(edges):  # every way into the node has been weighed by now
        if node_costs is not None:
            highest[node] = add_costs(highest[node], node_costs[node])
        if highest[node] == -inf:  # it would lose to any other path, whatever follows it
            raise overflowing_sum(f"to node {show(node)}")
        for neighbour, step in edges[node].items():
            cost = add_costs(highest[node], step)
            if neighbour not in highest or cost >= highest[neighbour]:
                highest[neighbour], parent[neighbour] = cost, node
    return highest, parent

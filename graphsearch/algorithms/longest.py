"""The critical path of an acyclic graph."""

from collections.abc import Iterable, Mapping
from math import inf

from graphsearch.core.costs import add_costs, overflowing_sum
from graphsearch.core.errors import show
from graphsearch.core.protocols import N
from graphsearch.core.tree import SearchTree


def longest_paths(
    edges: Mapping[N, Mapping[N, float]],
    order: Iterable[N],
    starts: Iterable[N],
    node_costs: Mapping[N, float],
) -> SearchTree[N]:
    """Find the costliest way to each node. `order` is topological, and the starts reach it all."""
    tree: SearchTree[N] = SearchTree(cost=dict.fromkeys(starts, 0))
    cost, parent = tree.cost, tree.parent
    for node in order:  # every way into the node has been weighed by now
        if node_costs:
            cost[node] = add_costs(cost[node], node_costs[node])
        if cost[node] == -inf:  # it would lose to any other path, whatever follows it
            raise overflowing_sum(f"to node {show(node)}")
        for neighbour, step in edges[node].items():
            total = add_costs(cost[node], step)
            if neighbour not in cost or total >= cost[neighbour]:
                cost[neighbour], parent[neighbour] = total, node
    return tree

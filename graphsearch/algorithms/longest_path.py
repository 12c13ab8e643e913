"""The critical path of an acyclic graph."""

from collections.abc import Mapping
from math import inf

from graphsearch.algorithms.topological_order import topological_order
from graphsearch.core.costs import add_costs, overflowing_sum
from graphsearch.core.errors import show
from graphsearch.core.nodes import N
from graphsearch.core.tree import SearchTree


def longest_paths(
    edges: Mapping[N, Mapping[N, float]], tree: SearchTree[N], node_costs: Mapping[N, float] | None
) -> None:
    """Grow the tree from its roots, which reach all of `edges`, along the costliest ways."""
    for node in topological_order(edges):  # every way into the node has been weighed by now
        if node_costs is not None:
            tree.distance[node] = add_costs(tree.distance[node], node_costs[node])
        if tree.distance[node] == -inf:  # it would lose to any other path, whatever follows it
            raise overflowing_sum(f"to node {show(node)}")
        for neighbour, step in edges[node].items():
            cost = add_costs(tree.distance[node], step)
            if neighbour not in tree or cost >= tree.distance[neighbour]:
                tree.attach(neighbour, node, step, cost)

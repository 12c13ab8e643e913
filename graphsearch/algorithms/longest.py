"""The critical path of an acyclic graph."""

from collections.abc import Iterable, Mapping

from graphsearch.algorithms.structure import topological_order
from graphsearch.core.costs import add_costs
from graphsearch.core.protocols import N
from graphsearch.core.tree import SearchTree


def longest_paths(edges: Mapping[N, Mapping[N, float]], starts: Iterable[N]) -> SearchTree[N]:
    """Find the costliest way to each node, all of which the starts must reach."""
    tree: SearchTree[N] = SearchTree(cost=dict.fromkeys(starts, 0))
    cost, parent = tree.cost, tree.parent
    for node in topological_order(edges):
        for neighbour, step in edges[node].items():
            total = add_costs(cost[node], step)
            if neighbour not in cost or total >= cost[neighbour]:
                cost[neighbour], parent[neighbour] = total, node
    return tree

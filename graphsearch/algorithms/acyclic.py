"""Kahn's topological sort (1962), and what a pass in that order gives: layers, counts, paths."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from math import inf

from graphsearch.algorithms.cycles import cycle_among
from graphsearch.core.checked_edges import Adjacency
from graphsearch.core.costs.numbers import add_costs, overflowing_sum
from graphsearch.core.errors import has_a_cycle, show
from graphsearch.core.nodes import N


def topological_order(adjacency: Adjacency[N]) -> list[N]:
    """Take a node as soon as everything that leads to it is taken."""
    waiting_for = Counter(chain.from_iterable(adjacency.values()))
    order = [node for node in adjacency if not waiting_for[node]]
    for node in order:  # which grows as we go
        for neighbour in adjacency[node]:
            waiting_for[neighbour] -= 1
            if not waiting_for[neighbour]:
                order.append(neighbour)
    if stuck := [node for node in adjacency if waiting_for[node]]:
        raise has_a_cycle(cycle_among({head: tail for tail in stuck for head in adjacency[tail]}))
    return order


def layers(adjacency: Adjacency[N], order: Sequence[N]) -> list[list[N]]:
    """Put each node one layer after the last of those that lead to it."""
    depth, found = dict.fromkeys(order, 0), dict[int, list[N]]()
    for node in order:
        found.setdefault(depth[node], []).append(node)
        for neighbour in adjacency[node]:
            depth[neighbour] = max(depth[neighbour], depth[node] + 1)
    return [found[number] for number in range(len(found))]


def count_paths(adjacency: Adjacency[N], order: Sequence[N], goal: N) -> int:
    """Count the paths from the first node. A node has as many as all that lead to it."""
    ways = Counter(order[:1])
    for node in order:
        if node is goal or node == goal:
            return ways[node]
        count = ways.pop(node)
        for neighbour in adjacency[node]:
            ways[neighbour] += count
    return 0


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

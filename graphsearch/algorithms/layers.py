"""Two passes along a topological order: each node's generation, and the paths to each."""

from collections import Counter
from collections.abc import Sequence

from graphsearch.core.checked_edges import Adjacency
from graphsearch.core.nodes import N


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

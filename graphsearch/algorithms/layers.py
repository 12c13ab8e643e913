"""Two passes along a topological order: each node's generation, and the paths to each."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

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


def count_paths(
    adjacency: Adjacency[N], order: Iterable[N], starts: Iterable[N], is_goal: Callable[[N], Any]
) -> int:
    """Count the paths from the starts to the goals. A node has as many as all that lead to it."""
    ways, total = Counter(starts), 0
    for node in order:
        count = ways.pop(node)
        if is_goal(node):
            total += count
        for neighbour in adjacency[node]:
            ways[neighbour] += count
    return total

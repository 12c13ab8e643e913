"""Find a cycle where each node has at most one parent."""

from collections.abc import Mapping

from graphsearch.core.nodes import N


def cycle_among(parent: Mapping[N, N]) -> list[N]:
    """Return a cycle from parent to child, with its first node again at its end; or nothing."""
    walk_of: dict[N, int] = {}
    for walk, node in enumerate(parent):
        while node in parent and node not in walk_of:
            walk_of[node] = walk
            node = parent[node]
        if walk_of.get(node) == walk:
            cycle = [node, parent[node]]
            while cycle[-1] != node:
                cycle.append(parent[cycle[-1]])
            return cycle[::-1]
    return []

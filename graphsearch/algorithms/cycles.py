"""Find a cycle: where each node has at most one parent, or in an undirected graph."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from graphsearch.core.nodes import UNSET, N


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


def undirected_cycle(neighbours: Callable[[N], Iterable[N]], roots: Iterable[N]) -> list[N]:
    """Return a cycle that uses no edge twice, or nothing. Parallel edges each list their end.

    Grow a tree. Any edge to a node of the tree, but for the one that led here, closes a cycle.
    """
    parent: dict[N, Any] = {}
    for root in roots:
        waiting = [] if root in parent else [root]
        parent.setdefault(root, UNSET)
        for node in waiting:  # which grows as we go
            way_back = [parent[node]]
            for neighbour in neighbours(node):
                if neighbour in way_back:
                    way_back.clear()
                elif neighbour in parent:
                    return _closed_by(node, neighbour, parent)
                else:
                    parent[neighbour] = node
                    waiting.append(neighbour)
    return []


def _closed_by(one: N, other: N, parent: Mapping[N, Any]) -> list[N]:
    """Climb from both ends of an edge to where their branches meet."""
    above_one, above_other = [one], [other]
    while parent[above_one[-1]] is not UNSET:
        above_one.append(parent[above_one[-1]])
    places = {node: place for place, node in enumerate(above_one)}
    while above_other[-1] not in places:
        above_other.append(parent[above_other[-1]])
    return above_one[places[above_other[-1]] :: -1] + above_other

"""Breadth-first search: a queue."""

from collections.abc import Iterator
from math import inf

from graphsearch.core.protocols import Graph, N
from graphsearch.core.tree import SearchTree


def breadth_first(
    graph: Graph[N], tree: SearchTree[N], start: N, max_depth: float = inf
) -> Iterator[N]:
    """Yield nodes in order of their distance in edges from the start."""
    frontier, depth = tree.queue, tree.depth
    depth[start] = 0
    frontier.append(start)
    while frontier and depth[frontier[0]] <= max_depth:
        node = frontier.popleft()
        yield node
        for neighbour, step in graph.successors(node):
            if neighbour not in depth:
                tree.attach(neighbour, node, step)
                frontier.append(neighbour)

"""Breadth-first search: a queue."""

from collections import deque

from graphsearch.core.algorithm import Algorithm, Expansions, Frontier
from graphsearch.core.protocols import Graph, N
from graphsearch.core.query import Query
from graphsearch.core.tree import SearchTree


def breadth_first(graph: Graph[N], tree: SearchTree[N], query: Query[N]) -> Expansions[N]:
    """Expand nodes in order of their distance in edges from the starts."""
    frontier, last_ring = deque(query.starts), query.last_ring()
    for start in frontier:
        tree.add_root(start)
    while frontier:
        node = frontier.popleft()
        yield node
        if query.is_goal(node):
            return tree.route_to(node)
        if tree.stops_at(tree.distance[node], last_ring):
            continue
        depth = tree.distance[node] + 1
        for neighbour, step in graph.successors(node):
            if neighbour in tree:
                continue
            if depth > query.max_depth:
                tree.pruned.add(neighbour)
            else:
                tree.attach(neighbour, node, step, depth)
                frontier.append(neighbour)
    return None


BFS = Algorithm("bfs", breadth_first, Frontier.QUEUE)

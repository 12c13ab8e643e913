"""Breadth-first search: a queue."""

from collections import deque

from graphsearch.core.algorithm import Algorithm, Expansions, Frontier
from graphsearch.core.problem import Problem
from graphsearch.core.protocols import Graph, N
from graphsearch.core.tree import SearchTree


def breadth_first(graph: Graph[N], tree: SearchTree[N], problem: Problem[N]) -> Expansions[N]:
    """Expand nodes in order of their distance in edges from the starts."""
    frontier = deque(problem.starts)
    while frontier:
        node = frontier.popleft()
        yield node
        if problem.is_goal(node):
            return node
        for neighbour, step in graph.successors(node):
            if neighbour not in tree and tree.attach(neighbour, node, step):
                frontier.append(neighbour)
    return None


BFS = Algorithm("bfs", breadth_first, Frontier.QUEUE)

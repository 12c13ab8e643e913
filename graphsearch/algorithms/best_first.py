"""Best-first search: a heap. Dijkstra's search, A* and the greedy search differ in its score."""

from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Any

from attrs import evolve

from graphsearch.core.algorithm import Algorithm, Expansions, Frontier, Guidance
from graphsearch.core.problem import Problem
from graphsearch.core.protocols import UNSET, Graph, N
from graphsearch.core.tree import SearchTree


def best_first(
    graph: Graph[N],
    tree: SearchTree[N],
    problem: Problem[N],
    score: Callable[[float, float], float],
    *,
    improves: bool = True,
    reopens: bool = False,
    newest_first: bool = False,
) -> Expansions[N]:
    """Expand the frontier's node with the lowest `score(g, h)`, again and again.

    A node that is reached more cheaply gets a new parent if the search `improves`. If that node
    was expanded already, it goes back on the frontier only if the search `reopens`.
    """
    frontier: list[tuple[tuple[float, int], N]] = []
    expanded: set[N] = set()
    tie_breaks = count(0, -1 if newest_first else 1)

    def push(node: N, parent: Any, step: float, cost: float) -> None:
        if (to_go := problem.estimate(node)) < inf:  # or else it is a dead end
            rank = score(cost, to_go), next(tie_breaks)
            if tree.attach(node, parent, step, rank):
                expanded.discard(node)
                heappush(frontier, (rank, node))
        elif parent is UNSET:
            tree.remove(node)

    for start in problem.starts:
        push(start, UNSET, tree.cost(start), tree.cost(start))
    while frontier:
        _, node = heappop(frontier)
        if node in expanded:
            continue  # an older entry for a node that was reached again
        yield node
        if problem.is_goal(node):
            return node
        expanded.add(node)
        for neighbour, step in graph.successors(node):
            if reopens or neighbour not in expanded:
                cost = tree.cost_via(node, step)
                if neighbour not in tree or (improves and cost < tree.cost(neighbour)):
                    push(neighbour, node, step, cost)
    return None


def dijkstra(graph: Graph[N], tree: SearchTree[N], problem: Problem[N]) -> Expansions[N]:
    """Score a node by g, its cost so far (Dijkstra, 1959)."""
    return best_first(graph, tree, problem, lambda g, h: g)


def a_star(graph: Graph[N], tree: SearchTree[N], problem: Problem[N]) -> Expansions[N]:
    """Score a node by f = g + h. Among equals take the newest, which is likely the deepest."""
    # Under a consistent heuristic, only rounding could make an expanded node cheaper.
    reopens = not problem.is_consistent
    return best_first(graph, tree, problem, problem.score, reopens=reopens, newest_first=True)


def greedy(graph: Graph[N], tree: SearchTree[N], problem: Problem[N]) -> Expansions[N]:
    """Score a node by h, its estimated distance from the goal. It keeps its first parent."""
    return best_first(graph, tree, problem, lambda g, h: h, improves=False)


DIJKSTRA = Algorithm(
    "dijkstra", dijkstra, Frontier.HEAP, refuses_negative_costs=True, ignores_depth=True
)
A_STAR = evolve(DIJKSTRA, name="astar", loop=a_star, guidance=Guidance.ADMISSIBLE)
GREEDY = Algorithm("best_first", greedy, Frontier.HEAP, Guidance.SCORE)
SHORTEST_PATH = evolve(DIJKSTRA, name="shortest_path", promises_only_cost=True)

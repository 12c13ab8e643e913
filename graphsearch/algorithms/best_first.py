"""Best-first search: a heap. Dijkstra's search, A* and the greedy search differ in its score."""

from collections.abc import Callable, Container
from heapq import heappop, heappush
from itertools import count
from typing import Any

from attrs import evolve

from graphsearch.algorithms.breadth_first import BFS
from graphsearch.core.algorithm import Algorithm, Expansions, Frontier, Guidance
from graphsearch.core.costs import add_costs
from graphsearch.core.protocols import UNSET, Graph, N
from graphsearch.core.query import Query
from graphsearch.core.tree import SearchTree


def best_first(
    graph: Graph[N],
    tree: SearchTree[N],
    query: Query[N],
    score: Callable[[N, float], float],
    final: Container[N],
    newest_first: bool = False,
) -> Expansions[N]:
    """Expand the frontier's lowest-scoring node, again and again.

    A node that is reached more cheaply goes back on the frontier, unless it is in `final`.
    """
    frontier: list[tuple[tuple[float, int], N]] = []
    tie_breaks, last_ring = count(0, -1 if newest_first else 1), query.last_ring()

    def push(node: N, parent: Any, step: float, cost: float) -> None:
        rank = score(node, cost), next(tie_breaks)
        tree.attach(node, parent, step, cost, rank)
        tree.closed.discard(node)
        heappush(frontier, (rank, node))

    for start in query.starts:
        push(start, UNSET, 0, query.start_costs.get(start, 0))
    while frontier:
        _, node = heappop(frontier)
        if node in tree.closed:
            continue  # an older entry for a node that was reached again
        yield node
        if query.is_goal(node):
            return tree.route_to(node)
        tree.closed.add(node)
        if tree.stops_at(tree.distance[node], last_ring):
            continue
        for neighbour, step in graph.successors(node):
            cost = add_costs(tree.distance[node], step)
            if neighbour in tree and (neighbour in final or cost >= tree.distance[neighbour]):
                continue
            if query.max_cost.admits(cost):
                push(neighbour, node, step, cost)
            else:
                tree.pruned.add(neighbour)
    return None


def dijkstra(graph: Graph[N], tree: SearchTree[N], query: Query[N]) -> Expansions[N]:
    """Score a node by g, its cost so far (Dijkstra, 1959)."""
    return best_first(graph, tree, query, lambda node, cost: cost, final=tree.closed)


def a_star(graph: Graph[N], tree: SearchTree[N], query: Query[N]) -> Expansions[N]:
    """Score a node by f = g + h. Among equals take the newest, which is likely the deepest."""
    if (estimate := query.estimate) is None:
        return dijkstra(graph, tree, query)
    # Under a consistent heuristic, only rounding could make an expanded node cheaper.
    final = tree.closed if estimate.consistent else ()
    return best_first(graph, tree, query, estimate.total, final, newest_first=True)


def greedy(graph: Graph[N], tree: SearchTree[N], query: Query[N]) -> Expansions[N]:
    """Score a node by h, its estimated distance from the goal. It keeps its first parent."""
    estimate = query.estimate
    assert estimate is not None
    return best_first(graph, tree, query, lambda node, cost: estimate.distance(node), final=tree)


def _breadth_first_without_goals(query: Query[N]) -> Query[N]:
    return evolve(query, search=BFS) if query.estimate is None else query  # all score alike


DIJKSTRA = Algorithm(
    "dijkstra", dijkstra, Frontier.HEAP, refuses_negative_costs=True, minimises_cost=True
)
A_STAR = evolve(DIJKSTRA, name="astar", loop=a_star, guidance=Guidance.ADMISSIBLE)
GREEDY = Algorithm(
    "best_first", greedy, Frontier.HEAP, Guidance.SCORE, choose=_breadth_first_without_goals
)

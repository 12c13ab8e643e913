"""Best-first search: a heap. Dijkstra's search, A* and the greedy search differ in its order."""

from collections.abc import Callable, Container, Iterable, Iterator
from heapq import heappop, heappush
from math import inf
from typing import Any

from graphsearch.algorithms.diagnosis import explain
from graphsearch.core.capabilities import predecessors_of
from graphsearch.core.costs import PLAIN_NUMBERS, add_costs, checked_cost
from graphsearch.core.estimate import Estimate
from graphsearch.core.protocols import Graph, N
from graphsearch.core.tree import SearchTree


def best_first(
    graph: Graph[N],
    tree: SearchTree[N],
    starts: Iterable[N],
    score: Callable[[N, float], float] | None = None,
    *,
    final: Container[N] = (),
    newest_first: bool = False,
    max_cost: float = inf,
    ordered_by: str | None = None,
    backward: bool = False,
) -> Iterator[N]:
    """Yield the frontier's lowest-scoring node, again and again. With no score, cost decides.

    A node that is reached more cheaply goes back on the frontier, unless it is in `final`.
    Costs are checked here and not by a wrapper, which would slow the loop by a third.
    """
    frontier, cost, parent = tree.heap, tree.cost, tree.parent
    successors = predecessors_of(graph, ordered_by or "") if backward else graph.successors
    tie, next_tie = 0, -1 if newest_first else 1  # ties never fall through to the nodes
    bounded = max_cost < inf
    for start in starts:
        cost[start] = 0
        tie += next_tie
        heappush(frontier, (score(start, 0) if score else 0, tie, 0, start))
    while frontier:
        _, _, so_far, node = heappop(frontier)
        if so_far is not cost[node] or (bounded and so_far > max_cost):
            continue  # reached more cheaply since, or out of reach
        yield node
        for neighbour, step in successors(node):
            if type(step) not in PLAIN_NUMBERS or not step >= 0:
                edge = (neighbour, node) if backward else (node, neighbour)
                step = checked_cost(*edge, step, ordered_by)
            try:
                total = so_far + step
            except (TypeError, OverflowError):
                total = add_costs(so_far, step)
            if total < cost.get(neighbour, inf) and neighbour not in final:
                cost[neighbour] = rank = total
                parent[neighbour] = node
                if score:
                    tree.step[neighbour] = step
                    rank = score(neighbour, total)
                tie += next_tie
                heappush(frontier, (rank, tie, total, neighbour))


def uniform_cost(
    graph: Graph[N],
    tree: SearchTree[N],
    starts: Iterable[N],
    max_cost: float = inf,
    name: str = "dijkstra",
    backward: bool = False,
) -> Iterator[N]:
    """Dijkstra's search: yield nodes in order of their cost from the nearest start."""
    return best_first(graph, tree, starts, max_cost=max_cost, ordered_by=name, backward=backward)


def settled(
    graph: Graph[N],
    starts: Iterable[N],
    name: str,
    max_cost: float = inf,
    backward: bool = False,
    until: Iterable[N] | None = None,
) -> SearchTree[N]:
    """Run Dijkstra's search to its end, or `until` those nodes have their lowest costs."""
    tree: SearchTree[N] = SearchTree()
    waiting = set(until or ())
    node: Any = None
    try:
        for node in uniform_cost(graph, tree, starts, max_cost, name, backward):
            if node in waiting:
                waiting.remove(node)
                if not waiting:
                    break
    except Exception as error:
        explain(error, graph, node, backward=backward)
    return tree


def greedy(graph: Graph[N], tree: SearchTree[N], start: N, estimate: Estimate[N]) -> Iterator[N]:
    """Yield the node that looks nearest to the goal. A node keeps its first parent."""
    return best_first(
        graph, tree, [start], lambda node, _: estimate.distance(node), final=tree.cost
    )


def a_star(
    graph: Graph[N], tree: SearchTree[N], start: N, estimate: Estimate[N], max_cost: float = inf
) -> Iterator[N]:
    """Yield nodes in order of f = g + h; among equals the newest, which is likely the deepest."""
    closed: set[N] = set()
    for node in best_first(
        graph,
        tree,
        [start],
        estimate.total,
        final=closed,
        newest_first=True,
        max_cost=max_cost,
        ordered_by="astar",
    ):
        if estimate.consistent:  # then only rounding could reopen the node
            closed.add(node)
        yield node

"""Best-first search: a heap. Dijkstra's search, A* and the greedy search differ in its order.

The loops check costs themselves, since a wrapper round the graph would slow them by a third.
"""

from collections.abc import Callable, Container, Iterable, Iterator
from heapq import heappop, heappush
from math import inf
from typing import Any

from graphsearch.algorithms.diagnosis import explain
from graphsearch.core.capabilities import attribute_rows, predecessors_of
from graphsearch.core.cost_limit import NO_COST_LIMIT, CostLimit
from graphsearch.core.costs import PLAIN_NUMBERS, add_costs, checked_cost
from graphsearch.core.estimate import Estimate
from graphsearch.core.protocols import Graph, N
from graphsearch.core.stopping import stoppable
from graphsearch.core.tree import SearchTree


def uniform_cost(
    graph: Graph[N],
    tree: SearchTree[N],
    starts: Iterable[N],
    max_cost: CostLimit = NO_COST_LIMIT,
    name: str = "dijkstra",
    backward: bool = False,
) -> Iterator[N]:
    """Dijkstra's search: yield nodes in order of their cost from the nearest start.

    The heap holds bare costs, which compare far faster than tuples; nodes wait in `tied`.
    """
    cost, parent, tied = tree.cost, tree.parent, tree.tied
    successors: Any = predecessors_of(graph, name) if backward else graph.successors
    rows, key, default, read = attribute_rows(graph, backward)
    tied[0] = list(starts)
    cost.update(dict.fromkeys(tied[0], 0))
    heap: list[float] = [0]
    while heap:
        lowest = heappop(heap)
        if max_cost is not NO_COST_LIMIT and not max_cost.admits(lowest):
            return
        for node in tied[lowest]:  # a free edge makes this list grow
            if (so_far := cost[node]) < lowest:
                continue  # reached more cheaply since
            yield node
            for neighbour, edge in successors(node) if rows is None else rows[node].items():
                step = edge if rows is None else edge.get(key, default)
                if not (
                    step >= 0 if type(step) is int else type(step) is float and 0.0 <= step < inf
                ):
                    tail, head = (neighbour, node) if backward else (node, neighbour)
                    if (step := checked_cost(tail, head, read(tail, head, edge), name)) == inf:
                        continue
                try:
                    total = so_far + step
                except (TypeError, ArithmeticError):
                    total = add_costs(so_far, step)
                known = cost.get(neighbour)
                if known is None or total < known:
                    cost[neighbour] = total
                    parent[neighbour] = node
                    if total in tied:
                        tied[total].append(neighbour)
                    else:
                        tied[total] = [neighbour]
                        heappush(heap, total)
        del tied[lowest]


def settled(
    graph: Graph[N],
    starts: Iterable[N],
    name: str,
    max_cost: CostLimit = NO_COST_LIMIT,
    backward: bool = False,
    until: Iterable[N] = (),
) -> SearchTree[N]:
    """Run Dijkstra's search to its end, or `until` those nodes have their lowest costs."""
    tree: SearchTree[N] = SearchTree()
    waiting = set(until)
    node: Any = None
    try:
        for node in stoppable(uniform_cost(graph, tree, starts, max_cost, name, backward)):
            if waiting and node in waiting:
                waiting.remove(node)
                if not waiting:
                    break
    except Exception as error:
        explain(error, graph, node, backward=backward)
    return tree


def best_first(
    graph: Graph[N],
    tree: SearchTree[N],
    start: N,
    score: Callable[[N, float], float],
    *,
    final: Container[N],
    newest_first: bool = False,
    max_cost: CostLimit = NO_COST_LIMIT,
    ordered_by: str | None = None,
) -> Iterator[N]:
    """Yield the frontier's lowest-scoring node, again and again.

    A node that is reached more cheaply goes back on the frontier, unless it is in `final`.
    """
    frontier, cost = tree.heap, tree.cost
    tie, next_tie = 0, -1 if newest_first else 1  # ties never fall through to the nodes
    cost[start] = 0
    heappush(frontier, (score(start, 0), tie, 0, start))
    while frontier:
        _, _, so_far, node = heappop(frontier)
        if so_far is not cost[node] or not max_cost.admits(so_far):
            continue  # reached more cheaply since, or out of reach
        yield node
        for neighbour, step in graph.successors(node):
            if type(step) not in PLAIN_NUMBERS or not step >= 0:
                step = checked_cost(node, neighbour, step, ordered_by)
            total = add_costs(so_far, step)
            is_cheaper = total < cost[neighbour] if neighbour in cost else step < inf
            if is_cheaper and neighbour not in final:
                cost[neighbour], tree.parent[neighbour], tree.step[neighbour] = total, node, step
                tie += next_tie
                heappush(frontier, (score(neighbour, total), tie, total, neighbour))


def greedy(graph: Graph[N], tree: SearchTree[N], start: N, estimate: Estimate[N]) -> Iterator[N]:
    """Yield the node that looks nearest to the goal. A node keeps its first parent."""
    return best_first(graph, tree, start, lambda node, _: estimate.distance(node), final=tree.cost)


def a_star(
    graph: Graph[N], tree: SearchTree[N], start: N, estimate: Estimate[N], max_cost: CostLimit
) -> Iterator[N]:
    """Yield nodes in order of f = g + h; among equals the newest, which is likely the deepest."""
    closed: set[N] = set()
    for node in best_first(
        graph,
        tree,
        start,
        estimate.total,
        final=closed,
        newest_first=True,
        max_cost=max_cost,
        ordered_by="astar",
    ):
        if estimate.consistent:  # then only rounding could reopen the node
            closed.add(node)
        yield node

"""Cheapest paths where costs may be negative (Bellman, 1958; Ford, 1956; Moore, 1959)."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from itertools import pairwise

from graphsearch.algorithms.structure import cycle_among
from graphsearch.core.costs import add_costs, path_cost
from graphsearch.core.errors import NegativeCycleError, show_walk
from graphsearch.core.protocols import N
from graphsearch.core.tree import SearchTree

Edges = Callable[[N], Mapping[N, float]]


def bellman_ford(edges: Edges[N], start: N, max_expansions: float) -> tuple[SearchTree[N], int]:
    """Return the tree and the count of expansions. If its queue is not empty, it was cut off."""
    tree, expanded, cycle = _relax(edges, start, max_expansions)
    if cycle and sum(_as_written(edges(u)[v]) for u, v in pairwise(cycle)) >= 0:
        # Only rounding made a free cycle look negative. Start again, with exact numbers.
        exact = cache(lambda node: {to: _as_written(c) for to, c in edges(node).items()})
        tree, expanded, cycle = _relax(exact, start, max_expansions)
        tree.cost = {node: float(cost) for node, cost in tree.cost.items()}
    if cycle:
        cost = path_cost(edges(u)[v] for u, v in pairwise(cycle))
        raise NegativeCycleError(
            f"the cycle {show_walk(cycle)} costs {cost}, so no path is cheapest", cycle
        )
    return tree, expanded


def _as_written(cost: float) -> float:
    return Fraction(repr(cost) if isinstance(cost, float) else cost)  # type: ignore[return-value]


def _relax(edges: Edges[N], start: N, max_expansions: float) -> tuple[SearchTree[N], int, list[N]]:
    """Expand each node again whenever it has become cheaper."""
    tree: SearchTree[N] = SearchTree(cost={start: 0})
    cost, parent, queue = tree.cost, tree.parent, tree.queue
    queue.append(start)
    queued, expanded, next_check = {start}, 0, 16
    while queue and expanded < max_expansions:
        node = queue.popleft()
        queued.remove(node)
        if node in parent and parent[node] in queued:
            continue  # its parent is about to make it cheaper still
        expanded += 1
        so_far = cost[node]
        for neighbour, step in edges(node).items():
            total = add_costs(so_far, step)
            if neighbour not in cost or total < cost[neighbour]:
                cost[neighbour], parent[neighbour] = total, node
                if neighbour not in queued:
                    queued.add(neighbour)
                    queue.append(neighbour)
        # A negative cycle ends up among the parents. Looking ever less often costs little.
        if expanded == next_check:
            next_check *= 4
            if cycle := cycle_among(parent):
                return tree, expanded, cycle
    return tree, expanded, cycle_among(parent)

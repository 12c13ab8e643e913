"""Cheapest paths where costs may be negative (Bellman, 1958; Ford, 1956; Moore, 1959).

With negative costs, rounding can hide a negative cycle or make a free one look negative.
Where either may have happened, the search runs again in fractions.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from itertools import pairwise
from math import ulp
from numbers import Rational
from typing import Any

from graphsearch.algorithms.structure import cycle_among, strong_components
from graphsearch.core.cost_limit import FLOAT_ROUNDING
from graphsearch.core.costs import add_costs, multiply, path_cost
from graphsearch.core.errors import NegativeCycleError, show_walk
from graphsearch.core.protocols import N
from graphsearch.core.tree import SearchTree

Edges = Callable[[N], Mapping[N, Any]]


def bellman_ford(edges: Edges[N], start: N, max_expansions: float) -> tuple[SearchTree[N], int]:
    """Return the tree and the count of expansions. If its queue is not empty, it was cut off."""
    tree, expanded, cycle = _relax(edges, start, max_expansions)
    exact = cache(lambda node: {to: _at_most(cost) for to, cost in edges(node).items()})
    if cycle:
        in_doubt = sum(exact(u)[v] for u, v in pairwise(cycle)) >= 0
    else:
        in_doubt = not tree.queue and _may_hide_a_cycle(edges, tree)
    if in_doubt:
        tree, again, cycle = _relax(exact, start, max_expansions)
        expanded = max(expanded, again)
        if not cycle:
            _add_up_again(edges, tree, start)
    if cycle:
        cost = path_cost(edges(u)[v] for u, v in pairwise(cycle))
        if cost >= 0:  # rounding again
            cost = float(sum(Fraction(edges(u)[v]) for u, v in pairwise(cycle)))
        raise NegativeCycleError(
            f"the cycle {show_walk(cycle)} costs {cost}, so no path is cheapest", cycle
        )
    return tree, expanded


def _relax(edges: Edges[N], start: N, max_expansions: float) -> tuple[SearchTree[N], int, list[N]]:
    """Expand each node again whenever it has become cheaper."""
    tree: SearchTree[N] = SearchTree(cost={start: 0})
    cost, parent, queue = tree.cost, tree.parent, tree.queue
    queue.append(start)
    queued, expanded, next_check = {start}, 0, 16
    postponed: set[N] = set()  # until their parents have been expanded again
    while queue and expanded < max_expansions:
        node = queue.popleft()
        queued.remove(node)
        if node in parent and parent[node] in queued:
            postponed.add(node)  # its parent is likely to make it cheaper still
            continue
        postponed.discard(node)
        expanded += 1
        so_far = cost[node]
        for neighbour, step in edges(node).items():
            total = add_costs(so_far, step)
            if neighbour not in cost or total < cost[neighbour]:
                cost[neighbour], parent[neighbour] = total, node
            elif neighbour not in postponed:
                continue
            if neighbour not in queued:
                queued.add(neighbour)
                queue.append(neighbour)
        # A negative cycle ends up among the parents. Looking ever less often costs little.
        if expanded == next_check:
            next_check *= 4
            if cycle := cycle_among(parent):
                return tree, expanded, cycle
    return tree, expanded, cycle_among(parent)


def _may_hide_a_cycle(edges: Edges[N], tree: SearchTree[N]) -> bool:
    """Tell whether a negative edge lies on a cycle that is free but for rounding."""
    cost = tree.cost
    steps = [step for node in cost for step in edges(node).values()]
    if min(steps, default=0) >= 0 or all(issubclass(t, Rational) for t in set(map(type, steps))):
        return False
    margin = multiply(max(map(abs, cost.values())), FLOAT_ROUNDING)

    def is_tight(tail: N, head: N) -> bool:  # true of NaN too, which follows an overflow
        return not add_costs(cost[tail], edges(tail)[head]) - cost[head] > margin

    tight = {tail: [head for head in edges(tail) if is_tight(tail, head)] for tail in cost}
    return any(
        head in members and edges(tail)[head] < 0
        for members in map(set, strong_components(tight))
        for tail in members
        for head in tight[tail]
    )


def _at_most(cost: Any) -> Fraction:
    """Return the most that a cost may stand for: a float such as 0.1 was itself rounded."""
    return Fraction(cost) + (Fraction(ulp(cost)) if cost and isinstance(cost, float) else 0)


def _add_up_again(edges: Edges[N], tree: SearchTree[N], start: N) -> None:
    """Give each node of the tree the sum of the graph's own costs along its path."""
    for tail in (pending := [start]):
        for head, step in edges(tail).items():
            if head in tree.parent and tree.parent[head] == tail:
                tree.cost[head] = add_costs(tree.cost[tail], step)
                pending.append(head)

"""Cheapest paths where costs may be negative (Bellman, 1958; Ford, 1956; Moore, 1959).

With negative costs, rounding can hide a negative cycle or make a free one look negative.
Where either may have happened, the search runs again in fractions.
"""

from collections import OrderedDict
from collections.abc import Generator, Mapping
from functools import cache
from itertools import count, pairwise
from numbers import Rational

from graphsearch.algorithms.components import strong_components
from graphsearch.algorithms.cycles import cycle_among
from graphsearch.core.algorithm import Algorithm, Expansions, Frontier
from graphsearch.core.checked_edges import Edges
from graphsearch.core.costs.limit import FLOAT_ROUNDING
from graphsearch.core.costs.negative_cycles import (
    highest_meaning,
    is_surely_negative,
    negative_cycle,
)
from graphsearch.core.costs.numbers import add_costs, multiply
from graphsearch.core.problem import Problem
from graphsearch.core.protocols import UNSET, Graph, N
from graphsearch.core.tree import SearchTree


def relax(edges: Edges[N], tree: SearchTree[N], problem: Problem[N]) -> Generator[N, None, list[N]]:
    """Expand each node again whenever it has become cheaper. Return any cycle of parents."""
    arrivals, expanded, next_check = count(), 0, 16
    queue = OrderedDict(zip(problem.starts, arrivals, strict=False))
    for start, arrival in queue.items():
        tree.attach(start, UNSET, 0, arrival)
    postponed: set[N] = set()  # until their parents have been expanded again
    while queue:
        node, _ = queue.popitem(last=False)
        if tree.parent(node) in queue:
            postponed.add(node)  # its parent is likely to make it cheaper still
            if tree.watcher is not None:
                tree.watcher.abandoned(node)
            continue
        postponed.discard(node)
        yield node
        so_far = tree.cost(node)
        for neighbour, step in edges(node).items():
            if neighbour not in tree or add_costs(so_far, step) < tree.cost(neighbour):
                tree.attach(neighbour, node, step, queue.setdefault(neighbour, next(arrivals)))
            elif neighbour in postponed:
                arrival = queue.setdefault(neighbour, next(arrivals))
                if tree.watcher is not None:
                    tree.watcher.reached(tree, neighbour, arrival)
        # A negative cycle ends up among the parents. Looking ever less often costs little.
        if (expanded := expanded + 1) in (next_check, problem.max_expansions):
            next_check *= 4
            if cycle := cycle_among(tree.parents()):
                return cycle
    return cycle_among(tree.parents())


def bellman_ford(graph: Graph[N], tree: SearchTree[N], problem: Problem[N]) -> Expansions[N]:
    """Find the lowest cost to every node, and return the route to the cheapest goal."""
    edges = cache(lambda node: dict(graph.successors(node)))
    cycle = yield from relax(edges, tree, problem)
    if cycle:
        in_doubt = not is_surely_negative([edges(u)[v] for u, v in pairwise(cycle)])
    else:
        in_doubt = _may_hide_a_cycle(edges, {node: tree.cost(node) for node in tree})
    if in_doubt:
        cycle = yield from _relax_in_fractions(edges, tree, problem)
    if cycle:
        raise negative_cycle(cycle, [edges(u)[v] for u, v in pairwise(cycle)])
    goals = list(filter(problem.is_goal, tree))
    return tree.route_to(min(goals, key=tree.cost)) if goals else None


def _relax_in_fractions(
    edges: Edges[N], tree: SearchTree[N], problem: Problem[N]
) -> Generator[N, None, list[N]]:
    """Grow the tree again with no rounding, and then give it the graph's own costs."""
    tree.links.clear()
    exact = cache(lambda node: {to: highest_meaning(cost) for to, cost in edges(node).items()})
    if cycle := (yield from relax(exact, tree, problem)):
        return cycle
    parents, tree.watcher = tree.parents(), None
    for tail in (pending := [node for node in tree if node not in parents]):
        for head, step in edges(tail).items():
            if head in parents and parents[head] == tail:
                tree.attach(head, tail, step)
                pending.append(head)
    return []


def _may_hide_a_cycle(edges: Edges[N], cost: Mapping[N, float]) -> bool:
    """Tell whether a negative edge lies on a cycle that is free but for rounding."""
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


BELLMAN_FORD = Algorithm(
    "bellman_ford", bellman_ford, Frontier.QUEUE, needs_costs=True, ignores_depth=True
)

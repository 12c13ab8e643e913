"""Cheapest paths where costs may be negative (Bellman, 1958; Ford, 1956; Moore, 1959).

With negative costs, rounding can hide a negative cycle or make a free one look negative.
Where either may have happened, the search runs again in fractions.
"""

from collections import OrderedDict
from collections.abc import Generator
from functools import cache
from itertools import count, pairwise

from graphsearch.algorithms.cycles import cycle_among
from graphsearch.algorithms.negative_cycles import (
    highest_meaning,
    is_surely_negative,
    may_hide_a_cycle,
    negative_cycle,
)
from graphsearch.core.algorithm import Algorithm, Expansions, Frontier
from graphsearch.core.checked_edges import Edges
from graphsearch.core.costs import add_costs
from graphsearch.core.protocols import Graph, N
from graphsearch.core.query import Query
from graphsearch.core.tree import SearchTree


def relax(edges: Edges[N], tree: SearchTree[N], query: Query[N]) -> Generator[N, None, list[N]]:
    """Expand each node again whenever it has become cheaper. Return any cycle of parents."""
    arrivals, expanded, next_check = count(), 0, 16
    queue = OrderedDict(zip(query.starts, arrivals, strict=False))
    for start, arrival in queue.items():
        tree.add_root(start, (arrival,))
    postponed: set[N] = set()  # until their parents have been expanded again
    while queue:
        node, _ = queue.popitem(last=False)
        if node in tree.parent and tree.parent[node] in queue:
            postponed.add(node)  # its parent is likely to make it cheaper still
            tree.abandon(node)
            continue
        postponed.discard(node)
        yield node
        so_far = tree.distance[node]
        for neighbour, step in edges(node).items():
            cost = add_costs(so_far, step)
            if neighbour not in tree or cost < tree.distance[neighbour]:
                arrival = queue.setdefault(neighbour, next(arrivals))
                tree.attach(neighbour, node, step, cost, (arrival,))
            elif neighbour in postponed:
                tree.report(neighbour, (queue.setdefault(neighbour, next(arrivals)),))
        # A negative cycle ends up among the parents. Looking ever less often costs little.
        if (expanded := expanded + 1) in (next_check, query.max_expansions):
            next_check *= 4
            if cycle := cycle_among(tree.parent):
                return cycle
    return cycle_among(tree.parent)


def bellman_ford(graph: Graph[N], tree: SearchTree[N], query: Query[N]) -> Expansions[N]:
    """Find the lowest cost to every node, and return the route to the cheapest goal."""
    edges = cache(lambda node: dict(graph.successors(node)))
    cycle = yield from relax(edges, tree, query)
    if cycle:
        in_doubt = not is_surely_negative([edges(u)[v] for u, v in pairwise(cycle)])
    else:
        in_doubt = may_hide_a_cycle(edges, tree.distance)
    if in_doubt:
        cycle = yield from _relax_in_fractions(edges, tree, query)
    if cycle:
        raise negative_cycle(cycle, [edges(u)[v] for u, v in pairwise(cycle)])
    goals = [node for node in tree.distance if query.is_goal(node)]
    return tree.route_to(min(goals, key=tree.distance.__getitem__)) if goals else None


def _relax_in_fractions(
    edges: Edges[N], tree: SearchTree[N], query: Query[N]
) -> Generator[N, None, list[N]]:
    """Grow the tree again with no rounding, and then give it the graph's own costs."""
    tree.distance.clear()
    tree.parent.clear()
    exact = cache(lambda node: {to: highest_meaning(cost) for to, cost in edges(node).items()})
    if cycle := (yield from relax(exact, tree, query)):
        return cycle
    for tail in (pending := [node for node in tree.distance if node not in tree.parent]):
        for head, step in edges(tail).items():
            if head in tree.parent and tree.parent[head] == tail:
                tree.step[head], tree.distance[head] = step, add_costs(tree.distance[tail], step)
                pending.append(head)
    return []


BELLMAN_FORD = Algorithm("bellman_ford", bellman_ford, Frontier.QUEUE, minimises_cost=True)

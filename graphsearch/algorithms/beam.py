"""Beam search: breadth-first, keeping only the most promising nodes of each level."""

from heapq import nsmallest
from itertools import count
from typing import Any

from graphsearch.core.algorithm import Algorithm, Expansions, Frontier, Guidance
from graphsearch.core.costs import add_costs
from graphsearch.core.protocols import UNSET, Graph, N
from graphsearch.core.query import Query
from graphsearch.core.tree import SearchTree


def beam(graph: Graph[N], tree: SearchTree[N], query: Query[N]) -> Expansions[N]:
    """Expand the `width` nodes of lowest f = g + h at each depth. A goal is always kept."""
    level: dict[N, float] = {}  # the next nodes, with their scores
    last_ring = query.last_ring()

    def offer(node: N, parent: Any, step: float, cost: float, depth: int) -> None:
        level[node] = cost if query.estimate is None else query.estimate.total(node, cost)
        tree.attach(node, parent, step, cost, rank=(depth, level[node]))

    for start in query.starts:
        offer(start, UNSET, 0, 0, 0)
    for depth in count(1):
        if goals := [node for node in level if query.is_goal(node)]:
            yield (goal := min(goals, key=tree.distance.__getitem__))
            return tree.route_to(goal)
        if not (kept := dict.fromkeys(nsmallest(int(query.width), level, key=level.__getitem__))):
            break
        for node in [node for node in level if node not in kept]:
            tree.remove(node)
            tree.cut_off = True
        level.clear()
        for node in kept:
            yield node
            if tree.stops_at(depth - 1, last_ring):
                continue
            for neighbour, step in graph.successors(node):
                cost = add_costs(tree.distance[node], step)
                if depth > query.max_depth:
                    tree.pruned.add(neighbour)
                elif neighbour not in tree or (
                    neighbour in level and cost < tree.distance[neighbour]
                ):
                    offer(neighbour, node, step, cost, depth)
    return None


BEAM = Algorithm(
    "beam", beam, Frontier.HEAP, Guidance.ADVISORY, refuses_negative_costs=True, minimises_cost=True
)

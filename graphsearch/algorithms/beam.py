"""Beam search: breadth-first, keeping only the most promising nodes of each level."""

from heapq import nsmallest
from itertools import count

from graphsearch.core.capabilities import checked, labels_along
from graphsearch.core.costs import add_costs
from graphsearch.core.protocols import Graph, N
from graphsearch.core.query import Query
from graphsearch.core.result import Result, Stats, Status
from graphsearch.core.tree import SearchTree


def beam(graph: Graph[N], query: Query[N], width: int) -> Result[N]:
    """Expand the `width` nodes of lowest f = g + h at each depth. A goal is always kept."""
    successors, is_goal = checked(graph, query.search).successors, query.goal_test()
    estimate = query.estimate
    tree: SearchTree[N] = SearchTree()
    level: dict[N, float] = {} if query.start_is_blocked else {query.start: 0}
    expanded, cut_off = 0, False
    for depth in count():
        goals = {node: cost for node, cost in level.items() if is_goal(node)}
        if goals and expanded < query.max_expansions and depth <= query.max_depth:
            path = tree.path_to(min(goals, key=goals.__getitem__))
            labels = labels_along(graph, path)
            return Result(
                Status.FOUND, path, level[path[-1]], Stats(expanded + 1), "python", labels
            )
        room = int(min(width, query.max_expansions - expanded)) if depth <= query.max_depth else 0
        scores = {n: estimate.total(n, cost) for n, cost in level.items()} if estimate else level
        kept = nsmallest(room, scores, key=scores.__getitem__)
        cut_off |= len(kept) < len(level)
        if not kept:
            break
        expanded += len(kept)
        tree.cost.update((node, level[node]) for node in kept)
        level = {}
        for node in kept:
            for neighbour, step in successors(node):
                total = add_costs(tree.cost[node], step)
                if neighbour not in tree.cost and (
                    neighbour not in level or total < level[neighbour]
                ):
                    level[neighbour], tree.parent[neighbour] = total, node
    return query.failure(cut_off, expanded, "python", query.closest_in(tree))

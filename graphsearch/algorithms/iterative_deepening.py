"""Iterative deepening (Korf, 1985): depth-first searches under a rising bound, in little memory."""

from collections.abc import Callable, Generator
from math import inf
from typing import Any

from attrs import evolve

from graphsearch.algorithms.best_first import A_STAR
from graphsearch.algorithms.breadth_first import BFS
from graphsearch.core.algorithm import Algorithm, Expansions, Frontier, Route
from graphsearch.core.costs import add_costs, add_estimate
from graphsearch.core.protocols import UNSET, Graph, N
from graphsearch.core.query import Query
from graphsearch.core.tree import SearchTree

Score = Callable[[list[N], N, float], float]  # of the path so far, the next node, and its cost


def iterative_deepening(
    graph: Graph[N], tree: SearchTree[N], query: Query[N], score: Score[N]
) -> Expansions[N]:
    """Raise the bound to the least score that passed it, until a goal lies within."""
    bound: float | None = 0
    route = None
    while bound is not None and route is None:
        tree.bound, tree.cut_off = bound, False
        route, bound = yield from _within(bound, graph, tree, query, score)
    return route


def _within(
    bound: float, graph: Graph[N], tree: SearchTree[N], query: Query[N], score: Score[N]
) -> Generator[N, None, tuple[Route[N] | None, float | None]]:
    """Walk every simple path within the bound. The tree holds only the current one."""
    next_bound: float | None = None
    path: list[N] = []
    untried: list[Any] = [iter([(start, 0) for start in query.starts])]
    last_ring = query.last_ring()
    while untried:
        for node, step in untried[-1]:
            if node in tree:
                continue
            cost = add_costs(tree.distance[path[-1]], step) if path else 0
            if len(path) > query.max_depth or not query.max_cost.admits(cost):
                tree.cut_off = True
            elif (value := score(path, node, cost)) <= bound:
                tree.attach(node, path[-1] if path else UNSET, step, cost)
                yield node
                if query.is_goal(node):
                    return tree.route_to(node), None
                is_last = tree.stops_at(len(path), last_ring)
                path.append(node)
                untried.append(iter(() if is_last else graph.successors(node)))
                break
            elif value < inf or cost == inf:  # an infinite estimate marks a dead end
                next_bound = min(next_bound or inf, value)
        else:
            untried.pop()
            if path:
                tree.remove(path.pop())
    return None, next_bound


def iddfs(graph: Graph[N], tree: SearchTree[N], query: Query[N]) -> Expansions[N]:
    """Bound a path's number of edges."""
    return iterative_deepening(graph, tree, query, lambda path, node, cost: len(path))


def ida_star(graph: Graph[N], tree: SearchTree[N], query: Query[N]) -> Expansions[N]:
    """Bound a path's f = g + h."""
    least_to_go = inf

    def total(path: list[N], node: N, cost: float) -> float:
        nonlocal least_to_go
        if query.estimate is None:
            return cost
        if (to_go := query.estimate(node)) < least_to_go:
            least_to_go, tree.closest = to_go, [*path, node]
        return add_estimate(cost, to_go)  # type: ignore[no-any-return]

    return iterative_deepening(graph, tree, query, total)


IDDFS = Algorithm("iddfs", iddfs, Frontier.STACK, path_check=BFS)
IDA_STAR = evolve(
    A_STAR, name="ida_star", loop=ida_star, frontier=Frontier.STACK, path_check=A_STAR
)

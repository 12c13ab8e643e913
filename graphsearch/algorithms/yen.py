"""Loopless paths in order of cost: Yen's method (1971), with Lawler's split (1972).

Each path found splits the rest into those that leave it at its first node, its second, and so
on. One A* search serves each part. All of them wait on one heap, and only the most promising
expands its next node, so none runs further than needed.
"""

from collections.abc import Callable, Iterator, Mapping
from heapq import heappop, heappush
from itertools import count, pairwise
from math import inf
from typing import Any, Generic

from attrs import frozen

from graphsearch.algorithms.best_first import best_first
from graphsearch.core.costs.limit import CostLimit
from graphsearch.core.costs.numbers import add_costs
from graphsearch.core.nodes import UNSET, N
from graphsearch.core.problem import Problem
from graphsearch.core.stopping import check_deadline
from graphsearch.core.tree import SearchTree


@frozen
class _Detour(Generic[N]):
    """The graph as seen by paths that follow `route` up to `fork`, and then take no `taken` step.

    Ending at the fork counts as a step to `UNSET`.
    """

    edges: Callable[[N], Mapping[N, float]]
    route: dict[N, int]  # each node's place along it
    fork: N
    taken: frozenset[Any]
    cost: float  # up to the fork

    def successors(self, node: N) -> Iterator[tuple[N, float]]:
        route, place = self.route, self.route[self.fork]
        taken = self.taken if route.get(node) == place else ()
        for neighbour, step in self.edges(node).items():
            if route.get(neighbour, inf) > place and neighbour not in taken:
                yield neighbour, step


def loopless_paths(
    edges: Callable[[N], Mapping[N, float]], problem: Problem[N], to_go: Callable[[N], float]
) -> Iterator[tuple[list[N], float, int]]:
    """Yield `(path, cost, nodes expanded so far)`. `to_go` is a consistent estimate."""
    heap: list[tuple[float, int, _Detour[N], SearchTree[N], Iterator[N], N]] = []
    ties, expanded, limit = count(0, -1), 0, CostLimit.of(problem.max_cost)
    guide: Any = to_go

    def resume(detour: _Detour[N], tree: SearchTree[N], search: Iterator[N]) -> None:
        for node in search:
            bound = add_costs(add_costs(detour.cost, tree.cost(node)), to_go(node))
            heappush(heap, (bound, next(ties), detour, tree, search, node))
            break

    def begin(detour: _Detour[N]) -> None:
        onward = Problem(problem.name, (detour.fork,), guide=guide)
        tree = SearchTree(onward)
        search = best_first(detour, tree, onward, add_costs, reopens=True, newest_first=True)
        resume(detour, tree, search)

    for start in problem.starts:
        begin(_Detour(edges, {start: 0}, start, frozenset(), 0))
    while heap:
        bound, _, detour, tree, search, node = heappop(heap)
        if not limit.admits(bound):
            return
        expanded += 1
        check_deadline(problem.deadline)
        if not problem.is_goal(node) or (tree.parent(node) is UNSET and UNSET in detour.taken):
            resume(detour, tree, search)
            continue
        first = detour.route[detour.fork]
        path = list(detour.route)[:first] + tree.route_to(node).path
        route, cost = {stop: place for place, stop in enumerate(path)}, detour.cost
        taken = detour.taken
        for fork, onward in pairwise(path[first:]):
            begin(_Detour(edges, route, fork, taken | {onward}, cost))
            taken, cost = frozenset(), add_costs(cost, edges(fork)[onward])
        if len(problem.goals) != 1:  # a path may go on to another goal
            begin(_Detour(edges, route, node, taken | {UNSET}, cost))
        if limit.admits(cost):
            yield path, cost, expanded

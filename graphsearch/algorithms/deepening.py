"""Iterative deepening (Korf, 1985): depth-first searches under a rising bound, in little memory."""

from collections.abc import Callable, Iterator
from math import inf
from typing import Generic

from attrs import evolve

from graphsearch.algorithms.path_check import PathCheck
from graphsearch.core.capabilities import checked, labels_along
from graphsearch.core.costs import add_costs, add_estimate
from graphsearch.core.protocols import Graph, N
from graphsearch.core.query import Query
from graphsearch.core.result import Result, Stats, Status


class Deepening(Generic[N]):
    """IDDFS bounds a path's edges, and IDA* its cost plus the estimate.

    Attributes:
        path: The nodes from the start to the current one, with their costs. Nothing else is kept.
    """

    def __init__(self, graph: Graph[N], query: Query[N]) -> None:
        self.graph, self.query = graph, query
        self.simple = checked(graph, None if query.search == "iddfs" else query.search)
        self.path: dict[N, float] = {}
        self.next_bound: float | None = 0
        self.cut_off = False
        self.closest: tuple[float, list[N] | None] = inf, None

    def run(self) -> Result[N]:
        """Raise the bound to the least score that passed it, until a goal lies within."""
        query, expanded = self.query, 0
        is_goal, score = query.goal_test(), self._score()
        check = PathCheck(self.graph, query, counts_edges=query.search == "iddfs")
        while self.next_bound is not None and not query.start_is_blocked:
            for node in self._within(self.next_bound, score):
                if expanded >= query.max_expansions:
                    return query.failure(True, expanded, "python", self.closest[1])
                expanded += 1
                if is_goal(node):
                    path, stats = list(self.path), Stats(expanded)
                    labels = labels_along(self.graph, path)
                    return Result(Status.FOUND, path, self.path[node], stats, "python", labels)
                if (failure := check.count_expansion()) is not None:
                    return evolve(failure, stats=Stats(expanded))
        return query.failure(self.cut_off, expanded, "python", self.closest[1])

    def _score(self) -> Callable[[N, float], float]:
        estimate = self.query.estimate
        if self.query.search == "iddfs":
            return lambda node, cost: len(self.path)
        if estimate is None:
            return lambda node, cost: cost

        def total(node: N, cost: float) -> float:
            to_go = estimate(node)
            if to_go < self.closest[0]:
                self.closest = to_go, [*self.path, node]
            return add_estimate(cost, to_go)  # type: ignore[no-any-return]

        return total

    def _within(self, bound: float, score: Callable[[N, float], float]) -> Iterator[N]:
        """Walk every simple path whose scores stay within the bound."""
        path, query = self.path, self.query
        self.next_bound, self.cut_off = None, False
        untried: list[tuple[float, Iterator[tuple[N, float]]]] = [(0, iter([(query.start, 0)]))]
        while untried:
            so_far, edges = untried[-1]
            for node, step in edges:
                if node in path:
                    continue
                cost = add_costs(so_far, step)
                if len(path) > query.max_depth or not query.max_cost.admits(cost):
                    self.cut_off = True
                elif (value := score(node, cost)) > bound:
                    # An infinite estimate marks a dead end; an infinite cost, an overflow.
                    if value < inf or cost == inf:
                        self.next_bound = min(self.next_bound or inf, value)
                else:
                    path[node] = cost
                    yield node
                    untried.append((cost, iter(self.simple.successors(node))))
                    break
            else:
                untried.pop()
                if path:
                    path.popitem()

"""Drive one of the loops towards a goal, all at once or a few nodes at a time."""

import sys
from collections.abc import Callable, Iterator
from itertools import chain, islice
from math import inf
from typing import Any, Generic

from graphsearch.algorithms.best_first import a_star, greedy, uniform_cost
from graphsearch.algorithms.breadth_first import breadth_first
from graphsearch.algorithms.depth_first import depth_first, depth_first_recursive
from graphsearch.algorithms.diagnosis import explain
from graphsearch.core.capabilities import checked, labels_along, require_unchanged, revision_of
from graphsearch.core.costs import path_cost
from graphsearch.core.protocols import UNSET, Graph, N, Unset
from graphsearch.core.query import Query
from graphsearch.core.result import Result, Stats, Status
from graphsearch.core.stopping import stoppable
from graphsearch.core.tree import SearchTree


def walkable(graph: Graph[N]) -> Graph[N]:
    """Check the graph's edges as they are met, unless it says that each costs 1."""
    return graph if getattr(graph, "unit_costs", False) is True else checked(graph)


def loop_for(graph: Graph[N], tree: SearchTree[N], query: Query[N]) -> Iterator[N]:
    """Return the loop that carries the query's search."""
    start, estimate = query.start, query.estimate
    if query.start_is_blocked:
        return iter(())
    if query.search == "bfs":
        return breadth_first(walkable(graph), tree, start, query.max_depth)
    if query.search == "dfs":
        loop = depth_first_recursive if query.recursive else depth_first
        return loop(walkable(graph), tree, start, query.max_depth)
    if estimate is None:
        return uniform_cost(graph, tree, [start], query.max_cost, query.search)
    if query.search == "best_first":
        return greedy(walkable(graph), tree, start, estimate)
    return a_star(graph, tree, start, estimate, query.max_cost)


class Run(Generic[N]):
    """A search in Python.

    Attributes:
        upcoming: The node that is next to be expanded. The loop has taken it from its
            queue or heap already, which is how the previous node came to be expanded in full.
        result: None until the search has ended.
    """

    def __init__(self, graph: Graph[N], query: Query[N], tree: SearchTree[N] | None = None) -> None:
        self.graph, self.query = graph, query
        self.tree: SearchTree[N] = SearchTree() if tree is None else tree
        self.expanded = 0
        self.result: Result[N] | None = None
        self._revision = revision_of(graph)
        self._is_goal = query.goal_test()
        self._failure: BaseException | None = None
        self._loop = stoppable(loop_for(graph, self.tree, query))
        self.upcoming: N | Unset = next(self._loop, UNSET)
        self._end_if_spent()

    def finish(self, watch: Callable[[N], Any] | None = None) -> Result[N]:
        """Run to the end."""
        while self.result is None:
            self.advance(sys.maxsize, watch)
        return self.result

    def advance(self, count: int, watch: Callable[[N], Any] | None = None) -> None:
        """Expand up to `count` nodes, and tell `watch` of each."""
        if self._failure:  # a generator that has raised would pass for an empty frontier
            raise self._failure
        if self.result is not None or self.upcoming is UNSET or not count:
            return
        require_unchanged(self.graph, self._revision)
        node, is_goal, expanded = self.upcoming, self._is_goal, self.expanded
        nodes: Iterator[N] = chain([node], self._loop)
        if count < sys.maxsize or self.query.max_expansions < inf:
            nodes = islice(nodes, int(min(count, self.query.max_expansions - expanded)))
        if watch is not None:
            nodes = _watched(nodes, watch)
        try:
            try:
                for node in nodes:
                    expanded += 1
                    if is_goal(node):
                        self.upcoming, self.expanded = UNSET, expanded
                        self.result = self._success(node)
                        return
                self.upcoming, self.expanded = next(self._loop, UNSET), expanded
            except Exception as error:
                explain(error, self.graph, node, *self.tree.stack[-1:])
            self._end_if_spent()
        except BaseException as error:
            self._failure = error
            raise

    def _success(self, goal: N) -> Result[N]:
        require_unchanged(self.graph, self._revision)
        tree = self.tree
        path = tree.path_to(goal)
        # Under a heuristic that overestimates, an ancestor may have become cheaper
        # since the goal was priced; so add up the steps where they are kept.
        cost = (
            path_cost(map(tree.step.__getitem__, path[1:])) if tree.step else tree.cost.get(goal, 0)
        )
        labels = labels_along(self.graph, path)
        return Result(Status.FOUND, path, cost, Stats(self.expanded), "python", labels)

    def _end_if_spent(self) -> None:
        query, tree = self.query, self.tree
        if self.upcoming is not UNSET and self.expanded < query.max_expansions:
            return
        require_unchanged(self.graph, self._revision)
        cut_off = (
            self.upcoming is not UNSET
            or (query.max_depth < inf and max(tree.depth.values(), default=0) > query.max_depth)
            or (
                query.max_cost.given < inf
                and not query.max_cost.admits(max(tree.cost.values(), default=0))
            )
        )
        self.result = query.failure(cut_off, self.expanded, "python", query.closest_in(tree))


def _watched(nodes: Iterator[N], watch: Callable[[N], Any]) -> Iterator[N]:
    for node in nodes:
        watch(node)
        yield node

"""Dijkstra's search that keeps every cheapest way into a node, and not only the first."""

from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Any, Generic, NamedTuple

from graphsearch.core.checked_edges import Edges
from graphsearch.core.costs.limit import CostLimit
from graphsearch.core.costs.numbers import add_costs, multiply, overflowing_sum
from graphsearch.core.errors import show
from graphsearch.core.nodes import N
from graphsearch.core.problem import Problem


class Ties(NamedTuple):
    """The graph of the cheapest paths. All but `nodes` give a node by its place in `nodes`.

    Attributes:
        cost: What each path costs.
        nodes: The nodes, nearest first.
        onward: For each node, in order, the ends of its edges, in order.
    """

    cost: float
    nodes: list[Any]
    starts: list[int]
    goals: set[int]
    onward: dict[int, list[int]]


def is_tie(cost: float, least: float, tolerance: float) -> bool:
    """Tell whether a cost is as good as the least, allowing for rounding where there is any."""
    rounded = isinstance(cost, float) or isinstance(least, float)
    return cost <= least or (rounded and cost <= multiply(least, 1 + tolerance))


class TieSearch(Generic[N]):
    """Expands every node that costs no more than the nearest goal, since edges may be free.

    If it `counts_hops`, a node's first cost is final. So the goal test is made when a node is
    reached, and the nodes as deep as the goal are not asked for their edges.
    """

    def __init__(
        self, edges: Edges[N], problem: Problem[N], tolerance: float, counts_hops: bool
    ) -> None:
        self._edges, self._problem, self._tolerance = edges, problem, tolerance
        self._counts_hops, self._max_cost = counts_hops, CostLimit.of(problem.max_cost)
        self._cost: dict[N, float] = {}
        self._ways: dict[N, dict[N, float]] = {}  # into each node: its cost by way of each tail
        self._frontier: list[tuple[float, int, N]] = []
        self._arrivals = count()
        self._goals: list[N] = []
        self._limit: float = inf  # the maximum cost of a node to expand
        self._pruned: set[N] = set()  # by `max_cost`

    def run(self, may_read_past_limit: bool) -> Ties | bool:
        """Return the ties; with no path, whether a limit may have hidden one."""
        expanded: dict[N, None] = {}
        is_cut_off = False
        for start in self._problem.starts:
            self._reach(start, 0)
        while self._frontier and self._frontier[0][0] <= self._limit:
            so_far, _, node = heappop(self._frontier)
            if node in expanded:
                continue
            if len(expanded) >= self._problem.max_expansions:
                return True
            expanded[node] = None
            if not self._counts_hops:
                self._test_goal(node)
            elif so_far == self._limit:
                continue
            if may_read_past_limit or self._max_cost.admits(so_far + 1):
                self._relax_edges(node, so_far)
            else:
                is_cut_off = True
        if self._goals:
            return self._on_the_paths(expanded)
        return is_cut_off or not self._pruned <= self._cost.keys()

    def _reach(self, node: N, cost: float) -> None:
        self._cost[node] = cost
        self._ways.setdefault(node, {})
        heappush(self._frontier, (cost, next(self._arrivals), node))
        if self._counts_hops:
            self._test_goal(node)

    def _test_goal(self, node: N) -> None:
        cost, goals = self._cost[node], self._goals
        if (not goals or self._ties_with(cost, goals[0])) and self._problem.is_goal(node):
            if cost == inf:
                raise overflowing_sum(f"on the way to {show(node)}")
            goals.append(node)
            highest = cost if self._counts_hops else multiply(cost, 1 + self._tolerance)
            self._limit = min(self._limit, max(cost, highest))

    def _ties_with(self, cost: float, node: N) -> bool:
        return is_tie(cost, self._cost[node], self._tolerance)

    def _relax_edges(self, node: N, so_far: float) -> None:
        starts = self._problem.starts
        lone_start = starts if len(starts) == 1 else ()  # to which no path comes back
        for head, step in self._edges(node).items():
            total = add_costs(so_far, step)
            if head in self._cost and (head in lone_start or not self._ties_with(total, head)):
                continue
            if not self._max_cost.admits(total):
                self._pruned.add(head)
                continue
            if head not in self._cost or total < self._cost[head]:
                self._reach(head, total)
            self._ways[head][node] = total

    def _tails(self, head: N) -> list[N]:
        return [tail for tail, cost in self._ways[head].items() if self._ties_with(cost, head)]

    def _on_the_paths(self, expanded: Iterable[N]) -> Ties:
        """Walk back from the goals, and number the nodes that this meets."""
        kept = set(self._goals)
        for head in (pending := list(self._goals)):
            pending += (tails := set(self._tails(head)) - kept)
            kept |= tails
        nodes = [node for node in expanded if node in kept]
        place = {node: place for place, node in enumerate(nodes)}
        onward: dict[int, list[int]] = {at: [] for at in range(len(nodes))}
        for head in nodes:
            for tail in self._tails(head):
                onward[place[tail]].append(place[head])
        starts = [place[start] for start in self._problem.starts if start in place]
        goals = {place[goal] for goal in self._goals}
        return Ties(self._cost[self._goals[0]], nodes, starts, goals, onward)

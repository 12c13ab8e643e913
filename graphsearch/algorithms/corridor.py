"""The edges that a path may take, if it is to cost no more than a bound."""

from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Generic

from graphsearch.core.checked_edges import CheckedGraph, Edges
from graphsearch.core.costs.limit import float_at_most
from graphsearch.core.nodes import N
from graphsearch.core.problem import Problem


def corridor(
    graph: CheckedGraph[N], problem: Problem[N], bound: float, least_step: float
) -> dict[N, dict[N, float]]:
    """Return those edges, by Dijkstra's search from both ends. None costs under `least_step`.

    Each side passes over a node if the other shows that it is too far from that end. So the two
    spread freely only until they meet, and from there on follow the paths.
    """
    ahead = _Side(graph.edges, problem.starts, least_step)
    behind = _Side(graph.reverse().edges, problem.open_goals, least_step)
    while ahead.frontier or behind.frontier:
        if not behind.frontier or (ahead.frontier and ahead.work <= behind.work):
            ahead.advance(behind, bound)
        else:
            behind.advance(ahead, bound)
    to_go = {node: behind.expanded[node] for node in ahead.expanded if node in behind.expanded}
    return {
        node: {
            head: step
            for head, step in graph.edges(node).items()
            if ahead.expanded[node] + float_at_most(step) + to_go.get(head, inf) <= bound
        }
        for node in to_go
    }


class _Side(Generic[N]):
    """The search from one end. It adds costs as floats, so the bound must allow for rounding."""

    def __init__(self, edges: Edges[N], ends: Iterable[N], least_step: float) -> None:
        self._edges, self._least_step, self._ties = edges, least_step, count()
        self._cost = dict.fromkeys(ends, 0.0)
        self.frontier = [(0.0, next(self._ties), node) for node in self._cost]
        self.expanded: dict[N, float] = {}
        self.work = 0

    def at_least(self, node: N) -> float:
        """Bound the node's cost: a cheaper way than the known one must leave the frontier."""
        unknown = self.frontier[0][0] + self._least_step if self.frontier else inf
        return min(self._cost.get(node, inf), unknown)

    def advance(self, other: "_Side[N]", bound: float) -> None:
        cost, _, node = heappop(self.frontier)
        if node in self.expanded or cost + other.at_least(node) > bound:
            return
        self.expanded[node], edges = cost, self._edges(node)
        self.work += len(edges)
        for head, step in edges.items():
            total = cost + float_at_most(step)
            if total < self._cost.get(head, inf) and total + other.at_least(head) <= bound:
                self._cost[head] = total
                heappush(self.frontier, (total, next(self._ties), head))

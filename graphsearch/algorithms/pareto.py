"""The paths that trade a cost against a resource: bi-objective A* (Hernández and others, 2020)."""

from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Any, Final, Generic, NamedTuple, TypeAlias

from graphsearch.algorithms.tie_search import is_tie
from graphsearch.core.costs.limit import CostLimit
from graphsearch.core.costs.numbers import add_costs, multiply, overflowing_sum
from graphsearch.core.errors import show
from graphsearch.core.nodes import N
from graphsearch.core.problem import Problem
from graphsearch.core.stopping import stop_if_due

TwoCostEdges: TypeAlias = Callable[[N, bool], Iterable[tuple[N, float, float, Any]]]
"""Gives `(neighbour, cost, resource, label)` for each edge out of a node, or if true into it."""

COST, RESOURCE = range(2)
_TOLERANCE: Final = 1e-12  # two floats tie if they differ by no more than this share


class TradeOff(NamedTuple):
    """A path to a goal, with its two sums and the label of each step."""

    cost: float
    resource: float
    path: list[Any]
    labels: list[Any]


class _Way(NamedTuple):
    """A path from a start, held as its last step."""

    node: Any
    cost: float
    resource: float
    label: Any
    before: "_Way | None"


class ParetoSearch(Generic[N]):
    """Extends paths in the order of their estimated cost, and among equals of their resource.

    So a path to a node is no cheaper than those before it, and is worth extending only if it uses
    less of the resource than they did.

    Args:
        edges: The graph.
        problem: The starts and the goals.
        max_resource: Drop the paths that must use more.
        max_backward: How many nodes a search back from the goals may expand; 0 for no such search.
    """

    def __init__(
        self, edges: TwoCostEdges[N], problem: Problem[N], max_resource: float, max_backward: float
    ) -> None:
        self.expanded = 0
        self._edges, self._is_goal, self._max_resource = edges, problem.is_goal, max_resource
        self._cost_to_go = _Bounds(edges, problem, COST, inf, max_backward)
        if max_backward < inf:  # on an endless graph, endless edges may use none of the resource
            max_backward = min(max_backward, 4 * len(self._cost_to_go.known))
        self._resource_to_go = _Bounds(edges, problem, RESOURCE, max_resource, max_backward)
        self._least_at: dict[N, float] = {}  # the least resource of a path extended from each node
        self._least_at_goal: float = inf
        self._frontier: list[tuple[float, float, int, _Way]] = []
        self._arrivals = count()
        for start in problem.starts:
            self._push(_Way(start, 0, 0, None, None))

    def next_path(self, max_cost: float) -> TradeOff | None:
        """Return the cheapest path that uses less than the last, unless it costs too much."""
        while self._frontier and self._frontier[0][0] <= max_cost:
            stop_if_due()
            _, resource_in_all, _, way = heappop(self._frontier)
            if self._is_beaten(way, resource_in_all):
                continue
            node = way.node
            self._least_at[node] = way.resource
            self.expanded += 1
            if self._is_goal(node):
                self._least_at_goal = way.resource
                return _traced(way)
            for neighbour, cost, resource, label in self._edges(node, False):
                cost, resource = _sum(way.cost, cost, node), _sum(way.resource, resource, node)
                self._push(_Way(neighbour, cost, resource, label, way))
        return None

    def _push(self, way: _Way) -> None:
        cost = add_costs(way.cost, self._cost_to_go.at(way.node))
        resource = add_costs(way.resource, self._resource_to_go.at(way.node))
        if cost < inf and resource <= self._max_resource and not self._is_beaten(way, resource):
            heappush(self._frontier, (cost, resource, next(self._arrivals), way))

    def _is_beaten(self, way: _Way, resource_in_all: float) -> bool:
        return (
            way.resource >= self._least_at.get(way.node, inf)
            or resource_in_all >= self._least_at_goal
        )


class _Bounds(Generic[N]):
    """The least cost, or resource, from each node to a goal: Dijkstra's search, backwards.

    It stops at a start or at a limit. Every node that it has not expanded lies at least as far off.
    """

    def __init__(
        self, edges: TwoCostEdges[N], problem: Problem[N], part: int, limit: float, max_nodes: float
    ) -> None:
        self.known: dict[N, float] = {}
        self._radius: float = inf if max_nodes else 0
        starts, arrivals = set(problem.starts), count()
        frontier: list[Any] = [(0, next(arrivals), goal) for goal in problem.open_goals]
        while frontier:
            stop_if_due()
            so_far, _, node = heappop(frontier)
            if node in self.known:
                continue
            if node in starts or so_far > limit or len(self.known) >= max_nodes:
                self._radius = so_far
                break
            self.known[node] = so_far
            for tail, cost, resource, _ in edges(node, True):
                if tail not in self.known:
                    total = _sum(so_far, cost if part == COST else resource, node)
                    heappush(frontier, (total, next(arrivals), tail))

    def at(self, node: N) -> float:
        """Return a lower bound for the node; `inf` if it leads to no goal."""
        return self.known.get(node, self._radius)


def _sum(so_far: float, step: float, node: Any) -> float:
    if (total := add_costs(so_far, step)) == inf:
        raise overflowing_sum(f"or of the resource at node {show(node)}")
    return total


def _traced(last: _Way) -> TradeOff:
    ways = [last]
    while (before := ways[-1].before) is not None:
        ways.append(before)
    ways.reverse()
    path, labels = [way.node for way in ways], [way.label for way in ways[1:]]
    return TradeOff(last.cost, last.resource, path, labels)


def trade_offs(
    next_path: Callable[[float], tuple[Any, ...] | None],
    max_cost: CostLimit,
    max_resource: CostLimit,
) -> Iterator[TradeOff]:
    """Yield a search's paths, less those that only rounding keeps from being beaten.

    A path of 0.1 + 0.2 comes after one of 0.3, yet beats it if it uses less of the resource. So
    each path waits until the search has passed the costs that tie with it.
    """

    def next_better(than: TradeOff | None, up_to: float) -> TradeOff | None:
        while fields := next_path(min(up_to, highest_within(max_cost))):
            path = TradeOff(*fields)
            is_within = max_cost.admits(path.cost) and max_resource.admits(path.resource)
            if is_within and not (than and is_tie(than.resource, path.resource, _TOLERANCE)):
                return path
        return None

    path = next_better(None, inf)
    while path:
        best, cost = path, path.cost
        highest_tie = multiply(cost, 1 + _TOLERANCE)
        while (path := next_better(best, highest_tie)) and is_tie(path.cost, cost, _TOLERANCE):
            best = path
        yield best
        path = path or next_better(best, inf)


def highest_within(limit: CostLimit) -> float:
    """Return the highest number of any type that the limit admits."""
    return max(limit.for_floats, limit.for_fractions)

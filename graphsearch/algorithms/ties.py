"""All the cheapest paths, held as the graph of the edges that lie on them."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from math import inf
from typing import Final, Generic

from graphsearch.algorithms.backtracking import simple_paths
from graphsearch.algorithms.best_first import uniform_cost
from graphsearch.algorithms.diagnosis import explain
from graphsearch.algorithms.structure import strong_components
from graphsearch.core.adjacency import turned_round
from graphsearch.core.capabilities import cheapest_edges
from graphsearch.core.costs import add_costs, multiply, overflowing_sum
from graphsearch.core.errors import SizeLimitError, show_walk
from graphsearch.core.protocols import Graph, N
from graphsearch.core.query import Query
from graphsearch.core.result import Status
from graphsearch.core.tree import SearchTree

MAX_ENUMERATED: Final = 1_000_000  # steps taken inside zero-cost cycles, to count paths


class ShortestPaths(Generic[N]):
    """Every cheapest path that repeats no node. Iterate to get each as a list, lazily.

    Attributes:
        cost: What each of them costs; `math.inf` if there is none.
        status: As in `Result`. A search that a limit cut off holds no paths.
    """

    def __init__(
        self, status: Status, cost: float, start: N, goals: set[N], onward: dict[N, dict[N, float]]
    ) -> None:
        self.status, self.cost = status, cost
        self._start, self._goals, self._onward = start, goals, onward

    def __iter__(self) -> Iterator[list[N]]:
        if not self:
            return iter(())
        return simple_paths(self._onward.__getitem__, self._start, self._goals.__contains__)

    def __bool__(self) -> bool:
        return self.status is Status.FOUND

    def __repr__(self) -> str:
        return f"<ShortestPaths {self.status}: cost={self.cost!r}>"

    @property
    def count(self) -> int:
        """How many paths there are, exactly and without listing them.

        Only the ways through zero-cost cycles must be listed. Past a million steps of that,
        this and `nodes` raise `SizeLimitError`.
        """
        return self._census[0]

    @property
    def nodes(self) -> set[N]:
        """The nodes that lie on any of the paths."""
        return set(self._census[1])

    @cached_property
    def _census(self) -> tuple[int, set[N]]:
        onward, total, used = self._onward, 0, set()
        arriving = {self._start: 1}  # ways from outside the node's component
        steps = iter(range(MAX_ENUMERATED))
        for members in reversed(list(strong_components(onward))):
            inside = set(members)
            for entry in inside.intersection(members if len(members) == 1 else arriving):
                for way in self._crossings(entry, inside, steps):
                    used.update(way)
                    total += arriving[entry] * (way[-1] in self._goals)
                    for neighbour in onward[way[-1]].keys() - inside:
                        arriving[neighbour] = arriving.get(neighbour, 0) + arriving[entry]
        return total, used

    def _crossings(self, entry: N, inside: set[N], steps: Iterator[int]) -> Iterable[list[N]]:
        """Give the ways from an entry of a component to a node at which a path can leave it."""

        def within(node: N) -> Iterable[N]:
            if next(steps, None) is None:
                raise SizeLimitError(
                    f"zero-cost cycles lie on the best paths, and counting the ways through them "
                    f"takes more than {MAX_ENUMERATED:,} steps; iterate instead"
                )
            return self._onward[node].keys() & inside

        def is_exit(node: N) -> bool:
            return node in self._goals or not inside.issuperset(self._onward[node])

        return [[entry]] if len(inside) == 1 else simple_paths(within, entry, is_exit)


def all_cheapest(graph: Graph[N], query: Query[N], tolerance: float) -> ShortestPaths[N]:
    """Run Dijkstra's search just past the nearest goal, then walk back along the tight edges."""

    def ties(cost: float, least: float) -> bool:
        rounded = isinstance(cost, float) or isinstance(least, float)
        return cost <= least or (rounded and cost <= multiply(least, 1 + tolerance))

    tree: SearchTree[N] = SearchTree()
    cost: dict[N, float] = {}
    goals: list[N] = []
    best, is_goal, node = inf, query.goal_test(), query.start
    starts = [] if query.start_is_blocked else [query.start]
    try:
        for node in uniform_cost(graph, tree, starts, name=query.search):
            so_far = tree.cost[node]
            if goals and not ties(so_far, best):
                break
            if len(cost) >= query.max_expansions or not (goals or query.max_cost.admits(so_far)):
                return ShortestPaths(Status.LIMIT, inf, query.start, set(), {})
            cost[node] = so_far
            if is_goal(node):
                best = min(best, so_far)
                goals.append(node)
    except Exception as error:
        explain(error, graph, node)
    if goals and best == inf:
        raise overflowing_sum(f"along {show_walk(tree.path_to(goals[0]))}")

    incoming = getattr(graph, "predecessors", None)
    if incoming is None:
        into = turned_round({node: cheapest_edges(node, graph.successors(node)) for node in cost})
        incoming = lambda node: into[node].items()  # noqa: E731
    onward: dict[N, dict[N, float]] = {goal: {} for goal in goals}
    for head in (pending := list(goals)):
        for tail, step in (
            cheapest_edges(head, incoming(head)).items() if head in tree.parent else ()
        ):
            if tail in cost and ties(add_costs(cost[tail], step), cost[head]):
                if tail not in onward:
                    pending.append(tail)
                onward.setdefault(tail, {})[head] = step
    status = Status.FOUND if goals else Status.UNREACHABLE
    return ShortestPaths(status, best, query.start, set(goals), onward)

"""All the cheapest paths, held as the graph of the edges that lie on them."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Final, Generic

from graphsearch.algorithms.components import strong_components
from graphsearch.algorithms.simple_paths import simple_paths
from graphsearch.core.checked_edges import Edges
from graphsearch.core.costs.numbers import add_costs, multiply
from graphsearch.core.errors import SizeLimitError
from graphsearch.core.nodes import N
from graphsearch.core.result import Status
from graphsearch.core.storing.pickling import Stored

MAX_ENUMERATED: Final = 1_000_000  # steps taken inside zero-cost cycles, to count paths


class ShortestPaths(Stored, Generic[N]):
    """Every cheapest path that repeats no node. Iterate to get each as a list, lazily.

    Attributes:
        cost: What each of them costs; `math.inf` if there is none.
        status: As in `Result`. A search that a limit cut off holds no paths.
    """

    def __init__(
        self,
        status: Status,
        cost: float,
        starts: Iterable[N],
        goals: set[N],
        onward: dict[N, dict[N, float]],
    ) -> None:
        self.status, self.cost = status, cost
        self._starts = [start for start in starts if start in onward]
        self._goals, self._onward = goals, onward

    def __iter__(self) -> Iterator[list[N]]:
        return simple_paths(
            self._onward.__getitem__, self._starts if self else (), self._goals.__contains__
        )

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
        arriving = dict.fromkeys(self._starts, 1)  # ways from outside the node's component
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

        return [[entry]] if len(inside) == 1 else simple_paths(within, [entry], is_exit)


def is_tie(cost: float, least: float, tolerance: float) -> bool:
    """Tell whether a cost is as good as the least, allowing for rounding where there is any."""
    rounded = isinstance(cost, float) or isinstance(least, float)
    return cost <= least or (rounded and cost <= multiply(least, 1 + tolerance))


def tight_edges(
    edges_into: Edges[N], cost: Mapping[N, float], goals: Iterable[N], tolerance: float
) -> dict[N, dict[N, float]]:
    """Walk back from the goals along each edge that a cheapest path takes, and return those."""
    onward: dict[N, dict[N, float]] = {goal: {} for goal in goals}
    for head in (pending := list(onward)):
        for tail, step in edges_into(head).items():
            if tail in cost and is_tie(add_costs(cost[tail], step), cost[head], tolerance):
                if tail not in onward:
                    pending.append(tail)
                onward.setdefault(tail, {})[head] = step
    return onward

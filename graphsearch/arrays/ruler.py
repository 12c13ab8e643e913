"""A lower bound on the cost between two cells of any lattice.

Give each axis a weight, such that no move costs less than the weighted sum of its steps. Then no
path costs less than the weighted sum of the gaps between its ends. Several rows of weights are
tried, and the largest sum counts. Links are taken into account both ways.
"""

from collections.abc import Iterable, Sequence
from itertools import permutations
from math import inf
from typing import Any, Final

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from graphsearch.arrays.lattice import Lattice
from graphsearch.core.goal_tree import GOALS_IN_A_LEAF, GoalTree
from graphsearch.core.nodes import Cell, Point

# Sums of 1 and √2 that should tie differ by rounding, and A* then floods open ground.
# This factor breaks such ties towards the goal. Unequal sums of n steps differ by more
# than 1/(3n), so it cannot change which path is shortest below half a million steps.
# With other lengths it can add no more than a part in 10¹² to a path's cost.
TIE_BREAK: Final = 1 + 2**-40
# With more ends than this, links only lower the weights. kernels/grids/ruler.pxd has room for it.
MAX_LINK_ENDS: Final = 48
_HEX_STEPS: Final = ((0, 2), (1, 1), (1, 1)) * 2  # in half cells across


class Ruler:
    """Measures on one lattice, for as long as its least cost and its links stay the same.

    Attributes:
        weights: The rows of weights.
        periods: After how far each axis repeats; `inf` if it does not wrap.
    """

    def __init__(self, lattice: Lattice) -> None:
        geometry = lattice.geometry
        self.least, self.is_hex = lattice.least, geometry.moves == "hex"
        sides = (geometry.shape[0], 2 * geometry.shape[1]) if self.is_hex else geometry.shape
        self.periods = np.where(geometry.wrap, sides, inf)
        self._periods: list[float] = self.periods.tolist()
        ends = {number: place for place, number in enumerate(lattice.links.ends)}
        points = np.array([self.point(geometry.cell(end)) for end in ends]).reshape(-1, len(sides))
        links = [
            (ends[tail], ends[head], 1.0 if lattice.hops else _bounded(cost))
            for tail, head, cost in lattice.links
        ]
        spans = np.abs(np.array(_HEX_STEPS if self.is_hex else geometry.offsets, float))
        bounds = _least_move_costs(lattice)
        if len(ends) > MAX_LINK_ENDS:
            tails, heads, costs = map(list, zip(*links, strict=True))
            spans = np.concatenate([spans, self._gaps(points[tails], points[heads])])
            bounds, points, links = np.concatenate([bounds, costs]), points[:0], []
        self.weights = _weights(spans[bounds < inf], bounds[bounds < inf], sum(sides))
        self._weights: list[list[float]] = self.weights.tolist()
        self._ends, self._apart = points, self._distances(points, points)
        self._partners: list[list[tuple[int, float]]] = [[] for _ in points]
        for tail, head, cost in links:
            self._partners[tail].append((head, cost))
            self._partners[head].append((tail, cost))

    def point(self, cell: Cell) -> Point:
        """Return where a cell lies. Across hexagons, the unit is half a cell."""
        return (cell[0], 2 * cell[1] + cell[0] % 2) if self.is_hex else cell

    def distance(self, a: Point, b: Point) -> float:
        """Bound the cost by moves alone. kernels/grids/ruler.pxd rounds in the same way."""
        gaps = [
            min(abs(x - y), period - abs(x - y))
            for x, y, period in zip(a, b, self._periods, strict=True)
        ]
        largest = 0.0
        for row in self._weights:
            total = 0.0
            for weight, gap in zip(row, gaps, strict=True):
                total += weight * gap
            largest = max(largest, total)
        return largest

    def _gaps(self, a: NDArray[Any], b: NDArray[Any]) -> NDArray[np.float64]:
        return np.minimum(np.abs(a - b), self.periods - np.abs(a - b))  # type: ignore[no-any-return]

    def _distances(self, some: NDArray[Any], others: NDArray[Any]) -> NDArray[np.float64]:
        return (self._gaps(some[:, None], others) @ self.weights.T).max(axis=2)  # type: ignore[no-any-return]

    def towards(self, goals: Sequence[Cell]) -> "Bearing":
        """Return the measure to the nearest goal, by way of any links that help."""
        tree = GoalTree(goals, self.point, self.distance, self._periods)
        are_few = len(goals) <= GOALS_IN_A_LEAF
        anchors = [(0.0, *self.point(goal)) for goal in (goals if are_few else goals[:1])]
        if len(self._ends):
            points = np.array(list(map(self.point, goals)))
            helping = self._helping(self._distances(self._ends, points).min(axis=1))
            anchors += sorted((cost, *self._ends[end].tolist()) for end, cost in helping.items())
        return Bearing(self, anchors, None if are_few else tree)

    def _helping(self, to_go: NDArray[np.float64]) -> dict[int, float]:
        """Run Dijkstra's search over the links' ends. Return those that a link brings nearer."""
        helping, waiting = {}, set(range(len(to_go)))
        while waiting:
            waiting.remove(end := min(waiting, key=to_go.tolist().__getitem__))
            for other, cost in self._partners[end]:
                if (total := to_go.item(end) + cost) < to_go.item(other):
                    helping[other] = total
                    to_go = np.minimum(to_go, total + self._apart[other])
        return helping


@frozen
class Bearing:
    """A ruler aimed at some goals.

    Attributes:
        anchors: For each goal or useful link, cheapest first: the cost to go, and its point.
        tree: All the goals, if they are many. Only the first is then an anchor.
    """

    ruler: Ruler
    anchors: Sequence[Sequence[float]]
    tree: GoalTree | None

    def __call__(self, cell: Cell) -> float:
        """Return the bound on the cost from the cell to the nearest goal."""
        here, distance = self.ruler.point(cell), self.ruler.distance
        least = min(anchor[0] + distance(here, anchor[1:]) for anchor in self.anchors)
        return least if self.tree is None else self.tree.to_nearest(here, least)


def ruler_of(lattice: Lattice) -> Ruler:
    """Return the lattice's ruler, which its filtered and reversed variants share."""
    tables, name = (lattice.original or lattice).tables, ("ruler", lattice.hops)
    ruler: Ruler | None = tables.get(name)
    if ruler is None or ruler.least != lattice.least:
        ruler = tables[name] = Ruler(lattice)
    return ruler


def _bounded(cost: Any) -> float:
    """Lower a cost of any type to a float whose products neither overflow nor vanish."""
    return float(min(cost, 1e100)) if cost > 1e-100 else 0.0


def _least_move_costs(lattice: Lattice) -> NDArray[np.float64]:
    """Return a lower bound for each move; `inf` for one that no cell has."""
    lengths: Sequence[Any] = lattice.geometry.lengths
    if lattice.move_costs is not None:
        lengths = lattice.move_costs.reshape(-1, len(lengths)).min(axis=0).tolist()
    least = _bounded(lattice.least)
    return np.array(
        [inf if one == inf else 1.0 if lattice.hops else least * _bounded(one) for one in lengths]
    )


def _weights(spans: NDArray[Any], bounds: NDArray[Any], breadth: int) -> NDArray[np.float64]:
    """Find rows of weights under which no span weighs more than its bound."""
    axes = spans.shape[1]
    # Along an axis that no move follows, any weight is safe. This one outweighs every detour.
    ceiling = bounds.max(initial=0) * breadth * MAX_LINK_ENDS

    def raised(weights: NDArray[np.float64], together: Iterable[Any]) -> NDArray[np.float64]:
        for direction in together:
            used, slack = spans @ direction, (bounds - spans @ weights).clip(0)
            room = (slack[used > 0] / used[used > 0]).min(initial=ceiling)
            weights = weights + room * direction
        return weights

    each = np.eye(axes)
    orders = permutations(each) if axes <= 4 else (np.roll(each, -n, 0) for n in range(axes))
    rows = [raised(np.zeros(axes), order) for order in orders]
    rows.append(raised(np.zeros(axes), [np.ones(axes), *each]))
    kept: list[NDArray[np.float64]] = []
    for row in sorted(rows, key=np.sum, reverse=True):
        if not any((row <= other * (1 + 1e-9)).all() for other in kept):
            kept.append(row)
    return np.array(kept)

"""Find the nearest of many goals without measuring to each."""

from collections.abc import Callable, Sequence
from functools import cached_property
from math import inf
from operator import itemgetter, sub
from typing import Any, Final

from attrs import evolve, frozen

from graphsearch.core.nodes import Point

GOALS_IN_A_LEAF: Final = 8  # as in kernels/searches/goal_tree.pxd


@frozen(slots=False)
class GoalTree:
    """A k-d tree, built as it is searched. `distance` must grow with the gap along each axis.

    `periods` say after how far each axis repeats, if any does.
    """

    goals: Sequence[Any]
    position: Callable[[Any], Point]
    distance: Callable[[Point, Point], float]
    periods: Sequence[float] = ()

    @cached_property
    def _points(self) -> list[Point]:
        return list(map(self.position, self.goals))

    @cached_property
    def _corners(self) -> tuple[Point, Point]:
        axes = list(zip(*self._points, strict=True))
        return list(map(min, axes)), list(map(max, axes))

    @cached_property
    def _halves(self) -> list["GoalTree"]:
        widths = list(map(sub, *self._corners[::-1]))
        points = sorted(self._points, key=itemgetter(widths.index(max(widths))))
        halves = points[: len(points) // 2], points[len(points) // 2 :]
        return [evolve(self, goals=half, position=tuple) for half in halves]

    def _to_box(self, here: Point) -> float:
        low, high = self._corners
        nearest = list(map(min, map(max, here, low), high))
        for axis, period in enumerate(self.periods):
            if abs(beyond := low[axis] + high[axis] - 2 * here[axis]) > period:
                nearest[axis] = (high if beyond > 0 else low)[axis]  # by way of the border
        return self.distance(here, nearest)

    def to_nearest(self, here: Point, least: float = inf) -> float:
        """Return the distance to the nearest goal, or `least` if that is less."""
        if len(self.goals) <= GOALS_IN_A_LEAF:
            return min(least, *[self.distance(here, point) for point in self._points])
        bounds = [(half._to_box(here), half) for half in self._halves]
        for bound, half in sorted(bounds, key=itemgetter(0)):
            if bound < least:
                least = half.to_nearest(here, least)
        return least

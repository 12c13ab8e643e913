"""Distances between points, to pass as `heuristic=`. The kernels recognise these values.

A node that is a tuple, such as a grid cell, is its own point; any other node needs a
position in its graph. A metric that you pass is used as it is, so scale it to your costs.

>>> from graphsearch.heuristics import euclidean, manhattan
>>> manhattan((0, 0), (3, 4)), euclidean.scaled(2)((0, 0), (3, 4))
(7, 10.0)
"""

from collections.abc import Callable, Sequence
from math import asin, cos, inf, pi, sin, sqrt
from typing import Any, Final

from attrs import evolve, field, frozen

from graphsearch.core.errors import ArgumentError
from graphsearch.core.nodes import Point

__all__ = ["Metric", "chebyshev", "euclidean", "great_circle", "manhattan", "octile"]

EARTH_RADIUS: Final = 6_371_009.0  # metres; the mean radius
_RADIANS: Final = pi / 180
_DIAGONAL_EXTRA: Final = sqrt(2) - 1


@frozen
class Metric:
    """A distance between two points, times a scale."""

    name: str
    distance: Callable[[Point, Point], float] = field(repr=False)
    scale: float = 1

    def __call__(self, a: Point, b: Point) -> float:
        """Return the scaled distance."""
        return self.scale * self.distance(a, b)

    def scaled(self, factor: float) -> "Metric":
        """Return this metric times a factor, such as the least cost of a metre."""
        if not 0 <= factor < inf:
            raise ArgumentError(f"a metric's scale must be finite and 0 or more, not {factor}")
        return evolve(self, scale=self.scale * factor)

    def to_nearest(
        self, goals: Sequence[Any], position: Callable[[Any], Point] = tuple
    ) -> Callable[[Any], float]:
        """Return a function from a node to its unscaled distance from the nearest goal."""
        distance, points = self.distance, [position(goal) for goal in goals]
        if len(points) == 1:
            (point,) = points
            return lambda node: distance(position(node), point)
        return lambda node: min(distance(position(node), point) for point in points)


# kernels/searches/guide.pxd repeats these step for step, so that both engines round alike.


def _gaps(a: Point, b: Point) -> list[float]:
    return [abs(x - y) for x, y in zip(a, b, strict=True)]


def _manhattan(a: Point, b: Point) -> float:
    return sum(_gaps(a, b))


def _chebyshev(a: Point, b: Point) -> float:
    return max(_gaps(a, b))


def _euclidean(a: Point, b: Point) -> float:
    return sqrt(sum(gap * gap for gap in _gaps(a, b)))


def _octile(a: Point, b: Point) -> float:
    across, along = _gaps(a, b)
    return max(across, along) + _DIAGONAL_EXTRA * min(across, along)


def _great_circle(a: Point, b: Point) -> float:
    east = sin((b[0] - a[0]) * _RADIANS / 2)
    north = sin((b[1] - a[1]) * _RADIANS / 2)
    haversine = north * north + cos(a[1] * _RADIANS) * cos(b[1] * _RADIANS) * east * east
    return 2 * EARTH_RADIUS * asin(sqrt(min(haversine, 1.0)))


manhattan: Final = Metric("manhattan", _manhattan)
"""The sum of the gaps along each axis: four moves on a grid."""

octile: Final = Metric("octile", _octile)
"""Eight moves on a grid, where a diagonal costs √2."""

euclidean: Final = Metric("euclidean", _euclidean)
"""The straight line."""

chebyshev: Final = Metric("chebyshev", _chebyshev)
"""The largest gap along any axis: eight moves that cost the same."""

great_circle: Final = Metric("great_circle", _great_circle)
"""Metres over the Earth, between points given as `(longitude, latitude)` in degrees."""

METRICS: Final = (manhattan, octile, euclidean, chebyshev, great_circle)

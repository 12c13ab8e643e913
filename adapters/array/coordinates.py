"""Node coordinates, the scale that keeps a heuristic over them admissible, and the nearest."""

import re
from collections.abc import Sequence
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from graphsearch import heuristics
from graphsearch.arrays.compressed_rows import CompressedRows
from graphsearch.core.column_names import words_in
from graphsearch.core.errors import ArgumentError, InvalidGraphError, MissingCapabilityError, show

_FARTHEST: Final = 1e150  # the product of two such numbers is still a float
_EAST: Final = re.compile(r"\b(x|lon|long|lng|longitude|east|easting)\b")
_NORTH: Final = re.compile(r"\b(y|lat|latitude|north|northing)\b")


def checked_coordinates(
    coordinates: Any, nodes: Sequence[Any], metric: heuristics.Metric, role: str = "node"
) -> NDArray[np.float64]:
    """Return a copy of the coordinates, with a usable `(x, y)` for each node."""
    if metric not in (heuristics.euclidean, heuristics.great_circle):
        raise ArgumentError("the metric for coordinates is heuristics.euclidean or great_circle")
    try:
        points = np.array(np.ma.array(coordinates, np.float64).filled(np.nan), order="C")
    except (TypeError, ValueError) as error:
        raise InvalidGraphError(f"coordinates must be (x, y) pairs of numbers: {error}") from None
    if points.shape != (len(nodes), 2):
        raise InvalidGraphError(
            f"{len(nodes)} {role}s need coordinates of shape ({len(nodes)}, 2), not {points.shape}"
        )
    names = getattr(coordinates, "column_names", getattr(coordinates, "columns", ()))
    if len(names) == 2:
        first, second = (
            bool(_EAST.search(n)) - bool(_NORTH.search(n)) for n in map(words_in, names)
        )
        points = points[:, ::-1].copy() if first < second else points
    on_earth = metric == heuristics.great_circle
    usable = (np.abs(points) <= ((360, 90) if on_earth else _FARTHEST)).all(axis=1)
    if not usable.all():
        at = int(usable.argmin())
        kind = "(longitude, latitude) in degrees" if on_earth else "a finite point"
        raise InvalidGraphError(
            f"{role} {show(nodes[at])} lies at {points[at].tolist()}, not {kind}"
        )
    return points


def least_cost_per_distance(arrays: CompressedRows, metric: heuristics.Metric) -> float:
    """Return the largest factor by which the metric overestimates no arc."""
    assert arrays.coordinates is not None
    tails, heads = arrays.coordinates[arrays.tails()], arrays.coordinates[arrays.heads]
    if metric == heuristics.great_circle:
        east, north = np.sin(np.radians(heads - tails) / 2).T
        squeeze = np.cos(np.radians(tails[:, 1])) * np.cos(np.radians(heads[:, 1]))
        haversine = np.minimum(north**2 + squeeze * east**2, 1)
        lengths = 2 * heuristics.EARTH_RADIUS * np.arcsin(np.sqrt(haversine))
    else:
        lengths = np.hypot(*(heads - tails).T)
    apart = lengths > 0
    if not apart.any():
        return 0.0
    with np.errstate(over="ignore"):
        least = (arrays.costs[apart] / lengths[apart]).min()
    # A little less, so that rounding cannot tip an estimate over the true cost.
    return float(np.clip(least, 0, _FARTHEST)) * (1 - 1e-9)


class NearestNodes:
    """Finds the nearest of many points. On the Earth it measures chords, which rank as arcs do."""

    def __init__(self, points: NDArray[np.float64], metric: heuristics.Metric) -> None:
        try:
            from scipy.spatial import KDTree
        except ImportError:
            raise MissingCapabilityError(
                'nearest needs scipy; install it, or the extra "graphsearch[scipy]"'
            ) from None
        self._metric = metric
        self._tree = KDTree(self._in_space(points))

    def _in_space(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        if self._metric != heuristics.great_circle:
            return points
        east, north = np.radians(points).T
        return np.stack(
            [np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)], 1
        )

    def numbers(self, points: Any) -> NDArray[Any]:
        """Return the number of the node nearest to each of the user's points."""
        points = points if hasattr(points, "__array__") else list(points)
        if not len(points):
            return np.zeros(0, int)
        if np.ndim(points[:1] if isinstance(points, list) else points) != 2:
            raise ArgumentError("nearest takes a list of (x, y) points, such as [(x, y)]")
        checked = checked_coordinates(points, range(len(points)), self._metric, "point")
        return np.asarray(self._tree.query(self._in_space(checked))[1])

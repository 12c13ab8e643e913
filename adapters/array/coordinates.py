"""Node coordinates, and the scale that keeps a heuristic over them admissible."""

from collections.abc import Sequence
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from graphsearch import heuristics
from graphsearch.arrays.compressed_rows import CompressedRows
from graphsearch.core.errors import ArgumentError, InvalidGraphError, show

_FARTHEST: Final = 1e150  # the product of two such numbers is still a float


def checked_coordinates(
    coordinates: Any, nodes: Sequence[Any], metric: heuristics.Metric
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
            f"{len(nodes)} nodes need coordinates of shape ({len(nodes)}, 2), not {points.shape}"
        )
    on_earth = metric == heuristics.great_circle
    usable = (np.abs(points) <= ((360, 90) if on_earth else _FARTHEST)).all(axis=1)
    if not usable.all():
        at = int(usable.argmin())
        kind = "(longitude, latitude) in degrees" if on_earth else "a finite point"
        raise InvalidGraphError(f"node {show(nodes[at])} lies at {points[at].tolist()}, not {kind}")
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

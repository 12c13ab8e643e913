"""A graph in compressed rows, with its shortcuts."""

from collections.abc import Iterable
from math import inf
from os import PathLike
from typing import Any, Final, Self

import numpy as np
from attrs import evolve
from numpy.typing import NDArray

from graphsearch.adapters.array.graph import ArrayGraph
from graphsearch.arrays.compressed_rows import CompressedRows
from graphsearch.core.nodes import N
from graphsearch.heuristics import Metric
from graphsearch.prepared import row_storage

_MAX_MEAN_RISE: Final = 1.15  # past it, a search from both ends beats a guided one


class PreparedGraph(ArrayGraph[N]):
    """What `prepare` returns: an `ArrayGraph` with shortcuts that speed up queries.

    It is immutable, and goes to every search like any other graph. `shortest_path`,
    `shortest_paths` and `distance_matrix` use its shortcuts. They also guide `shortest_path`
    in a `FilteredGraph` or a `TurnGraph` of it, and after `with_costs`.

    Examples:
        >>> import graphsearch as gs
        >>> roads = gs.prepare({"A": {"B": 1, "C": 5}, "B": {"C": 2}})
        >>> gs.shortest_path(roads, "A", "C").path
        ['A', 'B', 'C']
    """

    _as_prepared: CompressedRows | None = None  # once `with_costs` has changed the graph
    _walls: frozenset[N] = frozenset()

    def __init__(
        self,
        arrays: CompressedRows,
        directed: bool,
        metric: Metric | None = None,
        walls: NDArray[Any] | None = None,
    ) -> None:
        super().__init__(arrays, directed, metric)
        self._block(walls)

    def __setstate__(self, state: Any) -> None:
        super().__setstate__(state)
        self._block(vars(self).pop("_wall_numbers", None))  # as version 0.1.0 stored them

    def _block(self, walls: NDArray[Any] | None) -> None:
        """Make walls of the nodes with these numbers."""
        if walls is None or not len(walls):
            return
        rows, self._walls = self._arrays, frozenset(self._arrays.labels(walls))
        if np.diff(rows.first)[walls].any():
            # Version 0.1.0 stored the arcs out of avoided nodes. No shortcut passes such a node.
            bare = ArrayGraph.from_graph(self, nodes=self.nodes)._arrays
            rows = evolve(bare, hierarchy=rows.hierarchy, coordinates=rows.coordinates)
        hidden = np.zeros(rows.shape, bool)
        hidden[walls] = True
        super().__init__(evolve(rows, hidden=hidden), self.directed, self.metric)

    def is_blocked(self, node: N) -> bool:
        """Tell whether the node was a wall, or avoided, in the graph that was prepared."""
        return node in self._walls

    def with_costs(self, costs: Iterable[Any]) -> Self:
        """Return the graph with new costs, as `ArrayGraph.with_costs` does, and prepare nothing.

        While the costs stay near those that were prepared, the old shortcuts guide
        `shortest_path`. Otherwise it searches as on an unprepared graph. Both are exact.
        """
        changed = super().with_costs(costs)
        changed._as_prepared = self._as_prepared or self._arrays
        return changed

    def _repriced(self, costs: Any, integral: bool) -> CompressedRows:
        rows, prepared = super()._repriced(costs, integral), self._as_prepared or self._arrays
        if prepared.hierarchy is not None and (scale := _guide_scale(prepared, costs)):
            rows.guide, rows.guide_scale = prepared.hierarchy, scale
        return rows

    def save(self, path: str | PathLike[str]) -> None:
        """Write a `.gsx` file for `graphsearch.read`. An old file is replaced whole or not at all.

        Args:
            path: Where to write it.

        Raises:
            ArgumentError: A label or a key is not an int, a float, a string or a tuple of them.
        """
        row_storage.save(path, self._arrays, self.directed, self.metric)


def _guide_scale(prepared: CompressedRows, costs: NDArray[np.float64]) -> float:
    """Return the largest factor on the old costs that exceeds no new one; 0 if it is no use."""
    assert prepared.edges is not None
    new = costs.take(prepared.edges)
    if prepared.layout is not None and len(prepared.layout.edges) > len(new):
        was_closed = np.ones(len(costs), bool)
        was_closed[prepared.edges] = False
        if (costs[was_closed] < inf).any():
            return 0
    with np.errstate(all="ignore"):
        rises = new / prepared.costs  # NaN where a free edge stays free
        scale = float(np.fmin.reduce(rises, initial=inf))
        if not 0 < scale < 1e100:
            return 0
        sample = np.nan_to_num(rises[:: len(rises) // 4096 | 1] / scale, nan=1).clip(max=2)
    if sample.mean() > _MAX_MEAN_RISE:
        return 0
    # A little less, so that rounding cannot tip an estimate over the true cost.
    return scale if scale == 1 else scale * (1 - 1e-12)

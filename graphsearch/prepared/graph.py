"""A graph in compressed rows, with its shortcuts."""

from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphsearch.adapters.array.graph import ArrayGraph
from graphsearch.arrays.compressed_rows import CompressedRows
from graphsearch.core.nodes import N
from graphsearch.heuristics import Metric
from graphsearch.prepared import row_storage


class PreparedGraph(ArrayGraph[N]):
    """What `prepare` returns: an `ArrayGraph` with shortcuts that speed up queries.

    It is immutable, and goes to every search like any other graph. `shortest_path`,
    `shortest_paths` and `distance_matrix` use its shortcuts.

    Examples:
        >>> import graphsearch as gs
        >>> roads = gs.prepare({"A": {"B": 1, "C": 5}, "B": {"C": 2}})
        >>> gs.shortest_path(roads, "A", "C").path
        ['A', 'B', 'C']
    """

    def __init__(
        self,
        view: CompressedRows,
        directed: bool,
        metric: Metric | None = None,
        walls: NDArray[Any] | None = None,
    ) -> None:
        super().__init__(view, directed, metric)
        self._wall_numbers = np.empty(0, np.int32) if walls is None else walls
        self._walls = frozenset(view.labels(self._wall_numbers))

    def is_blocked(self, node: N) -> bool:
        """Tell whether the node was a wall of the grid that was prepared."""
        return node in self._walls

    def save(self, path: str | PathLike[str]) -> None:
        """Write a `.gsx` file for `graphsearch.read`. An old file is replaced whole or not at all.

        Args:
            path: Where to write it.

        Raises:
            ArgumentError: A label or a key is not an int, a float, a string or a tuple of them.
        """
        row_storage.save(path, self._arrays, self.directed, self.metric, self._wall_numbers)

"""Arrays that grow with a search: one item for each state, or for each edge that it keeps."""

from typing import Any

import numpy as np

from graphsearch.algorithms.batch_parts import Edges
from graphsearch.arrays.batch_forms import Array


def grow(column: Array, size: int, fill: Any = 0) -> None:
    """Make room for so many items, in place. No view of the column may be in use."""
    if size > (before := len(column)):
        column.resize(size + size // 4, refcheck=False)
        if fill:
            column[before:] = fill


def stored(column: Array | None, size: int, places: Any, values: Array) -> Array:
    """Put values into a column of at least this size, and return it. The last of a place stays.

    The first values give the column its type. If others differ, it holds objects from then on.
    """
    if column is None:
        column = np.empty(0, values.dtype)
    elif column.dtype != values.dtype and len(values):
        column = column.astype(object, copy=False)
    grow(column, size)
    if len(values):
        column[places] = values
    return column


class EdgeStore:
    """The edges out of the states that were expanded, with each state's edges side by side."""

    def __init__(self) -> None:
        self._size = 0
        self._firsts, self._counts = np.empty(0, np.int64), np.empty(0, np.int32)
        self._columns: list[Array | None] = [None, None, None]  # heads, steps and labels

    def add(self, edges: Edges) -> None:
        """Keep the edges out of a batch."""
        for column in self._firsts, self._counts:
            grow(column, int(edges.batch.max()) + 1)
        if not len(edges.heads):
            return
        counts = np.bincount(edges.places, minlength=len(edges.batch))
        self._firsts[edges.batch] = self._size + counts.cumsum() - counts
        self._counts[edges.batch] = counts
        # numpy sorts short integers in linear time.
        order = edges.places.astype(np.min_scalar_type(len(counts))).argsort(kind="stable")
        added = slice(self._size, self._size + len(order))
        self._size = added.stop
        self._columns = [
            None if values is None else stored(column, self._size, added, values[order])
            for column, values in zip(self._columns, edges[2:], strict=True)
        ]

    def edges_from(self, states: Array) -> Edges:
        """Return the edges that were kept for these states."""
        counts = self._counts[states]
        places = np.arange(len(states), dtype=np.int64).repeat(counts)
        picked = (self._firsts[states] - counts.cumsum() + counts)[places] + np.arange(len(places))
        heads, steps, labels = (None if kept is None else kept[picked] for kept in self._columns)
        return Edges(states, places, states[:0] if heads is None else heads, steps, labels)

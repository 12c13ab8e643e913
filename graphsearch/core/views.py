"""Plain arrays that an adapter hands out and a kernel takes. Nodes are numbered from 0."""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from typing import Any, Final, TypeAlias

import numpy as np
from attrs import define, field, fields
from numpy.typing import NDArray

from graphsearch.core.errors import InvalidGraphError
from graphsearch.core.numbering import Numbering
from graphsearch.core.protocols import Cell

MAX_INDEX: Final = 2**31 - 2  # kernels number nodes and arcs in 32 bits

# East, south, west, north, then the diagonal that follows each of them clockwise.
MOVES: Final = ((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1))
DIAGONAL: Final = sqrt(2)


@define(eq=False, getstate_setstate=False)
class _View:
    """Holds the kernels' own handle on the arrays, with its workspaces. Copies start without."""

    bound: Any = field(default=None, init=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(getattr(self, f.name) for f in fields(type(self)) if f.init)


@define(eq=False, getstate_setstate=False)
class GridView(_View):
    """A grid, numbered row by row. Its owner edits the arrays in place.

    Attributes:
        open: True for each cell that is no wall.
        moves: For each cell, bit `i` is set if `MOVES[i]` is legal from it.
        costs: The cost of entering each cell; None when every cell costs 1.
        least: A lower bound on the open cells' costs.
        greatest: An upper bound on them.
        integral: Whether a path's cost is an int.
    """

    open: NDArray[np.bool_]
    moves: NDArray[np.uint8]
    costs: NDArray[Any] | None
    diagonals: bool
    corner_cutting: str
    least: float
    greatest: float
    integral: bool

    @property
    def shape(self) -> tuple[int, ...]:
        """Rows and columns."""
        return self.moves.shape

    def index(self, cell: Cell) -> int:
        """Return the number of a located cell."""
        return cell[0] * self.moves.shape[1] + cell[1]  # type: ignore[no-any-return]

    def labels(self, indices: NDArray[np.integer[Any]]) -> list[Any]:
        """Return the cells with these numbers."""
        rows, columns = np.divmod(indices, self.moves.shape[1])
        return list(zip(rows.tolist(), columns.tolist(), strict=True))

    @property
    def obstacle(self) -> str | None:
        """Why kernels cannot search this grid, if they cannot."""
        if self.costs is not None and self.costs.dtype == object:
            return "the grid's costs or their total do not fit a float exactly"
        return None


@define(eq=False, getstate_setstate=False)
class SparseView(_View):
    """A graph in compressed rows: node `i` owns the arcs from `first[i]` up to `first[i + 1]`.

    Among parallel arcs the cheapest comes first.

    Attributes:
        heads: The node at which each arc ends.
        coordinates: A row of `(x, y)` for each node, if known.
        integral: Whether a path's cost is an int.
        symmetric: Whether the graph is known to be its own reverse.
    """

    numbering: Numbering[Any]
    first: NDArray[np.int32]
    heads: NDArray[np.int32]
    costs: NDArray[np.float64]
    integral: bool
    symmetric: bool = False
    coordinates: NDArray[np.float64] | None = None
    _reverse: SparseView | None = field(default=None, init=False, repr=False)

    obstacle = None

    def __attrs_post_init__(self) -> None:
        require_rows(self.first, self.heads, len(self.numbering))
        for array in (self.first, self.heads, self.costs, self.coordinates):
            if array is not None:
                array.flags.writeable = False

    @property
    def shape(self) -> tuple[int, ...]:
        """The number of nodes."""
        return (len(self.numbering),)

    def index(self, node: Any) -> int:
        """Return the number of a node."""
        return self.numbering.index(node)

    def labels(self, indices: NDArray[np.integer[Any]]) -> list[Any]:
        """Return the nodes with these numbers."""
        return self.numbering.take(indices)

    def tails(self) -> NDArray[np.int32]:
        """Return the node at which each arc starts."""
        return np.repeat(np.arange(len(self.numbering), dtype=np.int32), np.diff(self.first))

    def reverse(self) -> SparseView:
        """Return the graph with every arc turned round, which is built once."""
        if self.symmetric:
            return self
        if self._reverse is None:
            first, order = group_by(self.heads, len(self.numbering))
            self._reverse = SparseView(
                self.numbering, first, self.tails()[order], self.costs[order], self.integral
            )
        return self._reverse


ArrayView: TypeAlias = GridView | SparseView


def group_by(owners: NDArray[Any], count: int) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """Sort items by their owner, stably; return where each owner's items start, and the order."""
    first = np.zeros(count + 1, np.int32)
    np.cumsum(np.bincount(owners, minlength=count), out=first[1:])
    # Sorting owner and position as one number is several times faster than a stable argsort.
    packed = owners.astype(np.int64) << 32 | np.arange(len(owners))
    packed.sort()
    return first, packed & 0xFFFFFFFF


def require_rows(first: NDArray[Any], items: Sequence[int] | NDArray[Any], count: int) -> None:
    """Raise unless `first` splits `items` into `count` rows of node numbers below `count`."""
    if len(first) != count + 1 or first[0] or first[-1] != len(items):
        raise InvalidGraphError("the row offsets do not cover the arcs")
    if (first[1:] < first[:-1]).any():
        raise InvalidGraphError("the row offsets are out of order")
    if len(items) and not (np.min(items) >= 0 and np.max(items) < count):
        raise InvalidGraphError(f"an arc ends outside the graph's {count} nodes")

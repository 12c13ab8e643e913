"""Plain arrays that an adapter hands out and a kernel takes. Nodes are numbered from 0."""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from typing import TYPE_CHECKING, Any, Final, TypeAlias

import numpy as np
from attrs import define, field, fields
from numpy.typing import NDArray

from graphsearch.core.errors import InvalidGraphError
from graphsearch.core.numbering import Numbering
from graphsearch.core.protocols import Cell

if TYPE_CHECKING:
    from graphsearch.core.hierarchy import Hierarchy

MAX_INDEX: Final = 2**31 - 2  # kernels number nodes and arcs in 32 bits

# East, south, west, north, then the diagonal that follows each of them clockwise.
MOVES: Final = ((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1))
DIAGONAL: Final = sqrt(2)


@define(eq=False, getstate_setstate=False)
class View:
    """Holds the kernels' own handle on the arrays, with its workspaces. Copies start without."""

    bound: Any = field(default=None, init=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (
            type(self),
            *(getattr(self, f.name) for f in fields(type(self)) if f.init),
        )


def _rebuilt(kind: type[View], *parts: Any) -> View:
    # Dask hands over arrays that lie wherever they did in its message.
    return kind(
        *(np.require(p, None, ["C", "A"]) if isinstance(p, np.ndarray) else p for p in parts)
    )


@define(eq=False, getstate_setstate=False)
class GridView(View):
    """A grid, numbered row by row. Its arrays are read-only, except through `editable`.

    Attributes:
        open: True for each cell that is no wall.
        moves: For each cell, bit `i` is set if `MOVES[i]` is legal from it.
        costs: The cost of entering each cell; None when every cell costs 1.
        least: A lower bound on the open cells' costs.
        greatest: An upper bound on them.
        integral: Whether a path's cost is an int.
        editable: `open`, `moves` and `costs` again, for the owner, who keeps them in step.
        jump_rows: The jump point kernel's bits, once made. Call their `update` after an edit.
    """

    open: NDArray[np.bool_]
    moves: NDArray[np.uint8]
    costs: NDArray[Any] | None
    diagonals: bool
    corner_cutting: str
    least: float
    greatest: float
    integral: bool
    editable: dict[str, NDArray[Any]] = field(factory=dict, init=False, repr=False)
    jump_rows: Any = field(default=None, init=False, repr=False)

    is_grid = True

    def __attrs_post_init__(self) -> None:
        for name in ("open", "moves", "costs"):
            if (array := getattr(self, name)) is not None:
                # Another view's array is read-only, so this copies it, and no two views share one.
                self.editable[name] = np.require(array, None, ["C", "W"])
                setattr(self, name, self.editable[name].view())
                getattr(self, name).flags.writeable = False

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
class SparseView(View):
    """A graph in compressed rows: node `i` owns the arcs from `first[i]` up to `first[i + 1]`.

    Among parallel arcs the cheapest comes first.

    Attributes:
        heads: The node at which each arc ends.
        coordinates: A row of `(x, y)` for each node, if known.
        integral: Whether a path's cost is an int.
        symmetric: Whether the graph is known to be its own reverse.
        keys: The user's key for each arc, if arcs have keys.
        hierarchy: The shortcuts of a prepared graph.
        uncosted: True for each arc that was given no cost, and so costs 1; None if there is none.
        two_way: Whether an arc and its reverse are one edge even if their costs differ.
    """

    numbering: Numbering[Any]
    first: NDArray[np.int32]
    heads: NDArray[np.int32]
    costs: NDArray[np.float64]
    integral: bool
    symmetric: bool = False
    coordinates: NDArray[np.float64] | None = None
    keys: Sequence[Any] | None = None
    hierarchy: Hierarchy | None = None
    uncosted: NDArray[np.bool_] | None = None
    two_way: bool = False
    _arcs_into: Any = field(default=None, init=False, repr=False)
    _reverse: SparseView | None = field(default=None, init=False, repr=False)

    is_grid = False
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
        return owners(self.first)

    def arcs_into(self, node: int) -> NDArray[np.int64]:
        """Return the numbers of the arcs that end at a node, in the order of `reverse`."""
        if self._arcs_into is None:
            self._arcs_into = group_by(self.heads, len(self.numbering))
        first, order = self._arcs_into
        return order[first[node] : first[node + 1]]  # type: ignore[no-any-return]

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


def owners(first: NDArray[np.int32]) -> NDArray[np.int32]:
    """Return the row to which each item belongs."""
    return np.repeat(np.arange(len(first) - 1, dtype=np.int32), np.diff(first))


def group_by(rows: NDArray[Any], count: int) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """Sort items by their row, stably; return where each row starts, and the order."""
    first = np.zeros(count + 1, np.int32)
    np.cumsum(np.bincount(rows, minlength=count), out=first[1:])
    # Sorting row and position as one number is several times faster than a stable argsort.
    packed = rows.astype(np.int64) << 32 | np.arange(len(rows))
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

"""A grid as arrays: the legal moves from each cell, and the cost of entering it."""

from collections.abc import Iterable, Sequence
from math import sqrt
from typing import Any, Final, Self

import numpy as np
from attrs import define
from numpy.typing import NDArray

from graphsearch.core.arc_sources import Arrays
from graphsearch.core.nodes import Cell

# East, south, west, north, then the diagonal that follows each of them clockwise.
MOVES: Final = ((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1))
DIAGONAL: Final = sqrt(2)
_BITS: Final = {move: 1 << bit for bit, move in enumerate(MOVES)}


@define(eq=False, slots=False)
class Lattice(Arrays):
    """A grid, numbered row by row. Its arrays are read-only, except through `editable`.

    Attributes:
        open: True for each cell that is no wall.
        moves: For each cell, bit `i` is set if `MOVES[i]` is legal from it.
        costs: The cost of entering each cell; None when every cell costs 1.
        least: A lower bound on the open cells' costs.
        greatest: An upper bound on them.
        editable: `open`, `moves` and `costs` again, for the owner, who keeps them in step.
        backward: Whether a move pays for the cell that it leaves, as in the grid's reverse.
        diagonal: The length of a diagonal move.
        altered: The cells whose moves a filter has changed, by number.
        original: The grid's own lattice, if this is a variant of it.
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

    is_grid = True
    backward = False
    diagonal = DIAGONAL
    altered = np.zeros(0, np.int64)
    original = None  # type: Any
    jump_rows = None  # type: Any

    def __attrs_post_init__(self) -> None:
        self.workspaces = []
        self.editable: dict[str, NDArray[Any]] = {}
        for name in ("open", "moves", "costs"):
            if (array := getattr(self, name)) is not None:
                # Another lattice's array is read-only, so this copies it, and no two share one.
                self.editable[name] = np.require(array, None, ["C", "W", "A"])
                setattr(self, name, self.editable[name].view())
                getattr(self, name).flags.writeable = False

    @property
    def shape(self) -> tuple[int, ...]:
        return self.moves.shape

    @property
    def counts_hops(self) -> bool:
        return self.integral and self.least == self.greatest == 1

    def index(self, node: Cell) -> int:
        return node[0] * self.moves.shape[1] + node[1]  # type: ignore[no-any-return]

    def labels(self, indices: NDArray[Any]) -> list[Any]:
        rows, columns = np.divmod(indices, self.moves.shape[1])
        return list(zip(rows.tolist(), columns.tolist(), strict=True))

    def why_not_native(self) -> str | None:
        if self.costs is not None and self.costs.dtype == object:
            return "the grid's costs or their total do not fit a float exactly"
        return None

    def _derived(self, **changes: Any) -> Self:
        return super()._derived(original=self.original or self, jump_rows=None, **changes)

    def reverse(self) -> Self:
        return self if self.least == self.greatest else self._derived(backward=not self.backward)

    def at_unit_cost(self) -> Self:
        return self._derived(costs=None, least=1, greatest=1, integral=True, diagonal=1.0)

    def without(self, nodes: Iterable[Cell], edges: Iterable[Sequence[Cell]]) -> Self:
        """Return the grid with those moves masked out. Name each edge in both directions."""
        moves, hidden = self.moves.copy(), self.hidden
        flat, altered = moves.ravel(), [self.altered]
        if len(cells := np.fromiter(map(self.index, nodes), np.int64)):
            hidden = np.zeros(self.shape, bool) if hidden is None else hidden.copy()
            hidden.flat[cells] = True
            for (down, right), bit in _BITS.items():
                beside = cells[flat[cells] & bit != 0] + down * self.shape[1] + right
                flat[beside] &= 255 - _BITS[-down, -right]
                altered.append(beside)
            flat[cells] = 0
        tails = []
        for tail, head in edges:
            moves[tail] &= 255 - _BITS.get((head[0] - tail[0], head[1] - tail[1]), 0)
            tails.append(self.index(tail))
        changed = np.concatenate([*altered, cells, np.array(tails, np.int64)])
        return self._derived(moves=moves, hidden=hidden, altered=changed)

"""Which moves are legal from each cell. The corner rule lives here and nowhere else."""

import sys
from decimal import Decimal
from math import copysign, inf
from typing import Any, Final, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from graphsearch.arrays.lattice import DIAGONAL, MOVES, Lattice
from graphsearch.core.costs import multiply
from graphsearch.core.nodes import Cell

CornerCutting: TypeAlias = Literal["never", "one_wall", "always"]
CORNER_RULES: Final[tuple[str, ...]] = ("never", "one_wall", "always")

MOVES_IN_MASK: Final = [
    [move for bit, move in enumerate(MOVES) if mask >> bit & 1] for mask in range(256)
]


class _PastFloatRange(float):
    """Stands for a finite cost above the largest float. Any sum that holds it overflows.

    Plain `inf` would not do, since it means that there is no edge.
    """

    def __radd__(self, total: float) -> float:
        return copysign(inf, self)


def diagonal_cost(cost: Any) -> Any:
    """Return √2 times the cost of a cell."""
    if type(cost) is not float:
        return cost * Decimal(DIAGONAL) if type(cost) is Decimal else multiply(cost, DIAGONAL)
    if abs(product := cost * DIAGONAL) < inf:
        return product
    return _PastFloatRange(copysign(sys.float_info.max, cost))


def legal_moves(
    open_cells: NDArray[np.bool_], diagonals: bool, corner_cutting: str
) -> NDArray[np.uint8]:
    """Return a bit mask over `MOVES` for each cell. No move leaves the array."""
    height, width = open_cells.shape
    framed = np.zeros((height + 2, width + 2), np.uint8)
    framed[1:-1, 1:-1] = open_cells

    def shifted(down: int, right: int) -> NDArray[np.uint8]:
        return framed[1 + down : 1 + down + height, 1 + right : 1 + right + width]

    masks, legal = np.zeros((height, width), np.uint8), np.empty((height, width), np.uint8)
    for bit, (down, right) in enumerate(MOVES if diagonals else MOVES[:4]):
        np.bitwise_and(shifted(0, 0), shifted(down, right), out=legal)
        if down and right and corner_cutting == "never":
            legal &= shifted(down, 0) & shifted(0, right)
        elif down and right and corner_cutting == "one_wall":
            legal &= shifted(down, 0) | shifted(0, right)
        legal *= np.uint8(1 << bit)
        masks |= legal
    return masks


def set_open(lattice: Lattice, cell: Cell, is_open: bool) -> None:
    """Open or block one cell, and bring the moves around it up to date."""
    row, column = cell
    lattice.router = None
    lattice.editable["open"][cell] = is_open
    # The 3 by 3 cells round the edit change, and their moves depend on the 5 by 5.
    top, left = max(row - 2, 0), max(column - 2, 0)
    window = lattice.open[top : row + 3, left : column + 3]
    masks = legal_moves(window, lattice.diagonals, lattice.corner_cutting)
    first_row, first_column = max(row - 1, 0), max(column - 1, 0)
    lattice.editable["moves"][first_row : row + 2, first_column : column + 2] = masks[
        first_row - top : row + 2 - top, first_column - left : column + 2 - left
    ]
    if lattice.jump_rows is not None:
        lattice.jump_rows.update(row, column)

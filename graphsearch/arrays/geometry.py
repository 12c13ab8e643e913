"""The shape of a lattice and its table of moves, whatever its walls and costs."""

import operator
from bisect import bisect
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import product
from math import hypot, prod, sqrt
from typing import Any, Final, Literal, NamedTuple, TypeAlias, get_args

import numpy as np
from attrs import astuple, frozen
from numpy.typing import NDArray

from graphsearch.arrays.offsets import (
    FACES,
    HEXAGONAL,
    Moves,
    Offset,
    brushed_by,
    checked_moves,
    offsets_of,
)
from graphsearch.core.arguments import require_flag
from graphsearch.core.costs.numbers import as_number, plain
from graphsearch.core.errors import ArgumentError, NodeNotFoundError, show
from graphsearch.core.nodes import Cell
from graphsearch.core.storing.pickling import restore

CornerCutting: TypeAlias = Literal["never", "one_wall", "always"]
StepCost: TypeAlias = Literal["enter", "mean"]
CORNER_RULES: Final[tuple[str, ...]] = get_args(CornerCutting)
LINK: Final = -1  # in place of a move's column
_MAX_LISTS_KEPT: Final = 4096


class Move(NamedTuple):
    """One way out of a cell. Cells are numbered row by row, and a jump is added to a number.

    Attributes:
        length: What multiplies the cell's cost; of a link, its whole cost.
        column: Its place among the grid's moves, or `LINK`.
        sides: The jumps to the cells whose corners it touches.
    """

    jump: int
    length: float
    column: int
    sides: tuple[int, ...] = ()


@frozen(slots=False)
class Geometry:
    """Build one with `checked_geometry`.

    Cells that are alike in which moves cross a border are of one *kind*, and share a move list.
    """

    shape: tuple[int, ...]
    moves: Moves
    corner_cutting: str
    wrap: tuple[bool, ...]
    spacing: tuple[float, ...]
    step_cost: str

    def __reduce__(self) -> tuple[Any, ...]:
        return restore, ("checked_geometry", *astuple(self, recurse=False))

    def __str__(self) -> str:
        moves = "hex" if self.moves == "hex" else len(self.offsets)
        return f"{' by '.join(map(str, self.shape))} cells, {moves} moves"

    # Cells

    def locate(self, cell: Any) -> Cell:
        """Return the cell as a tuple of ints, or raise `NodeNotFoundError`."""
        shape = self.shape
        if type(cell) is tuple and len(cell) == len(shape) == 2:  # the usual case, quickly
            row, column = cell
            if type(row) is type(column) is int and 0 <= row < shape[0] and 0 <= column < shape[1]:
                return cell
        try:
            parts = tuple(map(operator.index, cell))
        except TypeError:
            parts = ()
        if len(parts) != len(shape):
            spelt = "a (row, column) pair of" if len(shape) == 2 else f"a tuple of {len(shape)}"
            raise NodeNotFoundError(f"{show(cell)} is not a cell; a cell is {spelt} ints")
        if min(parts) < 0 or not all(map(operator.lt, parts, shape)):
            are = "are (row, column)" if len(shape) == 2 else "run"
            raise NodeNotFoundError(
                f"cell {parts} is outside the grid, whose cells {are} "
                f"from {(0,) * len(shape)} to {tuple(side - 1 for side in shape)}"
            )
        return parts

    def number(self, cell: Cell) -> int:
        """Return the number of a located cell."""
        if len(cell) == 2:
            return cell[0] * self.shape[1] + cell[1]  # type: ignore[no-any-return]
        return sum(map(operator.mul, cell, self.strides))

    def checked_number(self, cell: Any) -> int:
        """Return the number of a cell as a user gave it."""
        return self.number(self.locate(cell))

    def cell(self, number: int) -> Cell:
        """Return the cell with this number."""
        if len(self.shape) == 2:
            return divmod(number, self.shape[1])
        return tuple(
            number // stride % side for stride, side in zip(self.strides, self.shape, strict=True)
        )

    @cached_property
    def strides(self) -> tuple[int, ...]:
        """The jump of one step along each axis."""
        return tuple(prod(self.shape[axis + 1 :]) for axis in range(len(self.shape)))

    # The table of moves

    @cached_property
    def offsets(self) -> tuple[Offset, ...]:
        """The moves in order; on hexagons, those from an even row."""
        return offsets_of(self.moves, len(self.shape))

    @cached_property
    def lengths(self) -> tuple[float, ...]:
        """The length of each move. They are ints only if all can be."""
        if self.moves == "hex":
            down, across = self.spacing
            slant = across if down == across else hypot(down * sqrt(3), across) / 2
            lengths = [slant if offset[0] else across for offset in self.offsets]
        else:
            spans = [list(map(operator.mul, offset, self.spacing)) for offset in self.offsets]
            lengths = [
                max(map(abs, span)) if span.count(0) == len(span) - 1 else hypot(*span)
                for span in spans
            ]
        is_whole = all(type(length) is int for length in lengths)
        return tuple(lengths if is_whole else map(float, lengths))

    @cached_property
    def opposites(self) -> tuple[int, ...] | None:
        """The column of the move that undoes each move; None unless all have one."""
        if self.moves == "hex":
            return (3, 4, 5, 0, 1, 2)
        columns = {_negated(offset): column for column, offset in enumerate(self.offsets)}
        if columns.keys() != set(self.offsets):
            return None
        return tuple(map(columns.__getitem__, self.offsets))

    @cached_property
    def walls_allowed(self) -> int:
        """How many of the cells whose corners a move touches may be walls."""
        if self.corner_cutting == "always":
            return 1 << len(self.shape)
        return CORNER_RULES.index(self.corner_cutting)

    @cached_property
    def is_flat(self) -> bool:
        """Whether the cells are plain squares in a plane, for which there are special kernels."""
        is_plane = len(self.shape) == 2 and isinstance(self.moves, int) and not any(self.wrap)
        return is_plane and self.spacing[0] == self.spacing[1] and self.step_cost == "enter"

    def moves_at(self, cell: Cell, backward: bool) -> list[Move]:
        """List the moves out of a cell, or into it, that stay inside the grid."""
        kind = *map(bisect, self._kind_starts, cell), self.moves == "hex" and cell[0] & 1, backward
        if (moves := self._move_lists.get(kind)) is None:
            moves = self._list_moves(cell, backward)
            if len(self._move_lists) < _MAX_LISTS_KEPT:
                self._move_lists[kind] = moves
        return moves

    @cached_property
    def _move_lists(self) -> dict[tuple[int, ...], list[Move]]:
        return {}

    def _list_moves(self, cell: Cell, backward: bool) -> list[Move]:
        offsets = HEXAGONAL[cell[0] & 1] if self.moves == "hex" else self.offsets
        columns: Sequence[int] = range(len(offsets))
        if backward and self.opposites:
            columns = self.opposites
        elif backward:
            offsets = tuple(map(_negated, offsets))
        has_corner_rule = isinstance(self.moves, int) and self.corner_cutting != "always"
        moves = []
        for offset, column in zip(offsets, columns, strict=True):
            if jump := self._jump(cell, offset):
                brushed = brushed_by(offset) if has_corner_rule else ()
                sides = tuple(self._jump(cell, side) for side in brushed)
                moves.append(Move(jump, self.lengths[column], column, sides))
        return moves

    def _jump(self, cell: Cell, offset: Offset) -> int:
        """Return 0 for an offset that leaves the grid, or that wraps round to the same cell."""
        jump = 0
        for at, step, side, wraps, stride in zip(
            cell, offset, self.shape, self.wrap, self.strides, strict=True
        ):
            if not (wraps or 0 <= at + step < side):
                return 0
            jump += ((at + step) % side - at) * stride
        return jump

    # Kinds of cells

    @cached_property
    def _kind_starts(self) -> list[list[int]]:
        """For each axis, the places where the set of moves that cross a border changes."""
        offsets = sum(HEXAGONAL, ()) if self.moves == "hex" else self.offsets
        return [
            sorted({0, *(way * offset[axis] % side for offset in offsets for way in (1, -1))})
            for axis, side in enumerate(self.shape)
        ]

    @cached_property
    def kind_count(self) -> int:
        """An upper bound on the number of kinds."""
        return prod(map(len, self._kind_starts)) * (2 if self.moves == "hex" else 1)

    def kinds(self) -> tuple[NDArray[np.uint16], list[Cell]]:
        """Return the kind of every cell, and a cell of each kind."""
        kinds, samples = np.zeros((), np.uint16), []
        for axis, starts in enumerate(self._kind_starts):
            places = np.arange(self.shape[axis], dtype=np.int32)
            classes = np.searchsorted(starts, places, "right")
            if self.moves == "hex" and axis == 0:
                classes = 2 * classes + places % 2
            _, firsts, numbers = np.unique(classes, return_index=True, return_inverse=True)
            kinds = np.add.outer(kinds * np.uint16(len(firsts)), numbers.astype(np.uint16))
            samples.append(firsts.tolist())
        return kinds, list(product(*samples))


def _negated(offset: Offset) -> Offset:
    return tuple(-step for step in offset)


def checked_geometry(
    shape: Sequence[int],
    moves: Any = FACES,
    corner_cutting: Any = "never",
    wrap: Any = False,
    spacing: Any = 1,
    step_cost: Any = "enter",
) -> Geometry:
    """Check a grid's options against its shape."""
    moves = checked_moves(moves, len(shape))
    for name, value, choices in (
        ("corner_cutting", corner_cutting, CORNER_RULES),
        ("step_cost", step_cost, get_args(StepCost)),
    ):
        if not isinstance(value, str) or value not in choices:
            raise ArgumentError(f"{name} must be one of {choices}, not {show(value)}")
    wrap = tuple(require_flag(flag, "wrap") for flag in _for_each_axis(wrap, "wrap", shape))
    if moves == "hex" and wrap[0] and shape[0] % 2:
        raise ArgumentError(
            f"hexagons wrap from top to bottom only with an even number of rows, not {shape[0]}"
        )
    sizes = tuple(map(_checked_size, _for_each_axis(spacing, "spacing", shape)))
    parts = tuple(shape), moves, str(corner_cutting), wrap, sizes, str(step_cost)
    return _shared(tuple(map(type, sizes)), *parts)


@lru_cache(maxsize=16)
def _shared(_spacing_types: tuple[type, ...], *parts: Any) -> Geometry:
    """Let grids of one geometry share its tables. The types tell a spacing of 1 from 1.0."""
    return Geometry(*parts)


def _for_each_axis(given: Any, name: str, shape: Sequence[int]) -> list[Any]:
    if isinstance(given, int | float | str) or not isinstance(plain(given), Iterable):
        return [given] * len(shape)
    if len(values := list(given)) != len(shape):
        raise ArgumentError(
            f"{name} needs a value for each of the grid's {len(shape)} axes, not {show(given)}"
        )
    return values


def _checked_size(given: Any) -> float:
    size = as_number(given)
    if size is None or not 1e-100 <= size <= 1e100:
        raise ArgumentError(
            f"spacing holds {show(given)}, and the size of a cell is a number from 1e-100 to 1e100"
        )
    return int(size) if isinstance(size, int) else float(size)

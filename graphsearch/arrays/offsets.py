"""The moves of a lattice as offsets between cells, and the checks of what users ask for."""

import operator
from collections.abc import Iterable
from functools import cache
from itertools import combinations, product
from math import comb
from typing import Any, Final, Literal, TypeAlias

from graphsearch.arrays.numbering import MAX_INDEX
from graphsearch.core.costs.numbers import as_number, plain
from graphsearch.core.errors import ArgumentError, SizeLimitError, show

Offset: TypeAlias = tuple[int, ...]
Moves: TypeAlias = int | Literal["hex"] | tuple[Offset, ...]

MAX_MOVES: Final = 1024
# East, south, west, north, then the diagonal that follows each of them clockwise.
SQUARE: Final = ((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1))
# Clockwise from east: from an even row, and from an odd one, which is shifted right.
HEXAGONAL: Final = (
    ((0, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0)),
    ((0, 1), (1, 1), (1, 0), (0, -1), (-1, 0), (-1, 1)),
)


class _Faces(int):
    """The default of `moves=`. It equals 4, and stands for the faces on any number of axes."""


FACES: Final[int] = _Faces(4)


@cache
def neighbour_counts(axes: int) -> list[int]:
    """Count the neighbours across faces, then with those across edges, and so on."""
    each = [comb(axes, changed) * 2**changed for changed in range(1, axes + 1)]
    return [sum(each[: changed + 1]) for changed in range(axes)]


def offsets_of(moves: Moves, axes: int) -> tuple[Offset, ...]:
    """List the moves in the order in which searches try them. For hexagons, from an even row."""
    if not isinstance(moves, int):
        return HEXAGONAL[0] if moves == "hex" else moves
    if axes == 2:
        return SQUARE[:moves]
    backwards = range(axes)[::-1]
    return tuple(
        tuple(dict(zip(moved, signs, strict=True)).get(axis, 0) for axis in range(axes))
        for changed in range(1, neighbour_counts(axes).index(moves) + 2)
        for signs in product((1, -1), repeat=changed)
        for moved in combinations(backwards, changed)
    )


def brushed_by(offset: Offset) -> list[Offset]:
    """List the cells whose corner a diagonal move touches, by their offsets from its start."""
    parts = product(*({0, step} for step in offset))
    return [part for part in parts if any(part) and part != offset]


def checked_moves(moves: Any, axes: int) -> Moves:
    """Return `moves=` as a count, as `"hex"` or as a tuple of offsets; or say what is wrong."""
    counts = neighbour_counts(axes)
    if moves is None or isinstance(moves, _Faces):
        return counts[0]
    if isinstance(moves, str) and moves == "hex":
        if axes != 2:
            raise ArgumentError(f'moves="hex" needs 2 axes, and this grid has {axes}')
        return "hex"
    if isinstance(plain(moves), Iterable) and not isinstance(moves, str | bytes):
        return _checked_offsets(list(moves), axes)
    if as_number(moves) not in counts:
        hexagons = ', "hex"' if axes == 2 else ""
        raise ArgumentError(
            f"on a grid of {axes} axes, moves must be {' or '.join(map(str, counts[:4]))}"
            f"{hexagons} or a list of offsets, not {show(moves)}"
        )
    _require_few(int(moves))
    return int(moves)


def _checked_offsets(given: list[Any], axes: int) -> tuple[Offset, ...]:
    if not given:
        raise ArgumentError("moves is empty; list at least one offset")
    _require_few(len(given))
    offsets: dict[Offset, None] = {}
    for item in given:
        try:
            offset = tuple(map(operator.index, item))
        except TypeError:
            offset = ()
        if len(offset) != axes:
            raise ArgumentError(
                f"moves holds {show(item)}, and an offset is {axes} ints, one for each axis"
            )
        if not any(offset):
            raise ArgumentError(f"moves holds the offset {offset}, which goes nowhere")
        if max(map(abs, offset)) > MAX_INDEX:
            raise ArgumentError(f"moves holds the offset {show(offset)}, which no grid could fit")
        if offset in offsets:
            raise ArgumentError(f"moves holds the offset {offset} twice")
        offsets[offset] = None
    return tuple(offsets)


def _require_few(count: int) -> None:
    if count > MAX_MOVES:
        raise SizeLimitError(f"a grid has at most {MAX_MOVES:,} moves, not {count:,}")

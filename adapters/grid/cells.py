"""Read the ways in which people write a grid or an edit down: nested lists, arrays and text."""

import random
import struct
from collections.abc import Callable, Collection, Iterable, Mapping, Set
from itertools import chain
from math import inf, prod
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from graphsearch.arrays.costs import cost_array, without_mask
from graphsearch.arrays.geometry import Geometry
from graphsearch.arrays.node_mask import as_mask
from graphsearch.arrays.numbering import MAX_INDEX
from graphsearch.arrays.row_order import require_ordered
from graphsearch.core.costs.numbers import plain
from graphsearch.core.errors import (
    ArgumentError,
    InvalidCostError,
    InvalidGraphError,
    NodeNotFoundError,
    SizeLimitError,
    show,
)
from graphsearch.core.nodes import Cell
from graphsearch.core.wording.options import option

START_MARKS: Final = "SA"
GOAL_MARKS: Final = "GEBF"
_MAX_AXES: Final = 32


def as_table(cells: Any) -> tuple[NDArray[Any], Any]:
    """Return the cells as an array, which may be the user's own and so is only read.

    With it comes an array that is true of the masked cells, or False if there are none.
    """
    require_ordered(cells, "a grid's rows")
    if hasattr(cells, "__array__") and np.ndim(cells):
        filled, masked = without_mask(cells)
        table = np.asarray(filled)
    elif isinstance(cells, str) or not isinstance(plain(cells), Iterable):
        raise InvalidGraphError(
            f"a grid is a list of rows or an array, not a {type(cells).__name__}; "
            "for text use Grid.from_text"
        )
    else:
        table, masked = _stacked(list(cells))
    _require_size(*table.shape)
    return table, np.False_ if masked is None else masked.reshape(table.shape)


def _require_size(*shape: int) -> None:
    if not prod(shape):
        raise InvalidGraphError("the grid is empty; it needs at least one cell")
    if prod(shape) > MAX_INDEX:
        sides = " by ".join(map(str, shape))
        raise SizeLimitError(f"a grid holds at most {MAX_INDEX:,} cells, not {sides}")


def _stacked(items: list[Any]) -> tuple[NDArray[Any], NDArray[np.bool_] | None]:
    shape = [len(items)]
    while len(shape) == 1 or (items and _is_row(items[0]) and len(shape) <= _MAX_AXES):
        for number, row in enumerate(items):
            is_list = isinstance(row, Collection) and not isinstance(row, Mapping | Set)
            if not is_list or len(row) != len(items[0]):
                name, first = (_row_name(at, shape) for at in (number, 0))
                raise InvalidGraphError(
                    f"the grid is ragged: {name} has {len(row)} cells, and {first} has "
                    f"{len(items[0])}"
                    if is_list
                    else f"{name} of the grid is {show(row)}, not a list of cells"
                )
        shape.append(len(items[0]) if items else 0)
        items = [item for row in items for item in row]
    if len(shape) > _MAX_AXES:
        raise SizeLimitError(f"lists of cells may be nested at most {_MAX_AXES} deep")
    # As objects, since numpy would turn [0, "S"] into text and round long ints.
    cells, masked = without_mask(items)
    return np.fromiter(cells, object, len(cells)).reshape(shape), masked


def _is_row(item: object) -> bool:
    """Tell a further axis from a cell. A tuple, such as a colour, is a cell."""
    return isinstance(item, list) or (isinstance(item, np.ndarray) and item.ndim > 0)


def _row_name(number: int, shape: list[int]) -> str:
    return f"row {', '.join(map(str, np.unravel_index(number, shape)))}"


def cell_costs(costs: Any) -> tuple[NDArray[np.bool_], NDArray[Any], bool]:
    """Return which cells are open, a checked copy of their costs, and whether those are ints."""
    values, integral = checked_costs(costs, lambda place: f"cell {place}")
    open_cells = values != inf
    values[~open_cells] = 1
    return open_cells, values, integral


def checked_costs(costs: Any, name: Callable[[Cell], str]) -> tuple[NDArray[Any], bool]:
    """Return a copy of the costs with `inf` where they are masked, and whether they are ints."""
    table, masked = as_table(costs)
    _refuse_booleans(table)
    flat, integral = cost_array(
        table, lambda at: name(tuple(map(int, np.unravel_index(at, table.shape))))
    )
    values = flat.reshape(table.shape)
    values[masked] = inf
    return values, integral


def _refuse_booleans(costs: Any) -> None:
    """Refuse a mask in place of costs, where False would be free ground and not a wall."""
    costs = np.asarray(costs).flat if hasattr(costs, "__array__") else costs
    if len(costs) and all(isinstance(cost, bool | np.bool_) for cost in costs):
        raise InvalidCostError(
            "the costs are booleans, and False would cost nothing; for a map of open cells use "
            "Grid(array, wall=False), and for costs give numbers, with inf for no way through"
        )


def walls_in(table: NDArray[Any], wall: Any) -> NDArray[np.bool_]:
    """Mark the cells that hold the blocking value, or one of them."""
    if table.dtype.kind == "S":
        table = table.astype(str)
    wall = wall.decode() if isinstance(wall, bytes) else plain(wall)
    if isinstance(wall, str):  # "#%" is two marks where each cell is one character
        several = all(
            isinstance(cell, str) and len(cell) == 1 for cell in table[(0,) * (table.ndim - 1)]
        )
    else:
        several = isinstance(wall, Collection)
    values = [plain(value) for value in wall] if several else [wall]
    walls = np.zeros(table.shape, bool)
    for value in values:
        walls |= (table == value) if value == value else (table != table)
    if not walls.any():
        _require_same_spelling(table, values)
    return walls


def _require_same_spelling(table: NDArray[Any], values: list[Any]) -> None:
    """Refuse `wall=1` for cells like `"1"`, and the reverse: every wall would be open."""
    for value in values:
        twin = int(value) if isinstance(value, str) and value.isdecimal() else str(value)
        if twin != value and (table == twin).any():
            raise ArgumentError(
                f"{option('wall', value)} matches no cell, but some hold {show(twin)}; "
                "give both as text or both as numbers"
            )


def text_table(text: str) -> NDArray[np.str_]:
    """Return one character a cell, with lines right-stripped and then padded with spaces."""
    lines = [line.rstrip() for line in text.removeprefix("\ufeff").splitlines()]
    filled = [number for number, line in enumerate(lines) if line]
    lines = lines[filled[0] : filled[-1] + 1] if filled else []
    for number, line in enumerate(lines):
        if "\t" in line:
            raise InvalidGraphError(
                f"row {number} of the maze holds a tab, whose width is unknown; use spaces"
            )
    width = max(map(len, lines), default=0)
    _require_size(len(lines), width)
    return np.array([line.ljust(width) for line in lines]).view("U1").reshape(len(lines), width)


def narrowed(table: NDArray[np.str_]) -> NDArray[Any]:
    """Return the characters' codes, in as few bytes as they need."""
    codes = table.view(np.uint32)
    return codes.astype(np.min_scalar_type(codes.max()))


def cells_where(marked: NDArray[np.bool_]) -> list[Cell]:
    """List the marked cells in reading order."""
    return [divmod(at, marked.shape[1]) for at in np.flatnonzero(marked).tolist()]


def only_start(cells: list[Cell]) -> Cell | None:
    """Return the cell that is marked as the start, if any. More than one is an error."""
    if len(cells) > 1:
        raise InvalidGraphError(
            f"the maze marks more than one start ({', '.join(START_MARKS)}): "
            f"at {cells[0]} and at {cells[1]}; keep one"
        )
    return cells[0] if cells else None


def random_walls(size: int, walls: int, seed: int | None) -> NDArray[np.bool_]:
    """Wall a square in, and scatter more walls inside, but never on its first or last cell."""
    inner = size - 2
    if inner < 1:
        raise ArgumentError(f"a maze needs a size of 3 or more, not {size}")
    _require_size(size, size)
    free = range(1, inner * inner - 1)
    if not 0 <= walls <= len(free):
        raise ArgumentError(f"a maze of size {size} takes 0 to {len(free)} walls, not {walls}")
    inside = np.zeros(inner * inner, bool)
    inside[random.Random(seed).sample(free, walls)] = True
    return np.pad(inside.reshape(inner, inner), 1, constant_values=True)


def selected(geometry: Geometry, where: Any) -> NDArray[np.int64]:
    """Return the numbers of the cells in a mask, row by row, or in a list."""
    shape = geometry.shape
    if (mask := as_mask(where, shape, "where")) is not None:
        return np.flatnonzero(mask)
    if isinstance(where, str) or not isinstance(plain(where), Iterable):
        raise ArgumentError(f"where takes a boolean mask or a list of cells, not {show(where)}")
    if isinstance(where, tuple) and len(where) == len(shape) and isinstance(where[0], np.ndarray):
        raise ArgumentError(
            "where is a tuple of arrays, as numpy.nonzero gives; pass the mask, or a list of cells"
        )
    is_table = isinstance(where, np.ndarray) and where.dtype.kind in "iu" and where.ndim == 2
    cells: Any = where if is_table else list(where)
    try:
        table = cells if is_table else _as_table(cells, len(shape))
        return np.ravel_multi_index(tuple(table.T), shape)  # type: ignore[no-any-return]
    except (TypeError, ValueError, struct.error):
        pass  # one at a time, to name the cell at fault
    try:
        return np.array([geometry.number(geometry.locate(cell)) for cell in cells], np.int64)
    except NodeNotFoundError as error:
        if not isinstance(cells[0], Iterable):
            error.add_note(f"where takes a list of cells, such as [{show(where)}]")
        raise


def _as_table(cells: list[Any], axes: int) -> NDArray[np.int64]:
    """Copy cells of ints into an array, five times as fast as numpy would."""
    if set(map(len, cells)) - {axes}:
        raise ValueError
    packed = struct.pack(f"{axes * len(cells)}q", *chain.from_iterable(cells))
    return np.frombuffer(packed, np.int64).reshape(-1, axes)


def costs_for(geometry: Geometry, numbers: NDArray[Any], costs: Any) -> tuple[NDArray[Any], bool]:
    """Return a checked cost for each selected cell, and whether they are ints."""
    if isinstance(costs, str) or not isinstance(plain(costs), Iterable):
        _refuse_booleans([costs])
        one, integral = cost_array([costs], lambda _: "each cell")
        return one.repeat(len(numbers)), integral
    require_ordered(costs, "the costs")
    if not hasattr(costs, "__array__"):
        costs = list(costs)
        if costs and isinstance(costs[0], list | tuple | np.ndarray):
            costs = np.array(costs, object)
    shape = (len(costs),) if isinstance(costs, list) else np.shape(costs)
    if shape != numbers.shape:
        if shape != geometry.shape:
            raise ArgumentError(
                f"costs has the shape {shape}; give one number, one for each of the "
                f"{len(numbers)} cells, or an array of the grid's shape"
            )
        costs = np.asanyarray(costs).take(numbers)
    _refuse_booleans(costs)
    return cost_array(costs, lambda at: f"cell {geometry.cell(int(numbers[at]))}")

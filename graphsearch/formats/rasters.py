"""Grids of numbers, in a table or a `.npy` file."""

import io
import re
from collections import Counter
from collections.abc import Collection
from math import inf, nan
from typing import Any, Final, Unpack

import numpy as np
from numpy.typing import NDArray

from graphsearch.adapters.grid import cells as grid_cells
from graphsearch.adapters.grid.graph import Grid
from graphsearch.core.costs.numbers import EXACT_FLOAT_LIMIT
from graphsearch.core.errors import show
from graphsearch.core.nodes import Cell
from graphsearch.core.wording.options import either, option
from graphsearch.formats.building import GridRules
from graphsearch.formats.files import FilePath, caution, fault, parsed_as, read_bytes, require_cells
from graphsearch.formats.tables.coded_cells import CodedCells, grid_cells_in
from graphsearch.formats.tables.table import Table
from graphsearch.formats.values import is_number, number_in

_MARKS: Final = frozenset(grid_cells.START_MARKS + grid_cells.GOAL_MARKS)
_MARK_BEFORE_COST: Final = re.compile(f"^[{''.join(_MARKS)}]=")  # as in G=5


def could_be_grid(table: Table) -> bool:
    """Tell whether a table is wide, and holds only numbers and a few marks below any title."""
    texts = Counter(cell for row in table.sample if len(row.cells) > 1 for cell in row.cells)
    words = {text: count for text, count in texts.items() if not is_number(text)}
    return table.width > 3 and sum(words.values()) <= 2 and _MARKS.issuperset(words)


def read_number_table(
    table: Table,
    *,
    wall: Any = None,
    costs: bool | None = None,
    decimal: str | None = None,
    **rules: Unpack[GridRules],
) -> Grid:
    """Read a table with one cell of the grid in each of its own; or with one digit a cell."""
    cells = grid_cells_in(table)
    table.release()
    words = {one for one in _each(wall) if isinstance(one, str) and not is_number(one)}
    texts = [text[2:] if _MARK_BEFORE_COST.match(text) else text for text in cells.texts]
    is_mark = np.array([text in _MARKS for text in texts])
    fixed = dict.fromkeys(_MARKS, 1) | dict.fromkeys(words, inf)  # a bare mark costs 1
    values = cells._replace(texts=texts).numbers(decimal, fixed)
    walls, costs = _walls_among(table.path, values, ~is_mark, wall, costs)
    starts = _marked(cells, words, grid_cells.START_MARKS)
    goals = _marked(cells, words, grid_cells.GOAL_MARKS)
    blocked = walls[cells.codes] if walls.any() or not costs else np.ma.nomask
    ground = _in_least_memory(np.where(walls, 1, values))[cells.codes] if costs else None
    del cells  # before the grid's own arrays are made
    if ground is None:
        grid = Grid(blocked, wall=True, **rules)
    else:
        grid = Grid.from_costs(np.ma.array(ground, mask=blocked), **rules)
    grid._mark(starts, goals)
    return grid


def _marked(cells: CodedCells, wall_words: set[str], marks: str) -> list[Cell]:
    wanted = set(marks) - wall_words
    is_wanted = np.array([text.partition("=")[0] in wanted for text in cells.texts])
    return grid_cells.cells_where(is_wanted[cells.codes]) if is_wanted.any() else []


def _in_least_memory(numbers: NDArray[np.object_]) -> NDArray[Any]:
    """Return Python numbers as an array of the smallest type that holds them exactly."""
    if max(map(abs, numbers)) >= EXACT_FLOAT_LIMIT:
        return numbers
    if float in set(map(type, numbers)):
        return numbers.astype(np.float64)
    return numbers.astype(np.uint8 if 0 <= min(numbers) <= max(numbers) < 256 else np.int64)


def read_npy(
    path: FilePath, *, wall: Any = None, costs: bool | None = None, **rules: Unpack[GridRules]
) -> Grid:
    """Read a 2-D array of the cost of entering each cell."""
    return grid_of_values(path, load_array(path), wall, costs, rules)


def load_array(path: FilePath) -> NDArray[Any]:
    """Return the 2-D array of numbers in a `.npy` file."""
    file, npy = io.BytesIO(read_bytes(path)), np.lib.format
    with parsed_as(path, "a numpy array"):
        older = npy.read_magic(file) == (1, 0)
        shape, _, dtype = (npy.read_array_header_1_0 if older else npy.read_array_header_2_0)(file)
        if len(shape) != 2 or dtype.kind not in "biuf":
            raise fault(path, f"it holds {dtype} of shape {shape}, not a 2-D array of numbers")
        require_cells(path, *shape)
        file.seek(0)
        return npy.read_array(file, allow_pickle=False)


def grid_of_values(
    path: FilePath, values: NDArray[Any], wall: Any, costs: bool | None, rules: GridRules
) -> Grid:
    """Build a grid from an array whose numbers are costs, unless they only tell walls."""
    walls, costs = _walls_among(path, values, np.True_, wall, costs, usually_costs=True)
    if costs:
        return Grid.from_costs(np.ma.array(values, mask=walls), **rules)
    return Grid(walls, wall=True, **rules)


def _each(wall: Any) -> Collection[Any]:
    return () if wall is None else wall if isinstance(wall, set | list | tuple) else [wall]


def _walls_among(
    path: FilePath,
    values: NDArray[Any],
    is_number_cell: Any,
    wall: Any,
    costs: bool | None,
    usually_costs: bool = False,
) -> tuple[NDArray[np.bool_], bool]:
    """Return which of the values block, and whether the others are costs."""
    numbers = {
        (nan if one.lower() == "nan" else number_in(one)) if isinstance(one, str) else one
        for one in _each(wall)
    }
    walls = (grid_cells.walls_in(values, numbers - {None}) & is_number_cell) | (values == inf)
    ground = values[~walls & is_number_cell]
    varied = len(ground) > 0 and bool((ground != ground[0]).any())
    if costs is None and wall is None and varied and ((ground == 0) | (ground == 1)).all():
        advice = f"say which blocks, with {either('wall', 1, 0)}"
        raise fault(
            path, f"it is a grid of 0 and 1; {advice}, or give {option('format', 'matrix')}"
        )
    if costs is None:
        costs = wall is None or (usually_costs and len(ground) > 0 and (varied or ground[0] > 1))
        if varied and not costs:
            kinds = show(sorted(set(ground.tolist())))
            caution(path, f"cells of {kinds} all cost 1; give {either('costs', True, False)}")
    return walls, bool(costs)

"""Grids of numbers, in a table or a `.npy` file."""

import io
from collections.abc import Collection
from math import inf, nan
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from graphsearch.adapters import grid_cells
from graphsearch.adapters.grid import Grid
from graphsearch.adapters.grid_moves import CornerCutting
from graphsearch.core.errors import FormatError, show, warn
from graphsearch.formats.files import FilePath, fault, parsed_as, read_bytes, require_cells
from graphsearch.formats.tables import Table
from graphsearch.formats.values import is_number, number_in, numbers_in

_MARKS: Final = frozenset(grid_cells.START_MARKS + grid_cells.GOAL_MARKS)


def could_be_grid(table: Table) -> bool:
    """Tell whether a table is wide, and holds only numbers and a few marks below any title."""
    rows = [row.cells for row in table.sample if len(row.cells) > 1]
    words = [cell for cells in rows for cell in cells if not is_number(cell)]
    return table.width > 3 and len(words) <= 2 and _MARKS.issuperset(words)


def read_number_table(
    table: Table,
    *,
    wall: Any = None,
    costs: bool | None = None,
    decimal: str | None = None,
    moves: int = 4,
    corner_cutting: CornerCutting = "never",
) -> Grid:
    """Read a table with one cell of the grid in each of its own; or with one digit a cell."""
    rows = [(row.line, row.cells if table.width > 1 else list("".join(row.cells))) for row in table]
    while table.width > 1 and len(rows[0][1]) == 1 and not is_number(rows[0][1][0]):
        del rows[0]  # a title
    width = len(rows[0][1])
    for line, cells in rows:
        if len(cells) != width:
            raise fault(
                table.path, f"the row has {len(cells)} cells, and the first has {width}", line
            )
    texts = [cell for _, cells in rows for cell in cells]
    words = {one for one in _each(wall) if isinstance(one, str) and not is_number(one)}
    plain = [at for at, text in enumerate(texts) if text not in _MARKS and text not in words]

    def blame(place: int, problem: str) -> FormatError:
        row, column = divmod(plain[place], width)
        return fault(table.path, f"column {column} {problem}", rows[row][0])

    numbers = numbers_in([texts[at] for at in plain], decimal, table.delimiter != ";", blame)
    values = np.ones(len(texts), object)  # a marked cell costs 1
    values[plain] = numbers
    shaped = np.array(texts, object).reshape(len(rows), width)
    is_mark, is_word = (grid_cells.walls_in(shaped, set(given)) for given in (_MARKS, words))
    values[is_word.ravel()] = inf
    rule: dict[str, Any] = {"moves": moves, "corner_cutting": corner_cutting}
    grid = _grid(table.path, values.reshape(shaped.shape), ~is_mark, wall, costs, rule)
    grid.start = grid_cells.marked_cell(shaped, ~is_word, grid_cells.START_MARKS, "start")
    grid.goal = grid_cells.marked_cell(shaped, ~is_word, grid_cells.GOAL_MARKS, "goal")
    return grid


def read_npy(
    path: FilePath,
    *,
    wall: Any = None,
    costs: bool | None = None,
    moves: int = 4,
    corner_cutting: CornerCutting = "never",
) -> Grid:
    """Read a 2-D array of the cost of entering each cell."""
    file, npy = io.BytesIO(read_bytes(path)), np.lib.format
    with parsed_as(path, "a numpy array"):
        older = npy.read_magic(file) == (1, 0)
        shape, _, dtype = (npy.read_array_header_1_0 if older else npy.read_array_header_2_0)(file)
        if len(shape) != 2 or dtype.kind not in "biuf":
            raise fault(path, f"it holds {dtype} of shape {shape}, not a 2-D array of numbers")
        require_cells(path, *shape)
        file.seek(0)
        values = npy.read_array(file, allow_pickle=False)
    rule: dict[str, Any] = {"moves": moves, "corner_cutting": corner_cutting}
    return _grid(path, values, np.True_, wall, costs, rule, usually_costs=True)


def _each(wall: Any) -> Collection[Any]:
    return () if wall is None else wall if isinstance(wall, set | list | tuple) else [wall]


def _grid(
    path: FilePath,
    values: NDArray[Any],
    is_number_cell: Any,
    wall: Any,
    costs: bool | None,
    rule: dict[str, Any],
    usually_costs: bool = False,
) -> Grid:
    numbers = {
        (nan if one.lower() == "nan" else number_in(one)) if isinstance(one, str) else one
        for one in _each(wall)
    }
    walls = (grid_cells.walls_in(values, numbers - {None}) & is_number_cell) | (values == inf)
    ground = values[~walls & is_number_cell]
    varied = len(ground) > 0 and bool((ground != ground[0]).any())
    if costs is None and wall is None and varied and ((ground == 0) | (ground == 1)).all():
        raise fault(path, "it is a grid of 0 and 1; say which blocks, with wall=1 or wall=0")
    if costs is None:
        costs = wall is None or (usually_costs and len(ground) > 0 and (varied or ground[0] > 1))
        if varied and not costs:
            kinds = show(sorted(set(ground.tolist())))
            warn(f"{fault(path, f'cells of {kinds} all cost 1; say costs=True or costs=False')}")
    if costs:
        return Grid.from_costs(np.ma.array(values, mask=walls), **rule)
    return Grid(walls, wall=True, **rule)

"""Mazes drawn in text."""

import re
from collections import Counter
from itertools import dropwhile, groupby, takewhile
from typing import Any, Final, Unpack

import numpy as np
from numpy.typing import NDArray

from graphsearch.adapters.grid.cells import GOAL_MARKS, START_MARKS
from graphsearch.adapters.grid.graph import Grid
from graphsearch.core.errors import show
from graphsearch.core.nodes import Cell
from graphsearch.core.wording.options import option
from graphsearch.formats.building import GridRules
from graphsearch.formats.files import TextFile, caution, fault, require_cells
from graphsearch.formats.tables.table import sizes_in

_WALLS: Final = "#%*█"
_FENCE: Final = "+-|"
_GROUND: Final = "._-·"


def looks_drawn(text: str) -> bool:
    """Tell a maze from a table: its rows are nearly all walls, ground and marks."""
    lines = [line for line in text.split("\n") if line.strip()]
    lines = list(dropwhile(sizes_in, lines))
    strokes = set(_WALLS + _FENCE + _GROUND)
    counts = Counter("".join("".join(lines).split()))
    others = sum(
        n for c, n in counts.items() if c not in strokes and c not in START_MARKS + GOAL_MARKS
    )
    drawn_lines = sum(not strokes.isdisjoint(line) for line in lines)
    return bool(lines) and 2 * drawn_lines >= len(lines) and 6 * others < counts.total()


def read_drawing(file: TextFile, *, wall: Any = None, **rules: Unpack[GridRules]) -> Grid:
    """Read a maze with one character a cell."""
    path, text = file.path, _without_size_lines(file)
    lines = text.strip("\n").splitlines()
    require_cells(path, len(lines), max((len(line.rstrip()) for line in lines), default=0))
    if wall is None:
        kinds = [mark for mark in _WALLS if mark in text]
        kinds += [_FENCE] if re.search(r"\+-|-\+", text) else []
        if len(kinds) > 1:
            raise fault(
                path, f"any of {show(kinds)} could be walls; give those as {option('wall')}"
            )
        wall = kinds[0] if kinds else "#"
        known = wall + _GROUND + START_MARKS + GOAL_MARKS
        if unknown := sorted(set("".join(text.split())).difference(known)):
            advice = f"if they block, give {option('wall')}"
            caution(path, f"{show(unknown)} count as open ground; {advice}")
    marks = "".join(map(str, wall)) if isinstance(wall, set | list | tuple) else str(wall)
    return _with_gaps(Grid.from_text(text, wall=marks, **rules))


def _without_size_lines(file: TextFile) -> str:
    """Return the drawing, without the numbers above it that give its size."""
    text = file.read()
    lines = text.rstrip().lstrip("\n").split("\n")
    above = list(takewhile(lambda line: sizes_in(line) or not line.strip(), lines))
    sizes, drawing = [size for line in above for size in sizes_in(line)], lines[len(above) :]
    if not sizes or not drawing:
        return text
    height, width = len(drawing), max(len(line.rstrip()) for line in drawing)
    is_size = len(sizes) < 3 and set(sizes) <= {height, width}
    if not is_size and any(map(str.isdigit, "".join(drawing))):
        return text  # the digits are cells
    if not is_size:
        problem = f"the numbers {show(sizes)} above the maze are skipped"
        caution(file.path, f"{problem}, and are not its size of {height} by {width}; remove them")
    return "\n".join(drawing)


def _with_gaps(grid: Grid) -> Grid:
    if grid.start is None and not grid.goals and (gaps := two_gaps(grid.array_view().open)):
        grid.start, grid.goal = gaps
    return grid


def two_gaps(is_open: NDArray[np.bool_]) -> list[Cell]:
    """Return the middles of the border's gaps in reading order, if it is a wall with just two."""
    bottom, right = is_open.shape[0] - 1, is_open.shape[1] - 1
    ring = [
        *((0, column) for column in range(right)),
        *((row, right) for row in range(bottom)),
        *((bottom, column) for column in range(right, 0, -1)),
        *((row, 0) for row in range(bottom, 0, -1)),
    ]
    first_wall = next((at for at, cell in enumerate(ring) if not is_open[cell]), 0)
    runs = groupby(ring[first_wall:] + ring[:first_wall], is_open.__getitem__)
    gaps = [list(cells) for free, cells in runs if free]
    is_fence = len(gaps) == 2 and 2 * sum(map(len, gaps)) < len(ring)
    return sorted(gap[len(gap) // 2] for gap in gaps) if is_fence else []

"""Mazes drawn in text or as an image."""

import io
import re
import warnings
from collections import Counter
from itertools import groupby
from typing import TYPE_CHECKING, Any, Final

import numpy as np
from numpy.typing import NDArray

from graphsearch.adapters.grid.cells import GOAL_MARKS, START_MARKS
from graphsearch.adapters.grid.graph import Grid
from graphsearch.arrays.geometry import CornerCutting
from graphsearch.core.errors import show, warn
from graphsearch.core.nodes import Cell
from graphsearch.formats.files import (
    MAX_CELLS,
    FilePath,
    fault,
    parsed_as,
    read_bytes,
    require_cells,
)

if TYPE_CHECKING:
    from PIL.Image import Image

_WALLS: Final = "#%*█"
_FENCE: Final = "+-|"
_GROUND: Final = "._-·"
_IMAGE_FORMATS: Final = ("PNG", "PPM", "BMP", "GIF", "JPEG", "TIFF")


def looks_drawn(text: str) -> bool:
    """Tell a maze from a table: its rows are nearly all walls, ground and marks."""
    lines = [line for line in text[:100_000].split("\n") if line.strip()]
    strokes = set(_WALLS + _FENCE + _GROUND)
    counts = Counter("".join("".join(lines).split()))
    others = sum(
        n for c, n in counts.items() if c not in strokes and c not in START_MARKS + GOAL_MARKS
    )
    drawn_lines = sum(not strokes.isdisjoint(line) for line in lines)
    return bool(lines) and 2 * drawn_lines >= len(lines) and 6 * others < counts.total()


def read_drawing(
    path: FilePath,
    text: str,
    *,
    wall: Any = None,
    moves: int = 4,
    corner_cutting: CornerCutting = "never",
) -> Grid:
    """Read a maze with one character a cell."""
    lines = text.strip("\n").splitlines()
    require_cells(path, len(lines), max((len(line.rstrip()) for line in lines), default=0))
    if wall is None:
        kinds = [mark for mark in _WALLS if mark in text]
        kinds += [_FENCE] if re.search(r"\+-|-\+", text) else []
        if len(kinds) > 1:
            raise fault(path, f"any of {show(kinds)} could be walls; name those that are as wall=")
        wall = kinds[0] if kinds else "#"
        known = wall + _GROUND + START_MARKS + GOAL_MARKS
        if unknown := sorted(set("".join(text.split())).difference(known)):
            warn(
                f"{fault(path, f'{show(unknown)} count as open ground; if they block, give wall=')}"
            )
    marks = "".join(map(str, wall)) if isinstance(wall, set | list | tuple) else str(wall)
    return _with_gaps(Grid.from_text(text, wall=marks, moves=moves, corner_cutting=corner_cutting))


def open_image(path: FilePath) -> "Image":
    """Return an image as RGBA, once its header shows that it is within the limit."""
    from PIL import Image, UnidentifiedImageError

    data = read_bytes(path)
    with parsed_as(path, "an image"), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Pillow's own limit, which is above ours
        try:
            image: Any = Image.open(io.BytesIO(data), formats=_IMAGE_FORMATS)
        except Image.DecompressionBombError:
            raise fault(path, f"it has more than the limit of {MAX_CELLS:,} pixels") from None
        except UnidentifiedImageError:
            raise fault(path, f"it is no image in {', '.join(_IMAGE_FORMATS)} format") from None
        require_cells(path, image.height, image.width)
        if image.mode.startswith("I"):  # 16 bits, which converting would clip
            image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
        return image.convert("RGBA")  # type: ignore[no-any-return]


def read_image(path: FilePath, *, moves: int = 4, corner_cutting: CornerCutting = "never") -> Grid:
    """Read a maze with one pixel a cell. Dark is wall, and transparent is open."""
    image = open_image(path)
    walls = (np.asarray(image.convert("L")) < 128) & (np.asarray(image.getchannel("A")) >= 128)
    rows, columns = (np.flatnonzero(walls.any(axis)) for axis in (1, 0))
    if len(rows):  # a blank margin round a maze is no way from its entrance to its exit
        box = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        if gaps := _two_gaps(~walls[box]):
            maze = np.ones_like(walls)
            maze[box] = walls[box]
            grid = Grid(maze, wall=True, moves=moves, corner_cutting=corner_cutting)
            grid.start, grid.goal = ((r + int(rows[0]), c + int(columns[0])) for r, c in gaps)
            return grid
    return Grid(walls, wall=True, moves=moves, corner_cutting=corner_cutting)


def _with_gaps(grid: Grid) -> Grid:
    if grid.start is None and grid.goal is None and (gaps := _two_gaps(grid.array_view().open)):
        grid.start, grid.goal = gaps
    return grid


def _two_gaps(is_open: NDArray[np.bool_]) -> list[Cell]:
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

"""Pictures of mazes, and images whose pixels are costs."""

import io
import warnings
from math import inf
from typing import TYPE_CHECKING, Any, Final, Unpack

import numpy as np

from graphsearch.adapters.grid.graph import Grid
from graphsearch.core.wording.options import either, option
from graphsearch.formats.building import GridRules
from graphsearch.formats.files import (
    MAX_CELLS,
    FilePath,
    caution,
    fault,
    parsed_as,
    read_bytes,
    require_cells,
)
from graphsearch.formats.mazes import two_gaps
from graphsearch.formats.rasters import grid_of_values

if TYPE_CHECKING:
    from PIL.Image import Image

_IMAGE_FORMATS: Final = ("PNG", "PPM", "BMP", "GIF", "JPEG", "TIFF")
_NO_DATA_TAG: Final = 42113  # GDAL's, in a TIFF


def open_image(path: FilePath) -> "Image":
    """Return an image, once its header shows that it is within the limit."""
    from PIL import Image, UnidentifiedImageError

    data = read_bytes(path)
    with parsed_as(path, "an image"), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Pillow's own limit, which is above ours
        try:
            image: Any = Image.open(io.BytesIO(data), formats=_IMAGE_FORMATS)
        except Image.DecompressionBombError:
            raise fault(path, f"it has more than the limit of {MAX_CELLS:,} pixels") from None
        except UnidentifiedImageError:
            kinds = f"{', '.join(_IMAGE_FORMATS)} format, with at most 32 bits a value"
            raise fault(path, f"it is no image in {kinds}") from None
        require_cells(path, image.height, image.width)
        has_more = getattr(image, "is_animated", False)
        image.load()
    if has_more:
        caution(path, "only the first of its pictures is read; save the one you want by itself")
    return image  # type: ignore[no-any-return]


def in_colour(path: FilePath, image: "Image") -> "Image":
    """Return the image as RGBA."""
    from PIL import Image

    with parsed_as(path, "an image"):
        if image.mode.startswith("I"):  # 16 bits, which converting would clip
            image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
        return image.convert("RGBA")


def read_image(
    path: FilePath, *, wall: Any = None, costs: bool | None = None, **rules: Unpack[GridRules]
) -> Grid:
    """Read one pixel a cell. Floats are costs. Otherwise dark is wall, and transparent is open."""
    image = open_image(path)
    has_one_band = image.mode in ("L", "F") or image.mode.startswith("I")
    if costs or wall is not None:
        if not has_one_band:
            problem = f"{option('costs')} and {option('wall')} need grey pixels, not {image.mode}"
            raise fault(path, problem)
        return _as_raster(path, image, wall, costs, rules)
    if costs is None and image.mode == "F" and not np.isin(np.asarray(image), (0, 255)).all():
        return _as_raster(path, image, wall, costs, rules)
    if costs is None and has_one_band and _may_hold_values(image):
        problem = "its dark pixels are read as walls, and its values may be costs or marks"
        caution(path, f"{problem}; give {either('costs', True, False)}, or {option('wall')}")
    return _as_maze(in_colour(path, image), rules)


def _may_hold_values(image: "Image") -> bool:
    """Tell a raster from a picture, by its depth or format, or by its being dark all over."""
    values, is_deep = np.unique(np.asarray(image)), image.mode.startswith("I")
    if len(values) > 2 and (is_deep or image.format == "TIFF"):
        return True
    return len(values) > 1 and values[-1] < (2**15 if is_deep else 128)


def _as_raster(
    path: FilePath, image: "Image", wall: Any, costs: bool | None, rules: GridRules
) -> Grid:
    values, no_data = np.asarray(image), getattr(image, "tag_v2", {}).get(_NO_DATA_TAG)
    if no_data is not None:
        with parsed_as(path, "an image"), np.errstate(over="ignore"):
            mark = np.float32(no_data) if image.mode == "F" else float(no_data)
        values = np.where(np.isnan(values) if np.isnan(mark) else values == mark, inf, values)
    return grid_of_values(path, values, wall, costs, rules)


def _as_maze(image: "Image", rules: GridRules) -> Grid:
    walls = (np.asarray(image.convert("L")) < 128) & (np.asarray(image.getchannel("A")) >= 128)
    rows, columns = (np.flatnonzero(walls.any(axis)) for axis in (1, 0))
    if len(rows):  # a blank margin round a maze is no way from its entrance to its exit
        box = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        if gaps := two_gaps(~walls[box]):
            maze = np.ones_like(walls)
            maze[box] = walls[box]
            grid = Grid(maze, wall=True, **rules)
            grid.start, grid.goal = ((r + int(rows[0]), c + int(columns[0])) for r, c in gaps)
            return grid
    return Grid(walls, wall=True, **rules)

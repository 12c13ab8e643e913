"""Tell a file's format from its first bytes, and a table's kind from its first rows."""

import gzip
import re
from pathlib import Path
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from graphsearch.core.wording.options import either, option
from graphsearch.formats import adjacency, mazes, rasters
from graphsearch.formats.files import FilePath, caution, fault, parsed_as, suffix_of
from graphsearch.formats.tables.table import Table
from graphsearch.formats.values import number_in

HEAD_SIZE: Final = 100_000
_OPENINGS: Final = {
    "gsx": rb"\x89GSX",
    "npy": rb"\x93NUMPY",
    "xlsx": rb"PK\x03\x04(?s:.*)(xl/|\[Content_Types\])",
    "image": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM....\0\0\0\0|P[1-6]\r?\n",
    "graphml": rb"<(?s:.*)(?<=<)graphml\b",
    "gexf": rb"<(?s:.*)(?<=<)gexf\b",
    "json": rb'\{\s*"|\[\s*(\{|\[\s*["0-9[-])',
    "gml": rb"((#|Creator\b|Version\b).*\s+)*+graph\s*\[",
    "pajek": rb"(?i:(%.*\s+)*+\*(vertices|network)\b)",
    # Without a size line below the banner, the rest is a plain edge list.
    "mtx": rb"%%?MatrixMarket.*\s+(%.*\s+)*+(?P<size>[0-9]+)[ \t]+(?P=size)[ \t]+[0-9]+\s",
    "dimacs": rb"(c\b.*\s+)*+p\s+sp\s+[0-9]+\s+[0-9]",
    "movingai": rb"type\s+octile\s+(height|width)\b",
    "ros": rb"(?=(?s:.*)\boccupied_thresh:)(?s:.*)\bimage:",
}
_FOREIGN: Final = {
    "Graphviz's DOT": rb"(?i:(/\*.*\*/\s*)?(strict\s+)?(di)?graph\b[^\n{]*\s*\{)",
    "LGL": rb"# \S+\r?\n([^#\s]\S*( \S+)?\r?\n)*+# \S+\r?\n[^#\s]|# \S+\r?\n[^#\s]\S*\r?\n",
    "gzip, under a name that does not end in .gz": rb"\x1f\x8b",
    "a zip archive": rb"PK\x03\x04",
    "an old Excel workbook": rb"\xd0\xcf\x11\xe0",
    "Parquet": rb"PAR1\x15",
    "a pickle": rb"\x80[\x02-\x05]",
}
_FOREIGN_SUFFIXES: Final = {  # of text that would pass for an edge list
    ".lgl": "LGL",
    ".sif": "Cytoscape's SIF",
    ".tgf": "the Trivial Graph Format",
    ".graph": "METIS",
    ".metis": "METIS",
    ".dl": "UCINET's DL",
    ".tsp": "TSPLIB",
}


def _head(path: FilePath) -> bytes:
    """Return the first bytes; of a pipe none, since those could not be read again."""
    if not Path(path).is_file():
        return b""
    opener: Any = gzip.open if Path(path).suffix.lower() == ".gz" else open
    with opener(path, "rb") as file, parsed_as(path, "gzip data"):
        return bytes(file.read(HEAD_SIZE)).removeprefix(b"\xef\xbb\xbf").lstrip()


def format_of(path: FilePath) -> str | None:
    """Return the format that the file's opening shows. Tables and mazes show none."""
    head = _head(path)
    return next((name for name, opening in _OPENINGS.items() if re.match(opening, head)), None)


def refuse_foreign(path: FilePath) -> None:
    """Raise if the file is plainly of a kind that no reader takes."""
    head = _head(path)
    shown = (kind for kind, opening in _FOREIGN.items() if re.match(opening, head))
    if kind := next(shown, _FOREIGN_SUFFIXES.get(suffix_of(path))):
        advice = f"save it as CSV or GraphML, or if it is a plain table give {option('format')}"
        raise fault(path, f"it is {kind}, which is not read; {advice}")


def kind_of_text(head: str, wall: Any, may_be_maze: bool, may_be_lists: bool) -> str | None:
    """Return `"maze"` or `"adjacency"`; or None for a table."""
    below_sizes = re.sub(r"\A([\s\d,;x]*\n)+", "", head)
    in_letters = isinstance(wall, str) and not any(map(str.isdigit, wall + below_sizes))
    if may_be_lists and adjacency.looks_like_lists(head):
        return "adjacency"
    return "maze" if may_be_maze and (in_letters or mazes.looks_drawn(head)) else None


def check_is_edge_list(table: Table) -> None:
    """Raise if the table might as well be a grid, and warn if it might be a small matrix."""
    rows = table.plain_rows[len(table.size_rows) :]
    if rasters.could_be_grid(table):
        is_square = table.count_rows(rows[0].line if rows else 1) == table.width
        raise fault(
            table.path,
            f"its {table.width} columns of numbers could be a grid or edges; give "
            f"{option('format', 'grid')}, with {option('wall')} if a value blocks, or "
            + either("format", *["matrix"] * is_square, "edges"),
            table.sample[0].line,
        )
    numbers = [[number_in(cell) for cell in row.cells] for row in rows]
    is_square = bool(rows) and all(len(row) == len(rows) and None not in row for row in numbers)
    if is_square and all(row[at] == 0 for at, row in enumerate(numbers)):
        problem = "it is read as edges, and could be an adjacency matrix"
        caution(table.path, f"{problem}; give {either('format', 'edges', 'matrix')}")


def warn_if_no_raster(path: FilePath, values: NDArray[Any]) -> None:
    """Warn of an array that is shaped like a graph's matrix or its edges."""
    height, width = values.shape
    others = ["matrix"] if height == width and (values == 0).any() else []
    if width in (2, 3) and (np.round(ends := values[:, :2].astype(float)) == ends).all():
        others.append("edges")
    if others:
        problem = "it is read as a grid of costs, and could hold a graph"
        caution(path, f"{problem}; give {either('format', 'npy', *others)}")

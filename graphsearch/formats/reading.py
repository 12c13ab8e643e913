"""Pick the reader for a file, and hand it the options that it takes."""

import inspect
from collections.abc import Callable
from typing import Any, Final, Literal, TypeAlias, overload

from graphsearch.adapters.array.graph import ArrayGraph
from graphsearch.adapters.grid.graph import Grid
from graphsearch.core.arguments import require_flag
from graphsearch.core.errors import (
    ArgumentError,
    InvalidCostError,
    InvalidGraphError,
    SizeLimitError,
    show,
)
from graphsearch.formats import (
    dimacs,
    edge_lists,
    gsx,
    json_graphs,
    markup,
    matrix_market,
    mazes,
    movingai,
    rasters,
    ros,
)
from graphsearch.formats.files import FilePath, fault, read_text, suffix_of
from graphsearch.formats.tables import Sheet, Table, TextTable
from graphsearch.prepared.graph import PreparedGraph

_READERS: Final[dict[str, tuple[Callable[..., Any], str]]] = {
    "graphml": (markup.read_graphml, ".graphml .xml"),
    "gml": (markup.read_gml, ".gml"),
    "json": (json_graphs.read_json, ".json"),
    "mtx": (matrix_market.read_matrix, ".mtx"),
    "dimacs": (dimacs.read_graph, ".gr"),
    "movingai": (movingai.read_map, ".map"),
    "image": (mazes.read_image, ".png .bmp .gif .jpg .jpeg .tif .tiff .pbm .pgm .ppm"),
    "ros": (ros.read_ros, ".yaml .yml"),
    "npy": (rasters.read_npy, ".npy"),
    "gsx": (gsx.read_prepared, ".gsx"),
}
_BY_SUFFIX: Final = {
    suffix: name for name, (_, ends) in _READERS.items() for suffix in ends.split()
}
_BY_SUFFIX[".grid"] = "grid"
_TABLE_FORMATS: Final = ("edges", "grid", "maze", "csv", "tsv", "xlsx")
_TABLE_SUFFIXES: Final = (".csv", ".tsv", ".txt", ".tab", ".edges", ".edgelist", ".maze", ".xlsx")
_OF_GRIDS: Final = frozenset({"wall", "costs", "moves", "corner_cutting"})
_OF_EDGES: Final = frozenset({"source", "target", "weight", "directed", "header"})
_FLAGS: Final = frozenset({"directed", "header", "costs", "coordinates"})

_GridFormat: TypeAlias = Literal["grid", "maze", "movingai", "image", "npy"]
_EdgeFormat: TypeAlias = Literal["edges", "graphml", "gml", "json", "mtx", "dimacs"]
_EdgeGraph: TypeAlias = ArrayGraph[Any] | Any  # Any stands for the rare `AdjacencyList`


# `moves=` does not settle the type, since both a `Grid` and a `RosMap` take it.
@overload
def read(path: FilePath, *, format: _GridFormat, **options: Any) -> Grid: ...
@overload
def read(path: FilePath, *, format: _EdgeFormat, **options: Any) -> _EdgeGraph: ...
@overload
def read(path: FilePath, *, format: Literal["ros"], **options: Any) -> ros.RosMap: ...
@overload
def read(path: FilePath, *, format: Literal["gsx"], **options: Any) -> PreparedGraph[Any]: ...
@overload
def read(path: FilePath, *, format: None = None, wall: Any, **options: Any) -> Grid: ...
@overload
def read(path: FilePath, *, format: None = None, weight: Any, **options: Any) -> _EdgeGraph: ...
@overload
def read(path: FilePath, *, format: str | None = None, **options: Any) -> Any: ...
def read(path: FilePath, *, format: str | None = None, **options: Any) -> Any:
    """Open a file, gzipped or not, as a graph.

    The manual's page on formats says which options each format takes.

    Args:
        path: The file.
        format: `"edges"`, `"grid"`, `"maze"`, `"graphml"`, `"gml"`, `"json"`, `"mtx"`, `"dimacs"`,
            `"movingai"`, `"image"`, `"ros"`, `"npy"` or `"gsx"`. If left out, the file's suffix
            tells it.
        **options: For edges, such as `weight=` (the column or attribute of the costs) and
            `directed=`. For grids, such as `wall=` (the value that blocks) and `moves=` (4 or 8).
            For text, `encoding=`.

    Returns:
        A `Grid` for a maze, an image or a map, which for `"ros"` is a `RosMap`; a `PreparedGraph`
        for `"gsx"`; and otherwise an `ArrayGraph`, or an `AdjacencyList` if only that keeps the
        costs exact.

    Raises:
        FormatError: The file is damaged, ambiguous or too large. The message names the line, and
            the option that settles it.
        ArgumentError: The format is unknown, or an option does not apply to it.
        OSError: The file cannot be opened.

    Examples:
        >>> from pathlib import Path
        >>> import graphsearch as gs
        >>> _ = Path("roads.csv").write_text("From;To;km\\nBern;Thun;27,5\\n")
        >>> gs.shortest_path(gs.read("roads.csv", weight="km"), "Bern", "Thun").cost
        27.5
    """
    suffix, formats = suffix_of(path), [*_TABLE_FORMATS[:3], *_READERS]
    if format is not None and format not in (*formats, *_TABLE_FORMATS):
        raise ArgumentError(f"format must be one of {', '.join(formats)}, not {show(format)}")
    if format is None and suffix not in (*_BY_SUFFIX, *_TABLE_SUFFIXES):
        raise fault(
            path, f"its suffix tells no format; give format= as one of {', '.join(formats)}"
        )
    for flag in _FLAGS.intersection(options):
        options[flag] = None if options[flag] is None else require_flag(options[flag], flag)
    name = format or _BY_SUFFIX.get(suffix)
    try:
        if name in _READERS:
            return _call(name, _READERS[name][0], options, path)
        return _read_table(path, name, options)
    except (InvalidGraphError, InvalidCostError, SizeLimitError) as error:
        raise fault(path, str(error)) from None


def _call(name: str, reader: Callable[..., Any], options: dict[str, Any], *given: Any) -> Any:
    parameters = inspect.signature(reader).parameters.values()
    taken = [one.name for one in parameters if one.kind is one.KEYWORD_ONLY]
    if unknown := options.keys() - set(taken):
        raise ArgumentError(
            f'{min(unknown)}= does not apply to a file read as format="{name}", which takes '
            f"{', '.join(f'{option}=' for option in taken) or 'no options'}"
        )
    return reader(*given, **options)


def _read_table(path: FilePath, name: str | None, options: dict[str, Any]) -> Any:
    """Read any of the formats that a suffix cannot tell apart."""
    table: Table
    as_grid, as_edges = bool(_OF_GRIDS & set(options)), bool(_OF_EDGES & set(options))
    if "xlsx" in (name, suffix_of(path)[1:]):
        table = Sheet(path, options.pop("sheet", None))
    else:
        text = read_text(path, options.pop("encoding", "utf-8"))
        may_be_maze = name in (None, "grid") and not as_edges and suffix_of(path) != ".csv"
        if name == "maze" or (may_be_maze and _is_drawing(text, options.get("wall"))):
            return _call("maze", mazes.read_drawing, options, path, text)
        table = TextTable(path, text, options.pop("delimiter", None), options.pop("comment", None))
        del text  # so that the table can free it
    if name == "grid" or (name != "edges" and as_grid and not as_edges):
        return _call("grid", rasters.read_number_table, options, table)
    names_columns = bool({"source", "target", "weight"} & set(options) or options.get("header"))
    if name != "edges" and not names_columns and rasters.could_be_grid(table):
        raise fault(
            path,
            f'its {table.width} columns of numbers could be a grid or edges; give format="grid", '
            'with wall= if a value blocks, or format="edges"',
            table.sample[0].line,
        )
    return _call("edges", edge_lists.read_edges, options, table)


def _is_drawing(text: str, wall: Any) -> bool:
    in_letters = isinstance(wall, str) and not any(map(str.isdigit, wall + text[:100_000]))
    return in_letters or mazes.looks_drawn(text)

"""Pick the reader for a file, and hand it the options that it takes."""

import inspect
from collections.abc import Callable, Set
from pathlib import Path
from typing import Any, Final, Literal, TypeAlias, overload

from graphsearch.adapters.array.graph import ArrayGraph
from graphsearch.adapters.grid.graph import Grid
from graphsearch.core.arguments import require_flag
from graphsearch.core.errors import (
    ArgumentError,
    FormatError,
    InvalidCostError,
    InvalidGraphError,
    SizeLimitError,
    show,
)
from graphsearch.core.wording.options import option
from graphsearch.formats import (
    adjacency,
    dimacs,
    edge_lists,
    gexf,
    gml,
    graphml,
    gsx,
    images,
    json_graphs,
    matrices,
    matrix_market,
    mazes,
    movingai,
    pajek,
    rasters,
    recognising,
    ros,
)
from graphsearch.formats.building import Reading
from graphsearch.formats.files import FilePath, TextFile, fault, suffix_of
from graphsearch.formats.tables.matrix_names import has_names
from graphsearch.formats.tables.sheets import opened_sheet
from graphsearch.formats.tables.table import Table, table_of_array
from graphsearch.formats.tables.text import TextTable
from graphsearch.prepared.graph import PreparedGraph

_FILE_READERS: Final[dict[str, Callable[..., Any]]] = {
    "graphml": graphml.read_graphml,
    "gexf": gexf.read_gexf,
    "gml": gml.read_gml,
    "pajek": pajek.read_pajek,
    "json": json_graphs.read_json,
    "mtx": matrix_market.read_matrix,
    "dimacs": dimacs.read_graph,
    "movingai": movingai.read_map,
    "image": images.read_image,
    "ros": ros.read_ros,
    "npy": rasters.read_npy,
    "gsx": gsx.read_prepared,
}
_TABLE_READERS: Final[dict[str, Callable[..., Any]]] = {
    "edges": edge_lists.read_edges,
    "matrix": matrices.read_matrix,
    "grid": rasters.read_number_table,
}
_TEXT_READERS: Final[dict[str, Callable[..., Any]]] = {
    "adjacency": adjacency.read_lists,
    "maze": mazes.read_drawing,
}
_READERS: Final = _TABLE_READERS | _TEXT_READERS | _FILE_READERS
_CONTAINERS: Final = ("csv", "tsv", "xlsx")  # as formats, these leave the kind of table open
_SUFFIXES: Final = {
    "graphml": ".graphml",
    "gexf": ".gexf",
    "gml": ".gml",
    "pajek": ".net .paj",
    "json": ".json",
    "mtx": ".mtx",
    "dimacs": ".gr",
    "movingai": ".map",
    "image": ".png .bmp .gif .jpg .jpeg .tif .tiff .pbm .pgm .ppm",
    "ros": ".yaml .yml",
    "npy": ".npy",
    "gsx": ".gsx",
    "grid": ".grid",
    "adjacency": ".adjlist",
}
_BY_SUFFIX: Final = {suffix: name for name, ends in _SUFFIXES.items() for suffix in ends.split()}
_TABLE_SUFFIXES: Final = (".csv", ".tsv", ".txt", ".tab", ".edges", ".edgelist", ".maze", ".xlsx")
_OF_GRIDS: Final = frozenset({"wall", "costs", "moves", "corner_cutting"})
_OF_COLUMNS: Final = frozenset({"source", "target", "default", "header"})
_OF_EDGES: Final = _OF_COLUMNS | {"weight", "directed", "no_edge"}
_OF_TABLES: Final = frozenset({"source", "target", "header", "delimiter", "comment"})
_FLAGS: Final = frozenset({"directed", "header", "costs", "coordinates"})

_GridFormat: TypeAlias = Literal["grid", "maze", "movingai", "image", "npy"]
_EdgeFormat: TypeAlias = Literal[
    "edges", "adjacency", "matrix", "graphml", "gexf", "gml", "pajek", "json", "mtx", "dimacs"
]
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
        format: `"edges"`, `"adjacency"`, `"matrix"`, `"graphml"`, `"gexf"`, `"gml"`, `"pajek"`,
            `"json"`, `"mtx"`, `"dimacs"`, `"grid"`, `"maze"`, `"movingai"`, `"image"`, `"ros"`,
            `"npy"` or `"gsx"`. If left out, the file's suffix tells it, or else its content.
        **options: For edges, such as `weight=` (the column or attribute of the costs), `label=`
            (the attribute that names the nodes) and `directed=`. For grids, such as `wall=` (the
            value that blocks) and `moves=` (4 or 8). For text, `encoding=`.

    Returns:
        A `Grid` for a maze, an image or a map, which for `"ros"` is a `RosMap`; a `PreparedGraph`
        for `"gsx"`; and otherwise an `ArrayGraph`, or an `AdjacencyList` if only that keeps the
        costs exact. If no column is plainly the cost and some hold numbers, the graph refuses
        searches that need costs; give `weight=` here.

    Raises:
        FormatError: The file is damaged, ambiguous or too large. The message names the line, and
            the option that settles it.
        ArgumentError: The format is unknown, or an option does not apply to it.
        OSError: The file cannot be opened.

    Warns:
        GraphSearchWarning: Something in the file that could change the answer is not used.

    Examples:
        >>> from pathlib import Path
        >>> import graphsearch as gs
        >>> _ = Path("roads.csv").write_text("From;To;km\\nBern;Thun;27,5\\n")
        >>> gs.shortest_path(gs.read("roads.csv", weight="km"), "Bern", "Thun").cost
        27.5
    """
    return read_and_describe(path, format=format, **options).graph


def read_and_describe(path: FilePath, *, format: str | None = None, **options: Any) -> Reading:
    """Do as `read` does, and say how the file was understood. For a grid, that is left empty."""
    if format is not None and format not in (*_READERS, *_CONTAINERS):
        raise ArgumentError(f"{option('format')} takes {', '.join(_READERS)}, not {show(format)}")
    for flag in _FLAGS.intersection(options):
        options[flag] = None if options[flag] is None else require_flag(options[flag], flag)
    name = format or _format_of(path, options.keys())
    try:
        found = _read_as(path, name, options, is_given=format is not None)
    except (FormatError, InvalidGraphError, InvalidCostError, SizeLimitError) as error:
        message = str(error if isinstance(error, FormatError) else fault(path, str(error)))
        raise FormatError(message + _other_format(path, name)) from None
    return found if isinstance(found, Reading) else Reading(found, "")


def _format_of(path: FilePath, options: Set[str]) -> str | None:
    """Return the format that the suffix or the opening tells; None for a table or other text."""
    suffix = suffix_of(path)
    if suffix in _BY_SUFFIX:
        return _BY_SUFFIX[suffix]
    is_table = options & (_OF_TABLES | {"wall"} if suffix in _TABLE_SUFFIXES else _OF_TABLES)
    if suffix in (".csv", ".tsv", ".xlsx") or (is_table and suffix != ".xml"):
        return None
    shown = recognising.format_of(path)
    if suffix in _TABLE_SUFFIXES:
        return shown
    if shown is None and suffix != ".xml":
        recognising.refuse_foreign(path)
    return shown or ("graphml" if suffix == ".xml" else None)


def _other_format(path: FilePath, tried: str | None) -> str:
    """Return advice to end a refusal with, if the file looks like another format."""
    try:
        shown = recognising.format_of(path)
    except FormatError:
        return ""
    if shown in (None, tried, suffix_of(path)[1:]):
        return ""
    return f". It looks like {option('format', shown)}"


def _call(name: str, options: dict[str, Any], given: Any) -> Any:
    parameters = inspect.signature(_READERS[name]).parameters.values()
    taken = {one.name: one.default for one in parameters if one.kind is one.KEYWORD_ONLY}
    if unknown := options.keys() - taken.keys():
        stray = min(unknown)
        value = [options[stray]] if options[stray] is None or stray in _FLAGS else []
        raise ArgumentError(
            f"{option(stray, *value)} does not apply to a file read as {option('format', name)}, "
            f"which takes {', '.join(map(option, taken)) or 'no options'}"
        )
    unset = {flag for flag in _FLAGS if options.get(flag) is None}
    return _READERS[name](given, **{key: one for key, one in options.items() if key not in unset})


def _read_as(path: FilePath, name: str | None, options: dict[str, Any], is_given: bool) -> Any:
    if name == "npy" and not (is_given or options) and Path(path).is_file():
        grid = _call(name, options, path)
        recognising.warn_if_no_raster(path, rasters.load_array(path))
        return grid
    if name in _FILE_READERS:
        return _call(name, options, path)
    holder = (
        suffix_of(path)[1:] if suffix_of(path) in _TABLE_SUFFIXES else recognising.format_of(path)
    )
    if "xlsx" in (name, holder):
        with opened_sheet(path, options.pop("sheet", None)) as sheet:
            return _read_table(sheet, name, options)
    if holder == "npy" and name in _TABLE_READERS:
        return _read_table(table_of_array(path, rasters.load_array(path)), name, options)
    file = TextFile(path, options.pop("encoding", "utf-8"))
    if name in (None, "grid"):
        may_be_maze = not _OF_EDGES & options.keys() and suffix_of(path) != ".csv"
        may_be_lists = name is None and options.keys() <= {"weight", "directed"}
        head = file.read(recognising.HEAD_SIZE)
        name = (
            recognising.kind_of_text(head, options.get("wall"), may_be_maze, may_be_lists) or name
        )
    if name in _TEXT_READERS:
        return _call(name, options, file)
    table = TextTable(file, options.pop("delimiter", None), options.pop("comment", None))
    return _read_table(table, name, options)


def _read_table(table: Table, name: str | None, options: dict[str, Any]) -> Any:
    """Read a table as the kind that is named, or that the options or its first rows tell."""
    if name is not None and name in _TABLE_READERS:
        return _call(name, options, table)
    if _OF_GRIDS & options.keys() and not _OF_EDGES & options.keys():
        return _call("grid", options, table)
    if not _OF_COLUMNS & options.keys() and ("no_edge" in options or has_names(table)):
        return _call("matrix", options, table)
    if not ({"source", "target", "weight"} & options.keys() or options.get("header")):
        recognising.check_is_edge_list(table)
    return _call("edges", options, table)

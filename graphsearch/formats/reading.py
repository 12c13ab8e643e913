"""Pick the reader for a file, and hand it the options that it takes."""

import inspect
from collections.abc import Callable, Set
from pathlib import Path
from typing import Any, Final, Literal, NamedTuple, TypeAlias, get_args, overload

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
    gml,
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
    xml_graphs,
)
from graphsearch.formats.building import Reading
from graphsearch.formats.files import FilePath, TextFile, fault, suffix_of
from graphsearch.formats.tables.sheets import opened_sheet
from graphsearch.formats.tables.table import Table, table_of_array
from graphsearch.formats.tables.text import TextTable
from graphsearch.prepared.graph import PreparedGraph


class _Format(NamedTuple):
    """A reader, the suffixes that pick it, and what it takes: a path, a table or text."""

    read: Callable[..., Any]
    suffixes: str = ""
    takes: type = Path


_FORMATS: Final = {
    "edges": _Format(edge_lists.read_edges, "", Table),
    "matrix": _Format(matrices.read_matrix, "", Table),
    "grid": _Format(rasters.read_number_table, ".grid", Table),
    "adjacency": _Format(adjacency.read_lists, ".adjlist", TextFile),
    "maze": _Format(mazes.read_drawing, "", TextFile),
    "graphml": _Format(xml_graphs.read_graphml, ".graphml"),
    "gexf": _Format(xml_graphs.read_gexf, ".gexf"),
    "gml": _Format(gml.read_gml, ".gml"),
    "pajek": _Format(pajek.read_pajek, ".net .paj"),
    "json": _Format(json_graphs.read_json, ".json"),
    "mtx": _Format(matrix_market.read_matrix, ".mtx"),
    "dimacs": _Format(dimacs.read_graph, ".gr"),
    "movingai": _Format(movingai.read_map, ".map"),
    "image": _Format(images.read_image, ".png .bmp .gif .jpg .jpeg .tif .tiff .pbm .pgm .ppm"),
    "ros": _Format(ros.read_ros, ".yaml .yml"),
    "npy": _Format(rasters.read_npy, ".npy"),
    "gsx": _Format(gsx.read_prepared, ".gsx"),
}
_BY_SUFFIX: Final = {end: name for name, one in _FORMATS.items() for end in one.suffixes.split()}
_CONTAINERS: Final = ("csv", "tsv", "xlsx")  # as formats, these leave the kind of table open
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
    if format is not None and format not in (*_FORMATS, *_CONTAINERS):
        raise ArgumentError(f"{option('format')} takes {', '.join(_FORMATS)}, not {show(format)}")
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


def _options_of(name: str) -> list[str]:
    """List a reader's options: its own, and those that it takes as `**Unpack[...]`."""
    _, *parameters = inspect.signature(_FORMATS[name].read).parameters.values()
    own = [one.name for one in parameters if one.kind is one.KEYWORD_ONLY]
    shared = [get_args(one.annotation)[0] for one in parameters if one.kind is one.VAR_KEYWORD]
    return [key for options in shared for key in options.__annotations__] + own


def _takes(name: str | None) -> type | None:
    return _FORMATS[name].takes if name in _FORMATS else None


def _call(name: Any, options: dict[str, Any], given: Any) -> Any:
    taken = _options_of(name)
    if unknown := options.keys() - taken:
        stray = min(unknown)
        value = [options[stray]] if options[stray] is None or stray in _FLAGS else []
        raise ArgumentError(
            f"{option(stray, *value)} does not apply to a file read as {option('format', name)}, "
            f"which takes {', '.join(map(option, taken)) or 'no options'}"
        )
    unset = {flag for flag in _FLAGS if options.get(flag) is None}
    return _FORMATS[name].read(given, **{key: options[key] for key in options.keys() - unset})


def _read_as(path: FilePath, name: str | None, options: dict[str, Any], is_given: bool) -> Any:
    if name == "npy" and not (is_given or options) and Path(path).is_file():
        grid = _call(name, options, path)
        recognising.warn_if_no_raster(path, rasters.load_array(path))
        return grid
    if _takes(name) is Path:
        return _call(name, options, path)
    holder = (
        suffix_of(path)[1:] if suffix_of(path) in _TABLE_SUFFIXES else recognising.format_of(path)
    )
    if "xlsx" in (name, holder):
        with opened_sheet(path, options.pop("sheet", None)) as sheet:
            return _read_table(sheet, name, options)
    if holder == "npy" and _takes(name) is Table:
        return _read_table(table_of_array(path, rasters.load_array(path)), name, options)
    file = TextFile(path, options.pop("encoding", "utf-8"))
    if name in (None, "grid"):
        may_be_maze = not _OF_EDGES & options.keys() and suffix_of(path) != ".csv"
        may_be_lists = name is None and options.keys() <= {"weight", "directed"}
        head = file.read(recognising.HEAD_SIZE)
        name = (
            recognising.kind_of_text(head, options.get("wall"), may_be_maze, may_be_lists) or name
        )
    if _takes(name) is TextFile:
        return _call(name, options, file)
    table = TextTable(file, options.pop("delimiter", None), options.pop("comment", None))
    return _read_table(table, name, options)


def _read_table(table: Table, name: str | None, options: dict[str, Any]) -> Any:
    """Read a table as the kind that is named, or that the options or its first rows tell."""
    if _takes(name) is Table:
        return _call(name, options, table)
    if _OF_GRIDS & options.keys() and not _OF_EDGES & options.keys():
        return _call("grid", options, table)
    if not _OF_COLUMNS & options.keys() and ("no_edge" in options or matrices.has_names(table)):
        return _call("matrix", options, table)
    if not ({"source", "target", "weight"} & options.keys() or options.get("header")):
        recognising.check_is_edge_list(table)
    return _call("edges", options, table)

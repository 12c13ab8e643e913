"""Tables with a row for each edge."""

import ast
import re
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from graphsearch.adapters.array.edges import number_ends
from graphsearch.arrays.directions import directed_edges
from graphsearch.arrays.numbering import Numbering
from graphsearch.core.errors import show
from graphsearch.core.nodes import UNSET
from graphsearch.core.wording.options import option
from graphsearch.formats import meanings
from graphsearch.formats.building import Reading, build, cost_detail
from graphsearch.formats.files import caution, fault
from graphsearch.formats.tables.bulk import read_in_bulk
from graphsearch.formats.tables.columns import Layout
from graphsearch.formats.tables.edge_rows import CostStyle, EdgeColumns, read_row_by_row
from graphsearch.formats.tables.preamble import counted_nodes, says_two_way
from graphsearch.formats.tables.table import Row, Table, trimmed
from graphsearch.formats.values import cell_text, labels_for

_STRING: Final = r"""('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
# What `repr` writes, and `literal_eval` does not read: `np.float64(0.5)`, `inf` and `nan`.
_NO_LITERAL: Final = re.compile(rf"{_STRING}|\bnp\.\w+(?=\()|np\.(True|False)_|(-?\binf|\bnan)\b")


def read_edges(
    table: Table,
    *,
    source: str | int | None = None,
    target: str | int | None = None,
    weight: Any = UNSET,
    default: float | None = None,
    directed: bool | None = None,
    header: bool | None = None,
    decimal: str | None = None,
) -> Reading:
    """Read each row below the header as an edge."""
    as_saved = table
    if _ends_in_dicts(table):
        table, header = _with_dicts_as_columns(table), True
    layout = Layout(table, {"source": source, "target": target, "weight": weight}, directed, header)
    style = CostStyle(decimal, default)
    columns = read_in_bulk(layout, style) or read_row_by_row(layout, style)
    one_way: Any = directed
    if directed is None:
        one_way = not says_two_way(as_saved, layout.header.line if layout.header else 0)
    as_saved.release()
    numbering, tails, heads = _numbered(layout, columns, bool(header))
    costs, directions = columns.costs, columns.directions
    del columns  # before the graph's own arrays are made
    if directions is not None and (column := layout.direction) is not None:

        def report(problem: str) -> None:
            meanings.warn_of_direction(table.path, f"column {layout.name(column)} {problem}")

        tails, heads, one_way = directed_edges(
            layout.title(column),
            directions.texts,
            directions.codes,
            (tails, heads),
            one_way,
            report,
        )
    reading = build((numbering, tails, heads), costs, one_way, _detail(layout))
    return reading.doubting(table.path, layout.possible_costs)


def _detail(layout: Layout) -> str:
    def name(column: int) -> str:
        title = layout.title(column) or f"column {column}"
        return show(title) if title.lower() in ("from", "to", "cost") else title

    cost = cost_detail(None if layout.weight is None else name(layout.weight))
    direction = "" if layout.direction is None else f", direction {name(layout.direction)}"
    return f" from {name(layout.source)} to {name(layout.target)}{cost}{direction}"


def _numbered(
    layout: Layout, columns: EdgeColumns, insisted: bool
) -> tuple[Numbering[Any], Any, Any]:
    """Number the nodes: ints in rising order, and text as it first appears."""
    table, (names, tails, heads) = layout.table, columns[:3]
    if names is not None:
        _warn_of_second_header(layout, names, tails, heads)
        labels = list(map(labels_for(names).__getitem__, names))
        if not all(type(label) is int and abs(label) < 2**63 for label in labels):
            counted_nodes(table, layout.counts, len(tails), None, insisted)
            return _in_order_of_appearance(labels, tails, heads)
        ints = np.array(labels, np.int64)
        tails, heads = ints[tails], ints[heads]
    nodes = None
    if layout.counts.numbers:
        span = int(min(tails.min(), heads.min())), int(max(tails.max(), heads.max()))
        nodes = counted_nodes(table, layout.counts, len(tails), span, insisted)
    return number_ends(tails, heads, nodes)


def _warn_of_second_header(layout: Layout, names: list[str], tails: Any, heads: Any) -> None:
    titles = [layout.title(layout.source), layout.title(layout.target)]
    if not all(title in names for title in titles):
        return
    if ((tails == names.index(titles[0])) & (heads == names.index(titles[1]))).any():
        problem = f"the header {show(titles)} stands again below, where it is read as an edge"
        caution(layout.table.path, f"{problem}; remove it, or give {option('header', False)}")


def _in_order_of_appearance(
    labels: list[Any], tails: NDArray[Any], heads: NDArray[Any]
) -> tuple[Numbering[Any], Any, Any]:
    first_seen = np.full(len(labels), 2 * len(tails))
    for side, ends in enumerate((tails, heads)):
        np.minimum.at(first_seen, ends, np.arange(side, 2 * len(tails), 2))
    numbering = Numbering(dict.fromkeys(labels[at] for at in first_seen.argsort().tolist()))
    numbers = np.fromiter(map(numbering.index, labels), np.int32, len(labels))
    return numbering, numbers[tails], numbers[heads]


def _ends_in_dicts(table: Table) -> bool:
    """Tell whether every row ends in a dict of attributes, as networkx writes an edge list."""
    rows = table.plain_rows
    return bool(rows) and all(_is_dict(row.cells[-1]) for row in rows)


def _is_dict(cell: str) -> bool:
    return bool(re.fullmatch(r"\{\s*(['\"].*:.*)?\}", cell))


def _with_dicts_as_columns(table: Table) -> Table:
    """Return the table under a header, with a column for each attribute."""
    edges = [
        (row, _attributes(table, row))
        for row in table.with_remarks()
        if not row.doubtful or (len(row.cells) == 3 and _is_dict(row.cells[2]))
    ]
    names = list(dict.fromkeys(name for _, data in edges for name in data))
    titles = [f"{name} attribute" if name in ("source", "target") else str(name) for name in names]
    rows = [Row(0, ["source", "target", *titles])]
    for row, data in edges:
        cells = row.cells[:2] + [cell_text(data.get(name)) for name in names]
        rows.append(row._replace(cells=trimmed(cells)))
    return Table(table.path, rows)


def _attributes(table: Table, row: Row) -> dict[Any, Any]:
    if len(row.cells) != 3:
        advice = f"quote names that hold the delimiter, or give {option('delimiter')}"
        raise fault(table.path, f"{show(row.cells)} is not two ends and a dict; {advice}", row.line)
    text = _NO_LITERAL.sub(lambda m: m[1] or m[2] or (repr(m[3]) if m[3] else ""), row.cells[2])
    try:
        if isinstance(data := ast.literal_eval(text), dict):
            return data
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        pass
    raise fault(table.path, f"{show(row.cells[2])} is no dict of plain values", row.line)

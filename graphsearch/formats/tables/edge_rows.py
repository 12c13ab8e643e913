"""Read an edge list row by row. This is the slow way, which can name a faulty line."""

from array import array
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphsearch.core.errors import show
from graphsearch.core.wording.options import option
from graphsearch.formats.files import caution, fault
from graphsearch.formats.tables.coded_cells import CodedCells, coder
from graphsearch.formats.tables.columns import Layout
from graphsearch.formats.tables.table import Row, Table
from graphsearch.formats.values import is_number


class EdgeColumns(NamedTuple):
    """The ends are places in `names`; or, if that is None, they are the labels themselves."""

    names: list[str] | None
    tails: NDArray[Any]
    heads: NDArray[Any]
    costs: Any
    directions: CodedCells | None


class CostStyle(NamedTuple):
    """The options that say how to read a cost."""

    decimal: str | None
    default: float | None


def coders_for(layout: Layout) -> dict[int, dict[str, int]]:
    """Return a coder for each column that has a role. The two ends share one."""
    others = {at: coder() for at in (layout.weight, layout.direction) if at is not None}
    return dict.fromkeys((layout.source, layout.target), coder()) | others


def edge_columns(
    layout: Layout, style: CostStyle, columns: Any, texts: dict[Any, list[str]], lines: Any
) -> EdgeColumns:
    """Check the ends, and read the costs. A column with `texts` holds codes, and others numbers."""
    coded = {
        at: CodedCells(layout.table, texts[at], columns[at], lines, [layout.name(at)])
        for at in texts
    }
    for end in filter(None, map(coded.get, (layout.source, layout.target))):
        if "" in end.texts and end.texts.index("") in end.codes:
            raise end.blame("", "is empty, and an edge needs both its ends")
    costs = columns.get(layout.weight)
    if cells := coded.get(layout.weight):
        if style.default is None and "" in cells.texts:
            raise cells.blame("", f"is empty; fill it, or give {option('default')}")
        costs = cells.numbers(style.decimal, {"": style.default})[cells.codes].tolist()
    ends = columns[layout.source], columns[layout.target]
    return EdgeColumns(texts.get(layout.source), *ends, costs, coded.get(layout.direction))


def read_row_by_row(layout: Layout, style: CostStyle) -> EdgeColumns:
    """Read each row below the header."""
    table, coders = layout.table, coders_for(layout)
    codes = {at: array("i") for at in coders}
    steps = [(at, code_of, codes[at].append) for at, code_of in coders.items()]
    lines, comments, first_line = array("q"), CommentJudge(layout), layout.first_line
    for row in table.with_remarks():
        if row.line < first_line or (row.doubtful and not comments.is_edge(row)):
            continue
        cells = row.cells if len(row.cells) == layout.width else _padded(table, layout, row)
        lines.append(row.line)
        for at, code_of, append in steps:
            append(code_of[cells[at]])
    if not lines:
        raise fault(table.path, "it has a header but no edges")
    columns = {at: np.frombuffer(column, np.int32) for at, column in codes.items()}
    return edge_columns(layout, style, columns, {at: list(coders[at]) for at in coders}, lines)


def _padded(table: Table, layout: Layout, row: Row) -> list[str]:
    """Refuse a cell too many, and a missing one where spaces cannot show which it is."""
    size = len(row.cells)
    if size > layout.width or table.delimiter == " ":
        raise fault(
            table.path,
            f"the row has {size} cells, not {layout.width}; quote a cell that holds the delimiter, "
            f"or give {option('delimiter')}, {option('comment')} or {option('header', True)}. "
            f"For lists of neighbours, give {option('format', 'adjacency')}",
            row.line,
        )
    return row.cells + [""] * (layout.width - size)


class CommentJudge:
    """Tells a comment from an edge whose first name begins with `#`, `%` or `//`."""

    def __init__(self, layout: Layout) -> None:
        self._table, self._layout, rows = layout.table, layout, layout.rows
        self._has_warned = False
        self._numeric = {
            at for at in range(layout.width) if rows and all(is_number(r.cell(at)) for r in rows)
        }

    def is_edge(self, row: Row) -> bool:
        """Return True if other rows name its node too. Warn or raise if it merely could be one."""
        if not self.could_be_edge(row):
            return False
        if row.cells[0] in self._marked_nodes:
            return True
        mark = "//" if row.cells[0].startswith("/") else row.cells[0][0]
        advice = f"give {option('comment', mark)}, or {option('comment', '')} if it is an edge"
        if not row.is_remark:
            problem = f"{show(row.cells)} could be a comment or an edge; {advice}"
            raise fault(self._table.path, problem, row.line)
        if row.cells[0].strip("#%/") and not self._has_warned:
            self._has_warned = True
            problem = f"{show(row.cells)} and any like it are read as comments; {advice}"
            caution(self._table.path, problem, row.line)
        return False

    def could_be_edge(self, row: Row) -> bool:
        """Tell whether the row has an edge's cells, with numbers where the others have them."""
        layout = self._layout
        last_needed = max(layout.source, layout.target, layout.weight or 0)
        if not last_needed < len(row.cells) <= layout.width:
            return False

        def is_out_of_place(column: int | None) -> bool:
            return column in self._numeric and not is_number(row.cells[column].lstrip("#%/ "))

        ends = layout.source, layout.target
        return not (is_out_of_place(layout.weight) or all(map(is_out_of_place, ends)))

    @cached_property
    def _marked_nodes(self) -> set[str]:
        layout = self._layout
        rows = (row for row in self._table if not row.doubtful and row.line >= layout.first_line)
        ends = (row.cell(at) for row in rows for at in (layout.source, layout.target))
        return {end for end in ends if end.startswith(("#", "%", "//"))}

"""Tables with a row for each edge."""

import io
from itertools import chain
from typing import Any

import numpy as np

from graphsearch.core.errors import FormatError, show
from graphsearch.core.nodes import UNSET
from graphsearch.formats.building import build
from graphsearch.formats.columns import Layout, layout_of
from graphsearch.formats.files import fault
from graphsearch.formats.tables import SAMPLE, Row, Table
from graphsearch.formats.values import integer_columns, is_number, labels_for, numbers_in


def read_edges(
    table: Table,
    *,
    source: str | int | None = None,
    target: str | int | None = None,
    weight: Any = UNSET,
    directed: bool = True,
    header: bool | None = None,
    decimal: str | None = None,
) -> Any:
    """Read each row below the header as an edge."""
    layout = layout_of(table, source, target, weight, header)
    columns = None if decimal else _bare_numbers(table, layout)
    tails, heads, costs = columns or _row_by_row(table, layout, decimal)
    return build(tails, heads, costs, directed)


def _row_by_row(table: Table, layout: Layout, decimal: str | None) -> tuple[Any, Any, Any]:
    width = len(layout.names)
    lines, tails, heads, texts = [], [], [], []
    for row in table:
        if row.line < layout.first_line or (row.doubtful and _is_comment(table, layout, row)):
            continue
        cells = row.cells
        if len(cells) != width:
            _require_fit(table, layout, row)
            cells = cells + [""] * (width - len(cells))
        lines.append(row.line)
        tails.append(cells[layout.source])
        heads.append(cells[layout.target])
        if layout.weight is not None:
            texts.append(cells[layout.weight])
    if not lines:
        raise fault(table.path, "it has a header but no edges")

    def blame(column: int, place: int, problem: str) -> FormatError:
        return fault(table.path, f"column {layout.names[column]} {problem}", lines[place])

    for column, ends in ((layout.source, tails), (layout.target, heads)):
        if "" in ends:
            raise blame(column, ends.index(""), "is empty, and an edge needs both its ends")
    label = labels_for(chain(tails, heads)).__getitem__
    costs = None
    if (weight := layout.weight) is not None:
        costs = numbers_in(texts, decimal, table.delimiter != ";", lambda *at: blame(weight, *at))
    return list(map(label, tails)), list(map(label, heads)), costs


def _require_fit(table: Table, layout: Layout, row: Row) -> None:
    """Refuse a cell too many, and a missing one where spaces cannot show which it is."""
    count, width = len(row.cells), len(layout.names)
    if count > width or table.delimiter == " ":
        advice = "quote a cell that holds the delimiter, or give delimiter= or header="
        raise fault(table.path, f"the row has {count} cells, not {width}; {advice}", row.line)


def _is_comment(table: Table, layout: Layout, row: Row) -> bool:
    """Tell whether a row that begins like a comment could be no edge; raise if it could."""
    needed = max(layout.source, layout.target, layout.weight or 0)
    if not needed < len(row.cells) <= len(layout.names):
        return True
    plain_rows = [one for one in table.sample if one.line >= layout.first_line and not one.doubtful]

    def is_out_of_place(column: int | None) -> bool:
        cells = (
            ["".join(one.cells[column:][:1]) for one in plain_rows] if column is not None else []
        )
        numeric = cells and all(map(is_number, cells))
        return bool(numeric) and not is_number(row.cells[column or 0].lstrip("#%/"))

    if is_out_of_place(layout.weight) or all(map(is_out_of_place, (layout.source, layout.target))):
        return True
    mark = row.cells[0][0]
    raise fault(
        table.path,
        f'{show(row.cells)} could be a comment or an edge; give comment="{mark}" or comment=""',
        row.line,
    )


def _bare_numbers(table: Table, layout: Layout) -> tuple[Any, Any, Any] | None:
    """Read a long table of nothing but plain numbers at C speed. Return None for any other."""
    rows = [row for row in table.sample if row.line >= layout.first_line]
    if table.text is None or len(table.sample) < SAMPLE or not rows:
        return None
    body = table.text.split("\n", rows[0].line - 1)[-1].rstrip().encode() + b"\n"
    if _has_padded_integer(body):
        return None
    width = len(layout.names)
    columns: Any = integer_columns(body, table.delimiter.encode() * (width - 1) + b"\n", width)
    if columns is None and (columns := _with_real_costs(body, table.delimiter, layout)) is None:
        return None
    costs = None if layout.weight is None else columns[layout.weight]
    return columns[layout.source], columns[layout.target], costs


def _with_real_costs(body: bytes, delimiter: str, layout: Layout) -> list[Any] | None:
    if delimiter == ";" or body.translate(None, b"0123456789. \t\n" + delimiter.encode()):
        return None
    kinds: list[Any] = [np.float64 if b"." in body else np.int64] * len(layout.names)
    kinds[layout.source] = kinds[layout.target] = np.int64
    row = np.dtype([("", kind) for kind in kinds])
    try:
        table = np.loadtxt(io.BytesIO(body), row, delimiter=None if delimiter == " " else delimiter)
    except ValueError:
        return None
    return [table[name] for name in row.names or ()]


def _has_padded_integer(body: bytes) -> bool:
    """Look for the likes of 007 and -0, which as labels must stay text."""
    codes = np.frombuffer(b"\n" + body, np.uint8)
    in_number = codes - np.uint8(ord(".")) <= ord("9") - ord(".")
    opening_zero = (codes[1:-1] == ord("0")) > in_number[:-2]
    after = codes[2:][opening_zero]
    return bool(((after >= ord("0")) & (after <= ord("9"))).any()) or (
        b"-" in body and b"-0" in body
    )

"""Read an edge list row by row. This is the slow way, which can name a faulty line."""

from array import array
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphsearch.core.errors import FormatError
from graphsearch.core.wording.options import option
from graphsearch.formats.files import fault
from graphsearch.formats.tables.columns import Layout
from graphsearch.formats.tables.comments import CommentJudge
from graphsearch.formats.tables.table import Row, Table
from graphsearch.formats.values import numbers_in


class Coded(NamedTuple):
    """A column whose row `i` holds `texts[codes[i]]`."""

    texts: list[str]
    codes: NDArray[np.int32]


class EdgeColumns(NamedTuple):
    """The ends are places in `names`; or, if that is None, they are the labels themselves."""

    names: list[str] | None
    tails: NDArray[np.integer[Any]]
    heads: NDArray[np.integer[Any]]
    costs: Any
    directions: Coded | None


class CostStyle(NamedTuple):
    """The options that say how to read a cost."""

    decimal: str | None
    default: float | None

    def costs(
        self, table: Table, column: Coded, blame: Callable[[int, str], FormatError]
    ) -> list[float]:
        """Return the cost of each row. `blame` builds the error for a row."""
        filled = [at for at, text in enumerate(column.texts) if text or self.default is None]

        def blame_text(place: int, problem: str) -> FormatError:
            advice = (
                "" if column.texts[filled[place]] else f"; fill it, or give {option('default')}"
            )
            return blame(int((column.codes == filled[place]).argmax()), problem + advice)

        values = np.full(len(column.texts), self.default, object)
        texts = [column.texts[at] for at in filled]
        values[filled] = numbers_in(texts, self.decimal, table.delimiter != ";", blame_text)
        return values[column.codes].tolist()  # type: ignore[no-any-return]


def coder() -> dict[str, int]:
    """Return a dict that gives each new text the next number."""
    return defaultdict(count().__next__)


def read_row_by_row(table: Table, layout: Layout, style: CostStyle) -> EdgeColumns:
    """Read each row below the header."""
    names, costs, directions = coder(), coder(), coder()
    roles = [
        (layout.source, names),
        (layout.target, names),
        (layout.weight, costs),
        (layout.direction, directions),
    ]
    codes = {at: array("i") for at, _ in roles if at is not None}
    steps = [(at, code_of, codes[at].append) for at, code_of in roles if at is not None]
    lines, comments, first_line = array("q"), CommentJudge(table, layout), layout.first_line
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

    def blame(column: int, place: int, problem: str) -> FormatError:
        return fault(table.path, f"column {layout.name(column)} {problem}", lines[place])

    for at in (layout.source, layout.target):
        if "" in names and (is_empty := columns[at] == names[""]).any():
            raise blame(at, int(is_empty.argmax()), "is empty, and an edge needs both its ends")
    weight, direction = layout.weight, layout.direction
    return EdgeColumns(
        list(names),
        columns[layout.source],
        columns[layout.target],
        None
        if weight is None
        else style.costs(table, Coded(list(costs), columns[weight]), partial(blame, weight)),
        None if direction is None else Coded(list(directions), columns[direction]),
    )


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

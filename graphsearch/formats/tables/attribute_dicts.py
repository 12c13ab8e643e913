"""Rows that end in a dict of attributes, as networkx writes an edge list."""

import ast
import re
from typing import Any, Final

from graphsearch.core.errors import show
from graphsearch.core.wording.options import option
from graphsearch.formats.files import fault
from graphsearch.formats.tables.table import Row, Table, trimmed
from graphsearch.formats.values import cell_text

_STRING: Final = r"""('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
# What `repr` writes, and `literal_eval` does not read: `np.float64(0.5)`, `inf` and `nan`.
_NO_LITERAL: Final = re.compile(rf"{_STRING}|\bnp\.\w+(?=\()|np\.(True|False)_|(-?\binf|\bnan)\b")


def ends_in_dicts(table: Table) -> bool:
    """Tell whether every row's last cell is a dict."""
    rows = table.plain_rows
    return bool(rows) and all(_is_dict(row.cells[-1]) for row in rows)


def _is_dict(cell: str) -> bool:
    return bool(re.fullmatch(r"\{\s*(['\"].*:.*)?\}", cell))


def with_dicts_as_columns(table: Table) -> Table:
    """Return the table under a header, with a column for each attribute."""
    edges = [
        (row, _attributes(table, row))
        for row in table.with_remarks()
        if not row.doubtful or (len(row.cells) == 3 and _is_dict(row.cells[2]))
    ]
    names = list(dict.fromkeys(name for _, data in edges for name in data))
    rows = [Row(0, ["source", "target", *(_not_an_end(str(name)) for name in names)])]
    for row, data in edges:
        cells = row.cells[:2] + [cell_text(data.get(name)) for name in names]
        rows.append(row._replace(cells=trimmed(cells)))
    return Table(table.path, rows)


def _not_an_end(name: str) -> str:
    return f"{name} attribute" if name in ("source", "target") else name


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

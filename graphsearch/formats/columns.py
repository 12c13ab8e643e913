"""Work out an edge list's layout: where its rows begin, and which columns hold what."""

from collections.abc import Iterable
from typing import Any, Final

from attrs import frozen

from graphsearch.core.errors import show, warn
from graphsearch.core.nodes import UNSET
from graphsearch.formats.building import COST_NAMES, warn_of_hops
from graphsearch.formats.files import fault
from graphsearch.formats.tables import Row, Table
from graphsearch.formats.values import is_number, simplified

_END_NAMES: Final = [
    ("source", "target"),
    ("from", "to"),
    ("src", "dst"),
    ("src", "dest"),
    ("src", "tgt"),
    ("source", "destination"),
    ("source", "dest"),
    ("origin", "destination"),
    ("origin", "dest"),
    ("start", "end"),
    ("parent", "child"),
    ("tail", "head"),
    ("node1", "node2"),
    ("u", "v"),
]
_NO_VALUE: Final = ("", "na", "nan", "null", "none")
_TITLE_ROWS: Final = 20


@frozen
class Layout:
    """Columns count from 0. `names` has one for each column, as messages should give it."""

    first_line: int
    names: list[str]
    source: int
    target: int
    weight: int | None


def layout_of(table: Table, source: Any, target: Any, weight: Any, header: bool | None) -> Layout:
    """Apply the options, and judge the rest from the table's first rows."""
    asked = [simplified(name) for name in (source, target, weight) if isinstance(name, str)]
    top = None if header is False or table.width < 2 else _header(table, asked, header)
    first_line = top.line + 1 if top else 1
    rows = [row for row in table.sample if row.line >= first_line and not row.doubtful]
    cells = top.cells if top else []
    width = max(len(cells), 2) if top else max(table.width, 2)
    names = [show(cells[at]) if at < len(cells) and cells[at] else str(at) for at in range(width)]
    keys = [simplified(cell) for cell in cells]
    # A table may begin after an empty margin, or after the unnamed index that pandas writes.
    margin = min((_margin(row) for row in ([top] if top else rows)), default=0)
    spare = [at for at in range(margin, width) if not top or _cell(top, at)]

    def find(option: str, wanted: Any) -> int:
        found = [at for at, cell in enumerate(cells) if cell == wanted]
        if isinstance(wanted, str):
            found = found or [at for at, key in enumerate(keys) if key == simplified(wanted)]
        if not found and str(wanted).isdecimal() and int(wanted) < width:
            return int(wanted)
        if len(found) != 1:
            problem = "names several columns" if found else "names no column"
            known = f"the columns are {', '.join(names)}, or count them from 0"
            raise fault(table.path, f"{option}={show(wanted)} {problem}; {known}", top and top.line)
        return found[0]

    named = _named_ends(keys) or (None, None)
    given = {"source": source, "target": target, "weight": None if weight is UNSET else weight}
    chosen = {option: find(option, name) for option, name in given.items() if name is not None}
    if weight is UNSET and (costs := [cell for cell in cells if simplified(cell) in COST_NAMES]):
        if len(costs) > 1:
            raise fault(table.path, f"both {show(costs)} could be the cost; name one as weight=")
        chosen["weight"] = cells.index(costs[0])
    for option, at in zip(("source", "target"), named, strict=True):
        if at is not None and at not in chosen.values():
            chosen.setdefault(option, at)
    spare = [at for at in spare if at not in chosen.values()]
    for option in ("source", "target"):
        if option not in chosen and spare:
            chosen[option] = spare.pop(0)
    if "target" not in chosen or "source" not in chosen or len(set(chosen.values())) < len(chosen):
        raise fault(
            table.path,
            "an edge list needs two columns of its own for the ends; if the cells are split "
            'otherwise, give delimiter=, and for a map give format="grid"',
            table.sample[0].line,
        )
    numeric = [at for at in spare if any(is_number(_cell(row, at)) for row in rows)]
    if weight is UNSET and "weight" not in chosen and numeric:
        if not top and numeric[0] == spare[0]:
            chosen["weight"] = numeric[0]
        else:
            warn_of_hops(table.path, "columns", [names[at] for at in numeric])
    return Layout(first_line, names, chosen["source"], chosen["target"], chosen.get("weight"))


def _cell(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def _margin(row: Row) -> int:
    return next(at for at, cell in enumerate(row.cells) if cell)


def _named_ends(keys: list[str]) -> tuple[int, int] | None:
    for ending in ("", "id", "node", "nodeid", "name", "label"):
        for one, other in _END_NAMES:
            if one + ending in keys and other + ending in keys:
                return keys.index(one + ending), keys.index(other + ending)
    return None


def _header(table: Table, asked: list[str], insisted: bool | None) -> Row | None:
    """Return the header, above which any row is a title; or None if the data starts at once."""
    head = table.sample[:_TITLE_ROWS]
    asked = [name for name in asked if not name.isdecimal()]
    first = next((row for row in head if _is_full(table, row) and not row.doubtful), head[0])
    for row in head:
        keys = [simplified(cell) for cell in row.cells]
        is_asked = asked and len(keys) > 1 and set(asked) <= set(keys)
        has_cost = row is first and set(keys[2:]) & set(COST_NAMES)
        if (
            is_asked
            or has_cost
            or (_named_ends(keys) and (insisted or not _recurs(table.sample, row)))
        ):
            if row.line > first.line:
                if any(map(is_number, first.cells)) and len(first.cells) == len(keys) > 2:
                    break
                warn(f"{fault(table.path, 'read as a title above the header', first.line)}")
            return row
    if insisted or asked:
        return first
    verdict = _is_header(table, first)
    if verdict is None:
        raise fault(
            table.path,
            f"{show(first.cells)} could be a header or an edge; give header=True or header=False",
            first.line,
        )
    return first if verdict else None


def _is_full(table: Table, row: Row) -> bool:
    return len(row.cells) >= table.width and sum(map(bool, row.cells)) > 1


def _recurs(rows: Iterable[Row], first: Row) -> bool:
    """Tell whether either of the row's first two cells is a node of a later row."""
    ends = {cell for cell in first.cells[:2] if cell}
    return any(row.line > first.line and not ends.isdisjoint(row.cells[:2]) for row in rows)


def _is_header(table: Table, first: Row) -> bool | None:
    below = [row for row in table.sample if row.line > first.line and not row.doubtful]
    if not below:
        return False
    words_over_numbers = [
        at
        for at, cell in enumerate(first.cells)
        if not is_number(cell)
        and simplified(cell) not in _NO_VALUE
        and 2 * sum(is_number(_cell(row, at)) for row in below) > len(below)
    ]
    has_numbers = any(map(is_number, first.cells))
    if not words_over_numbers:
        return False if has_numbers or _recurs(table, first) else None
    if has_numbers:
        return False if min(words_over_numbers) > 1 or _recurs(table, first) else None
    return None if _recurs(table.sample, first) else True

"""Work out an edge list's layout: where its rows begin, and which columns hold what."""

import re
from itertools import pairwise
from typing import Any, Final

from attrs import frozen

from graphsearch.core.column_names import (
    columns_called,
    named_ends,
    simplified,
    speaks_of_direction,
)
from graphsearch.core.costs.names import (
    COST_NAMES,
    cost_name,
    looks_like_cost,
    may_hold_cost,
    possible_costs,
)
from graphsearch.core.errors import show
from graphsearch.core.nodes import UNSET
from graphsearch.core.wording.options import option
from graphsearch.formats import meanings
from graphsearch.formats.files import caution, fault
from graphsearch.formats.tables.headers import header_of
from graphsearch.formats.tables.preamble import Counts, counts_above
from graphsearch.formats.tables.table import Row, Table
from graphsearch.formats.values import is_number

_EDGE_IDS: Final = ("link", "linkid", "linkno", "edge", "edgeid", "edgeno", "arc", "arcid")
_END_WORD: Final = re.compile(
    r"^(source|src|from|origin|start|target|dst|to|dest\w*?|end)[\W_]|[12]$"
)
_ROW_IDS: Final = ("id", "fid", "gid", "no", "nr", "row", "index")


@frozen
class Layout:
    """Columns count from 0. `direction` is the one that says which edges run one way.

    If no column is the cost, `possible_costs` has the names or places of those that could be.
    """

    counts: Counts
    header: Row | None
    width: int
    source: int
    target: int
    weight: int | None
    direction: int | None
    possible_costs: list[Any]

    @property
    def first_line(self) -> int:
        """The line from which the rows are edges."""
        return max(self.counts.last_line, self.header.line if self.header else 0) + 1

    def title(self, column: int) -> str:
        """Return the column's name in the header, which may be empty."""
        return self.header.cell(column) if self.header else ""

    def name(self, column: int) -> str:
        """Return the column's name or place, as a message gives it."""
        return _name(self.header, column)


def layout_of(
    table: Table, source: Any, target: Any, weight: Any, directed: bool | None, header: bool | None
) -> Layout:
    """Apply the options, and judge the rest from the table's first rows."""
    counts = counts_above(table, header)
    top = None
    if header is not False and table.width > 1:
        asked = [name for name in (source, target, weight) if isinstance(name, str)]
        top = header_of(table, counts.last_line, asked, header)
    columns = _Columns(table, top, max(counts.last_line, top.line if top else 0))
    for role, wanted in {"source": source, "target": target, "weight": weight}.items():
        if wanted is not None and wanted is not UNSET:
            columns.take_given(role, wanted)
    if weight is UNSET:
        columns.take_named_cost()
    columns.take_ends()
    if weight is UNSET:
        columns.take_unnamed_cost()
    unused = columns.unused_costs() if weight is UNSET else []
    if directed is None:
        columns.take_direction()
    taken = columns.taken
    roles = taken["source"], taken["target"], taken.get("weight"), taken.get("direction")
    return Layout(counts, top, columns.width, *roles, unused)


def _name(header: Row | None, column: int) -> str:
    return show(header.cell(column)) if header and header.cell(column) else str(column)


class _Columns:
    """A table's columns, which are given their roles one by one."""

    def __init__(self, table: Table, header: Row | None, last_line_above: int) -> None:
        self._table, self._header = table, header
        self._rows = [row for row in table.plain_rows if row.line > last_line_above]
        self._titles = header.cells if header else []
        self.width = max(len(self._titles) if header else table.width, 2)
        self.taken: dict[str, int] = {}

    def _title(self, column: int) -> str:
        return self._header.cell(column) if self._header else ""

    def _cells(self, column: int) -> list[str]:
        return [row.cell(column) for row in self._rows]

    def _is_numeric(self, column: int) -> bool:
        return any(map(is_number, self._cells(column)))

    def _spare(self) -> list[int]:
        """Return the columns with no role, past an empty margin or pandas's unnamed index."""
        rows = [self._header] if self._header else self._rows
        margin = min((next(at for at, c in enumerate(row.cells) if c) for row in rows), default=0)
        return [at for at in range(margin, self.width) if at not in self.taken.values()]

    def take_given(self, role: str, wanted: Any) -> None:
        found = columns_called(wanted, self._titles)
        if not found and str(wanted).isdecimal() and int(wanted) < self.width:
            found = [int(wanted)]
        if len(found) != 1:
            problem = "names several columns" if found else "names no column"
            names = ", ".join(_name(self._header, at) for at in range(self.width))
            raise fault(
                self._table.path,
                f"{option(role, wanted)} {problem}; the columns are {names}, or count them from 0",
                self._header and self._header.line,
            )
        self.taken[role] = found[0]

    def take_named_cost(self) -> None:
        if (title := cost_name(self._titles)) is not None:
            self.taken["weight"] = self._titles.index(title)

    def take_ends(self) -> None:
        for role, at in zip(("source", "target"), named_ends(self._titles) or (), strict=False):
            if at not in self.taken.values():
                self.taken.setdefault(role, at)
        spare = [at for at in self._spare() if not self._header or self._title(at)]
        missing = [role for role in ("source", "target") if role not in self.taken]
        if len(missing) == 2 and len(spare) > 2:
            if simplified(self._title(spare[0])) in _EDGE_IDS and self._overlap(*spare[1:3]):
                del spare[0]
            elif twins := self._later_twins(spare):
                self._warn_of_other_ends(spare[:2], twins)
            elif self._may_begin_with_ids(*spare[:3]):
                self._warn_of_other_ends(spare[:2], spare[1:3])
        self.taken.update(zip(missing, spare, strict=False))
        if len(spare) < len(missing) or len(set(self.taken.values())) < len(self.taken):
            raise fault(
                self._table.path,
                "an edge list needs two columns of its own for the ends; if the cells are split "
                f"otherwise, give {option('delimiter')}; for a maze {option('wall')}, and for a "
                f"map {option('format', 'grid')}",
                self._table.sample[0].line,
            )

    def _overlap(self, one: int, other: int) -> bool:
        """Tell whether two columns share a value, as the ends of edges mostly do."""
        return bool(set(self._cells(one)).intersection(self._cells(other)) - {""})

    def _may_begin_with_ids(self, first: int, second: int, third: int) -> bool:
        """Tell whether the first column may number or name the rows, with the ends after it."""
        cells, title = self._cells(first), simplified(self._title(first))
        if looks_like_cost(self._title(third), self._cells(third)):
            return False
        if title in _EDGE_IDS + _ROW_IDS:
            return len(set(cells)) == len(cells) or not self._overlap(first, second)
        if not self._is_numeric(third):
            return self._overlap(second, third) and not self._overlap(first, second)
        counts_up = all(map(str.isdecimal, cells)) and all(
            float(later) == float(earlier) + 1 for earlier, later in pairwise(cells)
        )
        has_more = self._header is not None or self.width > third + 1
        return counts_up and has_more and len(cells) > 2 and self._overlap(second, third)

    def _later_twins(self, spare: list[int]) -> list[int]:
        """Find a pair such as `stop1` and `stop2` that is likelier than the first two columns."""
        stems = {at: _END_WORD.sub("*", self._title(at).lower()) for at in spare}
        pairs = (pair for pair in pairwise(spare) if stems[pair[0]] == stems[pair[1]] != "")
        twins = list(next(pairs, ()))
        if not twins or twins == spare[:2] or not self._overlap(*twins):
            return []
        return [] if twins[0] != spare[1] and self._overlap(*spare[:2]) else twins

    def _warn_of_other_ends(self, taken: list[int], others: list[int]) -> None:
        read, meant = (
            " to ".join(_name(self._header, at) for at in one) for one in (taken, others)
        )
        source, target = (self._title(at) or at for at in others)
        caution(
            self._table.path,
            f"edges are read from column {read}; if they run from {meant}, "
            f"give {option('source', source)} {option('target', target)}",
        )

    def take_unnamed_cost(self) -> None:
        """Take the column after the ends, if it holds numbers and no real header names it."""
        spare = self._spare()
        has_header = self._header and not self._header.is_remark
        if not has_header and spare and self._is_numeric(spare[0]):
            self.taken.setdefault("weight", spare[0])

    def unused_costs(self) -> list[Any]:
        """Return the columns that could be the cost. If one was taken, only warn of them."""
        if (cost := self.taken.get("weight")) is None:
            return possible_costs({self._title(at) or at: self._cells(at) for at in self._spare()})
        is_named = simplified(self._title(cost)) in COST_NAMES
        unused = [
            _name(self._header, at)
            for at in self._spare()
            if looks_like_cost(self._title(at), self._cells(at))
            or (not is_named and self._may_hold_costs(at))
        ]
        used = f"column {_name(self._header, cost)}"
        meanings.warn_of_unused_costs(self._table.path, "column", used, unused)
        return []

    def _may_hold_costs(self, column: int) -> bool:
        cells = self._cells(column)
        is_direction = speaks_of_direction(self._title(column), cells)
        return not is_direction and any(map(may_hold_cost, cells))

    def take_direction(self) -> None:
        found = [
            at for at in self._spare() if speaks_of_direction(self._title(at), self._cells(at))
        ]
        if len(found) > 1:
            names = " and ".join(_name(self._header, at) for at in found)
            problem = f"columns {names} could each give the direction, so edges are read as one-way"
            meanings.warn_of_direction(self._table.path, problem)
        elif found:
            self.taken["direction"] = found[0]

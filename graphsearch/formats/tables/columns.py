"""Work out an edge list's layout: where its rows begin, and which columns hold what."""

import re
from itertools import pairwise
from typing import Any, Final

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
from graphsearch.formats.tables.preamble import counts_above, header_of
from graphsearch.formats.tables.table import Table
from graphsearch.formats.values import is_number

_EDGE_IDS: Final = ("link", "linkid", "linkno", "edge", "edgeid", "edgeno", "arc", "arcid")
_END_WORD: Final = re.compile(
    r"^(source|src|from|origin|start|target|dst|to|dest\w*?|end)[\W_]|[12]$"
)
_ROW_IDS: Final = ("id", "fid", "gid", "no", "nr", "row", "index")


class Layout:
    """Applies the options, and judges the rest from the table's first rows. Columns count from 0.

    Attributes:
        first_line: The line from which the rows are edges.
        rows: The first of those rows.
        direction: The column that says which edges run one way, if there is one.
        possible_costs: If no column is the cost, the names or places of those that could be.
    """

    def __init__(
        self, table: Table, given: dict[str, Any], directed: bool | None, header: bool | None
    ) -> None:
        """`given` holds the options `source`, `target` and `weight`."""
        self.table, self.counts, self.header = table, counts_above(table, header), None
        if header is not False and table.width > 1:
            asked = [name for name in given.values() if isinstance(name, str)]
            self.header = header_of(table, self.counts.last_line, asked, header)
        self.first_line = max(self.counts.last_line, self.header.line if self.header else 0) + 1
        self.rows = [row for row in table.plain_rows if row.line >= self.first_line]
        self._titles = self.header.cells if self.header else []
        self.width = max(len(self._titles) or table.width, 2)
        self._taken = {
            role: self._column_called(wanted, role)
            for role, wanted in given.items()
            if wanted is not None and wanted is not UNSET
        }
        if given["weight"] is UNSET and (title := cost_name(self._titles)) is not None:
            self._taken["weight"] = self._titles.index(title)
        self._take_ends()
        self.source, self.target = self._taken["source"], self._taken["target"]
        self.possible_costs = self._take_unnamed_cost() if given["weight"] is UNSET else []
        self.weight = self._taken.get("weight")
        self.direction = self._direction() if directed is None else None

    def title(self, column: int) -> str:
        """Return the column's name in the header, which may be empty."""
        return self.header.cell(column) if self.header else ""

    def name(self, column: int) -> str:
        """Return the column's name or place, as a message gives it."""
        return show(self.title(column) or column)

    def _cells(self, column: int) -> list[str]:
        return [row.cell(column) for row in self.rows]

    def _is_numeric(self, column: int) -> bool:
        return any(map(is_number, self._cells(column)))

    def _spare(self) -> list[int]:
        """Return the columns with no role, past an empty margin or pandas's unnamed index."""
        rows = [self.header] if self.header else self.rows
        margin = min((next(at for at, c in enumerate(row.cells) if c) for row in rows), default=0)
        return [at for at in range(margin, self.width) if at not in self._taken.values()]

    def _column_called(self, wanted: Any, role: str) -> int:
        found = columns_called(wanted, self._titles)
        if not found and str(wanted).isdecimal() and int(wanted) < self.width:
            found = [int(wanted)]
        if len(found) != 1:
            problem = "names several columns" if found else "names no column"
            names = ", ".join(self.name(at) for at in range(self.width))
            raise fault(
                self.table.path,
                f"{option(role, wanted)} {problem}; the columns are {names}, or count them from 0",
                self.header and self.header.line,
            )
        return found[0]

    def _take_ends(self) -> None:
        for role, at in zip(("source", "target"), named_ends(self._titles) or (), strict=False):
            if at not in self._taken.values():
                self._taken.setdefault(role, at)
        spare = [at for at in self._spare() if not self.header or self.title(at)]
        missing = [role for role in ("source", "target") if role not in self._taken]
        if len(missing) == 2 and len(spare) > 2:
            if simplified(self.title(spare[0])) in _EDGE_IDS and self._overlap(*spare[1:3]):
                del spare[0]
            elif twins := self._later_twins(spare):
                self._warn_of_other_ends(spare[:2], twins)
            elif self._may_begin_with_ids(*spare[:3]):
                self._warn_of_other_ends(spare[:2], spare[1:3])
        self._taken.update(zip(missing, spare, strict=False))
        if len(spare) < len(missing) or len(set(self._taken.values())) < len(self._taken):
            raise fault(
                self.table.path,
                "an edge list needs two columns of its own for the ends; if the cells are split "
                f"otherwise, give {option('delimiter')}; for a maze {option('wall')}, and for a "
                f"map {option('format', 'grid')}",
                self.table.sample[0].line,
            )

    def _overlap(self, one: int, other: int) -> bool:
        """Tell whether two columns share a value, as the ends of edges mostly do."""
        return bool(set(self._cells(one)).intersection(self._cells(other)) - {""})

    def _may_begin_with_ids(self, first: int, second: int, third: int) -> bool:
        """Tell whether the first column may number or name the rows, with the ends after it."""
        cells, title = self._cells(first), simplified(self.title(first))
        if looks_like_cost(self.title(third), self._cells(third)):
            return False
        if title in _EDGE_IDS + _ROW_IDS:
            return len(set(cells)) == len(cells) or not self._overlap(first, second)
        if not self._is_numeric(third):
            return self._overlap(second, third) and not self._overlap(first, second)
        counts_up = all(map(str.isdecimal, cells)) and all(
            float(later) == float(earlier) + 1 for earlier, later in pairwise(cells)
        )
        has_more = self.header is not None or self.width > third + 1
        return counts_up and has_more and len(cells) > 2 and self._overlap(second, third)

    def _later_twins(self, spare: list[int]) -> list[int]:
        """Find a pair such as `stop1` and `stop2` that is likelier than the first two columns."""
        stems = {at: _END_WORD.sub("*", self.title(at).lower()) for at in spare}
        pairs = (pair for pair in pairwise(spare) if stems[pair[0]] == stems[pair[1]] != "")
        twins = list(next(pairs, ()))
        if not twins or twins == spare[:2] or not self._overlap(*twins):
            return []
        return [] if twins[0] != spare[1] and self._overlap(*spare[:2]) else twins

    def _warn_of_other_ends(self, taken: list[int], others: list[int]) -> None:
        read, meant = (" to ".join(map(self.name, one)) for one in (taken, others))
        source, target = (self.title(at) or at for at in others)
        caution(
            self.table.path,
            f"edges are read from column {read}; if they run from {meant}, "
            f"give {option('source', source)} {option('target', target)}",
        )

    def _take_unnamed_cost(self) -> list[Any]:
        """Take the column after the ends, if it holds numbers and no real header names it.

        Return the columns that could be the cost. If one was taken, only warn of them.
        """
        spare = self._spare()
        has_header = self.header and not self.header.is_remark
        if not has_header and spare and self._is_numeric(spare[0]):
            self._taken.setdefault("weight", spare[0])
        if (cost := self._taken.get("weight")) is None:
            return possible_costs({self.title(at) or at: self._cells(at) for at in self._spare()})
        is_named = simplified(self.title(cost)) in COST_NAMES
        unused = [
            self.name(at)
            for at in self._spare()
            if looks_like_cost(self.title(at), self._cells(at))
            or (not is_named and self._may_hold_costs(at))
        ]
        used = f"column {self.name(cost)}"
        meanings.warn_of_unused_costs(self.table.path, "column", used, unused)
        return []

    def _may_hold_costs(self, column: int) -> bool:
        cells = self._cells(column)
        is_direction = speaks_of_direction(self.title(column), cells)
        return not is_direction and any(map(may_hold_cost, cells))

    def _direction(self) -> int | None:
        found = [at for at in self._spare() if speaks_of_direction(self.title(at), self._cells(at))]
        if len(found) > 1:
            names = " and ".join(self.name(at) for at in found)
            problem = f"columns {names} could each give the direction, so edges are read as one-way"
            meanings.warn_of_direction(self.table.path, problem)
        return found[0] if len(found) == 1 else None

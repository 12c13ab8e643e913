"""Tell a comment from an edge whose first name begins with `#`, `%` or `//`."""

from functools import cached_property

from graphsearch.core.errors import show
from graphsearch.core.wording.options import option
from graphsearch.formats.files import caution, fault
from graphsearch.formats.tables.columns import Layout
from graphsearch.formats.tables.table import Row, Table
from graphsearch.formats.values import is_number


class CommentJudge:
    """Decides on the rows that begin like a comment, and warns once of those that it drops."""

    def __init__(self, table: Table, layout: Layout) -> None:
        self._table, self._layout = table, layout
        self._has_warned = False
        rows = [row for row in table.plain_rows if row.line >= layout.first_line]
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
        if (
            not max(layout.source, layout.target, layout.weight or 0)
            < len(row.cells)
            <= layout.width
        ):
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

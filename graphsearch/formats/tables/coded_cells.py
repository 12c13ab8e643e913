"""A table's cells as one small number each, so that a large grid is read in little memory."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, dropwhile, islice

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from graphsearch.core.errors import FormatError
from graphsearch.formats.files import FilePath, fault, require_cells
from graphsearch.formats.tables.edge_rows import coder
from graphsearch.formats.tables.table import Row, Table, sizes_in
from graphsearch.formats.values import is_number


@frozen
class CodedCells:
    """The cell at a row and a column holds `texts[codes[row, column]]`.

    Attributes:
        texts: Each distinct text, in the order in which they first appear.
        lines: The file's line for each row.
    """

    path: FilePath
    texts: list[str]
    codes: NDArray[np.unsignedinteger]
    lines: list[int]

    def blame(self, codes: list[int], place: int, problem: str) -> FormatError:
        """Build an error for the first cell whose code is `codes[place]`."""
        row, column = divmod(int((self.codes == codes[place]).argmax()), self.codes.shape[1])
        return fault(self.path, f"column {column} {problem}", self.lines[row])


def coded_cells(table: Table) -> CodedCells:
    """Read the rows below any title or size. In a table of one column, each character is a cell."""
    is_split = table.width > 1

    def is_title(row: Row) -> bool:
        return is_split and len(row.cells) == 1 and not is_number(row.cells[0])

    def cells_of(row: Row) -> Sequence[str]:
        return row.cells if is_split else "".join(row.cells)

    rows: Iterator[Row] = dropwhile(is_title, table)
    top = list(dropwhile(is_title, table.sample))
    for skipped in (2, 1):
        if len(top) > skipped and _give_size(table, top[:skipped], top[skipped], cells_of):
            rows = islice(rows, skipped, None)
            break
    first = next(rows)
    height, width = table.count_rows(first.line), len(cells_of(first))
    require_cells(table.path, height, width)
    code_of = coder()
    codes = np.empty((height, width), np.uint8)
    lines: list[int] = []
    for row in chain([first], rows):
        if len(cells := cells_of(row)) != width:
            problem = f"the row has {len(cells)} cells, and the first has {width}"
            raise fault(table.path, problem, row.line)
        numbered = np.fromiter(map(code_of.__getitem__, cells), np.uint32, width)
        codes = codes.astype(np.min_scalar_type(len(code_of) - 1), copy=False)
        codes[len(lines)] = numbered
        lines.append(row.line)
    return CodedCells(table.path, list(code_of), codes[: len(lines)], lines)


def _give_size(
    table: Table, rows: list[Row], first: Row, cells_of: Callable[[Row], Sequence[str]]
) -> bool:
    """Tell whether the rows are no cells, but the size of the grid that begins at `first`."""
    sizes = [sizes_in(" ".join(row.cells)) for row in rows]
    width = len(cells_of(first))
    if not all(sizes) or any(
        len(r.cells) == len(first.cells) and len(cells_of(r)) == width for r in rows
    ):
        return False
    numbers = sorted(chain.from_iterable(sizes))
    shape = sorted([table.count_rows(first.line), width])
    return numbers == shape or (len(numbers) == 1 and numbers[0] in shape)

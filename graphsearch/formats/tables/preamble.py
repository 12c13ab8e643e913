"""What stands above an edge list: a banner that gives the direction, and lines of counts."""

from itertools import takewhile
from typing import NamedTuple

from graphsearch.core.errors import show
from graphsearch.core.wording.options import option
from graphsearch.formats.files import MAX_NODES, caution, fault
from graphsearch.formats.meanings import banner_says_two_way
from graphsearch.formats.tables.table import Table, sizes_in


def says_two_way(table: Table, header_line: int) -> bool:
    """Tell whether a banner says that the edges run both ways. Warn of a mere hint."""
    above = takewhile(lambda row: row.line < header_line or row.doubtful, table.with_remarks())
    return banner_says_two_way(table.path, {row.line: " ".join(row.cells) for row in above})


class Counts(NamedTuple):
    """The numbers above the edges. `last_line` is 0 if there are none."""

    numbers: list[int]
    last_line: int


def counts_above(table: Table, header: bool | None) -> Counts:
    """Find the lines that count the nodes and the edges."""
    rows = table.size_rows
    could_be_edge = any(len(row.cells) > 1 for row in rows)
    if not rows and header is None:
        rows, could_be_edge = table.plain_rows[:1], True
    cells = [cell for row in rows for cell in row.cells]
    if not rows or not all(map(sizes_in, cells)):
        return Counts([], 0)
    counts = Counts([size for cell in cells for size in sizes_in(cell)], rows[-1].line)
    if not could_be_edge or header:
        return counts
    if header is False or not _could_count(table, counts):
        return Counts([], 0)
    if not table.size_rows:
        advice = f"give {option('header', True)}, or {option('header', False)} if it is an edge"
        is_spaced = table.delimiter in " \t"  # as in the courses and contests that write counts
        problem = (
            f"{show(cells)} {'is read as' if is_spaced else 'may be'} the counts of nodes and edges"
        )
        caution(table.path, f"{problem}; {advice}", counts.last_line)
        return counts if is_spaced else Counts([], 0)
    return counts


def _could_count(table: Table, counts: Counts) -> bool:
    below = [row for row in table.plain_rows if row.line > counts.last_line]
    ends = {cell for row in below for cell in row.cells[:2]}
    if len(counts.numbers) < 2 or not below or counts.numbers[1] < len(below):
        return False
    nodes, edges = counts.numbers[:2]
    if nodes < max(len(ends), *(int(end) for end in ends if sizes_in(end) and end.isdecimal()), 0):
        return False
    return edges == table.count_rows(counts.last_line + 1)


def counted_nodes(
    table: Table, counts: Counts, edges: int, span: tuple[int, int] | None, insisted: bool
) -> range | None:
    """Check the counts against the edges, and return the nodes if they tell of any more.

    `span` holds the lowest and the highest label, if the labels are ints.
    """
    if not counts.numbers or counts.numbers == [edges]:
        return None
    nodes = counts.numbers[0]
    in_range = span is not None and span[0] >= 0 and span[1] <= nodes - (span[0] == 0)
    fits = edges in counts.numbers if counts.numbers[1:] else in_range or span is None
    if not fits and not insisted:
        problem = f"{show(counts.numbers)} at the top does not count the {edges:,} edges below"
        advice = f"is it truncated? Give {option('header', True)} to skip it"
        caution(table.path, f"{problem}; {advice}", counts.last_line)
    if span is None or not (fits and in_range):
        return None
    if nodes > MAX_NODES:
        raise fault(table.path, f"it claims {nodes:,} nodes; the limit is {MAX_NODES:,}")
    return range(min(span[0], 1), max(span[1] + 1, nodes))

"""Adjacency and distance matrices: the cell in row A and column B is the edge from A to B."""

from collections.abc import Sequence
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphsearch.arrays.numbering import Numbering
from graphsearch.core.costs.names import COST_NAMES
from graphsearch.core.errors import FormatError, show
from graphsearch.core.wording.options import option
from graphsearch.formats.building import Reading, build_numbered, cost_detail
from graphsearch.formats.files import FilePath, caution, fault
from graphsearch.formats.meanings import warn_of_direction
from graphsearch.formats.tables.matrix_names import BLANKS, MatrixCells, matrix_cells
from graphsearch.formats.tables.preamble import says_two_way
from graphsearch.formats.tables.table import Table
from graphsearch.formats.values import is_number, labels_for, number_in, numbers_in


def read_matrix(
    table: Table,
    *,
    weight: Any = "weight",
    no_edge: Any = None,
    directed: bool | None = None,
    decimal: str | None = None,
) -> Reading:
    """Read a square table. Its nodes are its names, or if it has none the numbers from 0."""
    path, cells = table.path, matrix_cells(table)
    if weight not in (None, *COST_NAMES):
        raise fault(path, f"{option('weight', weight)} names nothing in a matrix")
    values = _values(table, cells, no_edge, decimal)
    absent = number_in(no_edge) if isinstance(no_edge, str) else no_edge or 0
    is_blank = values == inf
    is_edge = ~is_blank & (values != absent)
    if no_edge is None:
        _warn_of_doubtful_cells(path, values, is_blank, cells.codes)
    edges = is_edge[cells.codes]
    np.fill_diagonal(edges, edges.diagonal() & (values != 0)[cells.codes.diagonal()])
    tails, heads = np.nonzero(edges)
    costs = values[cells.codes[tails, heads]]
    is_mirrored = (edges == edges.T).all() and (costs == values[cells.codes[heads, tails]]).all()
    if directed is None and not is_mirrored and says_two_way(table, min(cells.lines) - 1):
        directed = False
    if directed is None and not is_mirrored and _has_blank_half(is_blank[cells.codes]):
        warn_of_direction(path, "only half of the matrix is filled, and it is read as one-way")
    if is_mirrored and not directed:
        tails, heads, costs = (column[tails <= heads] for column in (tails, heads, costs))
    nodes: Sequence[Any] = range(len(edges))
    if cells.names is not None:
        nodes = list(labels_for(cells.names, declared=True).values())
    meaning = "an empty cell is" if absent is None else f"{absent} and an empty cell are"
    return build_numbered(
        Numbering(nodes),
        tails,
        heads,
        None if weight is None else costs.tolist(),
        not is_mirrored if directed is None else directed,
        detail=f" from row to column{cost_detail(weight and 'the cell')}; {meaning} no edge",
    )


def _values(table: Table, cells: MatrixCells, no_edge: Any, decimal: str | None) -> NDArray[Any]:
    """Return the number for each of the cells' texts; `inf` for one that stands for a blank."""
    blanks = BLANKS if is_number(str(no_edge)) else (*BLANKS, str(no_edge).lower())
    has_costs = any(is_number(text) and number_in(text) != 0 for text in cells.texts)
    ticks = {"true"} if has_costs or str(no_edge).lower() == "x" else {"true", "x"}
    texts = ["1" if text.lower() in ticks else text for text in cells.texts]
    filled = [at for at, text in enumerate(texts) if text.lower() not in blanks]

    def blame(place: int, problem: str) -> FormatError:
        row, column = np.argwhere(cells.codes == filled[place])[0]
        name = show(cells.names[column]) if cells.names else column
        return fault(table.path, f"column {name} {problem}", cells.lines[row])

    values = np.full(len(cells.texts), inf, object)
    values[filled] = numbers_in(
        [texts[at] for at in filled], decimal, table.delimiter != ";", blame
    )
    return values


def _warn_of_doubtful_cells(
    path: FilePath, values: NDArray[Any], is_blank: NDArray[np.bool_], codes: NDArray[Any]
) -> None:
    off_diagonal = np.zeros(len(values), bool)
    off_diagonal[codes[~np.eye(len(codes), dtype=bool)]] = True
    used = set(values[off_diagonal])
    if {value for value in used if value < 0} == {-1}:
        advice = f"if it means no edge, give {option('no_edge', -1)}"
        caution(path, f"-1 is read as a cost; {advice}, and if not {option('no_edge', 0)}")
    elif 0 in used and (is_blank & off_diagonal).any():
        advice = f"if it is an edge that costs nothing, give {option('no_edge', '')}"
        caution(
            path,
            f"0 is read as no edge, as a blank is; {advice}, and if not {option('no_edge', 0)}",
        )


def _has_blank_half(is_blank: NDArray[np.bool_]) -> bool:
    return not np.triu(~is_blank, 1).any() or not np.tril(~is_blank, -1).any()

"""Build a hierarchy for a graph in arrays, as far as it pays, and keep it only if it does."""

import random
from collections.abc import Sequence
from statistics import fmean
from typing import Any, Final

import numpy as np

from graphsearch import kernels
from graphsearch.arrays.compressed_rows import CompressedRows
from graphsearch.arrays.lattice import Lattice
from graphsearch.arrays.numbering import Numbering
from graphsearch.engines.arrays import router_for
from graphsearch.parallel.progress import Progress, reporting
from graphsearch.prepared.hierarchy import Hierarchy

# Work is counted, and not timed, so that a graph is always prepared in the same way.
_TRIAL_QUERIES: Final = 24
_QUERIES_WORTH_OF_WORK: Final = 1500  # what contraction may take, in searches without shortcuts
_WORK_TO_LOAD_AN_ARC: Final = 40
_REQUIRED_GAIN: Final = 1.5
_MAX_MOVES: Final = 8  # lattices with more contract too badly to try
_NODES_BETWEEN_REPORTS: Final = 1000


def add_shortcuts(arrays: CompressedRows | Lattice, progress: Progress) -> None:
    """Give the arrays a hierarchy, unless queries would be no faster for it."""
    if not (pairs := _trial_pairs(arrays)):
        return
    plain = budget = _effort(router_for(arrays), pairs)
    contracted: Any = arrays
    if isinstance(arrays, Lattice):
        if arrays.is_flat:  # on which jump points may have made `plain` very small
            budget = _effort(kernels.GuidedRouter(arrays), pairs)
        contracted = _what_to_contract(arrays, int(budget * _QUERIES_WORTH_OF_WORK))
    if contracted is not None:
        arrays.hierarchy = contract(contracted, int(budget * _QUERIES_WORTH_OF_WORK), progress)
        if _effort(router_for(arrays), pairs) * _REQUIRED_GAIN > plain:
            arrays.hierarchy = None
    if isinstance(arrays, Lattice):
        arrays.on_subgoals &= arrays.hierarchy is not None
        for unused in ("subgoals",) if arrays.hierarchy is None else ("jump rows", "regions"):
            arrays.tables.pop(unused, None)
        arrays.workspaces.clear()


def _what_to_contract(lattice: Lattice, max_work: int) -> CompressedRows | Lattice | None:
    """Return the map's subgoal graph, or else the map; None if even loading it would not pay."""
    max_arcs, moves = max_work // _WORK_TO_LOAD_AN_ARC, len(lattice.geometry.offsets)
    if has_subgoals(lattice):
        lattice.on_subgoals = True
        rows = kernels.subgoal_rows(lattice, min(max_arcs, 16 * lattice.open.size))
        return rows and CompressedRows(Numbering(range(len(rows[0]) - 1)), *rows, True)
    is_worth_it = moves <= _MAX_MOVES and moves * np.count_nonzero(lattice.open) <= max_arcs
    return lattice if is_worth_it else None


def has_subgoals(lattice: Lattice) -> bool:
    """Tell whether shortest paths turn only at the corners of walls."""
    is_filtered = lattice.hidden is not None or lattice.closed
    has_short_diagonals = lattice.hops and lattice.geometry.moves == 8
    return lattice.is_flat and lattice.is_uniform and not (is_filtered or has_short_diagonals)


def contract(arrays: CompressedRows | Lattice, max_work: int, progress: Progress) -> Hierarchy:
    """Contract nodes until none is left or the work is spent."""
    contraction, left = kernels.Contraction(arrays, max_work), int(np.prod(arrays.shape))
    with reporting("Preparing", left, progress) as advance:
        while count := contraction.advance(_NODES_BETWEEN_REPORTS):
            left -= count
            advance(count)
        hierarchy = Hierarchy.from_arcs(*contraction.finish())
        advance(left)
    return hierarchy


def _trial_pairs(arrays: CompressedRows | Lattice) -> list[tuple[Any, Any]]:
    numbers: Any = range(arrays.shape[0])
    if isinstance(arrays, Lattice):
        numbers = np.flatnonzero(
            arrays.open if arrays.hidden is None else arrays.open & ~arrays.hidden
        )
    if not len(numbers):
        return []
    nodes = arrays.labels(np.array(random.Random(0).choices(numbers, k=2 * _TRIAL_QUERIES)))
    return list(zip(nodes[::2], nodes[1::2], strict=True))


def _effort(router: "kernels.Router", pairs: Sequence[tuple[Any, Any]]) -> float:
    return fmean(router.effort(*pair) for pair in pairs)

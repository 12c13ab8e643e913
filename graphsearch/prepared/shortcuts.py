"""Build a hierarchy for a graph in arrays, as far as it pays, and keep it only if it does."""

import random
from collections.abc import Sequence
from math import prod
from statistics import fmean
from typing import Any, Final

import numpy as np

from graphsearch import kernels
from graphsearch.arrays.compressed_rows import CompressedRows
from graphsearch.arrays.lattice import Lattice
from graphsearch.arrays.numbering import Numbering
from graphsearch.engines.plan import router_for
from graphsearch.parallel.progress import Progress, reporting
from graphsearch.prepared.hierarchy import Hierarchy, HubLabels

# Work is counted, and not timed, so that a graph is always prepared in the same way.
_TRIAL_QUERIES: Final = 24
_QUERIES_WORTH_OF_WORK: Final = 1500  # what contraction may take, in searches without shortcuts
_WORK_TO_LOAD_AN_ARC: Final = 40
_REQUIRED_GAIN: Final = 1.5
_MAX_MOVES: Final = 8  # lattices with more contract too badly to try
_MAX_LABELLED: Final = 50_000
_MAX_LABEL_ENTRIES: Final = 2**23  # of about 28 bytes each
_NODES_BETWEEN_REPORTS: Final = 1000


def add_shortcuts(arrays: CompressedRows | Lattice, progress: Progress) -> None:
    """Give the arrays a hierarchy or hub labels, unless queries would be no faster for it."""
    if not (pairs := _trial_pairs(arrays)):
        return
    plain = _effort(router_for(arrays), pairs)
    if isinstance(arrays, Lattice):
        # The budget follows A*, since jump points may have made `plain` very small.
        guided = _effort(kernels.GuidedRouter(arrays), pairs) if arrays.is_flat else plain
        arrays.hierarchy = _for_lattice(arrays, int(guided * _QUERIES_WORTH_OF_WORK), progress)
    else:
        arrays.hierarchy = contract(arrays, int(plain * _QUERIES_WORTH_OF_WORK), progress)
    if arrays.hierarchy and _effort(router_for(arrays), pairs) * _REQUIRED_GAIN > plain:
        arrays.hierarchy = None
    arrays.router = None
    if isinstance(arrays, Lattice):
        for unused in ("jump rows", "regions") if arrays.hierarchy else ("subgoals",):
            arrays.tables.pop(unused, None)
        arrays.workspaces.clear()


def _for_lattice(
    lattice: Lattice, max_work: int, progress: Progress
) -> Hierarchy | HubLabels | None:
    max_arcs, moves = max_work // _WORK_TO_LOAD_AN_ARC, len(lattice.geometry.offsets)
    if not lattice.has_subgoals:
        is_worth_it = moves <= _MAX_MOVES and moves * np.count_nonzero(lattice.open) <= max_arcs
        return contract(lattice, max_work, progress) if is_worth_it else None
    if (subgoals := subgoal_graph(lattice, min(max_arcs, 16 * lattice.open.size))) is None:
        return None
    # Hub labels give the fastest queries, and a hierarchy copes with more subgoals.
    build = label if subgoals.shape[0] <= _MAX_LABELLED else contract
    return build(subgoals, max_work // 2, progress)  # a unit of work takes longer here than in A*


def subgoal_graph(lattice: Lattice, max_arcs: int) -> CompressedRows | None:
    """Join the corners of the walls, unless that takes more arcs."""
    rows = kernels.subgoal_rows(lattice, max_arcs)
    return rows and CompressedRows(Numbering(range(len(rows[0]) - 1)), *rows, True)


def contract(arrays: CompressedRows | Lattice, max_work: int, progress: Progress) -> Hierarchy:
    """Contract nodes until none is left or the work is spent."""
    return Hierarchy.from_arcs(*_run(kernels.Contraction(arrays, max_work), arrays, progress))


def label(rows: CompressedRows, max_work: int, progress: Progress) -> HubLabels | None:
    """Give each node of an undirected graph its label, unless that takes more work or room."""
    parts = _run(kernels.Labelling(rows, max_work, _MAX_LABEL_ENTRIES), rows, progress)
    return parts and HubLabels(*parts)


def _run(kernel: Any, arrays: CompressedRows | Lattice, progress: Progress) -> Any:
    left = prod(arrays.shape)
    with reporting("Preparing", left, progress) as advance:
        while count := kernel.advance(_NODES_BETWEEN_REPORTS):
            left -= count
            advance(count)
        advance(left)
        return kernel.finish()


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

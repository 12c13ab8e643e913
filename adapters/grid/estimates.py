"""The default heuristic of a lattice."""

from collections.abc import Sequence

from graphsearch import heuristics
from graphsearch.arrays.lattice import Lattice
from graphsearch.arrays.ruler import TIE_BREAK, ruler_of
from graphsearch.core.costs.numbers import multiply
from graphsearch.core.estimate import Estimate
from graphsearch.core.nodes import Cell


def lattice_estimate(lattice: Lattice, goals: Sequence[Cell]) -> Estimate[Cell]:
    """Return the distance over open ground to the nearest goal, at the least cost of a cell."""
    is_exact, geometry = lattice.has_exact_costs, lattice.geometry
    has_near_ties = lattice.is_uniform and not (lattice.integral or is_exact)
    if not lattice.is_flat or (is_exact and geometry.spacing[0] != 1):
        # The ruler's floats may round up, which exact costs would notice.
        scale = 1 / TIE_BREAK if is_exact else TIE_BREAK if has_near_ties else 1
        return Estimate(ruler_of(lattice).towards(goals), scale, not is_exact, "ruler")
    with_diagonals = heuristics.chebyshev if lattice.hops else heuristics.octile
    metric = with_diagonals if geometry.moves == 8 else heuristics.manhattan
    scale = max(lattice.least, 0)
    if geometry.spacing[0] != 1 and not lattice.hops:
        scale = multiply(scale, geometry.spacing[0])
    if geometry.moves == 8 and has_near_ties:
        scale *= TIE_BREAK
    return Estimate(metric.to_nearest(goals), scale, True, metric.name)

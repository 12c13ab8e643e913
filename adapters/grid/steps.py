"""What a search in Python asks of a lattice: the arcs out of a cell, and the default heuristic."""

from collections.abc import Sequence
from math import inf
from typing import Any

from graphsearch import heuristics
from graphsearch.arrays.geometry import LINK, Move
from graphsearch.arrays.lattice import Lattice
from graphsearch.arrays.ruler import TIE_BREAK, ruler_of
from graphsearch.core.costs.numbers import mean_cost, multiply, stretched_cost
from graphsearch.core.estimate import Estimate
from graphsearch.core.nodes import Cell


def steps(lattice: Lattice, cell: Cell, backward: bool) -> list[tuple[Cell, Any]]:
    """Give `(neighbour, cost)` for each arc out of the cell, or into it.

    kernels/arcs/lattice_moves.pxd is the twin.
    """
    geometry, is_open, hidden = lattice.geometry, lattice.is_open, lattice.hidden
    cell, backward = geometry.locate(cell), backward != lattice.backward
    if not is_open[number := geometry.number(cell)]:
        return []
    if hidden is None and not (lattice.closed or lattice.hops) and lattice.is_flat:
        return _flat_steps(lattice, number, geometry.moves_at(cell, backward), backward)
    cheapest: dict[int, Any] = {}  # two moves may end at one cell
    for move in lattice.moves_at(cell, backward):
        other = number + move.jump
        if is_open[other] and (hidden is None or not hidden.item(other)):
            cost = _cost(lattice, number, move, backward)
            cheapest[other] = min(cheapest.get(other, cost), cost)
    return [(geometry.cell(other), cost) for other, cost in cheapest.items() if cost != inf]


def _cost(lattice: Lattice, number: int, move: Move, backward: bool) -> Any:
    """Return `inf` if the corner rule or the move costs forbid the move."""
    jump, length, column, sides = move
    geometry, is_open = lattice.geometry, lattice.is_open
    tail, head = (number + jump, number) if backward else (number, number + jump)
    if sides and sum([not is_open[number + side] for side in sides]) > geometry.walls_allowed:
        return inf
    if column != LINK and lattice.move_costs is not None:
        length = lattice.move_costs.item(tail * len(geometry.offsets) + column)
    if length == inf or lattice.hops:
        return inf if length == inf else 1
    if column == LINK:
        return length if lattice.integral or lattice.has_exact_costs else float(length)
    cost = lattice.cost_at(head)
    if geometry.step_cost == "mean":
        cost = mean_cost(lattice.cost_at(tail), cost)
    return (
        cost if length == 1 else stretched_cost(cost, int(length) if lattice.integral else length)
    )


def _flat_steps(
    lattice: Lattice, number: int, moves: list[Move], backward: bool
) -> list[tuple[Cell, Any]]:
    """Do the same for a plane of squares, where less can happen, in half the time."""
    is_open, width, found = lattice.is_open, lattice.geometry.shape[1], []
    open_sides, own_cost = 2 - lattice.geometry.walls_allowed, lattice.cost_at(number)
    cost_at = None if backward or lattice.costs is None else lattice.cost_at
    for jump, length, _, sides in moves:
        if is_open[other := number + jump] and (
            not sides or is_open[number + sides[0]] + is_open[number + sides[1]] >= open_sides
        ):
            cost = own_cost if cost_at is None else cost_at(other)
            found.append(
                (divmod(other, width), cost if length == 1 else stretched_cost(cost, length))
            )
    return found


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

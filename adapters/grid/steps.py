"""The arcs out of a cell, in Python. kernels/arcs/lattice_moves.pxd is the twin."""

from math import inf
from typing import Any

from graphsearch.arrays.geometry import LINK, Move
from graphsearch.arrays.lattice import Lattice
from graphsearch.core.costs.numbers import mean_cost, stretched_cost
from graphsearch.core.nodes import Cell


def steps(lattice: Lattice, cell: Cell, backward: bool) -> list[tuple[Cell, Any]]:
    """Give `(neighbour, cost)` for each arc out of the cell, or into it."""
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

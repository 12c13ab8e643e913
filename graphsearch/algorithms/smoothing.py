"""Pull a path across a grid taut, into straight lines at any angle."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, combinations, pairwise
from math import hypot, inf, prod
from operator import mul, sub
from typing import NamedTuple

from graphsearch.core.nodes import Cell


class Ground(NamedTuple):
    """What lines are drawn over. `walls_passed` walls may touch each corner on the way."""

    cost: Callable[[Cell], float]
    walls_passed: int
    spacing: Sequence[float]


def waypoints(
    path: Sequence[Cell], step_costs: Sequence[float], ground: Ground, tolerance: float
) -> list[Cell]:
    """Keep the cells at which the path must turn."""
    costs = [ground.cost(cell) for cell in path]
    moves = [tuple(map(sub, b, a)) for a, b in pairwise(path)]
    run_start = [0]  # where the straight run that ends at each cell begins
    for place, move in enumerate(moves):
        run_start.append(run_start[-1] if place and move == moves[place - 1] else place)
    if tolerance:  # the cost up to each cell, as the grid charges it and as a line would be
        lines = (_line_cost(ground, *step, is_walked=True) for step in pairwise(path))
        totals = [[0, *accumulate(steps)] for steps in (map(float, step_costs), lines)]

    def is_shortcut(first: int, last: int) -> bool:
        if run_start[last] <= first:
            return True
        if tolerance:
            replaced = min(total[last] - total[first] for total in totals)
            return _line_cost(ground, path[first], path[last]) <= replaced * (1 + tolerance) < inf
        cheapest = min(costs[first : last + 1])
        return costs[first] <= cheapest < inf and all(
            ground.cost(cell) <= cheapest and _may_pass(ground, sides)
            for cell, sides, _ in _cells_along(path[first], path[last])
        )

    kept, end = [0], len(path) - 1
    while (first := kept[-1]) < end:
        # Look twice as far each time, then halve the gap: n log n, where every cell would be n².
        good, bad = first + 1, end + 1
        while bad - good > 1:
            probe = min(2 * good - first, end) if bad > end else (good + bad) // 2
            good, bad = (probe, bad) if is_shortcut(first, probe) else (good, probe)
        while len(kept) > 1 and is_shortcut(kept[-2], good):
            kept.pop()
        kept.append(good)
    return [path[place] for place in kept]


def _may_pass(ground: Ground, sides: Sequence[Cell]) -> bool:
    return not sides or sum(ground.cost(side) == inf for side in sides) <= ground.walls_passed


def _line_cost(ground: Ground, start: Cell, end: Cell, is_walked: bool = False) -> float:
    """Add up each cell's cost times the length of the line inside it.

    A step that the path has walked need not be held to the corner rule again.
    """
    total, cost, since = 0.0, float(ground.cost(start)), 0.0
    for cell, sides, share in _cells_along(start, end):
        total, cost, since = total + cost * (share - since), float(ground.cost(cell)), share
        if cost == inf or not (is_walked or _may_pass(ground, sides)):
            return inf
    return (total + cost * (1 - since)) * hypot(*map(mul, map(sub, end, start), ground.spacing))


def _cells_along(start: Cell, end: Cell) -> Iterator[tuple[Cell, Sequence[Cell], float]]:
    """Follow the line between two centres.

    Yield each cell that it enters, those that it grazes there, and the share of it that is behind.
    """
    gaps, here = list(map(sub, end, start)), list(start)
    ways = [1 if gap > 0 else -1 for gap in gaps]
    whole = 2 * prod(abs(gap) or 1 for gap in gaps)  # so that it meets borders at whole numbers
    due = [whole // (2 * abs(gap)) if gap else whole for gap in gaps]
    while (now := min(due)) < whole:
        if due.count(now) == 1:
            crossed, sides = [due.index(now)], []
        else:
            crossed = [axis for axis, at in enumerate(due) if at == now]
            sides = [
                tuple(at + ways[axis] * (axis in some) for axis, at in enumerate(here))
                for count in range(1, len(crossed))
                for some in combinations(crossed, count)
            ]
        for axis in crossed:
            here[axis] += ways[axis]
            due[axis] += whole // abs(gaps[axis])
        yield tuple(here), sides, now / whole

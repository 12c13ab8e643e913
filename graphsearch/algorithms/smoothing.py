"""Pull a path across a grid taut, into straight lines at any angle."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import inf

from graphsearch.core.nodes import Cell


def waypoints(path: Sequence[Cell], cost: Callable[[Cell], float], walls_passed: int) -> list[Cell]:
    """Keep the cells at which the path must turn. `walls_passed` may touch a corner on the way."""
    costs = [cost(cell) for cell in path]
    moves = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(path)]
    run_start = [0]  # where the straight run that ends at each cell begins
    for place, move in enumerate(moves):
        run_start.append(run_start[-1] if place and move == moves[place - 1] else place)

    def is_shortcut(first: int, last: int) -> bool:
        if run_start[last] <= first:
            return True
        cheapest = min(costs[first : last + 1])
        return cost(path[first]) <= cheapest < inf and all(
            cost(cell) <= cheapest and sum(cost(side) == inf for side in sides) <= walls_passed
            for cell, sides in _cells_along(path[first], path[last])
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


def _cells_along(start: Cell, end: Cell) -> Iterator[tuple[Cell, tuple[Cell, ...]]]:
    """Yield each cell that the line between two centres enters, with any two that it grazes."""
    row, column = start
    rows, columns = abs(end[0] - row), abs(end[1] - column)
    down, right = 1 if end[0] > row else -1, 1 if end[1] > column else -1
    lead = columns - rows  # above 0, the next border that the line meets is a column's
    while (row, column) != end:
        sides = () if lead else ((row + down, column), (row, column + right))
        across, along = lead >= 0, lead <= 0
        row, column = row + down * along, column + right * across
        lead += 2 * (columns * along - rows * across)
        yield (row, column), sides

"""Edits of a game map, and a whole frame of a game. Each row ends in a search, which sees them."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from math import inf
from time import perf_counter
from typing import Any

import numpy as np
from scipy import ndimage

import graphsearch as gs
from benchmarks.data import cache, data_file
from benchmarks.harness import Case, Timing, duration, race, require
from graphsearch.adapters import Grid

UNITS = 300
PATHS_A_FRAME = 20


@cache
def paris() -> tuple[Any, list[Any]]:
    """Return the map's costs, and its open cells in random order."""
    costs = gs.read(data_file("movingai/Paris_1_512.map")).costs
    cells = np.random.default_rng(0).permutation(np.argwhere(costs < inf))
    return costs, list(map(tuple, cells.tolist()))


def take_a_step(grid: Grid) -> None:
    """Search, so that the work which edits put off is timed too."""
    require(gs.shortest_path(grid, (0, 0), (0, 0)) is not None, "a result")


def single_edits() -> str:
    """Time `block` and `open`."""
    costs, cells = paris()
    grid, cells = Grid.from_costs(costs, moves=8), cells[:UNITS]

    def block_and_open() -> None:
        for edit in (grid.block, grid.open):
            for cell in cells:
                edit(cell)
            take_a_step(grid)

    (seconds,) = race([block_and_open], [()] * 10)
    return f"{duration(seconds / (2 * UNITS))} an edit"


def bulk_edit(as_mask: bool) -> Timing:
    """Race `set_costs` on 4,000 cells against building the grid again."""
    costs, cells = paris()
    grid, mask, turns = Grid.from_costs(costs, moves=8), np.zeros(costs.shape, bool), count()
    mask[tuple(np.transpose(cells[:4000]))] = True
    where, edited = mask if as_mask else cells[:4000], np.where(mask, inf, costs)

    def edit() -> None:
        grid.set_costs(where, 1 if next(turns) % 2 else inf)
        take_a_step(grid)

    edit()
    require(np.array_equal(grid.costs, edited), "set_costs")
    ours, anew = race([edit, lambda: take_a_step(Grid.from_costs(edited, moves=8))], [()] * 10)
    return Timing(ours, "a new grid", anew)


def frame() -> str:
    """Play 200 frames as docs/howto/game.md lays them out, and time each."""
    costs, cells = paris()
    random, square = np.random.default_rng(0), np.argwhere(np.ones((2, 2)))
    walls, taken = costs == inf, np.zeros(costs.shape, np.int16)
    units, doors = np.array(cells[:UNITS]), np.array(cells[UNITS : UNITS + 20])
    np.add.at(taken, tuple(units.T), 1)
    too_narrow = ndimage.maximum_filter(walls | (taken > 0), 2, mode="constant", cval=1, origin=-1)
    small, large = (Grid(map, wall=True, moves=8) for map in (walls | (taken > 0), too_narrow))
    last, times, found = np.array(costs.shape) - 1, [], 0

    def update(changed: Any) -> None:
        blocked = np.pad(walls | (taken > 0), (0, 1), constant_values=True)
        small.set_costs(changed, np.where(blocked[tuple(changed.T)], inf, 1))
        corners = (changed[:, None] - square).reshape(-1, 2).clip(0)
        covered = blocked[tuple(np.moveaxis(corners[:, None] + square, 2, 0))].any(axis=1)
        large.set_costs(corners, np.where(covered, inf, 1))

    for number in range(200):
        began = perf_counter()
        moved = (units + random.integers(-1, 2, units.shape)).clip(0, last)
        moved = np.where(walls[tuple(moved.T)][:, None], units, moved)
        np.add.at(taken, tuple(units.T), -1)
        np.add.at(taken, tuple(moved.T), 1)
        walls[tuple(doors[number % len(doors)])] ^= True
        update(np.concatenate([units, moved, doors]))
        units = moved
        for unit in range(number * PATHS_A_FRAME, (number + 1) * PATHS_A_FRAME):
            grid, here = (small, large)[unit % 2], tuple(units[unit % UNITS].tolist())
            was = grid.cost(here)
            grid.open(here)
            result = gs.shortest_path(grid, here, cells[-1 - unit % UNITS])
            found += bool(result and result.path)
            grid.open(here, was)
        times.append(perf_counter() - began)
    require(found > 50 * PATHS_A_FRAME, "too few paths")
    median, slow = np.percentile(times, [50, 99])
    return f"{duration(median)} a frame, and {duration(slow)} for the slowest in 100"


def cases() -> Iterator[Case]:
    """Yield the rows."""
    yield "One `block` or `open`, Paris_1_512", single_edits
    yield "`set_costs`, a list of 4,000 cells", partial(bulk_edit, False)
    yield "`set_costs`, a mask of 4,000 cells", partial(bulk_edit, True)
    yield f"A frame: {UNITS} units move, two sizes, doors, {PATHS_A_FRAME} paths", frame

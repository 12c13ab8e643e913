"""A weighted grid, and a short query on a small and on a huge one."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pyastar2d

import graphsearch as gs
from benchmarks.harness import Row, race, require
from graphsearch.adapters import Grid


def terrain() -> Row:
    """Race `shortest_path` over real-valued costs from 1 to 9, with four moves."""
    random = np.random.default_rng(0)
    costs = random.uniform(1, 9, (1000, 1000)).astype(np.float32)
    grid = Grid.from_costs(costs)
    pairs = [tuple(map(tuple, pair)) for pair in random.integers(0, 1000, (12, 2, 2)).tolist()]
    peer = partial(pyastar2d.astar_path, costs)
    for pair in pairs:
        theirs = costs[tuple(peer(*pair)[1:].T)].sum(dtype=float)
        require(np.isclose(gs.shortest_path(grid, *pair).cost, theirs), "pyastar2d")
    times = race([lambda s, t: gs.shortest_path(grid, s, t).path, peer], pairs, rounds=3)
    return Row("`shortest_path`, 1000² terrain", times[0], "pyastar2d", times[1], 2)


def short_queries() -> Iterator[Row]:
    """Race five steps on 4096² against the same on 64²."""
    grids = [Grid(np.zeros((side, side), bool), wall=True, moves=8) for side in (4096, 64)]
    for search in (gs.astar, gs.shortest_path):
        calls = [lambda grid=grid, go=search: go(grid, (30, 30), (33, 35)).path for grid in grids]
        require(len(calls[0]()) == len(calls[1]()) == 6, "five steps")
        huge, small = race(calls, [()] * 200)
        yield Row(f"`{search.__name__}`, 5 steps on 4096²", huge, "ours on 64²", small, 0.5)


def run() -> Iterator[Row]:
    """Yield the rows."""
    yield terrain()
    yield from short_queries()

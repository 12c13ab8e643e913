"""A grid: terrain, short queries, regions, a search taken in steps, and views."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pyastar2d
from scipy import ndimage

import graphsearch as gs
from benchmarks.answers import same_labels
from benchmarks.data import cache, data_file
from benchmarks.harness import Call, Case, Timing, race, require, versus
from benchmarks.roads import Network
from benchmarks.views import Base, view_cases
from graphsearch.adapters import Grid


def terrain() -> Timing:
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
    return Timing(times[0], "pyastar2d", times[1])


def short_query(search: Call) -> Timing:
    """Race five steps on 4096² against the same on 64²."""
    grids = [Grid(np.zeros((side, side), bool), wall=True, moves=8) for side in (4096, 64)]
    calls = [lambda grid=grid: search(grid, (30, 30), (33, 35)).path for grid in grids]
    require(len(calls[0]()) == len(calls[1]()) == 6, "five steps")
    huge, small = race(calls, [()] * 200)
    return Timing(huge, "ours on 64²", small)


def regions(share_of_walls: float) -> Timing:
    """Race the labelling of 2048² cells with scattered walls, and four moves."""
    ground = np.random.default_rng(0).random((2048, 2048)) >= share_of_walls
    grid = Grid(ground, wall=False)
    return versus(
        lambda: gs.component_labels(grid),
        {"scipy.ndimage.label": lambda: ndimage.label(ground)[0]},
        agree=lambda ours, theirs: np.array_equal(ours >= 0, ground) and same_labels(ours, theirs),
    )


def base_of(grid: Grid) -> Base:
    """Describe a grid for the rows that compare it with its views."""
    cells = list(grid.nodes)
    return Base(grid, cells, Network.from_successors(cells, grid.successors), two_way=True)


@cache
def hills() -> Base:
    """Make 300² cells with real costs from 1 to 9, and four moves."""
    return base_of(Grid.from_costs(np.random.default_rng(0).uniform(1, 9, (300, 300))))


@cache
def game_map() -> Base:
    """Load a Moving AI map, whose open cells all cost 1, with eight moves."""
    return base_of(gs.read(data_file("movingai/brc202d.map")))


def in_steps(search: Call, load: Call) -> Timing:
    """Race `Search`, at 2,000 nodes a step, against the plain call."""
    base = load()

    def stepped(start: Any, goal: Any) -> list[Any]:
        paused = gs.Search(search, base.graph, start, goal)
        while not paused.done:
            paused.step(2000)
        return paused.result.path

    peers = {"our plain call": lambda start, goal: search(base.graph, start, goal).path}
    return versus(stepped, peers, base.pairs(6))


def smoothing() -> Timing:
    """Race `smooth` against the search that found its path, since no peer offers it."""
    base = game_map()
    grid = base.graph
    paths = {(start, goal): gs.astar(grid, start, goal).path for start, goal in base.pairs(6)}
    return versus(
        lambda start, goal: gs.smooth(grid, paths[start, goal]),
        {"our `astar`": lambda start, goal: gs.astar(grid, start, goal).path},
        list(paths),
        lambda points, path: {path[0], path[-1]} <= set(points) <= set(path),
    )


def cases() -> Iterator[Case]:
    """Yield the rows."""
    yield "`shortest_path`, 1000² terrain", terrain
    for search in (gs.astar, gs.shortest_path):
        yield f"`{search.__name__}`, 5 steps on 4096²", partial(short_query, search)
    for share in (0.05, 0.3):
        yield f"`component_labels`, 2048², {share:.0%} walls", partial(regions, share)
    yield "`smooth`, brc202d", smoothing
    for name, load in [("300² terrain", hills), ("brc202d", game_map)]:
        for search in (gs.bfs, gs.dijkstra, gs.astar):
            title = f"`Search` of `{search.__name__}`, 2,000 nodes a step, {name}"
            yield title, partial(in_steps, search, load)
        yield from view_cases(name, load)

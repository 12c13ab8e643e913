"""Searches on the Moving AI maps, plain and prepared, beside the grid libraries."""

from collections.abc import Callable, Iterator
from functools import partial
from math import sqrt
from statistics import geometric_mean
from typing import Any

import numpy as np
import pyastar2d
import tcod.path
from w9_pathfinding import envs, pf

import graphsearch as gs
from benchmarks.data import cache, map_names, scenario_file
from benchmarks.harness import Case, Timing, race, require, sampled
from benchmarks.movingai import read_map

SAMPLE = 40  # scenarios a map, evenly spread through its file


def peers_for(ground: Any) -> dict[str, Callable[..., Any]]:
    """Set each peer up for the map, outside the timing. Each takes `(row, column)` cells."""
    w9 = pf.AStar(
        envs.Grid(
            np.where(ground, 1, -1).T.tolist(),  # its cells are (x, y)
            diagonal_movement=envs.DiagonalMovement.only_when_no_obstacle,
            diagonal_movement_cost_multiplier=sqrt(2),
        )
    )
    classic = tcod.path.AStar(ground.astype(np.int8), diagonal=sqrt(2))
    whole = ground.astype(np.int8)
    weights = np.where(ground, 1, np.inf).astype(np.float32)
    return {
        "w9-pathfinding": w9.find_path,
        "tcod AStar": lambda start, goal: [start, *classic.get_path(*start, *goal)],
        "tcod path2d": lambda start, goal: tcod.path.path2d(
            whole, start_points=[start], end_points=[goal], cardinal=70, diagonal=99
        ),
        "pyastar2d": lambda start, goal: pyastar2d.astar_path(weights, start, goal, True),
    }


def check_peer(name: str, path: Any, ground: Any, scenario: gs.Scenario) -> None:
    """Require a walk over open cells; and the best length, of the peer that has our rules."""
    cells = np.array(path)
    steps = np.abs(np.diff(cells, axis=0))
    require({tuple(cells[0]), tuple(cells[-1])} == {scenario.start, scenario.goal}, name)
    require(ground[tuple(cells.T)].all() and (steps <= 1).all(), name)
    if name == "w9-pathfinding":
        require(scenario.matches(float(np.hypot(*steps.T).sum())), name)


@cache
def race_on(name: str) -> dict[str, Timing]:
    """Time the searches on one map, and its preparation."""
    grid, scenarios = read_map(scenario_file(name))
    ground, prepared = np.isfinite(grid.costs), gs.prepare(grid, progress=False)
    sample = [one for one in scenarios[:: len(scenarios) // SAMPLE] if one.start != one.goal]
    peers = peers_for(ground)
    for one in sampled(sample):
        for search, graph in (
            (gs.astar, grid),
            (gs.shortest_path, grid),
            (gs.shortest_path, prepared),
        ):
            require(one.matches(search(graph, one.start, one.goal).cost), name)
        for peer, find in peers.items():
            check_peer(peer, find(one.start, one.goal), ground, one)
    ours = [
        lambda start, goal: gs.astar(grid, start, goal).path,
        lambda start, goal: gs.shortest_path(grid, start, goal).path,
        lambda start, goal: gs.shortest_path(prepared, start, goal).path,
    ]
    queries = [(one.start, one.goal) for one in sample]
    astar, fastest, on_prepared, *others = race([*ours, *peers.values()], queries, rounds=3)
    (preparing,) = race([lambda: gs.prepare(grid, progress=False)], rounds=1)
    times = dict(zip(peers, others, strict=True))
    rival = min(times.keys() - {"pyastar2d"}, key=times.__getitem__)
    best = min(times, key=times.__getitem__)
    return {
        "`astar`": Timing(astar, rival, times[rival]),
        "`shortest_path`": Timing(fastest, best, times[best]),
        "`shortest_path`, prepared": Timing(on_prepared, best, times[best]),
        "`prepare`": Timing(preparing, "2,000 of our `astar`", 2000 * astar),
    }


def on_map(search: str, name: str) -> Timing:
    """Return one search's timing on one map."""
    return race_on(name)[search]


def on_all_maps(search: str) -> Timing:
    """Return the geometric mean of one search's timings."""
    timings = [on_map(search, name) for name in map_names()]
    ours = geometric_mean(timing.ours for timing in timings)
    return Timing(ours, "the fastest on each", geometric_mean(timing.theirs for timing in timings))


def cases() -> Iterator[Case]:
    """Yield a row for each map and search, and their geometric means."""
    for search in ("`astar`", "`shortest_path`", "`shortest_path`, prepared", "`prepare`"):
        for name in map_names():
            yield f"{search}, {name}", partial(on_map, search, name)
        yield f"{search}, geometric mean", partial(on_all_maps, search)

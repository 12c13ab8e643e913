"""`astar` and `shortest_path` on the Moving AI maps, beside the grid libraries."""

from collections.abc import Callable, Iterator
from math import sqrt
from statistics import geometric_mean
from typing import Any

import numpy as np
import pyastar2d
import tcod.path
from w9_pathfinding import envs, pf

import graphsearch as gs
from benchmarks.harness import DATA, Row, race, require
from benchmarks.movingai import maps_with_scenarios
from graphsearch.adapters import Grid

SAMPLE = 40  # scenarios a map, evenly spread through its file


def peers_for(grid: Grid) -> dict[str, Callable[..., Any]]:
    """Set each peer up for the map, outside the timing. Each takes `(row, column)` cells."""
    ground = grid.array_view().open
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


def check_peer(name: str, path: Any, grid: Grid, scenario: gs.Scenario) -> None:
    """Require a walk over open cells; and the best length, of the peer that has our rules."""
    cells = np.array(path)
    steps = np.abs(np.diff(cells, axis=0))
    require({tuple(cells[0]), tuple(cells[-1])} == {scenario.start, scenario.goal}, name)
    require(grid.array_view().open[tuple(cells.T)].all() and (steps <= 1).all(), name)
    if name == "w9-pathfinding":
        require(scenario.matches(float(np.hypot(*steps.T).sum())), name)


def race_on(name: str, grid: Grid, scenarios: list[gs.Scenario]) -> tuple[Row, Row]:
    """Return the rows for `astar` and for `shortest_path` on one map."""
    sample = [one for one in scenarios[:: len(scenarios) // SAMPLE] if one.start != one.goal]
    peers = peers_for(grid)
    for one in sample:
        for search in (gs.astar, gs.shortest_path):
            require(one.matches(search(grid, one.start, one.goal).cost), name)
        for peer, find in peers.items():
            check_peer(peer, find(one.start, one.goal), grid, one)
    ours = [
        lambda start, goal: gs.astar(grid, start, goal).path,
        lambda start, goal: gs.shortest_path(grid, start, goal).path,
    ]
    queries = [(one.start, one.goal) for one in sample]
    astar, fastest, *others = race([*ours, *peers.values()], queries, rounds=3)
    times = dict(zip(peers, others, strict=True))
    rival = min(times.keys() - {"pyastar2d"}, key=times.__getitem__)
    best = min(times, key=times.__getitem__)
    return (
        Row(f"`astar`, {name}", astar, rival, times[rival]),
        Row(f"`shortest_path`, {name}", fastest, best, times[best], 1.2),
    )


def run() -> Iterator[Row]:
    """Yield a row for each map and search, and their geometric means."""
    pairs = [race_on(*entry) for entry in maps_with_scenarios(DATA)]
    for place, (search, target) in enumerate([("astar", 1.5), ("shortest_path", 20)]):
        rows = [pair[place] for pair in pairs]
        yield from rows
        ours, theirs = (
            geometric_mean(getattr(row, side) for row in rows) for side in ("ours", "theirs")
        )
        yield Row(f"`{search}`, geometric mean", ours, "the fastest on each", theirs, target)

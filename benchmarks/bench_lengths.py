"""Every Moving AI scenario, against its published length."""

from collections.abc import Iterator

import graphsearch as gs
from benchmarks.data import map_names, scenario_file
from benchmarks.harness import Case, require, sampled
from benchmarks.movingai import read_map


def check_lengths() -> str:
    """Count the scenarios that come out right; fail at one that does not."""
    count = 0
    for name in map_names():
        grid, scenarios = read_map(scenario_file(name))
        for one in sampled(scenarios):
            for search in (gs.astar, gs.shortest_path):
                cost = search(grid, one.start, one.goal).cost
                require(one.matches(cost), f"{cost} for {one} on {name}")
        count += len(sampled(scenarios))
    return f"`astar` and `shortest_path` gave the listed length for all {count:,} scenarios."


def cases() -> Iterator[Case]:
    """Yield the one remark."""
    yield "Moving AI lengths", check_lengths

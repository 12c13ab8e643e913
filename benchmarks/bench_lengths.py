"""Every Moving AI scenario, against its published length."""

from collections.abc import Iterator

import graphsearch as gs
from benchmarks.harness import DATA, require
from benchmarks.movingai import maps_with_scenarios


def run() -> Iterator[str]:
    """Yield the number of scenarios that came out right; stop at one that does not."""
    count = 0
    for name, grid, scenarios in maps_with_scenarios(DATA):
        for one in scenarios:
            for search in (gs.astar, gs.shortest_path):
                cost = search(grid, one.start, one.goal).cost
                require(one.matches(cost), f"{cost} for {one} on {name}")
        count += len(scenarios)
    yield f"`astar` and `shortest_path` gave the published length for all {count:,} scenarios."

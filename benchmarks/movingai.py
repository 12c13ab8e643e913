"""The Moving AI maps, with the scenarios that belong to each."""

from collections.abc import Iterator
from pathlib import Path

import graphsearch as gs
from graphsearch.adapters import Grid


def scenarios_by_map(data: Path) -> dict[str, Path]:
    """Map each map's name to its file of scenarios."""
    paths = sorted((data / "movingai").glob("*.scen"))
    return {path.name.split(".")[0].removesuffix("-even-1"): path for path in paths}


def read_map(path: Path) -> tuple[Grid, list[gs.Scenario]]:
    """Read a file of scenarios, and the map that they name."""
    scenarios = gs.read_scenarios(path)
    return gs.read(path.with_name(Path(scenarios[0].map).name)), scenarios


def maps_with_scenarios(data: Path) -> Iterator[tuple[str, Grid, list[gs.Scenario]]]:
    """Yield each map's name, its grid and its scenarios."""
    for name, path in scenarios_by_map(data).items():
        yield name, *read_map(path)

"""The Moving AI maps, with the scenarios that belong to each."""

from collections.abc import Iterator
from pathlib import Path

import graphsearch as gs
from graphsearch.adapters import Grid


def maps_with_scenarios(data: Path) -> Iterator[tuple[str, Grid, list[gs.Scenario]]]:
    """Yield each map's name, its grid and its scenarios."""
    for path in sorted((data / "movingai").glob("*.scen")):
        scenarios = gs.read_scenarios(path)
        map_path = path.with_name(Path(scenarios[0].map).name)
        yield map_path.stem, gs.read(map_path), scenarios

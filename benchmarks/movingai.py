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


def is_published_length(cost: float, published: float) -> bool:
    """Compare within the files' rounding: 2 decimals, 6 digits, or 8 decimals that drift."""
    if round(published, 2) == published:
        return abs(cost - published) <= 0.00501
    six_digits = float(f"{published:.6g}") == published
    return abs(cost - published) <= published * (5.1e-6 if six_digits else 1e-8)

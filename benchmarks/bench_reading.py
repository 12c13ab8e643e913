"""Reading Moscow into a graph, beside pandas reading the same file into a table."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

import graphsearch as gs
from benchmarks.harness import DATA, Case, Timing, race, require

MOSCOW = DATA / "roads" / "moscow.gr.gz"


def table() -> pd.DataFrame:
    """Read Moscow's arcs with pandas."""
    return pd.read_csv(MOSCOW, sep=" ", skiprows=3, names=["kind", "from", "to", "cost"])


def dimacs(peer: str, **options: bool) -> Timing:
    """Race the reading of the compressed DIMACS file."""
    require(gs.read(MOSCOW, **options).arc_count == len(table()), "arcs")
    ours, theirs = race([lambda: gs.read(MOSCOW, **options), table])
    return Timing(ours, peer, theirs)


def csv() -> Timing:
    """Race the reading of the same arcs as CSV."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "moscow.csv")
        table().drop(columns="kind").to_csv(path, index=False)
        require(gs.shortest_path(gs.read(path), 1, 400000).cost == 176090, "CSV")
        ours, theirs = race([lambda: gs.read(path), lambda: pd.read_csv(path)])
    return Timing(ours, "pandas", theirs)


def cases() -> Iterator[Case]:
    """Yield the rows."""
    yield "Reading moscow.gr.gz and its .co.gz", lambda: dimacs("pandas, the .gr.gz")
    yield "Reading moscow.gr.gz alone", lambda: dimacs("pandas", coordinates=False)
    yield "Reading Moscow as CSV", csv

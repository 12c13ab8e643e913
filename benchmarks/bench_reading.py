"""Reading Moscow into a graph, beside pandas reading the same file into a table."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

import graphsearch as gs
from benchmarks.harness import DATA, Row, race, require


def run() -> Iterator[Row]:
    """Yield the rows. The aim is to take at most twice as long."""
    path = DATA / "roads" / "moscow.gr.gz"

    def table() -> pd.DataFrame:
        return pd.read_csv(path, sep=" ", skiprows=3, names=["kind", "from", "to", "cost"])

    require(gs.read(path).arc_count == len(table()), "arcs")
    both, alone, theirs = race(
        [lambda: gs.read(path), lambda: gs.read(path, coordinates=False), table]
    )
    yield Row("Reading moscow.gr.gz and its .co.gz", both, "pandas, the .gr.gz", theirs, 0.5)
    yield Row("Reading moscow.gr.gz alone", alone, "pandas", theirs, 0.5)
    with tempfile.TemporaryDirectory() as folder:
        csv = Path(folder, "moscow.csv")
        table().drop(columns="kind").to_csv(csv, index=False)
        require(gs.shortest_path(gs.read(csv), 1, 400000).cost == 176090, "CSV")
        ours, theirs = race([lambda: gs.read(csv), lambda: pd.read_csv(csv)])
        yield Row("Reading Moscow as CSV", ours, "pandas", theirs, 0.5)

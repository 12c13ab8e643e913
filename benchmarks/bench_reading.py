"""Reading a file into a graph, beside pandas reading the same file into a table."""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import graphsearch as gs
from benchmarks.data import data_file
from benchmarks.harness import Case, Timing, race, require, settings

MOSCOW = "roads/moscow.gr.gz"


def table() -> pd.DataFrame:
    """Read Moscow's arcs with pandas."""
    return pd.read_csv(data_file(MOSCOW), sep=" ", skiprows=3, names=["kind", "from", "to", "cost"])


def dimacs(peer: str, **options: bool) -> Timing:
    """Race the reading of the compressed DIMACS file."""
    data_file("roads/moscow.co.gz")
    ours = partial(gs.read, data_file(MOSCOW), **options)
    require(ours().arc_count == len(table()), "arcs")
    our_time, their_time = race([ours, table])
    return Timing(our_time, peer, their_time)


def as_csv(make: Callable[[], pd.DataFrame], rounds: int = 5) -> Timing:
    """Race the reading of a table that pandas has saved."""
    with tempfile.TemporaryDirectory() as folder:
        path, edges = Path(folder, "edges.csv"), make()
        edges.to_csv(path, index=False)
        graph, start = gs.read(path), edges["from"][:1].tolist()[0]
        cheapest = edges[edges["from"] == start].groupby("to")["cost"].min().to_dict()
        require(graph.arc_count == len(edges) and dict(graph.successors(start)) == cheapest, "CSV")
        ours, theirs = race([lambda: gs.read(path), lambda: pd.read_csv(path)], rounds=rounds)
    return Timing(ours, "pandas", theirs)


def random_edges(labels: str, costs: str) -> pd.DataFrame:
    """Draw 10⁷ edges between 10⁶ nodes; in a quick run, a thousandth of each."""
    random, count = np.random.default_rng(0), 10**4 if settings.quick else 10**7
    nodes: Any = np.arange(count // 10)
    if labels == "text":
        nodes = np.array([f"town{node}" for node in nodes], object)
    tails, heads = random.choice(nodes, (2, count))
    values = random.integers(1, 1000, count) if costs == "int" else 100 * random.random(count)
    return pd.DataFrame({"from": tails, "to": heads, "cost": values})


def cases() -> Iterator[Case]:
    """Yield the rows."""
    yield "Reading moscow.gr.gz and its .co.gz", lambda: dimacs("pandas, the .gr.gz")
    yield "Reading moscow.gr.gz alone", lambda: dimacs("pandas", coordinates=False)
    yield "Reading Moscow as CSV", lambda: as_csv(lambda: table().drop(columns="kind"))
    for labels, costs in [("int", "int"), ("int", "float"), ("text", "int")]:
        title = f"Reading 10⁷ random edges, {labels} labels and {costs} costs"
        yield title, partial(as_csv, partial(random_edges, labels, costs), 2)

"""networkx's own calls, with and without `backend="graphsearch"`: live, and from a snapshot."""

import operator
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import networkx as nx

from benchmarks.answers import equally_good
from benchmarks.harness import Case, Timing, race, require, sampled, versus
from benchmarks.roads import CITIES, Network, moscow

BY_COST, LENGTHS = "`nx.shortest_path`, by cost", "`nx.single_source_dijkstra_path_length`"
# Each title has its function, the number of nodes that it takes, and its weight.
CALLS = {
    "`nx.dijkstra_path`": (nx.dijkstra_path, 2, "weight"),
    "`nx.astar_path`, Python heuristic": (nx.astar_path, 2, "weight"),
    BY_COST: (partial(nx.shortest_path, weight="weight"), 2, "weight"),
    "`nx.shortest_path`, by hops": (nx.shortest_path, 2, None),
    LENGTHS: (nx.single_source_dijkstra_path_length, 1, "weight"),
    "`nx.single_source_shortest_path_length`": (nx.single_source_shortest_path_length, 1, None),
}


def set_up(title: str, city: Network, count: int) -> tuple[Any, Any, Any]:
    """Return the call bound to the city, its queries, and the test that two answers agree."""
    function, ends, weight = CALLS[title]
    options = {"heuristic": city.straight_line()} if "heuristic" in title else {}
    agree = partial(equally_good, city.networkx, weight) if ends == 2 else operator.eq
    queries = [pair[:ends] for pair in city.pairs(count)]
    return partial(function, city.networkx, **options), queries, agree


def first_call(title: str, name: str, count: int, rounds: int) -> Timing:
    """Race a call that finds nothing in the graph's cache."""
    city = CITIES[name]()
    call, queries, agree = set_up(title, city, count)

    def uncached(backend: str, *nodes: int) -> Any:
        city.networkx.__networkx_cache__.clear()
        return call(*nodes, backend=backend)

    peers = {"networkx": partial(uncached, "networkx")}
    return versus(partial(uncached, "graphsearch"), peers, queries, agree, rounds)


@contextmanager
def snapshots() -> Iterator[None]:
    """Opt in to the cached arrays for a while."""
    config = nx.config.backends.graphsearch
    before, config.snapshot = config.snapshot, True
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", r"(?s).*cached graph")
            yield
    finally:
        config.snapshot = before


@snapshots()
def from_snapshot(title: str, count: int) -> Timing:
    """Race a call on Moscow once its snapshot is made, which checking the answers does."""
    call, queries, agree = set_up(title, moscow(), count)
    calls = [partial(call, backend=backend) for backend in ("graphsearch", "networkx")]
    for query in sampled(queries):
        require(agree(*(side(*query) for side in calls)), title)
    ours, theirs = race(calls, queries, rounds=3)
    return Timing(ours, "networkx", theirs)


def cases() -> Iterator[Case]:
    """Yield the rows."""
    for name, pairs, starts, rounds in [("Rome", 20, 8, 5), ("Moscow", 2, 1, 2)]:
        for title, (_, ends, _) in CALLS.items():
            measure = partial(first_call, title, name, pairs if ends == 2 else starts, rounds)
            yield f"{title}, {name}, live, first call", measure
    for title, count in [(BY_COST, 6), (LENGTHS, 2)]:
        yield f"{title}, Moscow, snapshot, repeated", partial(from_snapshot, title, count)
    measure = snapshots()(partial(first_call, BY_COST, "Moscow", 1, 3))
    yield f"{BY_COST}, Moscow, snapshot, first call", measure

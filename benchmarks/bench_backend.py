"""networkx's own calls, with and without `backend="graphsearch"`: live, and from a snapshot.

A row that names a graph and a reach adds the time of networkx's dispatch to networkx's own, since
no backend can avoid it. "Asked" is `backend=`, and "preferred" is the environment variable.
"""

import inspect
import operator
import random
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice, product
from statistics import median
from typing import Any
from unittest.mock import patch

import networkx as nx

from benchmarks.answers import equally_good
from benchmarks.bench_many import facebook
from benchmarks.data import cache
from benchmarks.harness import Case, Timing, frozen_heap, race, require, sampled, versus
from benchmarks.roads import CITIES, Network, moscow, rome
from graphsearch.backend.info import FUNCTIONS
from graphsearch.backend.interface import backend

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

    def uncached(side: str, *nodes: int) -> Any:
        city.networkx.__networkx_cache__.clear()
        return call(*nodes, backend=side)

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
    calls = [partial(call, backend=side) for side in ("graphsearch", "networkx")]
    for query in sampled(queries):
        require(agree(*(side(*query) for side in calls)), title)
    ours, theirs = race(calls, queries, rounds=3)
    return Timing(ours, "networkx", theirs)


@cache
def graph_of(kind: str) -> Any:
    """Return streets, a social graph with costs from 1 to 9, or a graph of nine nodes."""
    if kind == "Rome":
        return rome().networkx.subgraph(rome().connected).copy()
    graph = nx.Graph(facebook().networkx.edges) if kind == "facebook" else nx.grid_2d_graph(3, 3)
    draw = random.Random(0)
    nx.set_edge_attributes(graph, {edge: draw.randint(1, 9) for edge in graph.edges}, "weight")
    return graph


def arguments_for(name: str, graph: Any, hops: int | None, seed: int) -> dict[str, Any]:
    """Draw a call whose target or cutoff is so many hops away, or with None any distance."""
    takes, draw = inspect.signature(getattr(backend, name)).parameters, random.Random(seed)
    source, target = draw.sample(list(graph), 2)
    given: dict[str, Any] = {"source": source, "sources": {source}}
    if hops is not None:
        levels = nx.single_source_shortest_path_length(graph, source, hops)
        target = draw.choice([node for node in levels if levels[node] == max(levels.values())])
        step = median(cost for _, _, cost in graph.edges(source, "weight"))
        given["cutoff"] = hops * step if "dijkstra" in name else hops
    if "_source" not in name:
        given["target"] = target
        if "astar" in name:
            given = {"source": source, "target": target, "heuristic": lambda node, goal: 0}
    return {key: value for key, value in given.items() if key in takes}


def summary(answer: Any) -> Any:
    """Reduce an answer to what ties between paths cannot change."""
    if isinstance(answer, dict):
        return {node: summary(value) for node, value in answer.items()}
    if isinstance(answer, tuple):
        return tuple(map(summary, answer))
    return (answer[0], answer[-1]) if isinstance(answer, list) else answer


def beside_dispatch(name: str, weight: Any, kind: str, hops: int | None, way: str) -> Timing:
    """Race a call against networkx's own code plus a dispatch to a backend that does nothing."""
    graph, function = graph_of(kind), getattr(nx, name)
    options = {"weight": weight} if weight else {}
    is_quick = kind == "tiny" or (hops == 1 and name != "all_shortest_paths")
    is_quick &= kind != "facebook" or not (weight or "dijkstra" in name or "astar" in name)
    count, rounds = (10, 5) if is_quick else (3, 1 + 3 * (kind == "Rome"))
    queries = [[arguments_for(name, graph, hops, seed) | options] for seed in range(count)]
    # Of a lazy answer, take a few paths, or the items of the first sources.
    items = {"Rome": 200}.get(kind, 9) if is_quick and "all_pairs" in name else 3

    def call(function: Any, arguments: Any, **side: str) -> Any:
        answer = function(graph, **arguments, **side)
        return tuple(islice(answer, items)) if isinstance(answer, Iterator) else answer

    asked, theirs = (
        partial(call, function, backend="graphsearch"),
        partial(call, function.orig_func),
    )
    ours = asked if way == "asked" else partial(call, function)
    idle = {name: lambda *_, **__: None, "can_run": lambda *_: True}
    with frozen_heap():
        for query in sampled(queries)[:2]:
            require(summary(asked(*query)) == summary(theirs(*query)), f"{name} on {query}")
        our_time = their_time = dispatch = float("inf")
        for _ in sampled(range(rounds)):
            with nx.config.backend_priority(algos=["graphsearch"] * (way == "preferred")):
                our_time = min(our_time, *race([ours], queries, 2))
            their_time = min(their_time, *race([theirs], queries, 2))
            with patch.multiple(backend, **idle):
                dispatch = min(dispatch, *race([asked], queries, 2))
    return Timing(our_time, "networkx and its dispatch", their_time + dispatch)


def every_function() -> Iterator[Case]:
    """Yield a row for each function that we serve, at each reach that it can be given."""
    reaches = [("tiny", None), *product(["Rome", "facebook"], [1, 3, None])]
    for name, (kind, hops), way in product(FUNCTIONS, reaches, ["asked", "preferred"]):
        takes = inspect.signature(getattr(backend, name)).parameters
        if hops is not None and takes.keys().isdisjoint(["target", "cutoff"]):
            continue
        is_optional = "weight" in takes and takes["weight"].default is None
        for weight in [None, "weight"][: 1 + is_optional]:
            reach = "any distance" if hops is None else f"{hops} hop{'s' * (hops > 1)}"
            title = f"`nx.{name}`{', by cost' * bool(weight)}, {kind}, {reach}, {way}"
            yield title, partial(beside_dispatch, name, weight, kind, hops, way)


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
    yield from every_function()

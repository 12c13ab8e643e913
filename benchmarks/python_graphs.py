"""The rows that a dict and a networkx graph share. The peer is networkx, on its own graph."""

import operator
from collections.abc import Iterator
from functools import partial
from itertools import permutations
from typing import Any

import networkx as nx

import graphsearch as gs
from benchmarks.answers import equally_good
from benchmarks.data import cache
from benchmarks.harness import Call, Case, Timing, versus
from benchmarks.roads import CITIES

# Each title has our call, networkx's, and the weight by which two paths must be equal.
PATHS: dict[str, tuple[Call, Call, str | None]] = {
    "`dijkstra`": (gs.dijkstra, nx.dijkstra_path, "weight"),
    "`astar`, Python heuristic": (gs.astar, nx.astar_path, "weight"),
    "`shortest_path`, by cost": (
        gs.shortest_path,
        partial(nx.shortest_path, weight="weight"),
        "weight",
    ),
    "`shortest_path`, by hops": (partial(gs.shortest_path, weight=None), nx.shortest_path, None),
}


def listed(function: Call, **options: Any) -> Call:
    """Make a lazy function finish its work."""
    return lambda graph, start: list(function(graph, start, **options))


def preorder(graph: Any, start: Any) -> list[Any]:
    """List the nodes in networkx's depth-first order."""
    return list(nx.dfs_preorder_nodes(graph, start))


def same_order(ours: list[Any], theirs: Any) -> bool:
    """Compare an order with the keys of networkx's dict, which is timed as it comes."""
    return ours == list(theirs)


# Each title has our call, networkx's, and the test that they agree.
SWEEPS: dict[str, tuple[Call, Call, Call]] = {
    "`distances`": (gs.distances, nx.single_source_dijkstra_path_length, operator.eq),
} | {
    f"`{ours.__name__}`, {reading}": (listed(ours, **options), theirs, same_order)
    for ours, theirs in [
        (gs.bfs_order, nx.single_source_shortest_path_length),
        (gs.dfs_order, preorder),
    ]
    for reading, options in [("`weight=None`", {"weight": None}), ("costs read", {})]
}

SMALL = {"34 nodes": nx.karate_club_graph, "77 nodes": nx.les_miserables_graph}


def race_paths(
    title: str, convert: Call, graph: Any, pairs: Any, rounds: int, **options: Any
) -> Timing:
    """Race a search for one path, which both sides return as a list."""
    (search, peer, weight), converted = PATHS[title], convert(graph)
    return versus(
        lambda start, goal: search(converted, start, goal, **options).path,
        {"networkx": lambda start, goal: peer(graph, start, goal, **options)},
        pairs,
        partial(equally_good, graph, weight),
        rounds,
    )


def path_in_city(title: str, convert: Call, name: str) -> Timing:
    """Race a search between random nodes of a city."""
    city = CITIES[name]()
    options = {"heuristic": city.straight_line()} if "heuristic" in title else {}
    count, rounds = (40, 5) if name == "Rome" else (3, 2)
    return race_paths(title, convert, city.networkx, city.pairs(count), rounds, **options)


def path_in_small_graph(title: str, convert: Call, name: str) -> Timing:
    """Race a search where the cost of the call itself counts."""
    graph = SMALL[name]()
    pairs = list(permutations(graph, 2))
    return race_paths(title, convert, graph, pairs[:: len(pairs) // 200], rounds=9)


def sweep_of_city(title: str, convert: Call, name: str) -> Timing:
    """Race a call that visits all that its start reaches."""
    city, (ours, theirs, agree) = CITIES[name](), SWEEPS[title]
    count, rounds = (8, 5) if name == "Rome" else (1, 2)
    starts = [pair[:1] for pair in city.pairs(count)]
    peers = {"networkx": partial(theirs, city.networkx)}
    return versus(partial(ours, convert(city.networkx)), peers, starts, agree, rounds)


def cases_for(convert: Call) -> Iterator[Case]:
    """Yield the rows. `convert` turns a networkx graph into the graph that we search."""
    convert = cache(convert)
    for name in SMALL:
        for title in ("`shortest_path`, by cost", "`shortest_path`, by hops"):
            yield f"{title}, {name}", partial(path_in_small_graph, title, convert, name)
    for name in CITIES:
        for titles, measure in [(PATHS, path_in_city), (SWEEPS, sweep_of_city)]:
            for title in titles:
                yield f"{title}, {name}", partial(measure, title, convert, name)


def as_dict(graph: Any) -> dict[Any, dict[Any, float]]:
    """Copy a networkx graph into `{node: {neighbour: cost}}`."""
    return {u: {v: data["weight"] for v, data in row.items()} for u, row in graph.adjacency()}

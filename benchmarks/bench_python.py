"""The Python engine: a networkx graph as it is, and a successor function."""

import random
from collections.abc import Iterator
from itertools import pairwise

import networkx as nx
import nographs

import graphsearch as gs
from benchmarks.harness import DATA, Row, race, require
from benchmarks.roads import as_networkx
from graphsearch.adapters import ImplicitGraph


def on_networkx(name: str, count: int) -> Row:
    """Race `dijkstra` on a bare networkx graph of a city."""
    roads = gs.read(DATA / "roads" / name)
    graph = as_networkx(roads)
    nodes = sorted(gs.distances(roads, 1).keys() & gs.distances(roads, 1, reverse=True).keys())
    queries = [random.Random(seed).sample(nodes, 2) for seed in range(count)]
    for start, goal in queries:
        expected = nx.dijkstra_path_length(graph, start, goal)
        require(gs.dijkstra(graph, start, goal).cost == expected, name)
    ours, theirs = race(
        [lambda s, t: gs.dijkstra(graph, s, t).path, lambda s, t: nx.dijkstra_path(graph, s, t)],
        queries,
        rounds=5,
    )
    return Row(f"`dijkstra`, networkx graph of {name}", ours, "networkx", theirs, 1.2)


def moves(cell: tuple[int, int], _: object = None) -> Iterator[tuple[tuple[int, int], int]]:
    """Walk an endless plane of uneven ground. nographs passes a second argument."""
    x, y = cell
    for to in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)):
        yield to, 1 + (to[0] * 7 + to[1] * 13) % 9


def on_function() -> Row:
    """Race `dijkstra` on a successor function."""
    start, goal = (0, 0), (90, 90)

    def ours() -> list[tuple[int, int]]:
        return gs.dijkstra(ImplicitGraph(moves, weighted=True), start, goal).path

    def theirs() -> tuple[float, object]:
        walk = nographs.TraversalShortestPaths(moves).start_from(start, build_paths=True)
        end = walk.go_to(goal)
        return walk.distance, walk.paths[end]

    require(sum(dict(moves(a))[b] for a, b in pairwise(ours())) == theirs()[0], "nographs")
    our_time, their_time = race([ours, theirs], rounds=9)
    return Row("`dijkstra`, successor function", our_time, "nographs", their_time, 1.2)


def run() -> Iterator[Row]:
    """Yield the rows."""
    yield on_function()
    yield on_networkx("rome99.gr", 100)
    yield on_networkx("moscow.gr.gz", 4)

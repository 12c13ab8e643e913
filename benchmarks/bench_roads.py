"""Moscow as it is read: one-to-all, one pair, and a batch on two threads."""

from collections.abc import Iterator

import networkit
import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

import graphsearch as gs
from benchmarks.harness import Row, race, require
from benchmarks.roads import City, moscow


def one_to_all(city: City) -> Row:
    """Race `distances` against scipy, which is not asked for predecessors."""
    count = len(city.graph.nodes)
    matrix = csr_array((city.costs.astype(float), (city.tails, city.heads)), (count, count))
    calls = [lambda s: gs.distances(city.graph, s).array, lambda s: dijkstra(matrix, indices=s)]
    starts = [pair[:1] for pair in city.pairs(8)]
    require(all(np.array_equal(*(call(*start) for call in calls)) for start in starts), "scipy")
    ours, theirs = race(calls, starts)
    return Row("`distances`, Moscow", ours, "scipy", theirs, 2.5)


def one_pair(city: City) -> Row:
    """Race `shortest_path` against networkit, whose search object is reused."""
    theirs = networkit.Graph(len(city.graph.nodes), weighted=True, directed=True)
    for arc in zip(city.tails.tolist(), city.heads.tolist(), city.costs.tolist(), strict=True):
        theirs.addEdge(*arc)
    search = networkit.distance.BidirectionalDijkstra(theirs, 0, 1, True)

    def peer(start: int, goal: int) -> list[int]:
        search.setSource(start)
        search.setTarget(goal)
        search.run()
        return search.getPath()

    pairs = city.pairs(40)
    for pair in pairs:
        peer(*pair)
        require(search.getDistance() == gs.shortest_path(city.graph, *pair).cost, "networkit")
    times = race([lambda s, t: gs.shortest_path(city.graph, s, t).path, peer], pairs, rounds=3)
    return Row("One pair, Moscow", times[0], "networkit, bidirectional", times[1], 3)


def on_two_threads(name: str, graph: gs.Graph[int], pairs: list[list[int]]) -> Row:
    """Race a batch on two threads against the same on one."""
    calls = [lambda n=n: gs.shortest_paths(graph, pairs, workers=n) for n in (2, 1)]
    require(calls[0]() == calls[1](), "threads")
    two, one = race(calls, rounds=7)
    return Row(f"{len(pairs):,} pairs on 2 threads, {name}", two, "ours on 1", one, 1.7)


def run() -> Iterator[Row]:
    """Yield the rows."""
    city = moscow()
    yield one_to_all(city)
    yield one_pair(city)
    yield on_two_threads("Moscow", city.graph, city.pairs(200))

"""Moscow as it is read: one-to-all, one pair, and a batch on two threads."""

from collections.abc import Iterator
from typing import Any

import networkit
import numpy as np
from scipy.sparse.csgraph import dijkstra

import graphsearch as gs
from benchmarks.harness import Case, Timing, race, require, sampled
from benchmarks.roads import moscow


def one_to_all() -> Timing:
    """Race `distances` against scipy, which is not asked for predecessors."""
    city = moscow()
    matrix = city.matrix
    calls = [lambda s: gs.distances(city.graph, s).array, lambda s: dijkstra(matrix, indices=s)]
    starts = [pair[:1] for pair in city.pairs(8)]
    require(all(np.array_equal(*(call(*start) for call in calls)) for start in starts), "scipy")
    ours, theirs = race(calls, starts)
    return Timing(ours, "scipy", theirs)


def one_pair() -> Timing:
    """Race `shortest_path` against networkit, whose search object is reused."""
    city = moscow()
    theirs = networkit.Graph(city.size, weighted=True, directed=True)
    for arc in city.arcs():
        theirs.addEdge(*arc)
    search = networkit.distance.BidirectionalDijkstra(theirs, 0, 1, True)

    def peer(start: int, goal: int) -> list[int]:
        search.setSource(start)
        search.setTarget(goal)
        search.run()
        return search.getPath()

    pairs = city.pairs(40)
    for pair in sampled(pairs):
        peer(*pair)
        require(search.getDistance() == gs.shortest_path(city.graph, *pair).cost, "networkit")
    times = race([lambda s, t: gs.shortest_path(city.graph, s, t).path, peer], pairs, rounds=3)
    return Timing(times[0], "networkit, bidirectional", times[1])


def on_two_threads(graph: gs.Graph[int], count: int, read_paths: bool = False) -> Timing:
    """Race a batch of pairs in Moscow on two threads against the same on one."""
    pairs = moscow().pairs(count)

    def batch(workers: int) -> list[Any]:
        results = gs.shortest_paths(graph, pairs, workers=workers)
        return [result.path for result in results] if read_paths else results

    require(batch(2) == batch(1), "threads")
    two, one = race([lambda: batch(2), lambda: batch(1)], rounds=7)
    return Timing(two, "ours on 1", one)


def cases() -> Iterator[Case]:
    """Yield the rows."""
    yield "`distances`, Moscow", one_to_all
    yield "One pair, Moscow", one_pair
    yield "200 pairs on 2 threads, Moscow", lambda: on_two_threads(moscow().graph, 200)

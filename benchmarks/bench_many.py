"""Many starts and many paths, on social graphs and on Moscow."""

import gzip
import os
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from scipy.sparse import csgraph

import graphsearch as gs
from benchmarks.data import cache, data_file
from benchmarks.harness import Case, Timing, settings, versus
from benchmarks.roads import Network, moscow
from graphsearch.adapters import ArrayGraph

WALK = 12_000  # 1.2 km, in Moscow's costs


def both_ways(size: int, tails: Any, heads: Any) -> Network:
    """Make a network in which each edge runs both ways and costs 1."""
    tails, heads = np.concatenate([tails, heads]), np.concatenate([heads, tails])
    return Network.from_arcs(size, tails, heads, np.ones(len(tails), int))


@cache
def facebook() -> Network:
    """Load facebook_combined: 4,039 people and 88,234 friendships."""
    with gzip.open(data_file("edgelists/facebook_combined.txt.gz"), "rt") as file:
        tails, heads = np.loadtxt(file, int).T
    return both_ways(int(max(tails.max(), heads.max())) + 1, tails, heads)


def sparse_random() -> Network:
    """Draw 6,000 nodes and 18,000 edges."""
    return both_ways(6000, *np.random.default_rng(0).integers(0, 6000, (2, 18_000)))


@cache
def power_law() -> Network:
    """Draw 10⁷ one-way edges among a million nodes, whose degrees follow a power law."""
    size = 10**4 if settings.quick else 10**6
    random = np.random.default_rng(0)
    ranks = (size * random.random((2, 10 * size)) ** 3).astype(int)
    return Network.from_arcs(size, *random.permutation(size)[ranks], np.ones(10 * size, int))


def all_pairs(load: Any, threads: int) -> Timing:
    """Race `distance_matrix` by hops. rustworkx takes every core unless it is told to take one."""
    import rustworkx

    network = load()
    ours = partial(gs.distance_matrix, network.graph, range(network.size), workers=threads)
    options = {"null_value": np.inf, "parallel_threshold": 300 if threads > 1 else 10**9}
    peer = partial(rustworkx.distance_matrix, network.rustworkx, **options)
    return versus(ours, {"rustworkx": peer}, agree=np.array_equal, rounds=3)


def hops_from_one() -> Timing:
    """Race `distances` against scipy's breadth-first order, which gives no hops."""
    network = power_law()
    peer = {"scipy": lambda start: csgraph.breadth_first_order(network.matrix, start)[0]}
    starts = [pair[:1] for pair in network.pairs(3)]
    ours = partial(gs.distances, network.graph)
    return versus(ours, peer, starts, lambda mine, theirs: len(mine) == len(theirs))


def small_matrix() -> Timing:
    """Race a matrix of three starts and three goals against its nine pairs."""
    graph, (starts, goals) = power_law().graph, zip(*power_law().pairs(3), strict=True)

    def pairs() -> list[list[float]]:
        return [[gs.shortest_path(graph, start, goal).cost for goal in goals] for start in starts]

    ours = partial(gs.distance_matrix, graph, starts, goals)
    return versus(ours, {"nine of our `shortest_path`": pairs}, agree=np.array_equal, rounds=9)


def paths_from_a_tree() -> Timing:
    """Race `path_to` for 300 goals against a loop over the parents."""
    (start, *_), goals = zip(*moscow().pairs(300), strict=True)
    found = gs.distances(moscow().graph, start)

    def climb(node: int) -> list[int]:
        parents, path = found.parent_array, [node]
        while (node := parents[node]) >= 0:
            path.append(node)
        return path[::-1]

    peer = {"a loop over `parent_array`": lambda: list(map(climb, goals))}
    return versus(lambda: list(map(found.path_to, goals)), peer)


def pairs_with_one_start() -> Timing:
    """Race `shortest_paths`, with the paths read."""
    city, ((start, *_), goals) = moscow(), zip(*moscow().pairs(300), strict=True)

    def ours() -> list[list[int]]:
        results = gs.shortest_paths(city.graph, [(start, goal) for goal in goals], workers=1)
        return [result.path for result in results]

    def costs(paths: list[list[int]]) -> list[float]:
        return [city.matrix[path[:-1], path[1:]].sum() for path in paths]

    peer = {"igraph": partial(city.igraph.get_shortest_paths, start, goals, "weight")}
    return versus(ours, peer, agree=lambda mine, theirs: costs(mine) == costs(theirs))


def walks() -> Timing:
    """Race `nearby` on one thread against a loop that builds the same three arrays."""
    graph, starts = moscow().graph, moscow().connected[::20][: 200 if settings.quick else 20_000]

    def loop() -> list[Any]:
        parts = []
        for row, start in enumerate(starts):
            found = gs.distances(graph, start, max_cost=WALK)
            columns, costs = np.fromiter(found, int), np.fromiter(found.values(), float)
            parts.append((np.full(len(costs), row), columns, costs))
        return [np.concatenate(column) for column in zip(*parts, strict=True)]

    ours = partial(gs.nearby, graph, starts, max_cost=WALK, workers=1)
    peer = {"a loop over our `distances`": loop}
    return versus(ours, peer, agree=lambda a, b: a[2].sum() == b[2].sum(), rounds=2)


def tolls_and_loads() -> Timing:
    """Race an all-or-nothing assignment among 200 zones, with a matrix of tolls."""
    city, random = moscow(), np.random.default_rng(0)
    zones = np.sort(random.choice(city.connected, 4 if settings.quick else 200, replace=False))
    trips, tolls = random.random((len(zones),) * 2), random.random(len(city.costs))
    costs = city.costs + random.random(len(tolls))  # so that no two paths tie
    graph = ArrayGraph.from_edges(city.tails, city.heads, costs, nodes=range(city.size))

    def ours() -> tuple[Any, Any]:
        paid, loads, demand = [], np.zeros(len(tolls)), np.zeros(city.size)
        for zone, row in zip(zones, trips, strict=True):
            found, demand[zones] = gs.distances(graph, zone), row
            paid.append(found.total(tolls)[zones])
            loads += found.loads(demand)
        return np.array(paid), loads

    peer = {"AequilibraE": _aequilibrae(city, costs, tolls, zones, trips)}
    return versus(ours, peer, agree=lambda a, b: all(map(np.allclose, a, b)), rounds=1)


def _aequilibrae(city: Network, costs: Any, tolls: Any, zones: Any, trips: Any) -> Any:
    """Return a call of its assignment on one thread. Its graph is built beforehand."""
    os.environ["AEQ_SHOW_PROGRESS"] = "FALSE"
    import pandas as pd
    from aequilibrae.matrix import AequilibraeMatrix
    from aequilibrae.paths import AssignmentResults, Graph, allOrNothing

    graph, matrix, results = Graph(), AequilibraeMatrix(), AssignmentResults()
    ends = {"a_node": city.tails + 1, "b_node": city.heads + 1, "direction": 1}
    graph.network = pd.DataFrame(
        {"link_id": np.arange(len(costs)) + 1, **ends, "time": costs, "toll": tolls}
    )
    graph.prepare_graph(zones.astype(np.int64) + 1)
    graph.set_graph("time")
    graph.set_skimming(["toll"])
    graph.set_blocked_centroid_flows(False)
    matrix.create_empty(zones=len(zones), matrix_names=["trips"], memory_only=True)
    matrix.index[:], matrix.matrices[:, :, 0] = zones + 1, trips
    matrix.computational_view(["trips"])
    results.set_cores(1)

    def assign() -> tuple[Any, Any]:
        results.prepare(graph, matrix)
        allOrNothing("trips", matrix, graph, results).execute()
        loads = results.get_load_results()["trips_tot"].reindex(range(1, len(costs) + 1))
        return np.array(results.skims.matrix_view[:, :, 0]), loads.fillna(0).to_numpy()

    return assign


def cases() -> Iterator[Case]:
    """Yield the rows."""
    for name, load in [("facebook_combined", facebook), ("6,000 random nodes", sparse_random)]:
        yield f"All pairs by hops, {name}, one thread", partial(all_pairs, load, 1)
        yield f"All pairs by hops, {name}, two threads", partial(all_pairs, load, 2)
    yield "`distances` by hops, 10⁷ edges", hops_from_one
    yield "A 3 × 3 matrix of hops, 10⁷ edges", small_matrix
    yield "`path_to`, 300 times from one tree, Moscow", paths_from_a_tree
    yield "`shortest_paths`, 300 pairs with one start, Moscow", pairs_with_one_start
    yield "`nearby`, 1.2 km from 20,000 junctions, Moscow", walks
    yield "Tolls and loads for 200 zones, Moscow", tolls_and_loads

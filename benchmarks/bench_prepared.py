"""Moscow as a contraction hierarchy. The peers are given its coordinates; we are not."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandarm
import pandas as pd
import routingkit_cch as cch

import graphsearch as gs
from benchmarks.bench_roads import on_two_threads
from benchmarks.harness import Row, race, require
from benchmarks.roads import City, moscow


def against_routingkit(city: City, prepared: gs.PreparedGraph[int]) -> Iterator[Row]:
    """Race preparing, and one pair with its path."""
    tails, heads, costs = city.tails.tolist(), city.heads.tolist(), city.costs.tolist()
    east, north = (city.points / 1e6).T.tolist()

    def build() -> Any:
        order = cch.compute_order_inertial(len(east), tails, heads, north, east)
        return cch.CCHMetric(cch.CCH(order, tails, heads, False), costs)

    query, pairs = cch.CCHQuery(build()), city.pairs(1000)
    for pair in pairs:
        require(query.run(*pair).distance == gs.shortest_path(prepared, *pair).cost, "routingkit")
    ours, theirs = race([lambda: gs.prepare(city.graph, progress=False), build], rounds=2)
    yield Row("Preparing Moscow", ours, "routingkit-cch", theirs, 1)
    ours, theirs = race(
        [
            lambda s, t: gs.shortest_path(prepared, s, t).path,
            lambda s, t: query.run(s, t).node_path,
        ],
        pairs,
    )
    yield Row("One pair, Moscow, prepared", ours, "routingkit-cch", theirs, 1.2)


def against_pandarm(city: City, prepared: gs.PreparedGraph[int]) -> Row:
    """Race a matrix. Both use every core."""
    x, y = map(pd.Series, city.points.T)
    weights = pd.DataFrame({"cost": city.costs.astype(float)})
    network = pandarm.Network(x, y, pd.Series(city.tails), pd.Series(city.heads), weights, False)
    sources, targets = np.array(city.pairs(1000)).T
    calls = [
        lambda: gs.distance_matrix(prepared, sources, targets, progress=False),
        lambda: network.shortest_path_lengths(np.repeat(sources, 1000), np.tile(targets, 1000)),
    ]
    require(np.allclose(calls[0]().ravel(), calls[1]()), "pandarm")
    ours, theirs = race(calls, rounds=2)
    return Row("1000 × 1000 matrix, Moscow, prepared", ours, "pandarm", theirs, 20)


def run() -> Iterator[Row]:
    """Yield the rows."""
    city = moscow()
    prepared = gs.prepare(city.graph)
    yield from against_routingkit(city, prepared)
    yield against_pandarm(city, prepared)
    yield on_two_threads("Moscow, prepared", prepared, city.pairs(5000))

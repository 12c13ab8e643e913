"""Moscow as a contraction hierarchy. The peers are given its coordinates; we are not."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandarm
import pandas as pd
import routingkit_cch as cch

import graphsearch as gs
from benchmarks.bench_roads import on_two_threads
from benchmarks.data import cache
from benchmarks.harness import Call, Case, Timing, race, require
from benchmarks.roads import moscow, moscow_coordinates


@cache
def prepared_moscow() -> gs.PreparedGraph[int]:
    """Prepare Moscow once."""
    return gs.prepare(moscow().graph, progress=False)


@cache
def routingkit() -> tuple[Call, Any]:
    """Return the peer's way to prepare Moscow, and its query object, whose answers are checked."""
    city = moscow()
    tails, heads, costs = city.tails.tolist(), city.heads.tolist(), city.costs.tolist()
    east, north = (moscow_coordinates() / 1e6).T.tolist()

    def build() -> Any:
        order = cch.compute_order_inertial(len(east), tails, heads, north, east)
        return cch.CCHMetric(cch.CCH(order, tails, heads, False), costs)

    query, prepared = cch.CCHQuery(build()), prepared_moscow()
    for pair in city.pairs(1000):
        require(query.run(*pair).distance == gs.shortest_path(prepared, *pair).cost, "routingkit")
    return build, query


def preparing() -> Timing:
    """Race the building of the hierarchy."""
    build, _ = routingkit()
    ours, theirs = race([lambda: gs.prepare(moscow().graph, progress=False), build], rounds=2)
    return Timing(ours, "routingkit-cch", theirs)


def one_pair() -> Timing:
    """Race one pair, with its path."""
    (_, query), prepared = routingkit(), prepared_moscow()
    ours, theirs = race(
        [
            lambda s, t: gs.shortest_path(prepared, s, t).path,
            lambda s, t: query.run(s, t).node_path,
        ],
        moscow().pairs(1000),
    )
    return Timing(ours, "routingkit-cch", theirs)


def matrix() -> Timing:
    """Race a matrix. Both use every core."""
    city, prepared = moscow(), prepared_moscow()
    x, y = map(pd.Series, moscow_coordinates().T)
    weights = pd.DataFrame({"cost": city.costs.astype(float)})
    network = pandarm.Network(x, y, pd.Series(city.tails), pd.Series(city.heads), weights, False)
    sources, targets = np.array(city.pairs(1000)).T
    calls = [
        lambda: gs.distance_matrix(prepared, sources, targets, progress=False),
        lambda: network.shortest_path_lengths(np.repeat(sources, 1000), np.tile(targets, 1000)),
    ]
    require(np.allclose(calls[0]().ravel(), calls[1]()), "pandarm")
    ours, theirs = race(calls, rounds=2)
    return Timing(ours, "pandarm", theirs)


def cases() -> Iterator[Case]:
    """Yield the rows."""
    yield "Preparing Moscow", preparing
    yield "One pair, Moscow, prepared", one_pair
    yield "1000 × 1000 matrix, Moscow, prepared", matrix
    batch = "5,000 pairs on 2 threads, Moscow, prepared"
    yield batch, lambda: on_two_threads(prepared_moscow(), 5000)
    yield f"{batch}, paths read", lambda: on_two_threads(prepared_moscow(), 5000, read_paths=True)

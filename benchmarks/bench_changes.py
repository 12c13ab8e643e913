"""Moscow as it changes: new costs, turns and closures; its depots, and other ways across it."""

from collections.abc import Iterator
from functools import partial
from math import inf
from typing import Any

import numpy as np
from scipy.sparse import csgraph

import graphsearch as gs
from benchmarks.bench_prepared import prepared_moscow
from benchmarks.data import cache
from benchmarks.harness import Call, Case, Timing, duration, race, versus
from benchmarks.roads import moscow
from graphsearch.adapters import ArrayGraph, FilteredGraph, TurnGraph


def new_costs() -> Timing:
    """Race `with_costs` against building the graph again."""
    city = moscow()
    costs = city.costs * 1.5
    rebuild = partial(ArrayGraph.from_edges, city.tails, city.heads, costs, nodes=range(city.size))
    return versus(
        lambda: city.graph.with_costs(costs),
        {"a rebuild": rebuild},
        agree=lambda a, b: np.array_equal(*(gs.distances(one, 0).array for one in (a, b))),
    )


@cache
def turns() -> dict[tuple[int, int, int], float]:
    """Ban every U-turn, and make the turns after one edge in ten cost as much as a typical edge."""
    city = moscow()
    arcs = list(zip(city.tails.tolist(), city.heads.tolist(), strict=True))
    typical = int(np.median(city.costs))
    costed = {(u, v, w): typical for u, v in arcs[::10] for w, _ in city.graph.successors(v)}
    return costed | {(u, v, u): inf for u, v in arcs}


def with_turns() -> Timing:
    """Race `dijkstra` with turn costs against the same without."""
    graphs = TurnGraph(moscow().graph, turns()), moscow().graph
    calls = [lambda s, t, graph=graph: gs.dijkstra(graph, s, t) for graph in graphs]
    ours, plain = race(calls, moscow().pairs(10), rounds=3)
    return Timing(ours, "ours with no turns", plain)


def round_a_change(change: Call) -> Timing:
    """Race the prepared graph against the plain one, both changed along each pair's best route."""
    queries = []
    for pair in moscow().pairs(20):
        path = gs.shortest_path(prepared_moscow(), *pair).path
        steps = [path[at : at + 3] for at in np.linspace(20, len(path) - 20, 10, dtype=int)]
        queries.append(
            (*(change(graph, steps) for graph in (prepared_moscow(), moscow().graph)), pair)
        )
    return versus(
        lambda ours, _, pair: gs.shortest_path(ours(), *pair).cost,
        {"ours, unprepared": lambda _, plain, pair: gs.shortest_path(plain(), *pair).cost},
        queries,
    )


def closed(graph: Any, steps: list[list[int]]) -> Call:
    """Close ten edges. Making the view is timed too."""
    return partial(FilteredGraph, graph, avoid_edges=[step[:2] for step in steps])


def banned(graph: Any, steps: list[list[int]]) -> Call:
    """Ban ten turns."""
    changed = TurnGraph(graph, {tuple(step): inf for step in steps})
    return lambda: changed


def jammed(graph: Any, steps: list[list[int]]) -> Call:
    """Make the edges out of ten junctions ten times as expensive."""
    city = moscow()
    is_jammed = np.isin(city.tails, [step[0] for step in steps])
    changed = graph.with_costs(np.where(is_jammed, 10 * city.costs, city.costs))
    return lambda: changed


def nearest_depots() -> Timing:
    """Race finding every node's nearest of 100 depots, and its parent."""
    city, depots = moscow(), [start for start, _ in moscow().pairs(100)]

    def ours() -> Any:
        reach = gs.distances(city.graph, starts=depots)
        return reach.array, reach.parent_array, reach.origin_array

    peer = partial(
        csgraph.dijkstra, city.matrix, indices=depots, min_only=True, return_predecessors=True
    )
    return versus(
        ours,
        {"scipy, `min_only`": peer},
        agree=lambda a, b: np.array_equal(a[0], b[0]) and (a[2] == b[2].clip(-1)).mean() > 0.99,
    )


def alternatives() -> str:
    """Time three routes that differ."""
    find = partial(gs.alternative_paths, moscow().graph, k=3)
    (seconds,) = race([find], pairs := moscow().pairs(5), rounds=1)
    costliest = max(found[-1].cost / found[0].cost for found in (find(*pair) for pair in pairs))
    return f"{duration(seconds)}; the third costs at most {costliest - 1:.1%} more"


def cases() -> Iterator[Case]:
    """Yield the rows."""
    yield "`with_costs`, Moscow", new_costs
    yield "`dijkstra` with a million turn costs", with_turns
    for title, change in (("closed edges", closed), ("banned turns", banned), ("jams", jammed)):
        yield f"Prepared, round 10 {title}", partial(round_a_change, change)
    yield "Each node's nearest depot", nearest_depots
    yield "`alternative_paths`, k=3", alternatives

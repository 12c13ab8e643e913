"""About a million arcs in arrays: their structure beside the compiled libraries, and views."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
import rustworkx
from scipy.sparse import csgraph

import graphsearch as gs
from benchmarks.answers import as_sets, same_labels, same_sets
from benchmarks.data import cache
from benchmarks.harness import Case, Timing, versus
from benchmarks.roads import Network, moscow, moscow_coordinates
from benchmarks.views import Base, view_cases


def scipy_labels(strong: bool) -> Any:
    """Label Moscow's components with scipy."""
    connection = "strong" if strong else "weak"
    return csgraph.connected_components(moscow().matrix, connection=connection)[1]


def components(strong: bool, peer_makes_sets: bool) -> Timing:
    """Race our sets against scipy's labels, either as they come or turned into sets."""
    ours = partial(gs.strong_components if strong else gs.components, moscow().graph)
    if peer_makes_sets:
        peers = {"scipy, as sets": lambda: as_sets(scipy_labels(strong))}
        return versus(ours, peers, agree=same_sets)
    peers = {"scipy, labels only": partial(scipy_labels, strong)}
    return versus(ours, peers, agree=lambda sets, labels: same_sets(sets, as_sets(labels)))


def component_labels(strong: bool) -> Timing:
    """Race labels against labels."""
    ours = partial(gs.component_labels, moscow().graph, strong=strong)
    return versus(ours, {"scipy": partial(scipy_labels, strong)}, agree=same_labels)


def bfs_order() -> Timing:
    """Race the visiting order, as a list."""
    city = moscow()
    order = partial(csgraph.breadth_first_order, city.matrix, return_predecessors=False)
    return versus(
        lambda start: list(gs.bfs_order(city.graph, start)),
        {"scipy, as a list": lambda start: order(start).tolist()},
        [pair[:1] for pair in city.pairs(2)],
        lambda ours, theirs: sorted(ours) == sorted(theirs),
    )


@cache
def acyclic(least_cost: int) -> Network:
    """Draw a million arcs among 250,000 nodes, with no cycle. Node 0 reaches every node."""
    size, random = 250_000, np.random.default_rng(0)
    heads = np.repeat(np.arange(1, size), 4)
    tails = random.integers(0, heads)
    shuffled = np.r_[0, 1 + random.permutation(size - 1)]  # so that the numbers are not the order
    costs = random.integers(least_cost, 100, len(heads))
    return Network.from_arcs(size, shuffled[tails], shuffled[heads], costs)


def topological_order() -> Timing:
    """Race the ordering of the acyclic graph. Many orders are right, so each is checked alone."""
    dag = acyclic(1)

    def is_order(order: list[int]) -> bool:
        place = np.argsort(order)
        return len(set(order)) == dag.size and bool((place[dag.tails] < place[dag.heads]).all())

    peers = {
        "igraph": dag.igraph.topological_sorting,
        "rustworkx": lambda: list(rustworkx.topological_sort(dag.rustworkx)),
    }
    ours = partial(gs.topological_order, dag.graph)
    return versus(ours, peers, agree=lambda *orders: all(map(is_order, orders)), rounds=3)


def longest_path() -> Timing:
    """Race the critical path, which igraph does not offer."""
    dag = acyclic(1)

    def cost(path: Any) -> float:
        return sum(dag.rustworkx.get_edge_data(*arc) for arc in pairwise(path))

    return versus(
        lambda: gs.longest_path(dag.graph).path,
        {
            "rustworkx": lambda: rustworkx.dag_weighted_longest_path(
                dag.rustworkx, lambda u, v, c: c
            )
        },
        agree=lambda ours, theirs: cost(ours) == cost(theirs),
        rounds=3,
    )


def bellman_ford() -> Timing:
    """Race the costs to every node, where one arc in eleven costs less than nothing."""
    dag = acyclic(-10)
    peers = {
        "igraph": lambda: dag.igraph.distances(0, weights="weight", algorithm="bellman_ford")[0],
        "rustworkx": lambda: rustworkx.bellman_ford_shortest_path_lengths(dag.rustworkx, 0, float),
    }
    return versus(
        lambda: gs.bellman_ford(dag.graph, 0),
        peers,
        agree=lambda ours, theirs: all(ours[node] == theirs[node] for node in range(1, dag.size)),
        rounds=2,
    )


@cache
def placed_moscow() -> Base:
    """Give Moscow its coordinates, so that `astar` has a heuristic."""
    city = moscow()
    graph = city.graph.with_coordinates(moscow_coordinates() / 1e6, gs.heuristics.great_circle)
    return Base(graph, range(city.size), city)


def cases() -> Iterator[Case]:
    """Yield the rows."""
    for strong, name in [(False, "components"), (True, "strong_components")]:
        yield f"`{name}`, Moscow, beside labels", partial(components, strong, False)
        yield f"`{name}`, Moscow, beside sets", partial(components, strong, True)
        yield f"`component_labels`, Moscow, `{strong=}`", partial(component_labels, strong)
    yield "`list(bfs_order)`, Moscow", bfs_order
    for measure in (topological_order, longest_path, bellman_ford):
        yield f"`{measure.__name__}`, 1M acyclic arcs", measure
    yield from view_cases("Moscow", placed_moscow)

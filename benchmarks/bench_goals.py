"""`astar` to the nearest of 8,000 goals among 80,000 nodes, beside our own `dijkstra`."""

from collections.abc import Iterator
from functools import partial
from math import isclose
from typing import Any

import numpy as np

import graphsearch as gs
from benchmarks.data import cache
from benchmarks.harness import Case, Timing, versus
from graphsearch import heuristics
from graphsearch.adapters import ArrayGraph, Grid

SHAPE, GOALS = (200, 400), 8000


def streets(metric: heuristics.Metric, has_ferry: bool = False) -> ArrayGraph[int]:
    """Join jittered points in a square mesh. One cheap ferry makes the heuristic weak."""
    random, numbers = np.random.default_rng(0), np.arange(np.prod(SHAPE)).reshape(SHAPE)
    points = np.argwhere(numbers >= 0) + random.uniform(-0.3, 0.3, (numbers.size, 2))
    tails = np.r_[numbers[:-1].ravel(), numbers[:, :-1].ravel()]
    heads = np.r_[numbers[1:].ravel(), numbers[:, 1:].ravel()]
    costs = np.hypot(*(points[tails] - points[heads]).T) * random.uniform(1, 1.3, len(tails))
    costs[-1] /= 100 if has_ferry else 1
    graph = ArrayGraph.from_edges(tails, heads, costs, directed=False)
    return graph.with_coordinates(points / 1000, metric)


def terrain(**options: Any) -> Grid:
    """Draw a grid whose cells cost from 1 to 3."""
    return Grid.from_costs(np.random.default_rng(0).uniform(1, 3, SHAPE), **options)


GRAPHS = {
    "coordinates": cache(lambda: streets(heuristics.euclidean)),
    "longitude and latitude": cache(lambda: streets(heuristics.great_circle)),
    "coordinates, weak heuristic": cache(lambda: streets(heuristics.euclidean, True)),
    "grid": cache(lambda: terrain(moves=8)),
    "hexagons": cache(lambda: terrain(moves="hex")),
}


def nearest_goal(kind: str, is_clustered: bool) -> Timing:
    """Search from one corner, with the goals all over the map or in its far fifth."""
    graph = GRAPHS[kind]()
    nodes = list(graph.nodes)
    allowed = [n for n in range(1, len(nodes)) if not is_clustered or n % SHAPE[1] >= 320]
    goals = [nodes[n] for n in np.random.default_rng(1).choice(allowed, GOALS, replace=False)]
    return versus(
        partial(gs.astar, graph, nodes[0], goals=goals),
        {"our `dijkstra`": partial(gs.dijkstra, graph, nodes[0], goals=goals)},
        agree=lambda ours, theirs: isclose(ours.cost, theirs.cost),
    )


def cases() -> Iterator[Case]:
    """Yield the rows."""
    for kind in GRAPHS:
        for layout in ("scattered", "clustered far away"):
            title = f"`astar`, {kind}, 8,000 goals {layout}"
            yield title, partial(nearest_goal, kind, layout != "scattered")

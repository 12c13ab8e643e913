"""Simple paths, cheapest first: by our Yen's algorithm where that is faster than networkx's."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any, Final

import networkx as nx

from graphsearch.algorithms.best_first import SHORTEST_PATH
from graphsearch.algorithms.yen import loopless_paths
from graphsearch.backend.calls import find_path, sweep
from graphsearch.backend.live import OWN, LiveGraph
from graphsearch.core.checked_edges import CheckedGraph
from graphsearch.core.errors import InvalidCostError, SizeLimitError
from graphsearch.core.problem import Problem

_NAME: Final = "shortest_simple_paths"
# For each further path, networkx searches from every node of the last: quick, if that is short.
FEWEST_HOPS: Final = 8


def cheapest_first(G: Any, source: Any, target: Any, weight: Any) -> Iterator[list[Any]]:
    """Yield each path once. It is too late to decline, so networkx yields those that we do not."""
    yielded: set[tuple[Any, ...]] = set()
    for path in _with_repeats(G, source, target, weight):
        if (nodes := tuple(path)) not in yielded:
            yielded.add(nodes)
            yield path


def _with_repeats(G: Any, source: Any, target: Any, weight: Any) -> Iterator[list[Any]]:
    with suppress(NotImplementedError, InvalidCostError, SizeLimitError):
        if source in G and target in G:
            graph = LiveGraph(G).weighted_by(weight)  # a snapshot may be stale by now
            if not (first := find_path(SHORTEST_PATH, graph, [source], target)):
                raise nx.NetworkXNoPath(f"No path between {source} and {target}.")
            hops, cost = len(first.path) - 1, first.cost
            yield first.path
            if hops >= FEWEST_HOPS:
                # Give up on the costs to the target if they take a good part of networkx's time.
                budget = hops * first.stats.expanded // (2 if weight is None else 1)
                to_go = sweep(graph, [target], cost, True, budget).costs()
                edges = cache(CheckedGraph[Any](graph, _NAME).edges)
                problem = Problem(_NAME, (source,), {target: None})
                for path, _, _ in loopless_paths(edges, problem, lambda at: to_go.get(at, cost)):
                    yield path
                return
    yield from OWN[_NAME](G, source, target, weight)

"""A road network, as plain columns for the peers and as a graph for us."""

import random
from functools import cache
from typing import Any

import networkx as nx
import numpy as np
from attrs import frozen

import graphsearch as gs
from benchmarks.harness import DATA
from graphsearch.adapters import ArrayGraph


@frozen
class City:
    """Nodes count from 0. Of parallel arcs only the cheapest is listed, as scipy would sum them."""

    graph: ArrayGraph[int]  # with no coordinates
    tails: Any
    heads: Any
    costs: Any
    points: Any
    connected: list[int]

    def pairs(self, count: int) -> list[list[int]]:
        """Draw pairs of nodes that have a path."""
        return [random.Random(seed).sample(self.connected, 2) for seed in range(count)]


@cache
def moscow() -> City:
    """Load Moscow."""
    view = gs.read(DATA / "roads" / "moscow.gr.gz", coordinates=False).array_view()
    tails, heads, count = view.tails(), view.heads, len(view.numbering)
    _, kept = np.unique(tails.astype(np.int64) * count + heads, return_index=True)
    columns = tails[kept], heads[kept], view.costs[kept].astype(np.int64)
    graph = ArrayGraph.from_edges(*columns, nodes=range(count))
    points = np.loadtxt(DATA / "roads" / "moscow.co.gz", comments=("c", "p"), usecols=(2, 3))
    there, back = (gs.distances(graph, 0, reverse=way).array < np.inf for way in (False, True))
    return City(graph, *columns, points, np.flatnonzero(there & back).tolist())


def as_networkx(roads: ArrayGraph[int]) -> Any:
    """Copy a graph into a networkx `DiGraph`, with its costs as `weight`."""
    graph: nx.DiGraph[int] = nx.DiGraph()
    graph.add_weighted_edges_from((u, v, w) for u in roads.nodes for v, w in roads.successors(u))
    return graph

"""Networks as plain columns, from which our graphs and the peers' are built."""

import gzip
import random
from collections.abc import Callable
from functools import cached_property
from math import dist
from typing import Any

import networkx as nx
import numpy as np
from attrs import frozen
from scipy.sparse import csgraph, csr_array

from benchmarks.data import cache, data_file
from graphsearch.adapters import ArrayGraph


@frozen(slots=False, eq=False)
class Network:
    """Arcs between nodes that count from 0. No two are parallel, as scipy would sum them."""

    size: int
    tails: Any
    heads: Any
    costs: Any

    @classmethod
    def from_arcs(cls, size: int, tails: Any, heads: Any, costs: Any) -> "Network":
        """Sort the arcs by their ends, and keep the cheapest of those that are parallel."""
        order = np.lexsort((costs, heads, tails))
        _, first = np.unique(tails[order].astype(np.int64) * size + heads[order], return_index=True)
        kept = order[first]
        return cls(size, tails[kept].astype(np.int32), heads[kept].astype(np.int32), costs[kept])

    @classmethod
    def from_successors(cls, nodes: list[Any], successors: Callable[[Any], Any]) -> "Network":
        """Number the nodes in the order given, and list their arcs."""
        number = {node: place for place, node in enumerate(nodes)}
        arcs = [(number[u], number[v], cost) for u in nodes for v, cost in successors(u)]
        return cls.from_arcs(len(nodes), *map(np.array, zip(*arcs, strict=True)))

    def arcs(self) -> list[tuple[int, int, float]]:
        """List `(tail, head, cost)` as Python numbers. Each node is one object, as in user code."""
        nodes = np.arange(self.size).astype(object)
        return list(zip(nodes[self.tails], nodes[self.heads], self.costs.tolist(), strict=True))

    @cached_property
    def graph(self) -> ArrayGraph[int]:
        """Our arrays, with no coordinates."""
        return ArrayGraph.from_edges(self.tails, self.heads, self.costs, nodes=range(self.size))

    @cached_property
    def matrix(self) -> Any:
        """The graph for scipy."""
        return csr_array((self.costs.astype(float), (self.tails, self.heads)), (self.size,) * 2)

    @cached_property
    def networkx(self) -> Any:
        """A `DiGraph`, with the costs as `weight`."""
        graph: nx.DiGraph[int] = nx.DiGraph()
        graph.add_weighted_edges_from(self.arcs())
        return graph

    @cached_property
    def igraph(self) -> Any:
        """The graph for igraph, with the costs as `weight`."""
        import igraph

        graph = igraph.Graph(self.size, np.column_stack([self.tails, self.heads]), directed=True)
        graph.es["weight"] = self.costs.astype(float).tolist()
        return graph

    @cached_property
    def rustworkx(self) -> Any:
        """The graph for rustworkx. A node holds its number, and an edge its cost as a float."""
        import rustworkx

        graph = rustworkx.PyDiGraph()
        graph.add_nodes_from(range(self.size))
        graph.add_edges_from([(u, v, float(cost)) for u, v, cost in self.arcs()])
        return graph

    @cached_property
    def connected(self) -> list[int]:
        """The nodes of the largest strong component."""
        _, labels = csgraph.connected_components(self.matrix, connection="strong")
        return np.flatnonzero(labels == np.bincount(labels).argmax()).tolist()

    @cached_property
    def points(self) -> list[tuple[float, float]]:
        """A place for each node, such that no path costs less than the straight line.

        A node's coordinates are its distances from two far-flung landmarks, divided by a little
        over √2. So any network has them, whether or not its file gives coordinates.
        """
        axes = [csgraph.dijkstra(self.matrix, directed=False, indices=self.connected[0])]
        for _ in range(2):
            landmark = np.nan_to_num(np.min(axes, axis=0), posinf=0).argmax()
            axes.append(csgraph.dijkstra(self.matrix, directed=False, indices=landmark))
        return list(zip(*(np.nan_to_num(axes[1:], posinf=0) / 1.415).tolist(), strict=True))

    def straight_line(self) -> Callable[[int, int], float]:
        """Return a consistent heuristic, written in Python as a user would write it."""
        points = self.points
        return lambda node, goal: dist(points[node], points[goal])

    def pairs(self, count: int) -> list[list[int]]:
        """Draw pairs of nodes that have a path."""
        return [random.Random(seed).sample(self.connected, 2) for seed in range(count)]


def read_dimacs(name: str) -> Network:
    """Load a road network without the help of graphsearch."""
    with (gzip.open if name.endswith(".gz") else open)(data_file(f"roads/{name}"), "rt") as file:
        size = next(int(line.split()[2]) for line in file if line.startswith("p"))
        tails, heads, costs = np.loadtxt(file, np.int64, comments="c", usecols=(1, 2, 3)).T
    return Network.from_arcs(size, tails - 1, heads - 1, costs)


@cache
def rome() -> Network:
    """Load Rome: 3,353 nodes."""
    return read_dimacs("rome99.gr")


@cache
def moscow() -> Network:
    """Load Moscow: 411,992 nodes."""
    return read_dimacs("moscow.gr.gz")


@cache
def moscow_coordinates() -> Any:
    """Load each node's longitude and latitude, in millionths of a degree."""
    return np.loadtxt(data_file("roads/moscow.co.gz"), comments=("c", "p"), usecols=(2, 3))


CITIES = {"Rome": rome, "Moscow": moscow}

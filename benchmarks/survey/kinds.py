"""Every kind of graph that a user can bring, each with the same edges in the peers' forms."""

from collections.abc import Callable
from functools import cached_property, partial
from math import dist
from typing import Any

import networkx as nx
import numpy as np
from attrs import frozen
from scipy.sparse import csgraph

import graphsearch as gs
from benchmarks.bench_many import facebook
from benchmarks.data import cache
from benchmarks.python_graphs import as_dict
from benchmarks.roads import Network, moscow, rome
from graphsearch.adapters import (
    AdjacencyList,
    ArrayGraph,
    FilteredGraph,
    Grid,
    ImplicitGraph,
    NetworkXGraph,
    ReversedGraph,
)

COMPILED = ("scipy", "igraph", "rustworkx")


class Scene:
    """Our graph, and the same edges for each peer. All is built here, outside the timing.

    Attributes:
        graph: What we search.
        nx: What networkx searches. The other peers' graphs are made from it.
        nodes: The nodes, in the order in which the compiled peers number them.
        weight: "weight", or None if every cost is 1, so that a peer may count hops.
        successors: A function for nographs and the plain loops; `neighbours` omits the costs.
        heuristic: A consistent `h(node, goal)` in Python.
        max_depth: How long the paths of `all_paths` may be, so that they stay few.
        radius: The `max_cost` of a local query: two typical edges.
        starts: What a graph that cannot list its nodes must be given to be searched whole.
    """

    def __init__(self, graph: Any, reference: Any, in_arrays: bool) -> None:
        self.graph, self.nx, self.nodes = graph, reference, list(reference)
        self.simple = nx.DiGraph(reference) if reference.is_multigraph() else reference
        self.costs = as_dict(self.simple)
        self.successors = rows_of(self.costs)
        self.neighbours = lambda node, _=None, costs=self.costs: costs[node]
        self.network = Network.from_successors(self.nodes, self.successors)
        on_networkx = isinstance(graph, NetworkXGraph | nx.Graph) or nx.is_frozen(reference)
        if on_networkx and not in_arrays:
            self.successors = networkx_rows(reference)
        self.weight = None if (self.network.costs == 1).all() else "weight"
        points = dict(zip(self.nodes, self.network.points, strict=True))
        self.heuristic = lambda node, goal: dist(points[node], points[goal])
        self.starts = {"starts": self.nodes} if isinstance(graph, ImplicitGraph) else {}
        self.max_depth = 3 if len(self.network.costs) > 10 * len(self.nodes) else 10
        self.radius = 2 * float(np.median(self.network.costs))
        self.number = {node: place for place, node in enumerate(self.nodes)}

    @cached_property
    def predecessors(self) -> Callable[..., Any]:
        """The counterpart of `successors` for the edges into a node."""
        return rows_of(as_dict(self.simple.reverse()))

    def pairs(self, rank: int | None) -> list[tuple[Any, Any]]:
        """Draw three starts, each with a random goal, or else with its `rank`-th nearest node."""
        pairs = self.network.pairs(3) if len(self.network.connected) > 1 else [[0, 0]]
        if rank:
            costs = partial(csgraph.dijkstra, self.network.matrix)
            pairs = [[start, costs(indices=start).argsort()[rank]] for start, _ in pairs]
        return [(self.nodes[start], self.nodes[goal]) for start, goal in pairs]


def rows_of(costs: dict[Any, dict[Any, float]]) -> Callable[..., Any]:
    """Return a successor function. nographs passes it a second argument."""
    return lambda node, _=None: costs[node].items()


def networkx_rows(graph: Any) -> Callable[..., Any]:
    """Return a successor function that reads the live networkx graph, as our searches must."""
    rows = dict(graph.adjacency())
    if graph.is_multigraph():
        return lambda u: [(v, e["weight"]) for v, edges in rows[u].items() for e in edges.values()]
    return lambda u: [(v, edge["weight"]) for v, edge in rows[u].items()]


class OwnClass:
    """A user's class that implements the graph interface and inherits nothing."""

    def __init__(self, graph: Any) -> None:
        self.nodes = list(graph)
        self._out, self._in = as_dict(graph), as_dict(graph.reverse())

    def successors(self, node: Any) -> Any:
        """Give the edges out of the node."""
        return self._out[node].items()

    def predecessors(self, node: Any) -> Any:
        """Give the edges into the node."""
        return self._in[node].items()


@cache
def roads(large: bool, acyclic: bool) -> Any:
    """Return Rome, or 15,000 nodes of Moscow, as a `DiGraph` whose nodes count from 0.

    The acyclic form keeps the arcs that lead away from node 0, which then reaches every node.
    """
    city = moscow() if large else rome()
    kept = csgraph.breadth_first_order(city.matrix, city.pairs(1)[0][0])[0][:15_000]
    arcs = city.matrix[kept][:, kept].tocoo()
    network = Network.from_arcs(len(kept), arcs.row, arcs.col, arcs.data.astype(int))
    graph = nx.empty_graph(len(kept), nx.DiGraph)
    graph.add_weighted_edges_from(
        (u, v, cost) for u, v, cost in network.arcs() if (u < v if acyclic else u != v)
    )
    return graph


def as_networkx(grid: Grid) -> Any:
    """Copy a grid's moves into a `DiGraph`."""
    graph = nx.empty_graph(list(grid.nodes), nx.DiGraph)
    graph.add_weighted_edges_from((u, v, w) for u in grid.nodes for v, w in grid.successors(u))
    return graph


def random_grid(weighted: bool) -> Grid:
    """Make 128² cells with four moves. A fifth are walls, and the rest cost 1, or 1 to 9."""
    random = np.random.default_rng(0)
    walls, costs = random.random((128, 128)) < 0.2, random.integers(1, 10, (128, 128))
    return Grid.from_costs(np.where(walls, np.inf, costs)) if weighted else Grid(walls, wall=True)


# Each maker below takes the roads as a `DiGraph`, and returns our graph and networkx's.


def itself(graph: Any) -> tuple[Any, Any]:
    """Give both sides the same networkx graph."""
    return graph, graph


def dict_of_lists(graph: Any) -> tuple[Any, Any]:
    """Drop the costs."""
    level = graph.copy()
    nx.set_edge_attributes(level, 1, "weight")
    return nx.to_dict_of_lists(graph), level


def multigraph(graph: Any) -> tuple[Any, Any]:
    """Double one edge in twenty."""
    doubled = nx.MultiDiGraph(graph)
    doubled.add_edges_from(list(graph.edges(data=True))[::20])
    return itself(doubled)


def function(graph: Any) -> tuple[Any, Any]:
    """Hide the edges behind a function for each direction."""
    forward, backward = rows_of(as_dict(graph)), rows_of(as_dict(graph.reverse()))
    return ImplicitGraph(forward, weighted=True, predecessors=backward), graph


def arrays(graph: Any) -> tuple[Any, Any]:
    """Copy the edges into arrays, with coordinates that guide `astar`."""
    network = Network.from_successors(list(graph), rows_of(as_dict(graph)))
    placed: ArrayGraph[int] = network.graph.with_coordinates(network.points)
    return placed, graph


def social(make: Callable[[Any], tuple[Any, Any]], highest: int, _: Any) -> tuple[Any, Any]:
    """Make a kind of graph from facebook_combined, with costs from 1 to the highest."""
    graph = nx.empty_graph(facebook().size, nx.DiGraph)
    graph.add_weighted_edges_from((u, v, 1 + u * v % highest) for u, v, _ in facebook().arcs())
    return make(graph)


def grid(weighted: bool, _: Any) -> tuple[Any, Any]:
    """Make a grid, which owes nothing to the roads."""
    cells = random_grid(weighted)
    return cells, as_networkx(cells)


def filtered(ours: Any, theirs: Any) -> tuple[Any, Any]:
    """Avoid one node in a hundred, on both sides."""
    avoided = set(list(theirs)[99::100])
    return FilteredGraph(ours, avoid_nodes=avoided), nx.restricted_view(theirs, avoided, [])


def reverse(ours: Any, theirs: Any) -> tuple[Any, Any]:
    """Turn the edges round, on both sides."""
    return ReversedGraph(ours), theirs.reverse(copy=False)


@frozen
class Kind:
    """How to make a kind of graph, the peers that its user would pick, and what it allows."""

    make: Callable[[Any], tuple[Any, Any]]
    peers: tuple[str, ...] = ("networkx",)
    may_be_acyclic: bool = True
    lists_nodes: bool = True

    @property
    def in_arrays(self) -> bool:
        """Whether the graph lies in arrays, and has a heuristic of its own."""
        return self.peers == COMPILED


on_grid = partial(Kind, peers=COMPILED, may_be_acyclic=False)

KINDS = {
    "dict of dicts": Kind(lambda graph: (as_dict(graph), graph)),
    "dict of lists": Kind(dict_of_lists),
    "nx.Graph": Kind(lambda graph: itself(graph.to_undirected()), may_be_acyclic=False),
    "nx.DiGraph": Kind(itself),
    "nx.MultiDiGraph": Kind(multigraph),
    "nx subgraph view": Kind(lambda graph: itself(graph.subgraph(list(graph)[:-100]))),
    "AdjacencyList": Kind(lambda graph: (AdjacencyList(as_dict(graph)), graph)),
    "NetworkXGraph": Kind(lambda graph: (NetworkXGraph(graph), graph)),
    "own class": Kind(lambda graph: (OwnClass(graph), graph)),
    "ImplicitGraph": Kind(function, ("nographs",), lists_nodes=False),
    "filtered nx.DiGraph": Kind(lambda graph: filtered(graph, graph)),
    "reversed nx.DiGraph": Kind(lambda graph: reverse(graph, graph)),
    "social nx.DiGraph": Kind(partial(social, itself, 9), may_be_acyclic=False),
    "social ArrayGraph": Kind(partial(social, arrays, 9), COMPILED, may_be_acyclic=False),
    "social ArrayGraph of hops": Kind(partial(social, arrays, 1), COMPILED, may_be_acyclic=False),
    "Grid of walls": on_grid(partial(grid, False)),
    "Grid of costs": on_grid(partial(grid, True)),
    "filtered Grid": on_grid(lambda graph: filtered(*grid(True, graph))),
    "reversed Grid": on_grid(lambda graph: reverse(*grid(True, graph))),
    "ArrayGraph": Kind(arrays, COMPILED),
    "filtered ArrayGraph": Kind(lambda graph: filtered(*arrays(graph)), COMPILED),
    "reversed ArrayGraph": Kind(lambda graph: reverse(*arrays(graph)), COMPILED),
    "PreparedGraph": Kind(
        lambda graph: (gs.prepare(arrays(graph)[0], progress=False), graph), COMPILED
    ),
}


@cache
def scene_of(name: str, acyclic: bool) -> Scene:
    """Build one kind of graph. Those in arrays are larger, as their searches are quicker."""
    kind = KINDS[name]
    return Scene(*kind.make(roads(kind.in_arrays, acyclic)), kind.in_arrays)

"""What users may have pickled. Run this file with a release installed, to store its samples.

`python tests/project/released_objects.py tests/project/pickles/COMMIT.pickle`
"""

import pickle
import sys
from fractions import Fraction
from math import inf
from pathlib import Path

import networkx as nx
import numpy as np

import graphsearch as gs
from graphsearch.adapters import (
    AdjacencyList,
    ArrayGraph,
    FilteredGraph,
    Grid,
    ImplicitGraph,
    NetworkXGraph,
    ReversedGraph,
    TurnGraph,
)

A, B, C = (0, 0), (0, 1), (0, 2)
EDGES = [(A, B, 2), (B, C, 3), (A, C, 9)]


def graphs():
    """In each of these the cheapest path is A, B, C, and costs 5."""
    multigraph = nx.MultiDiGraph()
    multigraph.add_weighted_edges_from(EDGES)
    cached = nx.DiGraph(multigraph)
    nx.shortest_path(cached, A, C, "weight", backend="graphsearch")
    arrays = ArrayGraph.from_graph(multigraph).with_coordinates([A, B, C])
    grid = Grid.from_costs([[1, 2, 3], [9, inf, 9]])
    robot = gs.RosMap.from_costs([[1, 2, 3]], moves=8)
    robot.resolution, robot.origin = 0.5, (0, 0, 0)
    return {
        "adjacency list": AdjacencyList.from_edges(EDGES),
        "networkx": NetworkXGraph(multigraph),
        "networkx with the backend's cache": cached,
        "arrays": arrays,
        "prepared": gs.prepare(arrays),
        "prepared grid": gs.prepare(grid),
        "grid": grid,
        "grid of fractions": Grid.from_costs([[1, Fraction(2), Fraction(3)]]),
        "ROS map": robot,
        "filtered": FilteredGraph(multigraph, avoid_edges=[(A, C, 0)]),
        "filtered grid": FilteredGraph(grid, avoid_nodes=[(1, 0)], avoid_edges=[(C, (1, 2))]),
        "reversed": ReversedGraph(ReversedGraph(multigraph)),
    }


def later_graphs():
    """The same, of the kinds that commit c5ccf1d was the first to store."""
    rows = {A: {B: 2, C: 9}, B: {C: 3}, C: {}}
    pairs = {node: list(row.items()) for node, row in rows.items()}
    incoming = {A: [], B: [(A, 2)], C: [(B, 3), (A, 9)]}
    arrays, turns = ArrayGraph.from_edges(*zip(*EDGES, strict=True)), {(A, B, C): 0}
    linked = Grid.from_costs([[1, 2, 3], [9, 9, 9]], moves="hex")
    linked.link(A, C, 8)
    return {
        "implicit": ImplicitGraph(pairs.get, weighted=True, predecessors=incoming.get),
        "filtered dict": FilteredGraph(rows, avoid_edges=[(A, C)]),
        "masked grid": FilteredGraph(linked, avoid_nodes=np.array([[False] * 3, [True] * 3])),
        "linked hexagons": linked,
        "repriced": gs.prepare(arrays.with_costs([2, 3, 8])).with_costs([2, 3, 9]),
        "turns in arrays": TurnGraph(arrays, turns),
        "turns in a dict": TurnGraph(rows, turns),
        "turns on a grid": TurnGraph(linked, turns),
        "turns on hops": TurnGraph({A: [B], B: [C]}, {(A, B, C): 3}, weight=None),
    }


def answers(graph):
    if isinstance(graph, TurnGraph):
        return {
            "path": gs.dijkstra(graph, A, C),
            "no path": gs.astar(graph, A, C, max_cost=1),
            "distances": gs.distances(graph, A),
            "flow field": gs.flow_field(graph, [C]),
        }
    return {
        "path": gs.dijkstra(graph, A, C),
        "no path": gs.astar(graph, A, C, max_cost=1),
        "distances": gs.distances(graph, A),
        "flow field": gs.flow_field(graph, [C]),
        "all shortest paths": gs.all_shortest_paths(graph, A, C),
        "report": gs.check_heuristic(graph, C, gs.heuristics.manhattan, start=A),
        "replay": gs.trace(gs.astar, graph, A, C),
    }


if __name__ == "__main__":
    samples = {name: (graph, answers(graph)) for name, graph in (graphs() | later_graphs()).items()}
    Path(sys.argv[1]).write_bytes(pickle.dumps(samples, pickle.HIGHEST_PROTOCOL))

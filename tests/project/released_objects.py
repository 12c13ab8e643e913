"""What users may have pickled. Run this file with a release installed, to store its samples.

`python tests/project/released_objects.py tests/project/pickles/COMMIT.pickle`
"""

import pickle
import sys
from fractions import Fraction
from math import inf
from pathlib import Path

import networkx as nx

import graphsearch as gs
from graphsearch.adapters import (
    AdjacencyList,
    ArrayGraph,
    FilteredGraph,
    Grid,
    NetworkXGraph,
    ReversedGraph,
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


def answers(graph):
    return {
        "path": gs.dijkstra(graph, A, C),
        "no path": gs.astar(graph, A, C, max_cost=1),
        "distances": gs.distances(graph, A),
        "flow field": gs.flow_field(graph, [C]),
        "all shortest paths": gs.all_shortest_paths(graph, A, C),
        "report": gs.check_heuristic(graph, C, gs.heuristics.manhattan),
        "replay": gs.trace(gs.astar, graph, A, C),
    }


if __name__ == "__main__":
    samples = {name: (graph, answers(graph)) for name, graph in graphs().items()}
    Path(sys.argv[1]).write_bytes(pickle.dumps(samples, pickle.HIGHEST_PROTOCOL))

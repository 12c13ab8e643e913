"""The map of Romania, with the distances of Russell and Norvig's *Artificial Intelligence*."""

from typing import Any, Final

ROADS: Final = {
    "Arad": {"Zerind": 75, "Sibiu": 140, "Timisoara": 118},
    "Bucharest": {"Fagaras": 211, "Pitesti": 101, "Giurgiu": 90, "Urziceni": 85},
    "Craiova": {"Drobeta": 120, "Rimnicu Vilcea": 146, "Pitesti": 138},
    "Hirsova": {"Urziceni": 98, "Eforie": 86},
    "Iasi": {"Neamt": 87, "Vaslui": 92},
    "Lugoj": {"Timisoara": 111, "Mehadia": 70},
    "Mehadia": {"Drobeta": 75},
    "Oradea": {"Zerind": 71, "Sibiu": 151},
    "Rimnicu Vilcea": {"Sibiu": 80, "Pitesti": 97},
    "Sibiu": {"Fagaras": 99},
    "Vaslui": {"Urziceni": 142},
}
_TOWNS: Final = {  # the straight line to Bucharest, and where the town is drawn
    "Arad": (366, (0, 44)),
    "Bucharest": (0, (66, 10)),
    "Craiova": (160, (35, 0)),
    "Drobeta": (242, (13, 2)),
    "Eforie": (161, (100, 2)),
    "Fagaras": (176, (49, 38)),
    "Giurgiu": (77, (59, -2)),
    "Hirsova": (151, (96, 16)),
    "Iasi": (226, (82, 48)),
    "Lugoj": (244, (13, 22)),
    "Mehadia": (241, (14, 12)),
    "Neamt": (234, (66, 55)),
    "Oradea": (380, (11, 63)),
    "Pitesti": (100, (50, 18)),
    "Rimnicu Vilcea": (193, (32, 27)),
    "Sibiu": (253, (26, 39)),
    "Timisoara": (329, (0, 29)),
    "Urziceni": (80, (80, 16)),
    "Vaslui": (199, (90, 36)),
    "Zerind": (374, (4, 54)),
}
TO_BUCHAREST: Final = {town: distance for town, (distance, _) in _TOWNS.items()}


def road_map() -> Any:
    """Return the towns and their two-way roads, as a networkx graph."""
    import networkx as nx

    graph: Any = nx.Graph()
    graph.add_nodes_from((town, {"pos": spot}) for town, (_, spot) in _TOWNS.items())
    graph.add_weighted_edges_from((a, b, km) for a in ROADS for b, km in ROADS[a].items())
    return graph

"""Every search that finds one path."""

from graphsearch.api.searches.cheapest import bellman_ford, bidirectional, dijkstra, shortest_path
from graphsearch.api.searches.informed import astar, beam, best_first, ida_star
from graphsearch.api.searches.uninformed import bfs, dfs, iddfs

__all__ = [
    "astar",
    "beam",
    "bellman_ford",
    "best_first",
    "bfs",
    "bidirectional",
    "dfs",
    "dijkstra",
    "ida_star",
    "iddfs",
    "shortest_path",
]

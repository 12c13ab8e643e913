"""A user's file. `.ci/package` checks it with `mypy --strict` against the installed wheel."""

from collections.abc import Iterator
from typing import Any, assert_type

import numpy as np
from numpy.typing import NDArray

import graphsearch as gs
from graphsearch.adapters import AdjacencyList, ArrayGraph, Grid, ImplicitGraph


class Line:
    def successors(self, node: int) -> Iterator[tuple[int, float]]:
        yield node + 1, 1


def shorter(word: str) -> list[str]:
    return [word[1:]]


roads = {"a": {"b": 1}}
assert_type(gs.bfs({"a": ["b"]}, "a", "b").path, list[str])
assert_type(gs.dijkstra(AdjacencyList(roads), "a", "b").path, list[str])
assert_type(gs.astar(Grid([[0, 0]], wall=1), (0, 0), (0, 1)).path, list[tuple[Any, ...]])
assert_type(gs.dfs(Line(), 0, is_goal=lambda node: node > 3).path, list[int])
assert_type(gs.bfs(ImplicitGraph(shorter), "ab", "b").path, list[str])
assert_type(gs.shortest_path(gs.prepare(roads), "a", "b").path, list[str])
assert_type(gs.distances(ArrayGraph.from_edges([1], [2]), 1).path_to(2), list[int])
assert_type(gs.trace(gs.bfs, roads, "a", "b").result.path, list[str])
assert_type(gs.bellman_ford(roads, "a", "b").path, list[str])
assert_type(gs.topological_order(roads), list[str])
assert_type(gs.bellman_ford(roads, "a", "b"), gs.Result[str])
assert_type(gs.bellman_ford(roads, "a", goals=["b"]), gs.Result[str])
assert_type(gs.bellman_ford(roads, "a"), gs.Distances[str])
assert_type(gs.bellman_ford(roads, starts=["a"]), gs.Distances[str])
assert_type(gs.astar(roads, starts=["a"], goal="b").path, list[str])
assert_type(gs.astar(roads, "a", "b", heuristic={"a": 1, "b": 0}).path, list[str])
assert_type(gs.component_labels(roads, strong=True), NDArray[np.int32])

assert_type(gs.read("maze.txt", format="maze"), Grid)
assert_type(gs.read("floor.csv", wall=1, moves=8), Grid)
assert_type(gs.read("floor.yaml", format="ros"), gs.RosMap)
assert_type(gs.read("roads.gsx", format="gsx"), gs.PreparedGraph[Any])
assert_type(gs.read("roads.gr", format="dimacs"), ArrayGraph[Any] | Any)
assert_type(gs.read("roads.csv", weight="km"), ArrayGraph[Any] | Any)
assert_type(gs.read("maze.txt").start, Any)
assert_type(gs.read("floor.yaml", moves=8).resolution, Any)

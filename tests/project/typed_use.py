"""A user's file. `.ci/package` checks it with `mypy --strict` against the installed wheel."""

from collections.abc import Iterator
from typing import assert_type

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
assert_type(gs.astar(Grid([[0, 0]], wall=1), (0, 0), (0, 1)).path, list[tuple[int, int]])
assert_type(gs.dfs(Line(), 0, is_goal=lambda node: node > 3).path, list[int])
assert_type(gs.bfs(ImplicitGraph(shorter), "ab", "b").path, list[str])
assert_type(gs.shortest_path(gs.prepare(roads), "a", "b").path, list[str])
assert_type(gs.distances(ArrayGraph.from_edges([1], [2]), 1).path_to(2), list[int])
assert_type(gs.trace(gs.bfs, roads, "a", "b").result.path, list[str])
assert_type(gs.bellman_ford(roads, "a", "b").path, list[str])
assert_type(gs.topological_order(roads), list[str])

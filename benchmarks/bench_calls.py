"""What a call costs: small graphs, and short queries on large ones."""

import random
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import permutations
from typing import Any

import networkx as nx

import graphsearch as gs
from benchmarks.answers import equally_good
from benchmarks.harness import Call, Case, Timing, versus
from benchmarks.python_graphs import PATHS, as_dict


class Tree:
    """A user's own class."""

    def __init__(self, children: dict[int, list[int]]) -> None:
        self.children = children

    def successors(self, node: int) -> list[tuple[int, int]]:
        """Give each child, at a cost of 1."""
        return [(child, 1) for child in self.children[node]]


def binary_tree(size: int) -> dict[int, list[int]]:
    """Map each node of a binary tree to its children."""
    return {n: [child for child in (2 * n + 1, 2 * n + 2) if child < size] for n in range(size)}


def path_from(parent: dict[Any, Any], node: Any) -> list[Any]:
    """Follow the parents back to the start."""
    path = []
    while node is not None:
        path.append(node)
        node = parent[node]
    return path[::-1]


def loop_on_dict(graph: dict[int, list[int]], start: int, goal: int) -> list[int] | None:
    """Search breadth first, as a user would by hand."""
    parent: dict[int, int | None] = {start: None}
    frontier = deque([start])
    while frontier:
        node = frontier.popleft()
        if node == goal:
            return path_from(parent, node)
        for neighbour in graph[node]:
            if neighbour not in parent:
                parent[neighbour] = node
                frontier.append(neighbour)
    return None


def loop_on_class(graph: Tree, start: int, goal: int) -> list[int] | None:
    """Do the same through `successors`."""
    parent: dict[int, int | None] = {start: None}
    frontier = deque([start])
    while frontier:
        node = frontier.popleft()
        if node == goal:
            return path_from(parent, node)
        for neighbour, _ in graph.successors(node):
            if neighbour not in parent:
                parent[neighbour] = node
                frontier.append(neighbour)
    return None


def beside_a_loop(wrap: Call, loop: Call, size: int) -> Timing:
    """Search a binary tree for its last leaf."""
    peers = {"a hand-written loop": lambda *query: loop(*query)}
    queries = [(wrap(binary_tree(size)), 0, size - 1)] * 20
    return versus(lambda *query: gs.bfs(*query).path, peers, queries, rounds=30)


def with_costs(graph: Any) -> Any:
    """Give each edge a seeded cost from 1 to 9."""
    draw = random.Random(0).randint
    nx.set_edge_attributes(graph, {edge: draw(1, 9) for edge in graph.edges}, "weight")
    return graph


def path_in_small_graph(title: str, size: int) -> Timing:
    """Race `shortest_path` between all kinds of pairs of a small world."""
    graph = with_costs(nx.connected_watts_strogatz_graph(size, 4, 0.1, seed=0))
    (search, peer, weight), pairs = PATHS[title], list(permutations(graph, 2))
    return versus(
        lambda start, goal: search(graph, start, goal).path,
        {"networkx": lambda start, goal: peer(graph, start, goal)},
        pairs[:: len(pairs) // 200],
        partial(equally_good, graph, weight),
        rounds=15,
    )


def large_grid() -> Any:
    """Build a networkx graph of 90,000 nodes, whose node `n` is beside `n + 1`."""
    return with_costs(nx.convert_node_labels_to_integers(nx.grid_2d_graph(300, 300)))


STARTS = [(300 * row + 150,) for row in range(50, 250)]


def two_hops() -> Timing:
    """Race the distances round one node."""
    graph = large_grid()
    peers = {"networkx": lambda start: nx.single_source_shortest_path_length(graph, start, 2)}
    return versus(lambda start: gs.distances(graph, start, max_cost=2, weight=None), peers, STARTS)


def walking() -> Timing:
    """Race the edges of a breadth-first tree."""
    graph = large_grid()
    return versus(
        lambda: [(visit.parent, visit.node) for visit in gs.walk(gs.bfs, graph, 0)][1:],
        {"nx.bfs_edges": lambda: list(nx.bfs_edges(graph, 0))},
    )


def short_queries(kind: str, case: str) -> Timing:
    """Race 200 short queries in a row, so that each check for negative costs is paid for."""
    graph = large_grid()
    searched = as_dict(graph) if kind == "dict" else graph

    def queries(search: Call, on: Any) -> list[float]:
        costs = []
        for (start,) in STARTS:
            if case == "between edits" and isinstance(on, dict):
                on[-len(on)] = {}
            elif case == "between edits":
                on.add_edge(0, 1, weight=1)
            view = nx.restricted_view(on, [0], []) if case == "on fresh views" else on
            costs.append(search(view, start, start + 2))
        return costs

    return versus(
        partial(queries, lambda *query: gs.dijkstra(*query).cost, searched),
        {"networkx": partial(queries, nx.dijkstra_path_length, graph)},
    )


def cases() -> Iterator[Case]:
    """Yield the rows."""
    for name, wrap, loop in [("a dict", dict, loop_on_dict), ("a class", Tree, loop_on_class)]:
        for size in (15, 63, 255, 65_535):
            yield f"`bfs`, {name} of {size:,} nodes", partial(beside_a_loop, wrap, loop, size)
    for title in ("`shortest_path`, by hops", "`shortest_path`, by cost"):
        for size in (15, 40, 80):
            yield f"{title}, {size} nodes", partial(path_in_small_graph, title, size)
    yield "`distances`, two hops", two_hops
    yield "`walk(bfs)`", walking
    for kind, case in [
        ("dict", "repeated"),
        ("dict", "between edits"),
        ("networkx graph", "repeated"),
        ("networkx graph", "on fresh views"),
        ("networkx graph", "between edits"),
    ]:
        yield f"200 short queries of a large {kind}, {case}", partial(short_queries, kind, case)

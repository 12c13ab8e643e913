"""A junction of many edges takes linear memory, and gives the answers of the line graph."""

import tracemalloc
from itertools import pairwise
from math import inf
from random import Random

import networkx as nx
import pytest

import graphsearch as gs
from graphsearch.adapters import ArrayGraph, ReversedGraph, TurnGraph
from tests.adapters.turns.test_graph import cost_along


def star_without_u_turns(size, kind):
    spokes = range(1, size + 1)
    rows = {0: dict.fromkeys(spokes, 1), **{spoke: {0: 1} for spoke in spokes}}
    return kind(rows), {(spoke, 0, spoke): inf for spoke in spokes}


@pytest.mark.parametrize("kind", [dict, ArrayGraph.from_graph])
@pytest.mark.parametrize("reverse", [False, True])
def test_memory_is_linear_at_a_hub(kind, reverse, engine):
    def peak(size):
        graph, turns = star_without_u_turns(size, kind)
        tracemalloc.start()
        try:
            reach = gs.distances(TurnGraph(graph, turns), 1, reverse=reverse, engine=engine)
            assert reach[size] == 2
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(70)  # for the imports
    assert peak(600) < 8 * peak(150)  # 4 times if linear, and 16 if quadratic


def two_hubs(seed, spokes=70):
    """Return edges, and turns that leave few cheap ways through nodes 0 and 1."""
    random, rim = Random(seed), range(2, spokes + 2)
    pairs = [(0, 1), (1, 0), (0, 0), *pairwise(rim[::9])]
    pairs += [pair for hub in (0, 1) for node in rim for pair in ((hub, node), (node, hub))]
    edges = [(*pair, random.randint(0, 9)) for pair in pairs + random.sample(pairs, 20)]
    turns = {}
    for tail, hub in pairs:
        if hub < 2:
            for head in random.sample(range(spokes + 2), random.choice([1, 3, 40, spokes])):
                turns[tail, hub, head] = random.choice([inf, inf, 2, 30])
    return edges, turns


def by_the_line_graph(edges, turns, start):
    cheapest = {edge[:2]: edge[2] for edge in sorted(edges, key=lambda edge: -edge[2])}
    lines = nx.DiGraph()
    for (u, v), cost in cheapest.items():
        if u == start:
            lines.add_edge("start", (u, v), weight=cost)
        for x, w in cheapest:
            if x == v and (turn := turns.get((u, v, w), 0)) < inf:
                lines.add_edge((u, v), (v, w), weight=turn + cheapest[v, w])
    costs = nx.single_source_dijkstra_path_length(lines, "start")
    del costs["start"]
    return {v: cost for (_, v), cost in reversed(costs.items())} | {start: 0}


def with_keys(edges):
    G = nx.empty_graph(72, nx.MultiDiGraph)
    G.add_edges_from((u, v, key, {"weight": cost}) for key, (u, v, cost) in enumerate(edges))
    return G


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", [lambda G: G, ArrayGraph.from_graph], ids=["networkx", "array"])
class TestAtHubs:
    def test_costs_paths_and_labels(self, seed, kind, engine):
        edges, turns = two_hubs(seed)
        graph = TurnGraph(kind(with_keys(edges)), turns)
        lowest = by_the_line_graph(edges, turns, 5)
        reach = gs.distances(graph, 5, engine=engine)
        assert dict(reach) == lowest
        assert {node: cost_along(reach.path_to(node), edges, turns) for node in reach} == lowest
        for goal, search in enumerate((gs.dijkstra, gs.bidirectional, gs.shortest_path) * 2):
            result = search(graph, 5, 7 * goal, engine=engine)
            assert result.cost == cost_along(result.path, edges, turns) == lowest[7 * goal]
            taken = [edges[key] for key in result.labels]
            assert [edge[:2] for edge in taken] == list(pairwise(result.path))
            assert cost_along(result.path, taken, turns) == result.cost

    def test_backward(self, seed, kind, engine):
        edges, turns = two_hubs(seed)
        graph = TurnGraph(kind(with_keys(edges)), turns)
        turned = {turn[::-1]: cost for turn, cost in turns.items()}
        lowest = by_the_line_graph([(v, u, cost) for u, v, cost in edges], turned, 5)
        reach = gs.distances(graph, 5, reverse=True, engine=engine)
        assert dict(reach) == dict(gs.distances(ReversedGraph(graph), 5, engine=engine)) == lowest
        assert {node: cost_along(reach.path_to(node), edges, turns) for node in reach} == lowest

    def test_depths_count_only_the_users_edges(self, seed, kind, engine):
        edges, turns = two_hubs(seed)
        graph = TurnGraph(kind(with_keys(edges)), turns)
        bans = {turn: cost for turn, cost in turns.items() if cost == inf}
        hops = by_the_line_graph([(u, v, 1) for u, v, _ in edges], bans, 5)
        for goal in range(0, 72, 12):
            assert (
                len(gs.bfs(graph, 5, goal, max_depth=hops[goal], engine=engine).edges) == hops[goal]
            )
        for visit in gs.walk(gs.dijkstra, graph, 5, engine=engine):
            assert visit.depth == len(visit.path) - 1

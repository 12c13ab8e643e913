"""`weight=None` makes every edge count 1, on every kind of graph."""

from math import inf

import networkx as nx
import pytest
from hypothesis import given

import graphsearch as gs
from graphsearch.adapters import (
    AdjacencyList,
    ArrayGraph,
    FilteredGraph,
    Grid,
    ImplicitGraph,
    NetworkXGraph,
    ReversedGraph,
)
from graphsearch.testing import edge_lists, grids
from tests.oracle import every_simple_path, lowest_costs, queries, turned_round
from tests.searches import CHEAPEST, ONE_PATH, assert_keeps_its_promise, at_unit_cost, run
from tests.strategies import behind_any_adapter, signed_decimal_costs

any_graph = behind_any_adapter(edge_lists(signed_decimal_costs, 6)) | grids(max_side=3)


@given(queries(any_graph))
def test_every_function_counts_hops(query):
    example, start, goal = query
    graph, edges = example.graph, at_unit_cost(example.edges)
    hops, hops_back = lowest_costs(edges, start), lowest_costs(turned_round(edges), goal)
    for name in ONE_PATH:
        result = run(name, graph, start, goal, weight=None)
        assert_keeps_its_promise(name, result, edges, [start], goal)
        assert not result or type(result.cost) is int, name
    least = hops.get(goal, inf)
    assert dict(gs.distances(graph, start, weight=None)) == hops
    assert dict(gs.distances(graph, goal, reverse=True, weight=None)) == hops_back
    assert gs.flow_field(graph, [goal], weight=None).cost(start) == least
    assert gs.shortest_paths(graph, [(start, goal)], weight=None)[0].cost == least
    assert gs.distance_matrix(graph, [start], [goal], weight=None).tolist() == [[least]]

    lengths = sorted(len(path) - 1 for path in every_simple_path(edges, start, {goal}))
    few = gs.k_shortest_paths(graph, start, goal, 3, weight=None)
    assert [result.cost for result in few] == lengths[:3]
    assert gs.all_shortest_paths(graph, start, goal, weight=None).count == lengths.count(least)

    snapshot = ArrayGraph.from_graph(graph, weight=None, nodes=example.nodes)
    assert dict(gs.distances(snapshot, start)) == hops
    assert dict(gs.distances(FilteredGraph(graph, weight=None), start)) == hops
    assert dict(gs.distances(ReversedGraph(graph, weight=None), goal)) == hops_back


ROADS = {"a": {"b": 1, "c": 9, "e": inf}, "b": {"c": 1}, "c": {"e": 5}, "e": {}}
AS_NETWORKX = nx.DiGraph((u, v, {"km": km}) for u in ROADS for v, km in ROADS[u].items())
KINDS = {
    "dict": lambda: ROADS,
    "AdjacencyList": lambda: AdjacencyList(ROADS),
    "NetworkXGraph": lambda: NetworkXGraph(AS_NETWORKX, weight="km"),
    "ImplicitGraph": lambda: ImplicitGraph(ROADS.get, weighted=True),
    "ArrayGraph": lambda: ArrayGraph.from_graph(ROADS),
    "PreparedGraph": lambda: gs.prepare(ROADS),
    "FilteredGraph": lambda: FilteredGraph(ROADS),
}


@pytest.mark.parametrize("kind", KINDS)
def test_an_infinite_edge_stays_no_edge(kind, engine):
    graph, options = KINDS[kind](), {"weight": None, "engine": engine}
    assert gs.shortest_path(graph, "a", "e", **options).path == ["a", "c", "e"]
    assert gs.bfs(graph, "a", "e", **options).cost == 2
    assert gs.longest_path(graph, "a", **options).cost == 3
    assert list(gs.dfs_order(graph, "a", **options)) == ["a", "b", "c", "e"]
    assert gs.shortest_path(graph, "a", "e", engine=engine).cost == 7


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "ImplicitGraph"])
def test_hops_can_be_prepared(kind):
    assert gs.shortest_path(gs.prepare(KINDS[kind](), weight=None), "a", "e").cost == 2


@pytest.mark.parametrize("name", CHEAPEST)
def test_a_grids_own_heuristic_does_not_mislead(name):
    grid = Grid.from_costs([[9, 9, 9, 9], [9, 9, inf, 9], [9, 9, 9, 9], [9, 9, 9, 9]], moves=8)
    assert run(name, grid, (0, 0), (3, 3), weight=None).cost == 4


def test_hops_on_a_grid_keep_its_shape():
    grid = Grid.from_costs([[5, 7, inf], [2, 3, 4]], moves=8)
    assert gs.distances(grid, (0, 0), weight=None).array.tolist() == [[0, 1, inf], [1, 1, 2]]


def test_a_named_weight_is_still_only_for_networkx():
    with pytest.raises(gs.ArgumentError, match="weight"):
        gs.dijkstra(ROADS, "a", "e", weight="km")

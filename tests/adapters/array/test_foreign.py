"""Faults that users of other search libraries have met, each with its right value."""

from functools import partial
from math import inf, sqrt

import networkx as nx
import pytest
from scipy.sparse import csr_array

import graphsearch as gs
from graphsearch.adapters import AdjacencyList, ArrayGraph, Grid
from tests.notation import arrays, edges

cheapest = pytest.mark.parametrize("search", [gs.dijkstra, gs.astar, gs.shortest_path])
every_search = pytest.mark.parametrize(
    "search", [gs.dfs, gs.bfs, gs.best_first, gs.dijkstra, gs.astar, gs.shortest_path]
)


def terrain(text, **options):
    cost = {"#": inf, ".": 1, "r": 0.25, "9": 9, "5": 5}
    return Grid.from_costs([[cost[mark] for mark in row] for row in text.split("/")], **options)


def test_astar_reopens_a_node():
    graph = AdjacencyList.from_edges(edges("s a 1, s b 4, a b 1, b t 5"))
    assert gs.astar(graph, "s", "t", heuristic=lambda node: 5 * (node == "a")).cost == 7


@cheapest
def test_ties_never_compare_nodes(search):
    graph = {"s": [7, (1, 2), "x"], 7: {"t": 3}, (1, 2): {"t": 1}, "x": {"t": 2}}
    assert search(graph, "s", "t").cost == 2


@cheapest
def test_a_negative_edge_behind_the_goal_is_refused(search):
    text = "s t 2, s a 3, a t -2"
    for graph in (AdjacencyList.from_edges(edges(text)), arrays(text)):
        with pytest.raises(gs.InvalidCostError, match="edge 'a' -> 't' costs -2, and"):
            search(graph, "s", "t")


@cheapest
def test_a_zero_cost_cycle_is_left(search, engine):
    graph = arrays("s a 0, a s 0, a b 0, b a 0, b t 4")
    assert search(graph, "s", "t", engine=engine).path == list("sabt")


@cheapest
def test_a_limit_of_zero_is_a_limit(search, engine):
    search = partial(search, arrays("s a 0, a t 2"), "s", max_cost=0, engine=engine)
    assert (search("a").status, search("t").status) == ("found", "limit")


def test_depth_limited_dfs_revisits(engine):
    graph = arrays("s a 1, a b 1, b c 1, s c 1, c d 1, d t 1")
    assert gs.dfs(graph, "s", "t", max_depth=3, engine=engine).path == list("scdt")


@pytest.mark.parametrize("padding", [0, 200])
def test_a_misspelt_weight_is_an_error(padding):
    graph = nx.empty_graph(padding, nx.DiGraph)
    graph.add_weighted_edges_from(edges("s t 90, s a 20, a t 30"))
    with pytest.raises(gs.InvalidCostError, match="'wieght'; the edges have 'weight'"):
        gs.dijkstra(graph, "s", "t", weight="wieght")


@pytest.mark.parametrize("search", [gs.dfs, gs.bfs, gs.dijkstra, gs.astar, gs.shortest_path])
def test_the_cheapest_parallel_edge_is_reported(search):
    graph = nx.MultiDiGraph()
    graph.add_weighted_edges_from(edges("s t 5, s t 2, s t 7, s a 1, a t 2"))
    for form in (graph, ArrayGraph.from_graph(graph)):
        result = search(form, "s", "t")
        assert (result.cost, result.edges) == (2, [("s", "t", 1)])


@cheapest
def test_zero_and_tiny_costs_are_edges(search, engine):
    matrix = csr_array(([0, 1e-9, 1], ([0, 1, 0], [1, 2, 2])), shape=(3, 3))
    assert search(ArrayGraph.from_scipy(matrix), 0, 2, engine=engine).cost == 1e-9


@every_search
@pytest.mark.parametrize("stranger", [99, -1, 0.5, "0"])
@pytest.mark.parametrize("nodes", [None, range(4)])
def test_an_unknown_node_is_no_index(search, stranger, nodes):
    graph = ArrayGraph.from_edges([0, 1], [1, 3], nodes=nodes)
    for ends in ((0, stranger), (stranger, 0)):
        with pytest.raises(gs.NodeNotFoundError, match=repr(stranger)):
            search(graph, *ends)


@cheapest
@pytest.mark.parametrize(
    ("text", "options", "goal", "cost"),
    [
        (".#../..../....", {}, (0, 2), 4),
        ("...../rrrrr", {}, (0, 4), 2.25),
        (".#./.../...", {"moves": 8}, (0, 2), 4),
        (".#./.../...", {"moves": 8, "corner_cutting": "one_wall"}, (0, 2), 2 * sqrt(2)),
        (".#./.../...", {"moves": 8, "corner_cutting": "always"}, (0, 2), 2 * sqrt(2)),
        (".#/#.", {"moves": 8, "corner_cutting": "one_wall"}, (1, 1), inf),
        (".9./...", {"moves": 8}, (0, 2), 2 * sqrt(2)),
    ],
)
def test_grid_costs(search, engine, text, options, goal, cost):
    assert search(terrain(text, **options), (0, 0), goal, engine=engine).cost == cost


@cheapest
def test_paths_do_not_zigzag(search, engine):
    result = search(terrain("...../.....", moves=8), (1, 0), (1, 4), engine=engine)
    assert result.path == [(1, column) for column in range(5)]


@every_search
@pytest.mark.parametrize("ends", [((0, 0), (0, 2)), ((0, 0), (0, 0)), ((0, 2), (0, 0))])
def test_a_wall_is_unreachable(search, engine, ends):
    assert search(terrain("#..", moves=8), *ends, engine=engine).status == "unreachable"


def test_a_reverse_sweep_charges_the_cell_entered(engine):
    assert gs.distances(terrain(".95"), (0, 2), reverse=True, engine=engine)[0, 0] == 14


@cheapest
@pytest.mark.parametrize("moves", [4, 8])
def test_an_edit_is_seen(search, engine, moves):
    grid = terrain(".../...", moves=moves)
    assert search(grid, (0, 0), (0, 2), engine=engine).cost == 2
    grid.block((0, 1))
    assert search(grid, (0, 0), (0, 2), engine=engine).cost == 4


@pytest.mark.parametrize(
    "search",
    [gs.dijkstra, gs.shortest_path, partial(gs.astar, heuristic=lambda n: 0.5 * (n == "a"))],
)
def test_large_integers_are_exact(search):
    graph = {"s": {"t": 2**53 + 1, "a": 2**53 - 1}, "a": {"t": 1}}
    result = search(graph, "s", "t")
    assert (result.cost, result.path) == (2**53, list("sat"))
    with pytest.raises(gs.InvalidCostError, match=r"2\*\*53"):
        ArrayGraph.from_graph(graph)


def test_bellman_ford_takes_the_negative_edge():
    assert (
        gs.bellman_ford(AdjacencyList.from_edges(edges("s t 2, s a 3, a t -2")), "s", "t").cost == 1
    )


def test_a_zero_cost_cycle_makes_no_more_best_paths():
    found = gs.all_shortest_paths(arrays("s a 0, a s 0, a b 0, b a 0, b t 4"), "s", "t")
    assert (list(found), found.count) == ([["s", "a", "b", "t"]], 1)


def test_float_ties_are_found_within_the_tolerance():
    graph = {"s": {"a": 0.1, "t": 0.3}, "a": {"t": 0.2}}
    assert gs.all_shortest_paths(graph, "s", "t").count == 2
    assert gs.all_shortest_paths(graph, "s", "t", tolerance=0).count == 1


def test_a_flow_field_charges_the_cell_entered(engine):
    field = gs.flow_field(terrain(".95"), [(0, 2)], engine=engine)
    assert (field.cost((0, 0)), field.engine) == (14, engine)


def test_a_heuristic_in_the_wrong_unit_is_named():
    seconds, metres = {"a": {"b": 10}, "b": {"t": 30}}, {"a": 400, "b": 360, "t": 0}
    report = gs.check_heuristic(seconds, "t", metres.get)
    assert (report.admissible, report.worst_node, report.factor) == (False, "b", 12)

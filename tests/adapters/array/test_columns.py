"""Columns, costs and coordinates are matched with the right rows, or refused."""

import pickle
from datetime import UTC, datetime
from math import inf

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import rustworkx
from scipy import sparse

import graphsearch as gs
from graphsearch.adapters import AdjacencyList, ArrayGraph, ReversedGraph
from graphsearch.heuristics import great_circle
from tests.oracle import edges_of

ROADS = pd.DataFrame({"source": list("aab"), "target": list("cbc"), "weight": [50, 1, 2]})
PLACES = pd.DataFrame({"x": [0, 1, 2], "y": [5, 6, 7]}, list("abc"))


def cost(graph):
    return gs.shortest_path(graph, "a", "c").cost


@pytest.mark.parametrize("index", [[0, 1, 2], [2, 0, 1], [3, 7, 9], list("zyx")])
def test_a_series_must_have_the_index_of_its_table(tmp_path, index):
    roads = ROADS.set_axis(index)
    built = ArrayGraph.from_table(roads, weight=None)
    gs.prepare(built).save(tmp_path / "roads.gsx")
    stored = pickle.loads(pickle.dumps(built)), gs.read(tmp_path / "roads.gsx")
    for graph in (built, *stored, ArrayGraph.from_edges(roads["source"], roads["target"])):
        assert cost(graph.with_costs(roads["weight"] * 2).with_costs(roads["weight"])) == 3
        with pytest.raises(gs.ArgumentError, match=r"index of the costs.*to_numpy"):
            graph.with_costs(roads["weight"].sort_values())


def test_series_that_differ_in_their_index_are_refused():
    with pytest.raises(gs.ArgumentError, match="differ in their index"):
        ArrayGraph.from_edges(ROADS["source"], ROADS["target"], ROADS["weight"].sort_values())


@pytest.mark.parametrize("costs", [{0: 50, 1: 1, 2: 2}, {50, 1, 2}])
def test_a_dict_or_a_set_is_no_column(costs):
    with pytest.raises(gs.ArgumentError, match="matched by position"):
        ArrayGraph.from_table(ROADS).with_costs(costs)
    with pytest.raises(gs.ArgumentError, match="matched by position"):
        ArrayGraph.from_edges("aab", "cbc", costs)


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("closed", [inf, None])
def test_a_closed_edge_keeps_its_place(kind, closed):
    source = kind([("a", "c", {"weight": 9}), ("a", "b", {"weight": closed}), ("b", "c", {})])
    for graph in (ArrayGraph.from_graph(source), gs.prepare(source)):
        assert (cost(graph), cost(graph.with_costs([50, 1, 2]))) == (9, 3)


def test_a_copy_keeps_the_order_of_the_edges_or_refuses_new_costs():
    graph = ArrayGraph.from_edges("baa", "ccb", [7, 7, 7], nodes="abc")
    assert cost(gs.prepare(graph, weight=None).with_costs([2, 50, 1])) == 3
    edges = [("a", "c"), ("b", "c"), ("a", "b")]
    for reordered in (
        gs.prepare(ReversedGraph(graph)),
        gs.prepare(AdjacencyList.from_edges(edges)),
        ArrayGraph.from_graph(nx.DiGraph(edges), nodes="cba"),
    ):
        with pytest.raises(gs.MissingCapabilityError, match="order of the edges"):
            reordered.with_costs([2, 50, 1])


def test_coordinates_go_by_an_index_of_nodes():
    graph = ArrayGraph.from_table(ROADS)
    assert graph.with_coordinates(PLACES).position("c") == (2, 7)
    in_order = PLACES.loc[list(graph.nodes)].reset_index(drop=True)
    assert graph.with_coordinates(in_order).position("c") == (2, 7)
    for unclear in (PLACES.rename({"a": "z"}), in_order[::-1]):
        with pytest.raises(gs.ArgumentError, match="does not hold each node"):
            graph.with_coordinates(unclear)


def test_an_index_from_0_stands_for_nodes_only_if_it_is_named():
    graph, places = ArrayGraph.from_edges([0, 1], [1, 2]), PLACES.set_axis([2, 0, 1])
    assert graph.with_coordinates(places.rename_axis("id")).position(2) == (0, 5)
    with pytest.raises(gs.ArgumentError, match="nodes or row numbers"):
        graph.with_coordinates(places)


@pytest.mark.parametrize("kind", [pd.DataFrame, pl.DataFrame, pa.table])
@pytest.mark.parametrize("names", ["lat lon", "Latitude Longitude", "stop_lat stop_lng", "y x"])
def test_latitude_and_longitude_go_by_their_names(kind, names):
    places = kind(dict(zip(names.split(), [[47.0, 7.0], [7.0, 47.0]], strict=True)))
    graph = ArrayGraph.from_edges(["a"], ["b"])
    assert graph.with_coordinates(places, great_circle).position("a") == (7, 47)
    assert graph.with_coordinates([(7, 47), (47, 7)], great_circle).nearest(places) == ["a", "b"]


@pytest.mark.parametrize(
    "matrix",
    [
        sparse.coo_array(([1, 2], ([0, 0], [1, 1])), (2, 2)),
        sparse.csr_array(([1, 2], [1, 1], [0, 2, 2]), (2, 2)),
    ],
)
def test_two_entries_at_one_place_are_refused(matrix):
    with pytest.raises(gs.InvalidGraphError, match=r"\(0, 1\).*sum_duplicates.*from_edges"):
        gs.dijkstra(matrix, 0, 1)
    (summed := matrix.copy()).sum_duplicates()
    assert gs.dijkstra(summed, 0, 1).cost == 3


@pytest.mark.parametrize("unit", ["ns", "us", "s"])
@pytest.mark.parametrize("kind", ["timedelta64", "datetime64"])
def test_a_time_is_no_cost_in_any_unit(kind, unit):
    times = np.array([5], f"{kind}[{unit}]")
    for build in (
        lambda: ArrayGraph.from_edges([0], [1], times),
        lambda: ArrayGraph.from_edges([0], [1]).with_costs(list(times)),
        lambda: ArrayGraph.from_table(pd.DataFrame({"u": [0], "v": [1], "cost": times})),
        lambda: gs.adapters.Grid.from_costs(times.reshape(1, 1)),
        lambda: gs.dijkstra({0: {1: times[0]}}, 0, 1),
    ):
        with pytest.raises(gs.InvalidCostError, match="number"):
            build()


@pytest.mark.parametrize("kind", [pd.DataFrame, pl.DataFrame, pa.table])
def test_nodes_with_a_time_zone_are_found(kind):
    noon, one = (datetime(2024, 1, 1, hour, tzinfo=UTC) for hour in (12, 13))
    table = kind({"source": [noon], "target": [one]})
    for graph in (ArrayGraph.from_table(table), ArrayGraph.from_edges(table["source"], [one])):
        assert gs.bfs(graph, noon, one).path == [noon, one]


def test_ints_of_128_bits():
    table = pl.DataFrame({"u": [1], "v": [2], "cost": [3], "n": [4]}).cast(pl.Int128)
    assert edges_of(ArrayGraph.from_table(table)) == {(1, 2): 3}
    assert edges_of(ArrayGraph.from_edges(table["u"], table["v"], table["n"])) == {(1, 2): 4}


def test_a_repeated_name_matters_only_if_it_is_used():
    names, cells = ["source", "target", "weight", "note", "note"], ["a", "c", 3, "x", "y"]
    for table in (pd.DataFrame([cells], columns=names), pa.table([[c] for c in cells], names)):
        assert cost(ArrayGraph.from_table(table)) == 3
        with pytest.raises(gs.ArgumentError, match="names several columns"):
            ArrayGraph.from_table(table, source="note")


@pytest.mark.parametrize("costs", [[5], np.array([5, 6]), pd.Series([5])])
def test_weight_takes_a_name_and_not_the_costs(costs):
    with pytest.raises(gs.ArgumentError, match="name of a column"):
        ArrayGraph.from_table(ROADS, weight=costs)
    for graph in (
        igraph.Graph([(0, 1)]),
        rustworkx.generators.path_graph(2),
        sparse.eye(2).tocsr(),
    ):
        with pytest.raises(gs.ArgumentError, match="weight="):
            gs.dijkstra(graph, 0, 1, weight=costs)


def test_costs_for_an_igraph_follow_its_edges():
    graph = ArrayGraph.from_graph(igraph.Graph([(1, 2), (0, 2), (0, 1)]), weight=None)
    assert edges_of(graph.with_costs([2, 50, 1]))[0, 2] == 50


def test_the_name_of_an_igraph_vertex_is_no_node():
    with pytest.raises(gs.NodeNotFoundError, match="nodes are indices"):
        gs.bfs(igraph.Graph.TupleList([("a", "b")]), "a", "b")


@pytest.mark.parametrize(("count", "directed"), [(2**31, True), (2**30, False)])
def test_too_many_arcs_are_refused_before_they_are_read(count, directed):
    class Unread:
        def __len__(self):
            return count

    with pytest.raises(gs.SizeLimitError, match="arcs"):
        ArrayGraph.from_edges(Unread(), Unread(), directed=directed)

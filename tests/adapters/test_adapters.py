from collections import defaultdict

import networkx as nx
import numpy as np
import pytest
from scipy import sparse

import graphsearch as gs
from graphsearch.adapters import AdjacencyList, ArrayGraph, ImplicitGraph, NetworkXGraph


def test_tuples_are_nodes_or_pairs_as_the_flag_says():
    mapping = {"a": [("b", 2)], "b": []}
    assert gs.dijkstra(AdjacencyList(mapping, weighted=True), "a", "b").cost == 2
    assert gs.dijkstra(AdjacencyList(mapping, weighted=False), "a", ("b", 2)).cost == 1
    assert gs.dijkstra({(0, 0): [(pair := ((0, 0), 2))], pair: []}, (0, 0), pair).cost == 1
    assert gs.dijkstra({0: [(0, 1)], (0, 1): []}, 0, (0, 1)).cost == 1


def test_undirected_edges_run_both_ways():
    for graph in (
        AdjacencyList({"a": {"b": 2}, "c": {"b": 3}}, directed=False),
        AdjacencyList.from_edges([("a", "b", 2), ("c", "b", 3), ("b", "a", 9)], directed=False),
        ArrayGraph.from_edges("acbb", "bbab", [2, 3, 9, 0], directed=False),
    ):
        assert gs.bfs(graph, "a", "c").cost == gs.bfs(graph, "c", "a").cost == 5
        assert dict(gs.distances(graph, "c", reverse=True)) == {"c": 0, "b": 3, "a": 5}


def test_a_large_dict_is_read_only_where_the_search_goes():
    graph = defaultdict(list, dict.fromkeys(range(1, 200)) | {0: ["a", "b"]})
    assert gs.bfs(graph, 0, "b").path == [0, "b"]
    assert len(graph) == 200


def test_any_object_with_successors_is_a_graph():
    class Countdown:
        def successors(self, node):
            yield node - 1, 2

    assert gs.astar(Countdown(), 3, 0, heuristic=lambda node, goal: node - goal).cost == 6


def test_implicit_labels_read_as_moves():
    graph = ImplicitGraph(lambda n: [(n + 1, "add"), (n * 2, "double")], labelled=True)
    assert gs.bfs(graph, 2, 9).labels == ["double", "double", "add"]
    fares = ImplicitGraph(lambda n: [(1, 5, "taxi"), (1, 2, "bus")], weighted=True, labelled=True)
    assert gs.bfs(fares, 0, 1).edges == gs.dijkstra(fares, 0, 1).edges == [(0, 1, "bus")]


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("padding", [0, 200])
def test_networkx_weights(kind, padding):
    graph = nx.empty_graph(padding, kind)
    graph.add_edges_from([("s", "t", {"km": 9}), ("s", "a", {"km": 2}), ("a", "t", {"km": 3})])

    def cost(graph, **options):
        return gs.dijkstra(graph, "s", "t", **options).cost

    assert (cost(graph, weight="km"), cost(graph, weight=None)) == (5, 1)
    assert cost(graph, weight=lambda u, v, data: None if v == "a" else 2 * data["km"]) == 18
    assert cost(nx.restricted_view(graph, ["a"], []), weight="km") == 9
    assert cost(NetworkXGraph(graph, weight="toll", default=4)) == 4
    uphill = gs.distances(graph, "t", reverse=True, weight=lambda u, v, _: 1 if u == "s" else 7)
    assert (uphill["s"], uphill["a"]) == (1, 7)
    with pytest.raises(gs.ArgumentError, match=r"under 'km'. Name one as weight="):
        cost(graph)
    assert gs.bfs(graph, "s", "t").cost == 1


def test_a_networkx_adapter_sees_later_edits():
    graph = nx.DiGraph([(0, 1, {"weight": -1})])
    adapter = NetworkXGraph(graph)
    graph[0][1]["weight"] = 4
    assert gs.dijkstra(adapter, 0, 1).cost == 4
    graph[0][1]["weight"] = None
    assert not gs.dijkstra(adapter, 0, 1)


def test_a_metric_measures_between_networkx_positions():
    graph = nx.Graph(
        [("a", "b", {"weight": 5}), ("b", "c", {"weight": 5}), ("a", "d", {"weight": 1})]
    )
    nx.set_node_attributes(graph, {"a": (0, 0), "b": (3, 4), "c": (6, 8), "d": (-1, 0)}, "pos")
    result = gs.astar(graph, "a", "c", heuristic=gs.heuristics.euclidean)
    assert (result.cost, result.stats.expanded) == (10, 3)


def test_great_circle_is_in_metres():
    assert gs.heuristics.great_circle((10, 0), (10, 90)) == pytest.approx(10_007_557, abs=1)
    assert gs.heuristics.great_circle((0, 60), (180, 60)) == pytest.approx(6_671_705, abs=1)


@pytest.mark.parametrize("dtype", ["u1", "i2", ">i4", "u8"])
def test_array_columns_are_copied_whatever_their_type(dtype):
    table = np.array([[9, 5, 200], [5, 7, 200]], dtype)
    graph = ArrayGraph.from_edges(*table.T)
    table[:] = 0
    assert repr((graph.nodes, gs.dijkstra(graph, np.int64(9), 7).path)) == "((5, 7, 9), [9, 5, 7])"
    assert gs.distances(graph, 9).array.tolist() == [200, 400, 0]


@pytest.mark.parametrize("form", ["csr", "csc", "coo", "lil", "dok"])
def test_scipy_formats_keep_direction_and_lone_nodes(form):
    matrix = sparse.coo_array(([2, 3], ([0, 1], [1, 2])), shape=(4, 4)).asformat(form)
    assert gs.distances(ArrayGraph.from_scipy(matrix), 0).array.tolist() == [0, 2, 5, np.inf]


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: ArrayGraph.from_edges([0, 1], [1]), "2 sources, 1 targets"),
        (lambda: ArrayGraph.from_edges([0], [5], nodes=range(2)), "outside `nodes`: node 5"),
        (lambda: ArrayGraph.from_edges([0], [1], nodes=[0, 1, 0]), "twice"),
        (lambda: ArrayGraph.from_edges([[0]], [1]), "unhashable"),
        (lambda: ArrayGraph.from_edges([np.nan], [1]), "NaN"),
        (lambda: ArrayGraph.from_edges([0, 1], [1, 2], [1e308, 1e308]), "AdjacencyList"),
        (lambda: ArrayGraph.from_edges([0], [1]).with_coordinates([(0, 0)]), r"\(2, 2\)"),
        (lambda: ArrayGraph.from_edges([0], [0]).with_coordinates([(0, np.nan)]), "node 0"),
        (lambda: ArrayGraph.from_scipy(np.eye(2)), "dense"),
        (lambda: ArrayGraph.from_scipy(sparse.eye(2, 3).tocsr()), "square"),
        (lambda: ArrayGraph.from_scipy(sparse.eye(2).tobsr()), "pads"),
        (lambda: ArrayGraph.from_scipy(sparse.csr_array(([1], [7], [0, 1, 1]), (2, 2))), "damaged"),
        (lambda: ArrayGraph.from_graph(ImplicitGraph(list)), "finite"),
        (lambda: AdjacencyList([(0, 1)]), "from_edges"),
        (lambda: AdjacencyList.from_edges([(0, 1, 2, 3)]), "not .u, v."),
    ],
)
def test_bad_data_is_named(build, message):
    with pytest.raises(gs.GraphSearchError, match=message):
        build()

"""Views and `prepare` commute, in any stack and under every function."""

import pickle
from itertools import product
from math import inf
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsearch as gs
from graphsearch.adapters import AdjacencyList, ArrayGraph, FilteredGraph, Grid, ReversedGraph
from graphsearch.adapters.hops import HopGraph
from tests.oracle import lowest_costs, turned_round

HERE = Path(__file__).parent
CHEAPEST = [gs.shortest_path, gs.dijkstra, gs.astar, gs.bidirectional, gs.bellman_ford, gs.ida_star]
NODES = range(6)


def saved(graph, folder):
    graph.save(folder / "saved.gsx")
    return gs.read(folder / "saved.gsx")


def avoiding_node_1(source, folder):
    if source.endswith(".gsx"):
        return gs.read(HERE / source)
    if source.endswith(".pickle"):
        return pickle.loads((HERE / source).read_bytes())
    prepared = gs.prepare(FilteredGraph(nx.path_graph(4), avoid_nodes=[1]))
    return saved(prepared, folder) if source == "saved" else prepared


@pytest.mark.parametrize("source", ["new", "saved", "avoided-0.1.0.gsx", "avoided-0.1.0.pickle"])
def test_a_prepared_graph_still_avoids_its_node(engine, source, tmp_path):
    graph = avoiding_node_1(source, tmp_path)
    assert gs.shortest_path(graph, 2, 3).found
    for start, goal in [(1, 3), (1, 1), (3, 1), (0, 3)]:
        assert gs.shortest_path(graph, start, goal).status == "unreachable"
    assert gs.components(graph, engine=engine) == [{0}, {2, 3}]
    labels = dict(zip(graph.nodes, gs.component_labels(graph, engine=engine), strict=True))
    assert labels == {0: 0, 1: -1, 2: 1, 3: 1}
    assert dict(gs.distances(graph, 3, reverse=True, engine=engine)) == {3: 0, 2: 1}
    assert gs.find_cycle(graph) is None


def test_an_old_file_keeps_its_shortcuts():
    graph = gs.read(HERE / "avoided-with-shortcuts-0.1.0.gsx")
    assert graph.array_view().hierarchy is not None
    assert gs.shortest_path(graph, 2, 119).path == list(range(2, 120))
    assert not gs.shortest_path(graph, 1, 119)
    assert gs.distance_matrix(graph, [1, 2], [0, 119]).tolist() == [[inf, inf], [inf, 117]]


def test_a_batch_does_not_leave_an_avoided_node():
    view = FilteredGraph(nx.path_graph(4), avoid_nodes=[1])
    pairs = [(2, 3), (1, 3), (3, 1), (1, 1)] * 50
    assert [result.cost for result in gs.shortest_paths(view, pairs)] == [1, inf, inf, inf] * 50


def test_a_prepared_map_avoids_its_cell_on_a_second_call():
    graph = gs.prepare(FilteredGraph(Grid.from_text("....."), avoid_nodes=[(0, 1)]))
    assert gs.shortest_path(graph, (0, 2), (0, 4)).cost == 2
    assert not gs.shortest_path(graph, (0, 1), (0, 4))


def answers(graph, nodes, start, goal, engine):
    """Call every function, and keep what does not depend on ties."""

    def costs(results):
        return sorted(result.cost for result in results)

    def groups(sets):
        return sorted(map(sorted, sets))

    def unless_cyclic(function, *arguments):
        try:
            return function(graph, *arguments, engine=engine)
        except gs.CycleError:
            return None

    pairs, ends, by = list(product(nodes, nodes)), (graph, start, goal), {"engine": engine}
    labels = gs.component_labels(graph, **by)
    labels = np.ndenumerate(labels) if labels.ndim > 1 else zip(graph.nodes, labels, strict=True)
    label = {node: number for node, number in labels if number >= 0}
    order, longest = unless_cyclic(gs.topological_order), unless_cyclic(gs.longest_path)
    return {
        "costs": [gs.shortest_path(graph, *pair).cost for pair in pairs],
        "batch": [result.cost for result in gs.shortest_paths(graph, pairs * 4, **by)],
        "matrix": gs.distance_matrix(graph, nodes, nodes, **by).ravel().tolist(),
        "cheapest": [search(*ends, **by).cost for search in CHEAPEST],
        "found": [search(*ends, **by).found for search in (gs.bfs, gs.dfs, gs.iddfs)],
        "greedy": gs.best_first(*ends, heuristic=lambda node: 0, **by).found,
        "beam": gs.beam(*ends, heuristic=lambda node: 0, width=9).found,
        "distances": dict(gs.distances(graph, start, **by)),
        "reverse": dict(gs.distances(graph, goal, reverse=True, **by)),
        "flow": gs.flow_field(graph, [goal], **by).cost(start),
        "k paths": costs(gs.k_shortest_paths(*ends, 3)),
        "alternative": costs(gs.alternative_paths(*ends, 1)),
        "ties": sorted(gs.all_shortest_paths(*ends)),
        "all paths": sorted(map(repr, gs.all_paths(*ends))),
        "orders": [sorted(visit(graph, **by)) for visit in (gs.bfs_order, gs.dfs_order)],
        "components": groups(gs.components(graph, **by)),
        "strong": groups(gs.strong_components(graph, **by)),
        "labels": groups({n for n in label if label[n] == one} for one in set(label.values())),
        "cycle": gs.find_cycle(graph) is None,
        "topological": order and sorted(order),
        "layers": list(map(sorted, unless_cyclic(gs.layers) or ())),
        "count": unless_cyclic(gs.count_paths, start, goal),
        "longest": longest and longest.cost,
        "report": gs.check_heuristic(graph, goal, lambda node: 1).admissible,
    }


@st.composite
def graphs(draw):
    """Draw a graph, its nodes, its arcs, and whether an edge is avoided both ways."""
    kind = draw(st.sampled_from(["networkx", "arrays", "lists", "grid"]))
    if kind == "grid":
        costs = np.reshape(draw(st.lists(st.integers(1, 3), min_size=6, max_size=6)), (2, 3))
        grid = Grid.from_costs(costs)
        arcs = [(cell, *edge) for cell in grid.nodes for edge in grid.successors(cell)]
        return grid, list(grid.nodes), arcs, True
    directed, node = draw(st.booleans()), st.sampled_from(NODES)
    pair = st.tuples(node, node).map(tuple if directed else lambda ends: tuple(sorted(ends)))
    costs = draw(st.dictionaries(pair, st.integers(0, 5), min_size=3, max_size=10))
    edges = [(*ends, cost) for ends, cost in costs.items()]
    if kind == "arrays":
        graph = ArrayGraph.from_edges(*zip(*edges, strict=True), directed=directed, nodes=NODES)
    else:
        graph = nx.empty_graph(NODES, nx.DiGraph if directed else nx.Graph)
        graph.add_weighted_edges_from(edges)
    if kind == "lists":
        rows = {u: {v: data["weight"] for v, data in row.items()} for u, row in graph.adj.items()}
        graph = AdjacencyList(rows, directed=directed)
    return graph, list(NODES), edges + ([] if directed else turned_round(edges)), not directed


VIEWS = ["nodes", "nodes by test", "edge", "reversed", "hops"]


@given(graphs(), st.lists(st.sampled_from(VIEWS), min_size=1, max_size=3), st.data())
def test_views_and_prepare_commute(engine, tmp_path_factory, example, views, data):
    plain, nodes, arcs, two_way = example
    plain = mixed = FilteredGraph(plain) if isinstance(plain, nx.Graph) else plain
    avoided, node = set(), st.sampled_from(nodes)
    for view in views:
        if data.draw(st.booleans()):
            mixed = gs.prepare(mixed)
        if view == "reversed":
            arcs, look = turned_round(arcs), ReversedGraph
        elif view == "hops":
            arcs, look = [(u, v, 1) for u, v, _ in arcs], HopGraph
        else:
            if view == "edge":
                edge = data.draw(st.tuples(node, node))
                closed, avoid = {edge, edge[::-1]} if two_way else {edge}, {"avoid_edges": [edge]}
                arcs = [arc for arc in arcs if arc[:2] not in closed]
            else:
                avoided.add(wall := data.draw(node))
                avoid = {"avoid_nodes": [wall] if view == "nodes" else wall.__eq__}
                arcs = [arc for arc in arcs if wall not in arc[:2]]

            def look(graph, avoid=avoid):
                return FilteredGraph(graph, **avoid)

        plain, mixed = look(plain), look(mixed)
    question = nodes, data.draw(node), data.draw(node), engine
    expected = answers(plain, *question)
    lowest = {start: {} if start in avoided else lowest_costs(arcs, start) for start in nodes}
    assert expected["costs"] == [lowest[u].get(v, inf) for u, v in product(nodes, nodes)]
    assert expected["batch"] == expected["matrix"] * 4 == expected["costs"] * 4
    prepared = gs.prepare(mixed)
    stored = saved(prepared, tmp_path_factory.mktemp("commute"))
    for graph in (mixed, prepared, prepared, stored, pickle.loads(pickle.dumps(prepared))):
        assert answers(graph, *question) == expected

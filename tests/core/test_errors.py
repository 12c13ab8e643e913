"""A message must name the real cause, and a way out that works."""

import pickle
from functools import partial

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from typer.testing import CliRunner

import graphsearch as gs
from graphsearch.adapters import AdjacencyList, ArrayGraph, FilteredGraph, Grid, ImplicitGraph
from graphsearch.cli import app


@pytest.mark.parametrize(
    "call",
    [
        lambda grid: gs.astar(grid, (0, 0), (0, 2)),
        lambda grid: gs.distances(FilteredGraph(grid), (0, 0)),
        gs.prepare,
    ],
)
def test_a_rasters_no_data_value(call):
    with pytest.raises(
        gs.InvalidCostError, match=r"\(0, 1\).* mask the cell or make it inf"
    ) as raised:
        call(Grid.from_costs([[1, -9999, 1]]))
    assert "bellman_ford" not in str(raised.value)


def test_the_advice_on_no_data_works_for_a_file(tmp_path):
    (tmp_path / "a.csv").write_text("1,-9999,1,1\n2,2,2,2\n")
    with pytest.raises(gs.InvalidCostError, match="wall=-9999 costs=True"):
        gs.astar(gs.read(tmp_path / "a.csv", format="grid"), (0, 0), (0, 2))
    assert gs.astar(gs.read(tmp_path / "a.csv", wall=-9999, costs=True), (0, 0), (0, 2)).cost == 7
    solve = ["solve", str(tmp_path / "a.csv"), "--from", "0,0", "--to", "0,2"]
    assert "--wall -9999 --costs" in CliRunner().invoke(app, [*solve, "--costs"]).output
    assert "cost 7" in CliRunner().invoke(app, [*solve, "--wall", "-9999", "--costs"]).output


@pytest.mark.parametrize(
    "graph",
    [
        Grid(np.zeros((3, 3)), wall=1),
        nx.grid_2d_graph(3, 3),
        nx.to_dict_of_lists(nx.grid_2d_graph(20, 20)),
        gs.prepare(nx.grid_2d_graph(3, 3)),
    ],
    ids=type,
)
@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda g: gs.flow_field(g, (2, 2)), r"pass a list of goals, such as \[\(2, 2\)\]"),
        (lambda g: gs.astar(g, (0, 0), goals=(2, 2)), "pass a list of goals"),
        (lambda g: gs.distances(g, starts=(2, 2)), "pass a list of starts"),
        (lambda g: gs.components(g, starts=(2, 2)), "pass a list of starts"),
        (lambda g: gs.distance_matrix(g, (2, 2)), "pass a list of starts"),
        (lambda g: FilteredGraph(g, avoid_nodes=(2, 2)), "pass a list of avoid_nodes"),
        (lambda g: FilteredGraph(g, avoid_edges=((0, 0), (0, 1))), "pass a list of pairs"),
        (lambda g: gs.shortest_paths(g, ((0, 0), (2, 2))), "pass a list of pairs"),
    ],
)
def test_one_cell_where_a_list_belongs(graph, call, advice):
    with pytest.raises(gs.NodeNotFoundError, match=advice):
        call(graph)


@pytest.mark.parametrize("kind", [pd.DataFrame, pl.DataFrame, pa.table])
@pytest.mark.parametrize("options", [{"weight": "cost"}, {}])
def test_a_table_is_told_how_to_become_a_graph(kind, options):
    table = kind({"from": ["a"], "to": ["b"], "cost": [3]})
    with pytest.raises(gs.GraphSearchError, match=r"not a graph.*ArrayGraph\.from_table") as raised:
        gs.shortest_path(table, "a", "b", **options)
    with pytest.raises(gs.ArgumentError, match=r"ArrayGraph\.from_table"):
        AdjacencyList.from_edges(table)
    advice = str(raised.value).partition(" call ")[2]
    graph = eval(advice, {"graphsearch": gs, "table": table})
    assert gs.shortest_path(graph, "a", "b").cost == 3


@pytest.mark.parametrize(
    ("given", "advice"), [(len, "ImplicitGraph"), ({"a": {"b": {"km": 1}}}, "networkx.DiGraph")]
)
def test_nor_has_anything_else_its_costs_already(given, advice):
    with pytest.raises(gs.GraphSearchError, match=advice):
        gs.dijkstra(given, "a", "b", weight="km")


def steps_with_costs(cell):
    x, y = cell
    yield (x + 1, y), 2


def steps_with_names(number):
    return [(number + 1, "up")]


def estimate(cell):
    return 5 - cell[0]


SEARCHES = [
    *(gs.dfs, gs.bfs, gs.dijkstra, gs.shortest_path, gs.iddfs, gs.ida_star, gs.bellman_ford),
    *(gs.all_shortest_paths, gs.longest_path, partial(gs.beam, width=2)),
    partial(gs.k_shortest_paths, k=2),
    lambda *given: list(gs.all_paths(*given)),
    lambda graph, start, _: list(gs.bfs_order(graph, start)),
    lambda graph, start, _: gs.distances(FilteredGraph(graph), start),
    lambda graph, start, _: gs.components(graph, starts=[start]),
]


@pytest.mark.parametrize("search", [*SEARCHES, partial(gs.astar, heuristic=estimate)])
def test_pairs_without_the_flag_are_refused(search):
    with pytest.raises(gs.InvalidGraphError, match="weighted=True"):
        search(ImplicitGraph(steps_with_costs), (0, 0), (5, 0))


def test_labels_without_the_flag_are_refused_too():
    with pytest.raises(gs.InvalidGraphError, match="labelled=True"):
        gs.bfs(ImplicitGraph(steps_with_names), 0, 5)


async def fetch(*_):
    return []


async def stream(_):
    yield 1


class Remote:
    successors = __call__ = fetch


@pytest.mark.parametrize(
    "call",
    [
        lambda: ImplicitGraph(fetch),
        lambda: ImplicitGraph(stream),
        lambda: ImplicitGraph(Remote()),
        lambda: ImplicitGraph(list, predecessors=partial(fetch, 1)),
        lambda: gs.bfs(ImplicitGraph(lambda node: fetch(node)), 0, 1),
        lambda: gs.bfs(Remote(), 0, 1),
        lambda: gs.bfs({0: [1]}, 0, is_goal=fetch),
        lambda: gs.astar({0: [1]}, 0, 1, heuristic=fetch),
        lambda: gs.dijkstra(nx.path_graph(2), 0, 1, weight=fetch),
        lambda: FilteredGraph({0: [1]}, avoid_nodes=fetch),
        lambda: FilteredGraph({0: [1]}, avoid_edges=fetch),
    ],
)
def test_an_async_function(call):
    with pytest.raises(gs.ArgumentError, match="must be a plain function"):
        call()


@pytest.mark.parametrize("call", [gs.topological_order, gs.longest_path])
@pytest.mark.parametrize(
    "graph",
    [
        nx.path_graph(4),
        AdjacencyList({1: [2]}, directed=False),
        ArrayGraph.from_edges([1], [2], directed=False),
        Grid.from_costs([[1, 2]]),
    ],
    ids=type,
)
def test_an_undirected_graph_has_no_order(call, graph):
    with pytest.raises(gs.CycleError, match="the graph is undirected") as raised:
        call(graph)
    assert raised.value.cycle[0] == raised.value.cycle[-1]


def test_a_node_without_a_parent_has_the_exported_unset(engine):
    grid = Grid.from_text("...#.")
    gs.distances(grid, (0, 2), engine=engine)  # leaves parents behind in the workspace
    reach = gs.distances(grid, (0, 0), max_cost=1, engine=engine)
    parents = [reach.parent((0, column)) for column in range(5)]
    assert parents == [gs.UNSET, (0, 0), gs.UNSET, gs.UNSET, gs.UNSET]
    assert pickle.loads(pickle.dumps(gs.UNSET)) is gs.UNSET

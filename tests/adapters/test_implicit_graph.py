"""A graph behind a database, where each call for a node's edges counts."""

from functools import partial
from statistics import fmean

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsearch as gs
from graphsearch.adapters import ImplicitGraph


def counted(neighbours, calls):
    return lambda node: calls.append(node) or list(neighbours(node))


@pytest.mark.parametrize(
    ("search", "limit"),
    [
        *((one, "max_depth") for one in (gs.bfs, gs.dfs, gs.iddfs, partial(gs.beam, width=99))),
        *((one, "max_cost") for one in (gs.dijkstra, gs.astar, gs.shortest_path, gs.ida_star)),
    ],
)
@given(st.integers(0, 999), st.integers(0, 3))
def test_the_last_ring_is_not_fetched(engine, search, limit, seed, hops):
    truth, calls = nx.gnm_random_graph(14, 24, seed, directed=True), []
    depth = nx.single_source_shortest_path_length(truth, 0)
    graph, options = ImplicitGraph(counted(truth.successors, calls)), {limit: hops}
    options |= {} if isinstance(search, partial) else {"engine": engine}
    result = search(graph, 0, 13, **options)
    assert result.found == (depth.get(13, 9) <= hops)
    assert result.status != "unreachable" or 13 not in depth
    within = {node for node in depth if depth[node] <= hops}
    assert set(gs.distances(graph, 0, max_cost=hops, engine=engine)) == within
    assert all(depth[node] < hops for node in calls)


def test_a_pair_is_searched_from_both_ends(data_dir, engine):
    friends = nx.read_edgelist(data_dir / "edgelists" / "facebook_combined.txt.gz", nodetype=int)
    counts = []
    for start, goal in np.random.default_rng(0).integers(0, 4039, (100, 2)).tolist():
        fetch = counted(friends.neighbors, calls := [])
        result = gs.shortest_path(
            ImplicitGraph(fetch, predecessors=fetch), start, goal, engine=engine
        )
        assert result.cost == nx.shortest_path_length(friends, start, goal)
        counts.append(len(calls))
    assert fmean(counts) < 200


@pytest.mark.parametrize("form", [dict.items, dict, lambda row: list(row.items())])
@pytest.mark.parametrize(("start", "goal"), [("a", "b"), (0, 1), ((0, 0), (0, 1))])
def test_costs_are_not_dropped_or_taken_for_nodes(form, start, goal, engine):
    def row(node):
        return form({goal: 4} if node == start else {})

    with pytest.raises(gs.InvalidGraphError, match="weighted=True"):
        gs.dijkstra(ImplicitGraph(row), start, goal, engine=engine)
    assert gs.dijkstra(ImplicitGraph(row, weighted=True), start, goal, engine=engine).cost == 4


def test_a_cost_that_comes_late_is_not_dropped(engine):
    rows = {"a": {"b": 1}, "b": {"c": 5}, "c": {}}
    with pytest.raises(gs.InvalidGraphError, match="weighted=True"):
        gs.dijkstra(ImplicitGraph(rows.get), "a", "c", engine=engine)


def test_a_pair_that_is_shaped_like_its_node_is_a_node(engine):
    graph = ImplicitGraph(lambda node: [(node[0] + 1, 1)])
    assert gs.dijkstra(graph, (4, 1), (6, 1), engine=engine).cost == 2


def test_a_column_of_a_table_lists_neighbours(engine):
    table = pd.DataFrame({"tail": [5, 7], "head": [7, 9]})
    graph = ImplicitGraph(lambda node: table.loc[table["tail"] == node, "head"])
    assert gs.dijkstra(graph, 5, 9, engine=engine).path == [5, 7, 9]


def test_the_costs_in_a_series_are_not_taken_for_neighbours(engine):
    graph = ImplicitGraph(lambda node: pd.Series({1: 5} if node == 0 else {}, dtype=int))
    with pytest.raises(gs.InvalidGraphError, match="Series"):
        gs.dijkstra(graph, 0, 1, engine=engine)

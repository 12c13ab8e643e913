"""`nearby`: each start's goals within a cost, or its k nearest."""

import pickle
from concurrent.futures import ProcessPoolExecutor
from math import inf

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsearch as gs
from graphsearch.adapters import ArrayGraph, FilteredGraph, Grid, ImplicitGraph, TurnGraph
from graphsearch.adapters.wrapping import open_graph
from graphsearch.testing.strategies import exact_costs
from tests.graphs import every_kind
from tests.oracle import lowest_costs


@given(
    every_kind(exact_costs),
    st.data(),
    st.sampled_from([None, 0, 2, 4.5]),
    st.sampled_from([None, 0, 1, 3]),
)
def test_against_brute_force(engine, example, data, max_cost, k):
    some = st.lists(st.sampled_from(example.nodes), max_size=12)
    listed = open_graph(example.graph).nodes
    starts, goals = data.draw(some), data.draw(some if listed is None else st.none() | some)
    rows, columns, costs = gs.nearby(example.graph, starts, goals, max_cost, k, engine=engine)
    ends = list(listed) if goals is None else goals
    assert rows.tolist() == sorted(rows.tolist())
    for row, start in enumerate(starts):
        lowest, own = lowest_costs(example.edges, start), rows == row
        true = [lowest.get(end, inf) for end in ends]
        within = sorted(c for c in true if c < inf and (max_cost is None or c <= max_cost))
        assert costs[own].tolist() == pytest.approx(within[:k])
        assert costs[own].tolist() == pytest.approx([true[column] for column in columns[own]])
        assert len(set(columns[own].tolist())) == own.sum()


@pytest.mark.parametrize("prepare", [gs.prepare, lambda graph: graph])
def test_columns_follow_nodes_past_walls(engine, prepare):
    grid = Grid([".#..", "...."], wall="#", moves=4)
    for graph in (prepare(grid), prepare(FilteredGraph(grid, avoid_nodes=[(0, 2)]))):
        found = gs.nearby(graph, [(0, 1), (0, 3)], max_cost=1, engine=engine)
        nodes = [list(graph.nodes)[column] for column in found.columns]
        assert set(found.rows.tolist()) == {1}  # a wall reaches nothing
        assert set(nodes) == set(gs.distances(graph, (0, 3), max_cost=1))


def test_the_work_follows_the_answer(engine):
    asked = []
    endless = ImplicitGraph(lambda n: asked.append(n) or [n - 1, n + 1])
    found = gs.nearby(endless, [0, 100], [103, 2, 5, 99], k=1, engine=engine)
    assert (found.columns.tolist(), found.costs.tolist()) == ([1, 3], [2, 1])
    assert len(asked) < 10
    with pytest.raises(gs.MissingCapabilityError, match="no goals="):
        gs.nearby(endless, [0], k=1)


def test_turns_and_keys(engine):
    roads = {"a": {"b": 1}, "b": {"c": 1, "d": 1}, "d": {"b": 1}}
    found = gs.nearby(TurnGraph(roads, {("a", "b", "c"): inf}), ["a"], engine=engine)
    assert found.costs.tolist() == [0, 1, 2, 4]
    counting = ImplicitGraph(lambda state: [[state[0] + 1]], key=tuple)
    assert gs.nearby(counting, [[0]], [[4], [2]], engine=engine).columns.tolist() == [1, 0]


def test_every_way_to_run_gives_the_same_table():
    lattice = nx.convert_node_labels_to_integers(nx.grid_2d_graph(12, 12))
    graph, starts, told = ArrayGraph.from_graph(lattice), range(0, 144, 2), []
    one = gs.nearby(graph, starts, max_cost=3, workers=1, progress=lambda *both: told.append(both))
    assert told[-1] == (72, 72)
    with ProcessPoolExecutor(2) as pool:
        others = [gs.nearby(graph, starts, max_cost=3, executor=pool)]
    others += [gs.nearby(graph, starts, max_cost=3, workers=3), pickle.loads(pickle.dumps(one))]
    for other in others:
        assert all(map(np.array_equal, one, other))
    for limit in (3, 20):  # for the second, it is worth copying the graph into arrays
        tables = (gs.nearby(kind, starts, max_cost=limit) for kind in (graph, lattice))
        assert set(zip(*next(tables), strict=True)) == set(zip(*next(tables), strict=True))


@pytest.mark.parametrize("options", [{"k": -1}, {"k": 1.5}, {"max_cost": -1}, {"max_cost": "far"}])
def test_bad_limits(options):
    with pytest.raises(gs.ArgumentError, match=next(iter(options))):
        gs.nearby({"a": {"b": 1}}, ["a"], **options)

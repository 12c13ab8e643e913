from itertools import pairwise

import networkx as nx
import pytest
from hypothesis import given, reject
from hypothesis import strategies as st

import graphsearch as gs
from graphsearch.adapters import ArrayGraph, Grid, ImplicitGraph
from tests.graphs import every_kind
from tests.oracle import every_simple_path

pairs = st.lists(st.tuples(st.integers(0, 7), st.integers(0, 7)), max_size=14)


def forms(graph):
    yield graph, {}
    yield ArrayGraph.from_graph(graph), {}
    if graph.is_directed():
        yield {node: list(graph[node]) for node in graph}, {}
        yield ImplicitGraph(graph.successors), {"starts": list(graph)}


@given(pairs)
def test_layers_and_counts_of_an_acyclic_graph(engine, pairs):
    truth = nx.MultiDiGraph([(u, v) for u, v in pairs if u < v])
    truth.add_nodes_from([0, 7])
    for graph, options in forms(truth):
        layers = gs.layers(graph, engine=engine, **options)
        assert list(map(sorted, layers)) == list(map(sorted, nx.topological_generations(truth)))
        for goal in truth:
            listed = len(list(nx.all_simple_paths(nx.DiGraph(truth), 0, goal)))
            assert gs.count_paths(graph, 0, goal, engine=engine) == listed


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
@given(pairs)
def test_a_cycle_is_found_just_when_there_is_one(engine, kind, pairs):
    truth = kind(pairs[:8])
    has_one = any(nx.simple_cycles(truth))
    for graph, options in forms(truth):
        cycle = gs.find_cycle(graph, engine=engine, **options)
        assert (cycle is not None) == has_one
        if cycle:
            assert (cycle[0], len(set(cycle))) == (cycle[-1], len(cycle) - 1)
            left = truth.copy()
            for step in pairwise(cycle):
                left.remove_edge(*step)  # which raises if an edge is used twice


def test_grids_have_cycles_and_layers_too(engine):
    assert gs.find_cycle(Grid.from_costs([[1, 2, 3]]), engine=engine) is None
    assert len(gs.find_cycle(Grid.from_text("..\n.."), engine=engine)) == 5
    downhill = Grid([[0] * 40] * 40, wall=1, moves=[(0, 1), (1, 0)])
    assert gs.count_paths(downhill, (0, 0), (39, 39), engine=engine) == 27217014869199032015600
    assert len(gs.layers(downhill, engine=engine)) == 79


def test_a_cycle_stops_layers_and_counts(engine):
    for call in (gs.layers, lambda graph, **options: gs.count_paths(graph, 0, 1, **options)):
        with pytest.raises(gs.CycleError):
            call({0: [1], 1: [0]}, engine=engine)


@given(every_kind(acyclic=True), st.data())
def test_count_paths_takes_the_ends_of_a_search(engine, example, data):
    some = st.lists(st.sampled_from(example.nodes), min_size=1, max_size=3)
    starts, goals = data.draw(some), data.draw(some)
    paths = [every_simple_path(example.edges, start, goals) for start in dict.fromkeys(starts)]
    for ends in ({"goals": goals}, {"is_goal": goals.__contains__}):
        try:
            count = gs.count_paths(example.graph, starts=starts, **ends, engine=engine)
        except gs.CycleError:  # as in an undirected graph
            reject()
        assert count == sum(map(len, paths))

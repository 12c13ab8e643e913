from fractions import Fraction
from itertools import combinations, pairwise
from math import inf

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsearch as gs
from graphsearch.adapters import ArrayGraph, Grid, ImplicitGraph
from graphsearch.testing import graphs
from tests.oracle import assert_valid, close_to, cost_of, lowest_costs, turned_round

SOURCE = object()


@given(graphs(), st.data())
def test_head_starts_are_edges_from_one_more_node(engine, example, data):
    head_starts = st.sampled_from([0, 1, 4, 2.5, inf])
    given = data.draw(st.dictionaries(st.sampled_from(example.nodes), head_starts, max_size=3))
    limit, ways_in = (
        data.draw(st.sampled_from([None, 3])),
        [(SOURCE, *one) for one in given.items()],
    )
    for edges, reverse in ((example.edges, False), (turned_round(example.edges), True)):
        lowest = lowest_costs([*edges, *(way for way in ways_in if way[2] < inf)], SOURCE)
        lowest = {n: c for n, c in lowest.items() if n is not SOURCE and c <= (limit or inf)}
        options = {"max_cost": limit, "engine": engine}
        reach = gs.distances(example.graph, start_costs=given, reverse=reverse, **options)
        assert dict(reach) == close_to(lowest)
        for node, cost in lowest.items():
            path = reach.path_to(node)[:: -1 if reverse else 1]
            assert reach.origin(node) == path[0]
            assert given[path[0]] + cost_of(path, edges) == close_to(cost)
    field = gs.flow_field(example.graph, goal_costs=given, **options)
    assert {node: field.cost(node) for node in lowest} == close_to(lowest)


@pytest.mark.parametrize("cost", [3, 0.5, Fraction(1, 3), 2**53 - 1, 2**70])
@pytest.mark.parametrize("graph", [{0: {1: 2}}, ArrayGraph.from_edges([0], [1], [2])])
def test_a_head_start_keeps_its_type(graph, cost):
    assert repr(dict(gs.distances(graph, start_costs={0: cost}))) == repr({0: cost, 1: cost + 2})


def test_head_starts_that_make_no_sense_are_named():
    with pytest.raises(gs.InvalidCostError, match="gives -1 for node 0"):
        gs.distances({0: [1]}, start_costs={0: -1})
    with pytest.raises(gs.ArgumentError, match="takes a mapping"):
        gs.distances({0: [1]}, start_costs=[0])
    with pytest.warns(gs.GraphSearchWarning, match="start_costs="):
        gs.distances({0: [1]}, starts={0: 5})
    assert gs.flow_field({0: [1, 2]}, [1], goal_costs={2: 7}).origin(0) == 1


@given(st.integers(0, 2**32).map(np.random.default_rng), st.sampled_from([None, 1]))
def test_the_arrays_hold_each_nodes_parent_and_origin(engine, random, limit):
    sparse = ArrayGraph.from_edges(*random.integers(0, 200, (3, 300)), nodes=range(200))
    grid = Grid.from_costs(np.where(random.random((9, 9)) < 0.3, inf, 1))
    for graph, nodes in ((sparse, list(range(200))), (grid, list(np.ndindex(9, 9)))):
        reach = gs.distances(graph, starts=nodes[::70], max_cost=limit, engine=engine)
        place = {node: number for number, node in enumerate(nodes)} | {gs.UNSET: -1}
        assert reach.parent_array.shape == reach.origin_array.shape == reach.array.shape
        assert reach.parent_array.ravel().tolist() == [place[reach.parent(n)] for n in nodes]
        origins = [place[reach.path_to(n)[0]] if n in reach else -1 for n in nodes]
        assert reach.origin_array.ravel().tolist() == origins
    with pytest.raises(gs.NoPathError):
        gs.distances({0: [], 1: []}, 0).origin(1)


@given(graphs(), st.sampled_from([0, 0.3, 0.7, 1]))
def test_alternatives_are_paths_that_overlap_little(engine, example, share):
    start, goal, edges = example.nodes[0], example.nodes[-1], example.edges
    found = gs.alternative_paths(example.graph, start, goal, 4, share, engine=engine)
    best = lowest_costs(edges, start).get(goal)
    assert [one.cost for one in found[:1]] == close_to([] if best is None else [best])
    for result in found:
        assert_valid(result, edges, start, [goal])
        assert len(set(result.path)) == len(result.path)
    for one, other in combinations(found, 2):
        shared = set(pairwise(one.path)) & set(pairwise(other.path))
        assert one.cost <= other.cost
        assert one.path != other.path
        assert sum(cost_of(list(step), edges) for step in shared) <= share * one.cost + 1e-9
        assert len(shared) <= share * (min(len(one.path), len(other.path)) - 1) + 1e-9


@given(st.lists(st.lists(st.integers(1, 9), min_size=2, max_size=4), min_size=1, max_size=5))
def test_separate_roads_are_all_found_in_order(roads):
    graph = {"a": {}}
    for road, costs in enumerate(roads):
        stops = ["a", *((road, stop) for stop in range(len(costs) - 1)), "z"]
        for (tail, head), cost in zip(pairwise(stops), costs, strict=True):
            graph.setdefault(tail, {})[head] = cost
    for form in (graph, ImplicitGraph(lambda node: graph.get(node, {}), weighted=True)):
        found = gs.alternative_paths(form, "a", "z", 9, max_overlap=0)
        assert [result.cost for result in found] == sorted(map(sum, roads))


def test_alternatives_on_an_endless_graph():
    plane = ImplicitGraph(lambda at: [at + step for step in (1, -1, 1j, -1j)])
    assert [one.cost for one in gs.alternative_paths(plane, 0, 5, 3)] == [5, 7, 7]
    line = ImplicitGraph(lambda n: [n - 1, n + 1])
    assert [one.cost for one in gs.alternative_paths(line, 0, 5, 3)] == [5]


@pytest.mark.parametrize("kind", [lambda G: G, ArrayGraph.from_graph, gs.prepare])
def test_an_undirected_edge_is_shared_whichever_way_it_is_taken(kind, engine):
    rows = "0 4 9, 0 1 3, 1 5 2, 1 2 3, 2 6 2, 2 3 3, 3 7 1, 4 5 2, 5 6 2, 6 7 3"
    G = nx.parse_edgelist(rows.split(", "), nodetype=int, data=[("weight", int)])
    found = gs.alternative_paths(kind(G), 0, 7, 3, max_overlap=0.3, engine=engine)
    assert len(found) >= 2
    for one, other in combinations(found, 2):
        steps = [set(map(frozenset, pairwise(result.path))) for result in (one, other)]
        shared = steps[0] & steps[1]
        assert sum(G.edges[tuple(step)]["weight"] for step in shared) <= 0.3 * one.cost
        assert len(shared) <= 0.3 * min(map(len, steps))


@pytest.mark.parametrize(
    ("graph", "options", "message"),
    [
        ({0: {1: -1}}, {"goals": [1]}, "and flow_field needs costs of 0 or more"),
        ({0: [1]}, {"goal_costs": {1: -1}}, "goal_costs gives -1"),
        ({0: [1]}, {"goal_costs": [1]}, "goal_costs takes a mapping"),
    ],
)
def test_the_errors_of_a_flow_field_use_its_own_names(graph, options, message):
    with pytest.raises(gs.GraphSearchError, match=message):
        gs.flow_field(graph, **options)

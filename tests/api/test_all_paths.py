"""`all_paths` against brute force, in both engines."""

import random
from fractions import Fraction
from itertools import islice, pairwise
from math import inf

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsearch as gs
from graphsearch.adapters import ArrayGraph, FilteredGraph, Grid, ImplicitGraph
from tests.meter import Meter

NODES = st.integers(0, 6)
EDGES = st.lists(st.tuples(NODES, NODES, st.sampled_from([0, 1, 2, 3, 0.5])), max_size=24)
ENDS = st.lists(NODES, min_size=1, max_size=2, unique=True)


def multigraph(edges):
    graph = nx.MultiDiGraph()
    graph.add_nodes_from(range(7))
    graph.add_weighted_edges_from(edges)
    return graph


def as_function(graph):
    def moves(node):
        return [(v, cost, key) for _, v, key, cost in graph.edges(node, "weight", keys=True)]

    return ImplicitGraph(moves, weighted=True, labelled=True)


def brute_force(graph, path, goals, depth, budget):
    if path[-1] in goals:
        yield []
    for u, v, key, cost in graph.edges(path[-1], "weight", keys=True):
        if v not in path and depth and cost <= budget:
            for rest in brute_force(graph, [*path, v], goals, depth - 1, budget - cost):
                yield [(u, v, key), *rest]


@pytest.mark.parametrize(
    "kind", [lambda graph: graph, ArrayGraph.from_graph, as_function, FilteredGraph]
)
@given(EDGES, ENDS, ENDS, st.sampled_from([inf, 0, 2, 3]), st.sampled_from([inf, 0, 2.5, 4]))
def test_against_brute_force(kind, edges, starts, goals, depth, budget):
    truth = multigraph(edges)
    ways = [(s, way) for s in starts for way in brute_force(truth, [s], goals, depth, budget)]
    asked = {"starts": starts, "goals": goals, "max_depth": depth, "max_cost": budget}
    for as_edges, expected in [
        (True, [way for _, way in ways]),
        (False, map(list, {(start, *(edge[1] for edge in way)) for start, way in ways})),
    ]:
        found = list(gs.all_paths(kind(truth), **asked, edges=as_edges))
        assert found == list(gs.all_paths(kind(truth), **asked, edges=as_edges, engine="python"))
        assert sorted(found) == sorted(expected)


@pytest.mark.parametrize("seed", range(40))
def test_dead_ends_under_both_limits(seed, engine):
    draw = random.Random(seed)
    truth = multigraph((*draw.sample(range(12), 2), draw.randrange(9)) for _ in range(45))
    depth, budget = draw.choice([4, 6, inf]), draw.randrange(8, 25)
    found = gs.all_paths(truth, 0, 1, max_depth=depth, max_cost=budget, edges=True, engine=engine)
    assert sorted(found) == sorted(brute_force(truth, [0], [1], depth, budget))


@pytest.mark.parametrize("shape", [[[0] * 3] * 3, [[[0] * 2] * 2] * 2])
@pytest.mark.parametrize("max_cost", [None, 4.5])
def test_the_engines_agree_on_grids(shape, max_cost):
    grid = Grid(shape, wall=1)
    ends = min(grid.nodes), max(grid.nodes)
    found = list(gs.all_paths(grid, *ends, max_cost=max_cost))
    assert found == list(gs.all_paths(grid, *ends, max_cost=max_cost, engine="python")) != []


def test_edges_without_keys_are_pairs(engine):
    graph = ArrayGraph.from_edges([0, 0, 1], [1, 1, 2], [2, 1, 1])
    assert list(gs.all_paths(graph, 0, 2, edges=True, engine=engine)) == [[(0, 1), (1, 2)]]


def test_ever_cheaper_ways_to_a_dead_end(engine):
    meter, edges = Meter(), [(40, "t", 2**42)]
    for node in range(40):
        edges += [(node, ~node, 2 ** (40 - node)), (~node, node + 1, 0), (node, node + 1, 0)]
    graph, ends = meter.graph(edges, implicit=True), (meter.node(0), meter.node("t"))
    found = meter.take(1, 10**5, lambda: gs.all_paths(graph, *ends, max_cost=2**42, engine=engine))
    assert found == [list(map(meter.node, [*range(41), "t"]))]


def test_only_the_cheap_parallel_edges_are_tried():
    graph = nx.MultiDiGraph()
    graph.add_weighted_edges_from((u, u + 1, cost) for u in range(60) for cost in (2, 1))
    assert len(list(gs.all_paths(graph, 0, 60, max_cost=61, edges=True))) == 61


def test_python_takes_over_at_a_fraction():
    graph = {0: {3: 1, 1: 1}, 1: {2: Fraction(1, 3), 3: 2}, 2: {3: Fraction(2, 3)}}
    assert list(gs.all_paths(graph, 0, 3, max_cost=2)) == [[0, 3], [0, 1, 2, 3]]


def test_a_negative_cost_is_refused_only_under_a_limit(engine):
    graph = {0: {1: 5}, 1: {2: -5}}
    assert list(gs.all_paths(graph, 0, 2, engine=engine)) == [[0, 1, 2]]
    with pytest.raises(gs.InvalidCostError):
        list(gs.all_paths(graph, 0, 2, max_cost=1, engine=engine))


def test_labels_follow_the_state_and_not_its_key(engine):
    def moves(state):
        return [([state[0] + step], step) for step in (1, -1) if abs(state[0] + step) < 4]

    graph = ImplicitGraph(moves, labelled=True, key=lambda state: abs(state[0]))
    assert list(gs.all_paths(graph, [0], [2], edges=True, engine=engine)) == [
        [([0], [1], 1), ([1], [2], 1)],
        [([0], [-1], -1), ([-1], [-2], -1)],
    ]


def test_it_is_lazy_on_an_endless_graph(engine):
    graph = ImplicitGraph(lambda node: [node + 1])
    found = gs.all_paths(graph, 0, is_goal=lambda node: node % 2, edges=True, engine=engine)
    assert list(islice(found, 2)) == [[(0, 1)], list(pairwise(range(4)))]


def test_a_parallel_edge_deleted_between_two_paths(engine):
    graph = nx.MultiDiGraph([(0, 1), (0, 1)])
    found = gs.all_paths(graph, 0, 1, edges=True, engine=engine)
    next(found)
    graph.remove_edge(0, 1, 1)
    with pytest.raises(gs.GraphChangedError):
        next(found)

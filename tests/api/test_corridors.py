"""Many paths between a near pair come from a small part of a social graph."""

import random
from fractions import Fraction
from functools import cache, partial
from itertools import islice

import networkx as nx
import pytest

import graphsearch as gs
from graphsearch.adapters import ArrayGraph, FilteredGraph, ReversedGraph
from tests.meter import Meter

COSTS = {
    "ones": lambda draw: 1,
    "ints": lambda draw: draw.choice([0, *[1, 2, 3, 4] * 10]),
    "floats": lambda draw: draw.choice([0.1, 0.2, 0.3, 0.7]),
    "fractions": lambda draw: Fraction(draw.randrange(1, 7), 3),
}


@cache
def small_world(costs, size=400):
    draw, graph = random.Random(0), nx.DiGraph()
    for u, v in nx.barabasi_albert_graph(size, 4, seed=0).edges:
        graph.add_weighted_edges_from((*ends, COSTS[costs](draw)) for ends in [(u, v), (v, u)])
    return graph


@pytest.mark.parametrize("costs", COSTS)
@pytest.mark.parametrize("kind", [nx.DiGraph, ArrayGraph.from_graph, FilteredGraph])
def test_the_answers_are_those_of_a_whole_search(costs, kind, engine):
    truth, draw = small_world(costs), random.Random(1)
    if costs == "fractions":
        engine, kind = ("python" if engine == "python" else "auto"), nx.DiGraph
    graph = kind(truth)
    for count in (1, 1, 1, 2):
        ends = {"starts": draw.sample(range(400), count), "goals": draw.sample(range(400), count)}
        tied = gs.all_shortest_paths(graph, **ends, engine=engine)
        whole = gs.all_shortest_paths(graph, **ends, engine=engine, max_expansions=10**6)
        assert (tied.cost, list(tied)) == (whole.cost, list(whole))
        short = gs.all_shortest_paths(graph, **ends, engine=engine, max_cost=tied.cost * 0.9)
        assert short.status == "limit" or not tied.cost


@pytest.mark.parametrize("costs", COSTS)
@pytest.mark.parametrize("k", [1, 12])
def test_k_paths_cost_what_networkx_finds(costs, k):
    truth, draw = small_world(costs), random.Random(2)
    for graph in (truth, ReversedGraph(truth.reverse())):
        ends = draw.sample(range(400), 2)
        paths = islice(nx.shortest_simple_paths(truth, *ends, "weight"), k)
        expected = [nx.path_weight(truth, path, "weight") for path in paths]
        found = gs.k_shortest_paths(graph, *ends, k)
        assert [one.cost for one in found] == pytest.approx(expected)
        limited = gs.k_shortest_paths(graph, *ends, k + 1000, max_cost=expected[0])
        assert len(limited) == gs.all_shortest_paths(graph, *ends).count


def test_fewer_paths_than_were_asked_for():
    graph = nx.DiGraph(small_world("ones"))
    graph.add_edges_from([("s", 0), (0, "t")])
    assert [one.path for one in gs.k_shortest_paths(graph, "s", "t", 3)] == [["s", 0, "t"]]


@cache
def metered_world():
    meter, draw, graph = Meter(), random.Random(0), nx.Graph()
    shape = nx.barabasi_albert_graph(5000, 6, seed=0)
    graph.add_weighted_edges_from(
        (meter.node(u), meter.node(v), draw.randrange(10, 20)) for u, v in shape.edges
    )
    goal = max(nx.descendants_at_distance(shape, 4999, 3))
    return meter, graph, (meter.node(4999), meter.node(goal))


@pytest.mark.parametrize("weight", [None, "weight"])
@pytest.mark.parametrize("search", [gs.all_shortest_paths, partial(gs.k_shortest_paths, k=2)])
def test_a_near_pair_takes_less_than_a_sweep(weight, search):
    meter, graph, ends = metered_world()
    gs.shortest_path(graph, *ends, weight=weight)  # which checks the costs, once for the graph
    meter.left = 10**9
    gs.dijkstra(graph, *ends, weight=weight)
    sweep = 10**9 - meter.left
    assert meter.take(9, sweep // 2, lambda: search(graph, *ends, weight=weight))

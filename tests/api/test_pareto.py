"""`pareto_paths`: every trade-off between a cost and a resource, against brute force."""

import pickle
import random
from collections import Counter
from fractions import Fraction
from itertools import islice, pairwise
from math import inf, nan

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsearch as gs
from graphsearch.adapters import (
    ArrayGraph,
    FilteredGraph,
    Grid,
    ImplicitGraph,
    ReversedGraph,
    TurnGraph,
)
from tests.graphs import every_kind
from tests.oracle import unbeaten

amounts = st.integers(0, 9)
budgets = st.none() | st.integers(0, 20)


def sums_of(results):
    return [(result.cost, result.resource) for result in results]


def assert_is_a_walk(result, edges):
    """Require that some choice among parallel edges gives the result's two sums."""
    sums = {(0, 0)}
    for step in pairwise(result.path):
        parallel = [edge[2:] for edge in edges if edge[:2] == step]
        sums = {(paid + cost, used + more) for paid, used in sums for cost, more in parallel}
    assert (result.cost, result.resource) in sums


@given(every_kind(amounts), budgets, st.randoms(use_true_random=True), st.data())
def test_a_function_on_every_kind_of_graph(example, budget, choose, data):
    toll = {edge[:2]: choose.choice([0, 1, 2, 3, 5, 8, inf]) for edge in example.edges}
    edges = [(*edge, toll[edge[:2]]) for edge in example.edges if toll[edge[:2]] < inf]
    some = st.lists(st.sampled_from(example.nodes), min_size=1, max_size=2)
    starts, goals = data.draw(some), data.draw(some)
    ends = data.draw(st.sampled_from([{"goals": goals}, {"is_goal": goals.__contains__}]))
    options = {"resource": lambda *step: toll[step], "max_resource": budget, "starts": starts}
    python, native = (
        list(gs.pareto_paths(example.graph, **options, **ends, engine=engine))
        for engine in ("python", "native")
    )
    assert python == native
    rounded = [(u, v, Fraction(round(cost * 10**9), 10**9), more) for u, v, cost, more in edges]
    expected = [
        pair for pair in unbeaten(rounded, starts, goals) if budget is None or pair[1] <= budget
    ]
    assert sums_of(native) == [(pytest.approx(float(cost)), used) for cost, used in expected]
    for result in native:
        assert (result.path[0] in starts, result.path[-1] in goals) == (True, True)
        assert_is_a_walk(result, edges)


def multigraph(edges, directed):
    G = nx.empty_graph(6, nx.MultiDiGraph if directed else nx.MultiGraph)
    G.add_edges_from((u, v, {"weight": cost, "toll": toll}) for u, v, cost, toll in edges)
    return G


def stored(kind, edges, directed):
    """Return a graph of six nodes that holds the edges, and the argument for their resources."""
    if kind == "networkx":
        return multigraph(edges, directed), "toll"
    if kind == "copy":
        G = multigraph(edges, directed)
        return ArrayGraph.from_graph(G), [toll for *_, toll in G.edges(data="toll")]
    tails, heads, costs, tolls = ([edge[part] for edge in edges] for part in range(4))
    graph = ArrayGraph.from_edges(tails, heads, costs, nodes=range(6), directed=directed)
    if kind == "repriced":
        graph = graph.with_costs(range(len(costs))).with_costs(costs)
    return gs.prepare(graph) if kind == "prepared" else graph, np.array(tolls)


node = st.integers(0, 5)
edge_lists = st.lists(st.tuples(node, node, amounts | st.just(inf), amounts), max_size=20)
kinds = st.sampled_from(["networkx", "copy", "arrays", "repriced", "prepared"])
views = st.lists(st.sampled_from(["reversed", "node", "edge", "test"]), max_size=2)


@given(kinds, edge_lists, st.booleans(), views, st.booleans(), budgets)
def test_parallel_edges_have_their_own_resources(engine, kind, edges, directed, views, hops, limit):
    graph, resource = stored(kind, edges, directed)
    edges = [edge for edge in edges if edge[2] < inf]
    edges += [(v, u, *rest) for u, v, *rest in edges if not directed]
    for view in views:
        if view == "reversed":
            graph, edges = ReversedGraph(graph), [(v, u, *rest) for u, v, *rest in edges]
        elif view == "edge":
            graph = FilteredGraph(graph, avoid_edges=[(0, 3), (3, 0)])
            edges = [edge for edge in edges if set(edge[:2]) != {0, 3}]
        else:
            graph = FilteredGraph(graph, avoid_nodes=[2] if view == "node" else lambda n: n == 2)
            edges = [edge for edge in edges if 2 not in edge[:2]]
    options = {"resource": resource, "max_cost": limit, "engine": engine}
    if hops and not (kind == "networkx" and not views):  # which would not read the costs of inf
        options["weight"], edges = None, [(u, v, 1, toll) for u, v, _, toll in edges]
    results = list(gs.pareto_paths(graph, 0, 5, **options))
    expected = unbeaten(edges, [0], [5])
    assert sums_of(results) == [pair for pair in expected if limit is None or pair[0] <= limit]
    for result in results:
        assert_is_a_walk(result, edges)


@given(kinds, edge_lists, st.dictionaries(st.tuples(node, node, node), amounts | st.just(inf)))
def test_turns(engine, kind, edges, turns):
    graph, resource = stored(kind, edges, True)
    results = gs.pareto_paths(TurnGraph(graph, turns), 0, 5, resource=resource, engine=engine)
    between_arrivals = [
        ((before, u), (u, v), total, toll)
        for u, v, cost, toll in edges
        for before in (None, *range(6))
        if (total := cost + turns.get((before, u, v), 0)) < inf
    ]
    results, goals = list(results), [(before, 5) for before in range(6)]
    assert sums_of(results) == unbeaten(between_arrivals, [(None, 0)], goals)
    assert all(result.path[0] == 0 and result.path[-1] == 5 for result in results)


@pytest.mark.parametrize("kind", ["networkx", "copy"])
def test_labels_name_the_parallel_edge(engine, kind):
    graph, resource = stored(kind, [(0, 1, 5, 0), (0, 1, 1, 9), (0, 1, 6, 6)], True)
    results = gs.pareto_paths(graph, 0, 1, resource=resource, engine=engine)
    assert [result.edges for result in results] == [[(0, 1, 1)], [(0, 1, 0)]]


def test_a_long_front(engine):
    choose, G = random.Random(1), nx.grid_2d_graph(7, 7).to_directed()
    for *_, data in G.edges(data=True):
        data.update(weight=(cost := choose.randint(1, 30)), toll=choose.randint(31, 40) - cost)
    edges = [(u, v, data["weight"], data["toll"]) for u, v, data in G.edges(data=True)]
    expected = unbeaten(edges, [(0, 0)], [(6, 6)])
    assert len(expected) > 20
    assert sums_of(gs.pareto_paths(G, (0, 0), (6, 6), resource="toll", engine=engine)) == expected


def test_rounding_makes_no_trade_off(engine):
    graph, tolls = stored("arrays", [(0, 1, 0.1, 1), (1, 2, 0.2, 1), (0, 2, 0.3, 5)], True)
    (best,) = gs.pareto_paths(graph, 0, 2, resource=tolls, engine=engine)
    assert best.path == [0, 1, 2]
    graph, tolls = stored("arrays", [(0, 1, 1, 0.1), (1, 2, 1, 0.2), (0, 2, 5, 0.3)], True)
    (best,) = gs.pareto_paths(graph, 0, 2, resource=tolls, max_resource=0.3, engine=engine)
    assert best.path == [0, 1, 2]


@pytest.mark.parametrize("huge", [10**30 + 1, Fraction(1, 3) + 10**9])
def test_numbers_that_no_float_holds(huge):
    G = multigraph([(0, 5, 1, 3), (0, 1, 2, 0), (1, 2, 0, 0), (2, 5, huge, 1)], True)
    results = gs.pareto_paths(G, 0, is_goal=lambda node: node == 5, resource="toll")
    assert sums_of(results) == [(1, 3), (huge + 2, 1)]


@pytest.mark.parametrize("has_predecessors", [False, True])
def test_an_endless_graph_is_searched_lazily_and_asked_once(engine, has_predecessors):
    asked = Counter()

    def moves(sign):
        return lambda n: asked.update([(sign, n)]) or [(n + sign, 2), (n + 2 * sign, 1)]

    def toll(u, v):
        asked["toll", u, v] += 1
        return 3 * (v - u - 1)

    back = moves(-1) if has_predecessors else None
    graph = ImplicitGraph(moves(1), weighted=True, predecessors=back)
    results = gs.pareto_paths(graph, 0, 10, resource=toll, engine=engine)
    assert not asked
    assert sums_of(islice(results, 3)) == [(5, 15), (8, 12), (11, 9)]
    assert set(asked.values()) == {1}


def test_the_timeout_ends_an_endless_search(engine):
    graph = ImplicitGraph(lambda n: [n + 1])
    with pytest.raises(gs.SearchTimeoutError):
        next(gs.pareto_paths(graph, 0, -1, resource=max, timeout=0.01, engine=engine))


def test_the_timeout_ends_a_long_front_in_arrays(engine):
    steps, zeros, powers = [*range(40)] * 2, [0] * 40, [2**step for step in range(40)]
    graph = ArrayGraph.from_edges(steps, [step + 1 for step in steps], powers + zeros)
    with pytest.raises(gs.SearchTimeoutError):
        list(gs.pareto_paths(graph, 0, 40, resource=zeros + powers, timeout=0.02, engine=engine))


def test_an_edit_between_two_results_is_noticed(engine):
    grid = Grid.from_costs([[1, 1, 1], [5, 5, 5]])
    results = gs.pareto_paths(
        grid, (0, 0), (0, 2), resource=lambda u, v: v == (0, 1), engine=engine
    )
    next(results)
    grid.block((1, 1))
    with pytest.raises(gs.GraphChangedError):
        next(results)
    G = multigraph([(0, 5, 1, 9), (0, 1, 2, 0), (1, 5, 2, 0)], True)
    results = gs.pareto_paths(G, 0, 5, resource="toll", engine=engine)
    next(results)
    G.remove_edge(0, 1)
    with pytest.raises(gs.GraphChangedError):
        next(results)


@pytest.mark.parametrize("bad", [-1, nan, None, "free"])
@pytest.mark.parametrize("kind", ["networkx", "copy", "function"])
def test_a_bad_resource(engine, kind, bad):
    graph, resource = stored(kind.replace("function", "copy"), [(0, 1, 1, bad)], True)
    if kind == "function":
        resource = lambda u, v: bad  # noqa: E731
    with pytest.raises(gs.InvalidCostError, match="resource"):
        list(gs.pareto_paths(graph, 0, 1, resource=resource, engine=engine))


def test_arguments_are_checked_at_the_call():
    G = multigraph([(0, 1, 1, 1), (3, 4, 1, 1)], True)
    arrays = ArrayGraph.from_graph(G)
    for graph, options, error, words in [
        (G, {"resource": "tol"}, gs.InvalidCostError, "no attribute 'tol'"),
        (G, {"resource": [1, 1]}, gs.ArgumentError, "the name of an edge attribute"),
        (G, {"resource": "toll", "max_resource": -1}, gs.ArgumentError, "max_resource"),
        (arrays, {"resource": "toll"}, gs.ArgumentError, "an array with a number for each edge"),
        (arrays, {"resource": [1]}, gs.InvalidGraphError, "each of the 2 edges"),
        (arrays, {"resource": {0: 1, 1: 1}}, gs.ArgumentError, "resources"),
        ({0: [1]}, {"resource": [1]}, gs.ArgumentError, "a function of"),
        ({0: [2]}, {"resource": max}, gs.NodeNotFoundError, "1"),
    ]:
        with pytest.raises(error, match=words):
            gs.pareto_paths(graph, 0, 1, **options)


def test_a_result_keeps_its_resource():
    (result,) = gs.pareto_paths({0: {1: 2}}, 0, 1, resource=lambda u, v: 0.5)
    assert pickle.loads(pickle.dumps(result)).resource == 0.5
    assert gs.dijkstra({0: {1: 2}}, 0, 1).resource is None

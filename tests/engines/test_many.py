"""Each method for many answers gives the same costs, and the shape of the job picks among them."""

from itertools import pairwise, product
from math import inf

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csgraph, csr_array

import graphsearch as gs
from graphsearch import kernels
from graphsearch.adapters import ArrayGraph, FilteredGraph, ImplicitGraph, ReversedGraph
from graphsearch.adapters.wrapping import open_graph
from graphsearch.engines import many
from graphsearch.testing.strategies import array_graphs
from tests.oracle import cost_of, lowest_costs
from tests.searches import fewer_examples


@st.composite
def random_graphs(draw):
    """Draw a graph that counts hops, perhaps under a view, and the hops between all its nodes."""
    random, size = np.random.default_rng(draw(st.integers(0, 999))), draw(st.integers(1, 200))
    tails, heads = random.integers(0, size, (2, size * draw(st.sampled_from([1, 2, 12]))))
    directed = draw(st.booleans())
    graph = ArrayGraph.from_edges(tails, heads, nodes=range(size), directed=directed)
    is_edge = np.zeros((size, size), bool)
    is_edge[tails, heads] = True
    is_edge |= is_edge.T & (not directed)
    if size > 1 and draw(st.booleans()):
        closed = [(u, v) for u, v in zip(tails[:9].tolist(), heads[:9].tolist(), strict=True)]
        closed += [(v, u) for u, v in closed]
        graph = FilteredGraph(graph, avoid_nodes=[size - 1], avoid_edges=closed)
        is_edge[tuple(np.transpose(closed))] = is_edge[-1] = is_edge[:, -1] = False
    if draw(st.booleans()):
        graph, is_edge = ReversedGraph(graph), is_edge.T
    return graph, is_edge, csgraph.shortest_path(csr_array(is_edge), unweighted=True)


@fewer_examples
@given(random_graphs(), st.data())
def test_hops_by_bits(drawn, data):
    graph, _, hops = drawn
    some = st.lists(st.sampled_from(list(graph.nodes)), min_size=1, max_size=9)
    starts, goals = (data.draw(some | st.just(list(graph.nodes))) for _ in range(2))
    found = many.matrix(open_graph(graph), "bits", starts, goals)
    assert np.array_equal(found, hops[np.ix_(starts, goals)])
    assert np.array_equal(gs.distance_matrix(graph, starts, goals), found)


@given(random_graphs(), st.sampled_from([0, 1, 2, inf]), st.integers(1, 3))
def test_a_tree_of_hops(drawn, limit, count):
    graph, is_edge, hops = drawn
    starts = list(graph.nodes)[:count]
    costs, parents = kernels.hop_tree(open_graph(graph)._arcs_out, starts, limit)
    nearest = hops[starts].min(axis=0)
    assert np.array_equal(costs, np.where(nearest <= limit, nearest, inf))
    children = np.flatnonzero((costs > 0) & (costs < inf))
    assert is_edge[parents[children], children].all()
    assert (costs[parents[children]] == costs[children] - 1).all()
    assert np.array_equal(gs.distances(graph, starts=starts, max_cost=limit).array, costs)


@given(array_graphs(), st.data())
def test_pairs_and_sweeps_agree(example, data):
    some = st.lists(st.sampled_from(example.nodes), min_size=1, max_size=6)
    starts, goals = data.draw(some), data.draw(some)
    true = [
        [lowest_costs(example.edges, start).get(goal, inf) for goal in goals] for start in starts
    ]
    for method in ("pairs", "sweeps"):
        found = many.matrix(open_graph(example.graph), method, starts, goals)
        assert np.asarray(found) == pytest.approx(np.array(true))


@given(array_graphs(), st.data())
def test_pairs_that_share_an_end(engine, example, data):
    node = st.sampled_from(example.nodes)
    start, goal, others = data.draw(node), data.draw(node), data.draw(st.lists(node, min_size=4))
    pairs = data.draw(st.permutations([*product([start], others), *product(others, [goal])]))
    rows = {tail: [edge[1:] for edge in example.edges if edge[0] == tail] for tail in example.nodes}
    for graph in (example.graph, ImplicitGraph(rows.get, weighted=True)):
        for (u, v), result in zip(
            pairs, gs.shortest_paths(graph, pairs, engine=engine), strict=True
        ):
            assert result.cost == pytest.approx(lowest_costs(example.edges, u).get(v, inf))
            if result:
                assert (result.path[0], result.path[-1]) == (u, v)
                assert result.cost == cost_of(result.path, example.edges)
            else:
                assert result.status == "unreachable"


@pytest.fixture(scope="module")
def social():
    tails, heads = np.random.default_rng(0).integers(0, 50_000, (2, 400_000))
    return ArrayGraph.from_edges(tails, heads, directed=False)


@pytest.fixture(scope="module")
def town():
    cells = np.arange(200 * 200).reshape(200, 200)
    tails = np.concatenate([cells[1:].ravel(), cells[:, 1:].ravel()])
    heads = np.concatenate([cells[:-1].ravel(), cells[:, :-1].ravel()])
    costs = np.random.default_rng(0).integers(5, 15, len(tails))
    return ArrayGraph.from_edges(tails, heads, costs, nodes=range(cells.size), directed=False)


def test_the_shape_of_a_matrix_picks_its_method(social, town):
    assert many.matrix_method(social, range(3), range(3, 6)) == "pairs"
    assert many.matrix_method(social, range(10), range(10, 20)) == "pairs"
    assert many.matrix_method(social, range(500), range(500)) == "bits"
    assert many.matrix_method(town, range(0, 40_000, 999), range(0, 40_000, 777)) == "sweeps"
    assert many.matrix_method(town, range(20), range(200, 230)) == "sweeps"


@pytest.mark.parametrize("backward", [False, True])
def test_only_pairs_that_cost_more_than_a_tree_share_one(social, town, backward):
    pairs = [(5, goal)[:: -1 if backward else 1] for goal in range(100, 40_000, 997)]
    assert len({result.stats.expanded for result in gs.shortest_paths(town, pairs)}) == 1
    assert max(result.stats.expanded for result in gs.shortest_paths(social, pairs)) < 1000


def test_a_function_is_asked_once_for_pairs_that_share_a_start():
    asked = []
    counting = ImplicitGraph(lambda n: asked.append(n) or [n + 1])
    results = gs.shortest_paths(counting, [(0, goal) for goal in (9, 3, 7, 5)])
    assert [result.cost for result in results] == [9, 3, 7, 5]
    assert all(a < b for a, b in pairwise(asked))


def test_a_pair_by_cost_does_not_sweep_a_social_graph():
    random, size = np.random.default_rng(0), 20_000
    ends = (size * random.random((2, 10 * size)) ** 3).astype(int)
    graph = ArrayGraph.from_edges(*ends, random.integers(1, 101, 10 * size), nodes=range(size))
    result = gs.shortest_path(graph, 500, 600)
    assert result.cost == gs.dijkstra(graph, 500, 600).cost
    assert result.stats.expanded < size // 20

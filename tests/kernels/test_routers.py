"""Every method behind `shortest_path` and `distances`, against the plain Dijkstra."""

from itertools import product
from math import inf

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsearch as gs
from graphsearch import kernels
from graphsearch.adapters import ArrayGraph, Grid, ReversedGraph
from graphsearch.arrays.geometry import CORNER_RULES
from graphsearch.engines.plan import router_for
from graphsearch.prepared.shortcuts import contract, label, subgoal_graph
from graphsearch.testing import ADAPTERS, graphs, wide_costs
from tests.lattices import any_cell, random_edit, random_lattice
from tests.oracle import assert_valid, close_to, lowest_costs

FINITE = [kind for kind in ADAPTERS if kind != "implicit"]
seeds = st.integers(0, 2**32)
COSTS = {
    "units": lambda random, size: np.ones(size, int),
    "ints and zeros": lambda random, size: random.integers(0, 4, size),
    "tenths and zeros": lambda random, size: random.integers(0, 5, size) / 10,
    "reals": lambda random, size: random.uniform(1, 9, size),
    "spread": lambda random, size: 10 ** random.uniform(-9, 9, size),
    "few outliers": lambda random, size: np.where(
        random.random(size) < 0.08, 10.0 ** random.choice([-12, 4, 18], size), random.random(size)
    ),
}


def assert_as_dijkstra(fast, plain, pairs):
    for start, goal in pairs:
        result = gs.shortest_path(fast, start, goal, engine="native")
        assert result.cost == close_to(gs.dijkstra(plain, start, goal).cost)
        if result:
            assert (result.path[0], result.path[-1]) == (start, goal)
            assert len(set(result.path)) == len(result.path)
            total = 0
            for tail, head in result.edges:
                total += dict(plain.successors(tail))[head]
            assert total == result.cost


def contracted(graph, max_work=2**60, build=contract):
    """Prepare the graph with shortcuts, whether or not that pays."""
    prepared = gs.prepare(graph)
    arrays = prepared.array_view()
    on_subgoals = arrays.is_grid and arrays.has_subgoals
    arrays.hierarchy = build(
        subgoal_graph(arrays, 2**30) if on_subgoals else arrays, max_work, False
    )
    return prepared


def climbed_matrix(prepared, starts, goals):
    """Fill a matrix through the hierarchy, however small it is."""
    return router_for(prepared.array_view()).matrix(starts, goals)


def random_cells(random, grid, count):
    return [
        tuple(map(tuple, pair)) for pair in random.integers(0, grid.shape, (count, 2, 2)).tolist()
    ]


@given(graphs(adapters=FINITE, max_nodes=12) | graphs(wide_costs, FINITE, 12))
def test_every_pair_of_a_small_graph(example):
    prepared = contracted(example.graph)
    matrices = [
        gs.distance_matrix(example.graph, example.nodes),
        climbed_matrix(prepared, example.nodes, example.nodes),
    ]
    for row, start in enumerate(example.nodes):
        lowest = lowest_costs(example.edges, start)
        expected = [lowest.get(goal, inf) for goal in example.nodes]
        assert [matrix[row].tolist() for matrix in matrices] == [close_to(expected)] * 2
        for goal, graph in product(example.nodes, (example.graph, prepared)):
            result = gs.shortest_path(graph, start, goal)
            assert result.cost == close_to(lowest.get(goal, inf))
            if result:
                assert_valid(result, example.edges, start, [goal])


@pytest.mark.parametrize("corners", CORNER_RULES)
@given(seeds, st.sampled_from([0, 0.003, 0.03, 0.15, 0.3, 0.45]), st.sampled_from([1, 0.3, 0]))
def test_jump_points_through_edits(corners, seed, density, cost):
    random = np.random.default_rng(seed)
    shape = random.permutation([random.integers(1, 40), random.choice([5, 63, 64, 65, 130, 700])])
    costs = np.where(random.random(shape) < density, inf, cost)
    grid = Grid.from_costs(costs, moves=8, corner_cutting=corners)
    for _ in range(3):
        assert type(router_for(grid.array_view())).__name__ == "JumpPointRouter" or cost != 1
        assert_as_dijkstra(grid, grid, random_cells(random, grid, 4))
        for wall, door in random_cells(random, grid, 8):
            grid.block(wall)
            grid.open(door, cost)


@pytest.mark.parametrize(
    ("moves", "corners"), [(4, "never"), *((8, rule) for rule in CORNER_RULES)]
)
@pytest.mark.parametrize("build", [contract, label])
@given(seeds, st.sampled_from([0, 0.01, 0.05, 0.15, 0.3, 0.45]), st.sampled_from([1, 0.3, 0]))
def test_subgoals(build, moves, corners, seed, density, cost):
    random = np.random.default_rng(seed)
    walls = random.random(random.integers(1, 30, 2)) < density
    walls = walls.repeat(random.integers(1, 3), 0).repeat(random.integers(1, 3), 1)
    grid = Grid.from_costs(np.where(walls, inf, cost), moves=moves, corner_cutting=corners)
    prepared = contracted(
        grid, 2**60 if build is label else random.choice([2**60, 0, 20_000]), build
    )
    assert isinstance(router_for(prepared.array_view()), kernels.SubgoalRouter)
    assert_as_dijkstra(prepared, grid, random_cells(random, grid, 6))
    cells = list(grid.nodes)
    expected = gs.distance_matrix(grid, cells[::37], cells)
    assert np.allclose(climbed_matrix(prepared, cells[::37], cells), expected, 1e-12)


@given(seeds)
def test_a_hierarchy_of_any_lattice(tmp_path_factory, seed):
    random = np.random.default_rng(seed)
    grid, model = random_lattice(random, 8)
    for _ in range(random.integers(3)):
        random_edit(random, grid, model)
    contracted(grid).save(path := tmp_path_factory.mktemp("saved") / "map.gsx")
    prepared = gs.read(path)
    assert prepared.array_view().hierarchy is not None
    pairs = [(any_cell(random, grid.shape), any_cell(random, grid.shape)) for _ in range(5)]
    assert_as_dijkstra(prepared, grid, pairs)
    assert_as_dijkstra(ReversedGraph(prepared), ReversedGraph(grid), pairs)


@pytest.mark.parametrize("kind", COSTS)
@given(seeds, st.sampled_from([4, 8]))
def test_buckets_on_terrain(kind, seed, moves):
    random = np.random.default_rng(seed)
    costs = np.where(random.random((25, 30)) < 0.2, inf, COSTS[kind](random, (25, 30)))
    grid = Grid.from_costs(costs, moves=moves)
    pairs = random_cells(random, grid, 3)
    assert_as_dijkstra(grid, grid, pairs)
    for start, goal in pairs:
        cost = close_to(gs.dijkstra(grid, start, goal).cost)
        assert gs.distances(grid, start).get(goal, inf) == cost
        assert gs.distances(grid, goal, reverse=True).get(start, inf) == cost


@pytest.mark.parametrize("kind", COSTS)
@given(seeds, st.booleans(), st.sampled_from([4, 200]))
def test_sparse_graphs_with_loops_parallel_edges_and_one_way_streets(kind, seed, directed, reach):
    random = np.random.default_rng(seed)
    tails = random.integers(0, 200, 500)
    heads = (tails + random.integers(-reach, reach + 1, 500)) % 200
    costs = COSTS[kind](random, 500)
    graph = ArrayGraph.from_edges(tails, heads, costs, directed=directed, nodes=range(200))
    assert_all_methods_agree(graph, random)


def assert_all_methods_agree(graph, random):
    prepared = contracted(graph)
    starts, goals = (random.choice(graph.nodes, count).tolist() for count in (4, 3))
    expected = np.array([[gs.dijkstra(graph, s, g).cost for g in goals] for s in starts])
    for fast in (graph, prepared):
        assert_as_dijkstra(fast, graph, product(starts, goals))
        assert gs.distance_matrix(fast, starts, goals) == close_to(expected)
    assert climbed_matrix(prepared, starts, goals) == close_to(expected)
    assert [gs.distances(graph, starts[0]).get(g, inf) for g in goals] == close_to(expected[0])
    return prepared.array_view().hierarchy


@pytest.mark.parametrize("directed", [True, False])
@pytest.mark.parametrize("kind", ["ints and zeros", "reals", "spread"])
def test_a_dense_graph_keeps_a_core(kind, directed):
    random = np.random.default_rng(0)
    tails, heads = random.integers(0, 300, (2, 90_000))
    fringe = np.arange(300, 900)
    tails = np.concatenate([tails, fringe, random.integers(0, fringe)])
    heads = np.concatenate([heads, random.integers(0, fringe), fringe])
    graph = ArrayGraph.from_edges(tails, heads, COSTS[kind](random, len(tails)), directed=directed)
    assert 300 < assert_all_methods_agree(graph, random).core < 900


def test_a_hub_is_contracted_last():
    leaves = np.arange(1, 200_000)
    star = ArrayGraph.from_edges(np.zeros_like(leaves), leaves, directed=False)
    hierarchy = assert_all_methods_agree(star, np.random.default_rng(0))
    assert hierarchy.core == 200_000
    assert (hierarchy.middles < 0).all()


def test_a_social_network_stays_correct_and_small(data_dir):
    ends = np.loadtxt(data_dir / "edgelists" / "facebook_combined.txt.gz", int)
    graph = ArrayGraph.from_edges(*ends.T, directed=False)
    assert (
        len(assert_all_methods_agree(graph, np.random.default_rng(0)).heads) < 3 * graph.arc_count
    )


def test_long_shortcuts_unpack_to_real_edges_and_keys():
    streets = nx.MultiGraph()
    for node in range(999):
        streets.add_edge(node, node + 1, "slow", length=5)
        streets.add_edge(node, node + 1, "fast", length=2)
    result = gs.shortest_path(gs.prepare(streets, weight="length"), 999, 0)
    assert (repr(result.cost), result.stats.expanded < 50) == ("1998", True)
    assert result.edges == [(node + 1, node, "fast") for node in reversed(range(999))]


def test_a_prepared_grid_is_a_snapshot_with_its_walls():
    grid = Grid.from_text(".#.\n...")
    prepared = gs.prepare(grid)
    grid.block((1, 1))
    assert gs.shortest_path(prepared, (0, 0), (0, 2)).cost == 4
    assert gs.shortest_path(prepared, (0, 1), (0, 1)).status == "unreachable"
    assert gs.distance_matrix(prepared, [(0, 1), (0, 0)]).tolist() == [[inf, inf], [inf, 0]]


def test_prepare_says_what_it_cannot_take():
    with pytest.raises(gs.InvalidCostError, match="'a' -> 'b' costs -1"):
        gs.prepare({"a": {"b": -1}})
    with pytest.raises(gs.MissingCapabilityError, match="prepare needs a finite graph"):
        gs.prepare(gs.adapters.ImplicitGraph(lambda n: [n + 1]))


def test_a_short_jump_does_not_scan_an_open_map():
    grid = Grid(np.zeros((1500, 1500), bool), wall=True, moves=8)
    assert gs.shortest_path(grid, (700, 700), (703, 705)).stats.expanded == 2

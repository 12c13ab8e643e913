"""Every option of a grid, in combination and under edits, against a list of its edges."""

import pickle
from itertools import pairwise
from math import inf

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsearch as gs
from graphsearch.adapters import FilteredGraph, Grid, ReversedGraph
from tests.lattices import Model, any_cell, pick, random_edit, random_lattice, random_options

randoms = st.integers(0, 2**32).map(np.random.default_rng)
ENGINES = "python", "native"


def as_networkx(cells, edges):
    graph = nx.DiGraph()
    graph.add_nodes_from(cells)
    graph.add_weighted_edges_from(edges)
    return graph


def lowest_costs(truth, start):
    return nx.single_source_dijkstra_path_length(truth, start) if start in truth else {}


def assert_same_edges(graph, truth):
    for cell in truth:
        for listing, expected in ((graph.successors, truth.succ), (graph.predecessors, truth.pred)):
            assert len(found := list(listing(cell))) == len(expected[cell])
            assert dict(found) == pytest.approx({n: d["weight"] for n, d in expected[cell].items()})


def assert_route(result, truth, start, goal, lowest):
    assert result.cost == pytest.approx(lowest.get(goal, inf))
    if result:
        assert (result.path[0], result.path[-1]) == (start, goal)
        steps = [truth[tail][head]["weight"] for tail, head in pairwise(result.path)]
        assert sum(steps) == pytest.approx(result.cost)


def assert_searches(random, graph, truth, shape):
    start, goal = any_cell(random, shape), any_cell(random, shape)
    lowest = lowest_costs(truth, start)
    for engine in ENGINES:
        assert dict(gs.distances(graph, start, engine=engine)) == pytest.approx(lowest)
        back = gs.distances(graph, goal, reverse=True, engine=engine)
        assert dict(back) == pytest.approx(lowest_costs(truth.reverse(False), goal))
        for search in (gs.astar, gs.shortest_path, gs.bidirectional):
            assert_route(search(graph, start, goal, engine=engine), truth, start, goal, lowest)
        hops = nx.single_source_shortest_path_length(truth, start) if start in truth else {}
        for search in (gs.astar, gs.shortest_path):
            assert search(graph, start, goal, weight=None, engine=engine).cost == hops.get(
                goal, inf
            )


@given(randoms)
def test_any_lattice_through_edits(random):
    grid, model = random_lattice(random)
    for _ in range(4):
        truth = as_networkx(model.cells(), model.edges())
        assert list(grid.nodes) == model.cells()
        assert np.array_equal(grid.costs, model.costs)
        assert_same_edges(grid, truth)
        assert_searches(random, grid, truth, grid.shape)
        for _ in range(random.integers(1, 4)):
            random_edit(random, grid, model)


def edited_lattice(random, side=6):
    grid, model = random_lattice(random, side)
    for _ in range(pick(random, [0, 0, 2, 6])):
        random_edit(random, grid, model)
    return grid, as_networkx(model.cells(), model.edges())


def filtered(random, grid, truth):
    mask = random.random(grid.shape) < 0.15
    edges = [edge for edge in truth.edges if random.random() < 0.05]
    truth = truth.copy()
    truth.remove_edges_from([*edges, *(edge[::-1] for edge in edges)])
    truth.remove_nodes_from(map(tuple, np.argwhere(mask).tolist()))
    return FilteredGraph(grid, avoid_nodes=mask, avoid_edges=edges), truth


@given(randoms)
def test_views_copies_and_pickles(random):
    grid, truth = edited_lattice(random)
    view, seen = filtered(random, grid, truth)
    for graph, expected in (
        (view, seen),
        (ReversedGraph(view), seen.reverse()),
        (FilteredGraph(grid, avoid_nodes=lambda cell: cell not in truth), truth),
        (pickle.loads(pickle.dumps(view)), seen),
        (grid.copy(), truth),
        (grid.with_costs(grid.costs), truth),
    ):
        assert_same_edges(graph, expected)
        assert_searches(random, graph, expected, grid.shape)


@given(randoms)
def test_the_engines_take_the_same_steps(random):
    grid, truth = edited_lattice(random)
    graph = pick(random, [grid, ReversedGraph(grid), filtered(random, grid, truth)[0]])
    start, *goals = (any_cell(random, grid.shape) for _ in range(random.integers(2, 4)))
    limited = {"max_expansions": 300}
    for search in (
        gs.bfs,
        gs.dfs,
        gs.astar,
        gs.best_first,
        gs.ida_star,
        gs.iddfs,
        gs.bidirectional,
    ):
        python, native = (search(graph, start, goals=goals, engine=e, **limited) for e in ENGINES)
        assert repr((python.path if python else None, python.cost)) == repr(
            (native.path if native else None, native.cost)
        )
        assert (python.stats.expanded, python.closest) == (native.stats.expanded, native.closest)


@given(randoms)
def test_components(random):
    grid, truth = edited_lattice(random)
    for engine in ENGINES:
        for find, expected in (
            (gs.components, nx.weakly_connected_components(truth)),
            (gs.strong_components, nx.strongly_connected_components(truth)),
        ):
            assert set(map(frozenset, find(grid, engine=engine))) == set(map(frozenset, expected))
    assert np.array_equal(*(gs.component_labels(grid, engine=engine) for engine in ENGINES))


@pytest.mark.parametrize("links", [0, 3, 40])
@given(randoms)
def test_the_default_heuristic_never_falls_by_more_than_a_step_costs(links, random):
    grid, model = random_lattice(random, 9)
    for _ in range(links):
        if (a := any_cell(random, grid.shape)) != (b := any_cell(random, grid.shape)):
            grid.link(a, b, cost := random.uniform(0, 9), directed=True)
            model.links[a, b] = cost
    goals = [any_cell(random, grid.shape) for _ in range(random.integers(1, 3))]
    estimate = grid.heuristic(goals)
    assert [estimate(goal) for goal in goals] == [0] * len(goals)
    to_go = {cell: estimate(cell) for cell in model.cells()}
    for tail, head, cost in model.edges():
        assert to_go[tail] <= (cost + to_go[head]) * (1 + 1e-9)


@pytest.mark.parametrize(
    ("shape", "options"),
    [
        ((40, 40), {"moves": "hex"}),
        ((40, 40), {"moves": "hex", "wrap": True, "spacing": 30}),
        ((40, 40), {"moves": 8, "wrap": True}),
        ((40, 40), {"moves": 8, "spacing": (30, 20), "step_cost": "mean"}),
        ((14, 14, 14), {}),
        ((14, 14, 14), {"moves": 26}),
    ],
)
@pytest.mark.parametrize("search", [gs.astar, gs.shortest_path])
def test_on_open_ground_a_search_runs_straight_to_the_goal(shape, options, search):
    grid = Grid(np.zeros(shape), wall=1, **options)
    result = search(grid, (1,) * len(shape), (shape[0] - 2, *[9] * len(shape[1:])))
    assert result.stats.expanded <= len(result.path)


def test_the_heuristic_leads_to_the_stairs(engine):
    floors = Grid(
        np.zeros((3, 60, 60)), wall=1, moves=[(0, 0, 1), (0, 1, 0), (0, 0, -1), (0, -1, 0)]
    )
    floors.link((0, 50, 50), (1, 50, 50), 4)
    floors.link((1, 5, 50), (2, 5, 50), 4)
    for search in (gs.astar, gs.shortest_path):
        result = search(floors, (0, 5, 5), (2, 5, 5), engine=engine)
        assert repr(result.cost) == "188"
        assert result.stats.expanded <= len(result.path)


@given(randoms)
def test_a_prepared_lattice_answers_as_its_source(tmp_path_factory, random):
    grid, truth = edited_lattice(random, 16)
    view, seen = filtered(random, grid, truth)
    source, truth = pick(
        random, [(grid, truth), (view, seen), (ReversedGraph(grid), truth.reverse())]
    )
    prepared, path = gs.prepare(source), tmp_path_factory.mktemp("saved") / "map.gsx"
    prepared.save(path)
    cells = [any_cell(random, grid.shape) for _ in range(4)]
    grid.set_costs(cells, inf)
    lowest = [lowest_costs(truth, start) for start in cells]
    for graph in (prepared, gs.read(path), pickle.loads(pickle.dumps(prepared))):
        for start, costs in zip(cells, lowest, strict=True):
            for goal in cells:
                assert_route(gs.shortest_path(graph, start, goal), truth, start, goal, costs)
                back = gs.shortest_path(ReversedGraph(graph), goal, start)
                assert back.cost == pytest.approx(costs.get(goal, inf))
        assert_searches(random, graph, truth, grid.shape)
        assert sum(map(len, gs.components(graph, engine=pick(random, ENGINES)))) == len(truth)


@given(randoms)
def test_exact_costs_give_the_same_routes(random):
    shape = (3, 4)
    options, costs = random_options(random, shape), random.integers(1, 5, shape)
    grid = Grid.from_costs(costs.astype(object) * 2**60, **options)
    model = Model(costs * 2.0**60, options)
    truth = as_networkx(model.cells(), model.edges())
    goal = any_cell(random, shape)
    assert_route(gs.astar(grid, (0, 0), goal), truth, (0, 0), goal, lowest_costs(truth, (0, 0)))

"""The distance to the nearest of many goals is exact, and is not measured to each."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import graphsearch as gs
from graphsearch import heuristics
from graphsearch.adapters import ArrayGraph, Grid, TurnGraph
from graphsearch.arrays.ruler import Ruler

randoms = st.integers(0, 2**32).map(np.random.default_rng)
some = settings(max_examples=settings().max_examples // 5)
LATTICES = [
    ((12, 14), {"moves": 4}),
    ((12, 14), {"moves": 8}),
    ((12, 14), {"moves": "hex", "wrap": True}),
    ((12, 14), {"moves": 8, "wrap": (False, True), "spacing": (1, 2.5)}),
    ((5, 6, 7), {"moves": 26}),
]


def assert_engines_agree(graph, start, goals, **options):
    for search in (gs.astar, gs.best_first):
        for limit in (None, 3):
            python, native = (
                gs.Search(search, graph, start, goals=goals, max_expansions=limit, **options, **by)
                for by in ({"engine": "python"}, {"engine": "native"})
            )
            one, other = python.run(), native.run()
            assert (one.status, one.stats) == (other.status, other.stats)
            assert one.path == other.path if one else one.closest == other.closest


@pytest.mark.parametrize("metric", heuristics.METRICS)
@some
@given(randoms)
def test_the_nearest_goal_is_found(metric, random):
    goals, nodes = (random.integers(-80, 80, (count, 2)).tolist() for count in (99, 20))
    measure = metric.to_nearest(goals)
    for node in nodes:
        assert measure(node) == pytest.approx(min(metric(node, goal) for goal in goals), rel=1e-9)


@pytest.mark.parametrize(("shape", "options"), LATTICES)
@some
@given(random=randoms, has_link=st.booleans())
def test_many_goals_on_a_lattice(shape, options, random, has_link):
    grid = Grid.from_costs(random.integers(1, 3, shape), **options)
    cells = list(grid.nodes)
    if has_link:
        grid.link(cells[3], cells[-9], 2)
    goals = [cells[at] for at in random.choice(range(100, len(cells)), 30, replace=False)]
    together, each = grid.heuristic(goals), [grid.heuristic([goal]) for goal in goals]
    for cell in cells[::7]:
        assert together(cell) == pytest.approx(min(one(cell) for one in each))
    assert_engines_agree(grid, cells[40], goals)
    if len(shape) == 2:
        assert_engines_agree(grid, cells[40], goals, heuristic=heuristics.chebyshev)


@pytest.mark.parametrize("metric", [heuristics.euclidean, heuristics.great_circle])
@some
@given(randoms, st.sampled_from([5, 9, 60]))
def test_many_goals_with_coordinates(metric, random, count):
    mesh = ArrayGraph.from_graph(Grid(np.zeros((15, 15)), wall=1))
    graph = mesh.with_coordinates(np.array(mesh.nodes) - 7, metric)
    goals = [graph.nodes[at] for at in random.choice(range(120, 225), count, replace=False)]
    u_turns = {(u, v, u): 1 for v in goals for u, _ in graph.successors(v)}
    for searched in (graph, TurnGraph(graph, u_turns)):
        assert_engines_agree(searched, (0, 7), goals)
    assert gs.astar(graph, (0, 7), goals=goals).cost == gs.bfs(graph, (0, 7), goals=goals).cost


@pytest.mark.parametrize("search", [gs.astar, gs.best_first])
@pytest.mark.parametrize("kind", ["grid", "hexagons", "metric", "coordinates"])
def test_a_node_is_measured_against_few_of_the_goals(monkeypatch, search, kind):
    graph = Grid(np.zeros((60, 100)), wall=1, moves="hex" if kind == "hexagons" else 4)
    goals = [cell for cell in graph.nodes if cell[1] >= 60]
    if kind == "coordinates":
        graph = ArrayGraph.from_graph(graph).with_coordinates(list(graph.nodes))
    calls, gaps, distance = [], heuristics._gaps, Ruler.distance
    monkeypatch.setattr(heuristics, "_gaps", lambda *a: calls.append(1) or gaps(*a))
    monkeypatch.setattr(Ruler, "distance", lambda *a: calls.append(1) or distance(*a))
    heuristic = heuristics.octile if kind == "metric" else None
    result = search(
        graph, (30, 0), goals=goals, heuristic=heuristic, max_expansions=20, engine="python"
    )
    assert result.closest[-1][1] > 5
    assert 0 < len(calls) < 6 * len(goals)  # a scan would take so many for six nodes

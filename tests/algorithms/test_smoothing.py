from itertools import pairwise
from math import dist, inf

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsearch as gs
from graphsearch.adapters import Grid


def sampled_cost(costs, spacing, points):
    """Measure lines by looking at the ground under many points of each."""
    shares, total = (np.arange(4000)[:, None] + 0.5) / 4000, 0
    for a, b in pairwise(np.array(points)):
        under = costs[tuple(np.rint(a + shares * (b - a)).astype(int).T)]
        total += under.mean() * dist(a * spacing, b * spacing)
    return total


@pytest.mark.parametrize("shape", [(24, 24), (7, 8, 9)])
@given(st.integers(0, 2**32).map(np.random.default_rng), st.sampled_from([0.002, 0.02, 0.3]))
def test_a_smoothed_path_costs_at_most_the_tolerance_more(shape, random, tolerance):
    costs = np.where(random.random(shape) < 0.05, inf, random.uniform(1, 2, shape))
    spacing, ends = random.integers(1, 4, len(shape)), np.argwhere(costs < inf)[[0, -1]]
    grid = Grid.from_costs(costs, moves=3 ** len(shape) - 1, spacing=spacing, step_cost="mean")
    if result := gs.shortest_path(grid, *ends):
        points = gs.smooth(grid, result, tolerance=tolerance)
        assert (points[0], points[-1]) == (result.path[0], result.path[-1])
        assert sampled_cost(costs, spacing, points) <= result.cost * (1 + tolerance) * 1.001


def test_a_tolerance_straightens_a_path_over_uneven_ground():
    grid = Grid.from_costs(np.random.default_rng(0).uniform(1, 1.1, (60, 60)), moves=8)
    result = gs.shortest_path(grid, (0, 0), (25, 59))
    assert len(gs.smooth(grid, result)) > 10
    assert gs.smooth(grid, result, tolerance=0.02) == [(0, 0), (25, 59)]


def test_no_line_replaces_a_link_or_a_wrap():
    world = Grid(np.zeros((9, 40)), wall=1, wrap=(False, True))
    world.link((8, 37), (0, 20), 1)
    assert gs.smooth(world, gs.astar(world, (8, 2), (0, 22))) == [
        *[(8, 2), (8, 0), (8, 39), (8, 37)],
        *[(0, 20), (0, 22)],
    ]


@pytest.mark.parametrize(
    ("options", "tolerance", "message"),
    [({"moves": "hex"}, 0, "hexagons"), ({}, -0.1, "0 or more"), ({}, "2%", "0 or more")],
)
def test_what_cannot_be_smoothed_is_named(options, tolerance, message):
    with pytest.raises(gs.GraphSearchError, match=message):
        gs.smooth(Grid([[0]], wall=1, **options), [(0, 0)], tolerance=tolerance)

"""Jump points and region labels lean on a grid's regularity, which a filter breaks."""

import numpy as np
import pytest

import graphsearch as gs
from graphsearch.adapters import FilteredGraph, Grid


def filtered_grids(moves, rule, count=40):
    random = np.random.default_rng(moves + len(rule))
    for _ in range(count):
        walls = random.random(random.integers(2, 16, 2)) < random.choice([0, 0.1, 0.3])
        walls[0, 0] = False
        grid = Grid(walls, wall=True, moves=moves, corner_cutting=rule)
        cells, (of_nodes, of_edges) = list(grid.nodes), random.choice([0, 0.03, 0.2], 2)
        nodes = [cell for cell in cells if random.random() < of_nodes]
        edges = [(u, v) for u in cells for v, _ in grid.successors(u) if random.random() < of_edges]
        yield (
            FilteredGraph(grid, avoid_nodes=nodes, avoid_edges=edges),
            cells[:: len(cells) // 3 + 1],
        )


@pytest.mark.parametrize("rule", ["never", "one_wall", "always"])
def test_jumps_find_the_lowest_cost_to_every_cell(rule):
    for view, starts in filtered_grids(8, rule):
        for start in starts:
            lowest = dict(gs.distances(view, start))
            found = gs.shortest_paths(view, [(start, goal) for goal in lowest])
            assert [result.cost for result in found] == pytest.approx(list(lowest.values()))


@pytest.mark.parametrize(("moves", "rule"), [(4, "never"), (8, "never"), (8, "always")])
def test_labels_are_those_of_the_python_engine(moves, rule):
    for view, _ in filtered_grids(moves, rule):
        assert np.array_equal(gs.component_labels(view), gs.component_labels(view, engine="python"))

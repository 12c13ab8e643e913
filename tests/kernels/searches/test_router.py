"""A second `shortest_path` on arrays skips the checks of the first, and must not differ from it."""

import attrs
import numpy as np
import pytest

import graphsearch as gs
from graphsearch.adapters import ArrayGraph, FilteredGraph, Grid


@pytest.fixture(params=[4, 8])
def grid(request):
    grid = Grid.from_text("S.#.G\n.....", moves=request.param)
    assert gs.shortest_path(grid, grid.start, grid.goal)
    return grid


@pytest.mark.parametrize(
    "ends",
    [((0, 0), (0, 4)), ((0, 0), (0, 0)), ((0, 2), (0, 2)), ((0, 2), (0, 0)), ([0, 0], (1, 1))],
)
def test_the_answer_is_that_of_a_first_call(grid, ends):
    fresh = Grid.from_text("S.#.G\n.....", moves=grid.moves)
    assert gs.shortest_path(grid, *ends) == gs.shortest_path(fresh, *ends)


@pytest.mark.parametrize("cell", [(0, 5), (-1, 0), (0.0, 1.0), (0, 1, 2), (2**70, 0), "ab", None])
def test_a_bad_cell_is_still_refused(grid, cell):
    with pytest.raises(gs.NodeNotFoundError):
        gs.shortest_path(grid, (0, 0), cell)


def test_an_edit_is_seen(grid):
    grid.open((1, 2), 50)
    assert gs.shortest_path(grid, (1, 1), (1, 3)).cost == 51
    grid.open((1, 2), -1)
    with pytest.raises(gs.InvalidCostError):
        gs.shortest_path(grid, (1, 1), (1, 3))


def test_a_view_and_a_patch_are_followed(grid):
    assert not gs.shortest_path(FilteredGraph(grid, avoid_nodes=[(1, 2)]), (0, 0), (0, 4))
    grid.successors = lambda cell: [((0, 4), 7)]
    assert gs.shortest_path(grid, (0, 0), (0, 4)).cost == 7


def test_an_array_graph_keeps_its_keys_and_messages():
    graph = ArrayGraph.from_edges([0, 0, 1], [1, 1, 2], [5, 2, 1], keys="abc")
    for start in (0, 0, np.int64(0)):
        assert gs.shortest_path(graph, start, 2).edges == [(0, 1, "b"), (1, 2, "c")]
    assert gs.shortest_path(graph, 2, 0).status == "unreachable"
    with pytest.raises(gs.NodeNotFoundError):
        gs.shortest_path(graph, 0, 3)
    with pytest.raises(gs.ArgumentError):
        gs.shortest_path(graph, 0)


def test_a_repeated_result_has_every_field():
    grid = Grid.from_text("...")
    first, again = (gs.shortest_path(grid, (0, 0), (0, 2)) for _ in range(2))
    assert vars_of(again) == vars_of(first)


def vars_of(result):
    values = attrs.asdict(result, recurse=False)
    return values | {"_path": result.path}

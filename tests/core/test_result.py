"""`closest` works after `shortest_path` wherever it does after `astar`."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsearch as gs
from graphsearch.adapters import FilteredGraph, Grid
from graphsearch.testing import graphs, grids
from tests.oracle import queries


@st.composite
def placed_graphs(draw):
    example = draw(graphs(st.integers(1, 5), ["array"]))
    points = [draw(st.tuples(st.integers(0, 9), st.integers(0, 9))) for _ in example.nodes]
    return type(example)(example.graph.with_coordinates(points), example.nodes, example.edges)


@given(
    queries(grids() | placed_graphs() | graphs(adapters=["dict"])),
    st.sampled_from([None, None, 1, 3]),
    st.sampled_from([lambda graph: graph, FilteredGraph, gs.prepare]),
    st.sampled_from(["python", "auto"]),
)
def test_closest_is_that_of_astar(query, max_cost, look, engine):
    example, start, goal = query
    graph = look(example.graph)
    for ends in ({"goal": goal}, {"goals": [goal, example.nodes[-1]]}):
        result = gs.shortest_path(graph, start, max_cost=max_cost, engine=engine, **ends)
        assert result.closest == gs.astar(graph, start, max_cost=max_cost, **ends).closest


@pytest.fixture(params=["uniform", "costly"])
def cut(request):
    """A corridor with a wall between `(0, 2)` and `(0, 4)`."""
    grid = Grid([[0] * 20], wall=1)
    grid.block((0, 3))
    if request.param == "costly":
        grid.open((0, 1), 5)
    return grid


UP_TO_THE_WALL = [(0, 0), (0, 1), (0, 2)]


def test_closest_ends_at_the_wall(cut, engine):
    for goal in [(0, 3), (0, 19)]:
        assert gs.shortest_path(cut, (0, 0), goal, engine=engine).closest == UP_TO_THE_WALL
    many = [(0, column) for column in range(4, 20)]
    assert gs.shortest_path(cut, (0, 0), goals=many, engine=engine).closest == UP_TO_THE_WALL


def test_closest_cannot_be_first_read_after_an_edit(cut):
    result = gs.shortest_path(cut, (0, 0), (0, 19))
    cut.open((0, 3))
    assert (result.status, bool(result)) == ("unreachable", False)
    with pytest.raises(gs.GraphChangedError):
        _ = result.closest


def test_closest_is_kept_once_it_has_been_read(cut):
    result = gs.shortest_path(cut, (0, 0), (0, 19))
    assert result.closest == UP_TO_THE_WALL
    cut.open((0, 3))
    assert result.closest == UP_TO_THE_WALL


def test_an_edit_takes_nothing_from_other_results(cut):
    found, guided = gs.shortest_path(cut, (0, 0), (0, 2)), gs.astar(cut, (0, 0), (0, 19))
    cut.block((0, 1))
    assert (found.path, found.closest, guided.closest) == (UP_TO_THE_WALL, None, UP_TO_THE_WALL)


def test_closest_survives_pickling(cut):
    result = gs.shortest_path(cut, (0, 0), (0, 19))
    assert pickle.loads(pickle.dumps(result)).closest == UP_TO_THE_WALL


@pytest.mark.parametrize("search", [gs.astar, gs.shortest_path, gs.ida_star])
def test_closest_uses_a_heuristic_that_a_subclass_inherits(search, engine):
    class Tolled(Grid):
        def successors(self, cell):
            return [(other, 0.5) for other, _ in super().successors(cell)]

    grid = Tolled.from_text("S.#.G\n..#..")
    assert search(grid, grid.start, grid.goal, engine=engine).closest == [(0, 0), (0, 1)]

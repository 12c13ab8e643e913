from decimal import Decimal
from fractions import Fraction
from math import inf

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

import graphsearch as gs
from graphsearch.adapters import Grid
from graphsearch.testing.strategies import grid_edges
from tests.oracle import assert_valid, close_to, lowest_costs

cells = st.tuples(st.integers(0, 3), st.integers(0, 4))


class EditedGrid(RuleBasedStateMachine):
    @initialize(
        moves=st.sampled_from([4, 8, 8]), corners=st.sampled_from(["never", "one_wall", "always"])
    )
    def build(self, moves, corners):
        self.rule = moves, corners
        self.cost, self.walls = {}, set()
        self.grid = Grid(np.zeros((4, 5)), wall=1, moves=moves, corner_cutting=corners)

    @rule(cell=cells)
    def block(self, cell):
        self.grid.block(cell)
        self.walls.add(cell)

    @rule(cell=cells, cost=st.sampled_from([None, None, 1, 1, 0, 0.25, 7, -1]))
    def open(self, cell, cost):
        self.grid.open(cell, cost)
        self.walls.discard(cell)
        if cost is not None:
            self.cost[cell] = cost

    @rule(start=cells, goal=cells, engine=st.sampled_from(["python", "native"]))
    def search(self, start, goal, engine):
        rows = [
            [inf if (r, c) in self.walls else self.cost.get((r, c), 1) for c in range(5)]
            for r in range(4)
        ]
        if min(map(min, rows)) < 0:
            with pytest.raises(gs.InvalidCostError):
                gs.astar(self.grid, start, goal)
            return
        edges = grid_edges(rows, *self.rule)
        lowest = {} if start in self.walls else lowest_costs(edges, start)
        assert dict(gs.distances(self.grid, start, engine=engine)) == lowest
        for search in (gs.astar, gs.shortest_path):
            result = search(self.grid, start, goal, engine=engine)
            assert result.cost == close_to(lowest.get(goal, inf))
            if result:
                assert_valid(result, edges, start, [goal])


TestEditsLeaveNothingStale = EditedGrid.TestCase
TestEditsLeaveNothingStale.settings = settings(stateful_step_count=25)


@pytest.mark.parametrize("dtype", ["?", "u1", "i1", ">i4", "u8", "f2", "f4", "f8", "g", "O"])
@pytest.mark.parametrize("layout", [np.copy, np.asfortranarray, lambda a: a.repeat(2, 1)[:, ::2]])
def test_any_dtype_and_order_works_and_is_left_alone(dtype, layout, engine):
    original = np.array([[0, 1, 0], [0, 0, 0]]).astype(dtype)
    array = layout(original)
    walls, terrain = (
        Grid(array, wall=1),
        Grid.from_costs(array.view("u1") if dtype == "?" else array),
    )
    assert gs.astar(walls, (0, 0), (0, 2), engine=engine).cost == 4
    assert gs.astar(terrain, (0, 0), (0, 1), engine=engine).cost == 1
    for grid in (walls, terrain):
        grid.block((1, 1))
        grid.open((0, 0), 5)
    assert (array == original).all()


def test_paths_hold_plain_values(engine):
    result = gs.bfs(Grid([[0, 0]], wall=1), np.array([0, 0]), [np.int8(0), 1], engine=engine)
    assert repr((result.path, result.cost)) == "([(0, 0), (0, 1)], 1)"


@pytest.mark.parametrize(
    ("cells", "wall"),
    [
        ([[0, 1, 2]], {1, 2}),
        ([[0, "#", "#"]], "#"),
        ([".#%"], "#%"),
        ([["ok", "rock", "rock"]], "rock"),
        ([[0, np.nan, np.nan]], np.nan),
        (np.array([[b".", b"#", b"#"]]), b"#"),
        (np.ma.array([[0, 0, 1]], mask=[[0, 1, 0]]), 1),
    ],
)
def test_walls_may_be_written_in_many_ways(cells, wall):
    assert list(Grid(cells, wall=wall).nodes) == [(0, 0)]


def test_a_masked_cost_is_a_wall_whatever_lies_under_it():
    grid = Grid.from_costs(np.ma.masked_invalid([[2.0, np.nan]]))
    assert (grid.cost((0, 0)), grid.cost((0, 1))) == (2, inf)
    grid.open((0, 1))
    assert grid.cost((0, 1)) == 1


@pytest.mark.parametrize("cost", [Fraction(1, 3), Decimal("0.1"), 2**60 + 1])
def test_exact_costs_stay_exact(cost):
    edited = Grid([[0, 0, 0]], wall=1)
    edited.open((0, 1), cost)
    for grid in (edited, Grid.from_costs([[1, cost, 1, inf]])):
        assert gs.astar(grid, (0, 0), (0, 2)).cost == cost + 1
    diagonal = Grid.from_costs([[cost, cost], [cost, cost]], moves=8)
    assert gs.astar(diagonal, (0, 0), (1, 1)).path == [(0, 0), (1, 1)]


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Grid([[0, 0], [0]], wall=1), "ragged: row 1 has 1"),
        (lambda: Grid.from_costs([[1], [1, 2]]), "ragged"),
        (lambda: Grid([], wall=1), "empty"),
        (lambda: Grid([[]], wall=1), "empty"),
        (lambda: Grid.from_text(" \n"), "empty"),
        (lambda: Grid([0, 1], wall=1), "row 0"),
        (lambda: Grid([[[0], [0]], [[0], [0, 0]]], wall=1), "ragged: row 1, 1 has 2"),
        (lambda: Grid("..#", wall="#"), "from_text"),
        (lambda: Grid(["010"], wall=1), "both as text"),
        (lambda: Grid([[0, 1]], wall="1"), "both as text"),
        (lambda: Grid([[0]], wall=1, moves=6), "4 or 8"),
        (lambda: Grid([[0]], wall=1, corner_cutting=True), "one_wall"),
        (lambda: Grid.from_text("S.S"), "more than one start"),
        (lambda: Grid.from_text("#\t#"), "tab"),
        (lambda: Grid.random_maze(size=4, walls=3), "0 to 2 walls"),
        (lambda: Grid([[0]], wall=1).open((0, 0), np.nan), r"cell \(0, 0\)"),
        (lambda: Grid(np.broadcast_to(0, (50_000, 50_000)), wall=1), "at most"),
    ],
)
def test_a_bad_grid_is_named(build, message):
    with pytest.raises(gs.GraphSearchError, match=message):
        build()


@pytest.mark.parametrize(
    "text", ["A#\n\n # B", "\ufeffA#   \r\n  \r\n # B  \r\n", "\nA#\n\n # B\n\n"]
)
def test_text_is_stripped_and_padded(text):
    grid = Grid.from_text(text)
    assert (grid.shape, grid.start, grid.goal, len(grid.nodes)) == ((3, 4), (0, 0), (2, 3), 10)


def test_a_random_maze_never_walls_its_ends():
    for seed in range(30):
        maze = Grid.random_maze(seed=seed)
        assert (maze.start, maze.goal, len(maze.nodes)) == ((1, 1), (18, 18), 18 * 18 - 70)
        assert list(maze.nodes) == list(Grid.random_maze(seed=seed).nodes)
    assert list(Grid.random_maze(size=5, walls=7).nodes) == [(1, 1), (3, 3)]


def test_closest_leads_towards_a_goal_that_is_walled_off(engine):
    grid = Grid.from_text("S..#G")
    assert gs.astar(grid, grid.start, grid.goal, engine=engine).closest == [(0, 0), (0, 1), (0, 2)]


def test_an_edit_under_a_running_search_is_an_error():
    grid = Grid(np.zeros((3, 3)), wall=1)
    order = gs.bfs_order(grid, (0, 0))
    next(order)
    grid.block((0, 1))
    with pytest.raises(gs.GraphChangedError):
        next(order)
    with pytest.raises(gs.GraphChangedError):
        gs.bfs(grid, (0, 0), is_goal=lambda cell: grid.block((1, 1)))

"""Edits, copies and masks, and what a grid says to options that make no sense."""

import pickle
from fractions import Fraction
from math import inf, nan

import numpy as np
import pytest

import graphsearch as gs
from graphsearch.adapters import ArrayGraph, FilteredGraph, Grid

FLAT, CUBE = np.zeros((3, 4)), np.zeros((2, 3, 4))


def flat(**options):
    return Grid(FLAT, wall=1, **options)


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Grid(CUBE, wall=1, moves=8), "6 or 18 or 26"),
        (lambda: Grid(CUBE, wall=1, moves=4), "6 or 18 or 26"),
        (lambda: Grid(CUBE, wall=1, moves="hex"), "needs 2 axes"),
        (lambda: flat(moves="octagon"), '4 or 8, "hex" or a list'),
        (lambda: flat(moves=[]), "empty"),
        (lambda: flat(moves=(1, 2)), "holds 1, and an offset is 2 ints"),
        (lambda: flat(moves=[(1, 2, 3)]), "2 ints"),
        (lambda: flat(moves=[(0.5, 1)]), "2 ints"),
        (lambda: flat(moves=[(0, 0)]), "goes nowhere"),
        (lambda: flat(moves=[(0, 1), (0, 1)]), "twice"),
        (lambda: flat(moves=[(0, 2**40)]), "no grid could fit"),
        (lambda: flat(moves=[(1, n) for n in range(2000)]), "at most 1,024 moves"),
        (lambda: flat(moves="hex", wrap=True), "even number of rows"),
        (lambda: flat(wrap=(True,)), "each of the grid's 2 axes"),
        (lambda: flat(wrap="no"), "True or False"),
        (lambda: flat(spacing=(1, 2, 3)), "each of the grid's 2 axes"),
        *(
            (lambda size=size: flat(spacing=(1, size)), "spacing holds")
            for size in (0, -1, nan, inf)
        ),
        (lambda: flat(step_cost="sum"), "'enter', 'mean'"),
        (lambda: Grid.from_move_costs(np.ones((3, 4, 5))), "each of the 4 moves"),
        (lambda: Grid.from_move_costs(np.ones(4)), "one more for the moves"),
        (lambda: Grid.from_move_costs([[[1, 1, nan, 1]]]), r"move 2 of cell \(0, 0\)"),
        (lambda: flat().link((0, 0), (0, 0), 1), "goes nowhere"),
        (lambda: flat().link((0, 0), (3, 0), 1), "outside"),
        (lambda: flat().link((0, 0), (1, 1), -1), "0 or more"),
        (lambda: flat().link((0, 0), (1, 1), nan), r"link from \(0, 0\) to \(1, 1\)"),
        (lambda: Grid(CUBE, wall=1).block((0, 0)), "a tuple of 3 ints"),
        (lambda: flat().set_costs(np.ones((4, 3), bool), 1), r"shape \(4, 3\)"),
        (lambda: flat().set_costs(np.ones((3, 4), int), 1), "must hold booleans"),
        (lambda: flat().set_costs([(0, 0), (0, -1)], 1), r"\(0, -1\) is outside"),
        (lambda: flat().set_costs([(0, 0.5)], 1), "not a cell"),
        (lambda: flat().set_costs([(0,), (0, 1, 1)], 1), "not a cell"),
        (lambda: flat().set_costs((0, 1), 1), "list of cells"),
        (lambda: flat().set_costs(np.nonzero(np.eye(2)), 1), "pass the mask"),
        (lambda: flat().set_costs([(0, 0), (0, 1)], [1]), "each of the 2 cells"),
        (lambda: flat().set_costs([(0, 0), (0, 1)], [1, nan]), r"cell \(0, 1\) costs nan"),
        (lambda: flat().with_costs(np.ones((4, 3))), r"the grid's is \(3, 4\)"),
        (lambda: flat().find("@"), "from_text"),
        (lambda: Grid.from_text("ab").find("ab"), "one character"),
        (lambda: FilteredGraph(flat(), avoid_nodes=np.ones((3, 3), bool)), r"shape \(3, 3\)"),
    ],
)
def test_what_makes_no_sense_is_named(build, message):
    with pytest.raises(gs.GraphSearchError, match=message):
        build()


def test_letters_are_only_letters_without_marks():
    letters = Grid.from_text("SS#\nGé@", marks=False)
    assert (letters.start, letters.goal) == (None, None)
    found = [letters.copy().find(letter) for letter in "S#é@x"]
    assert found == [[(0, 0), (0, 1)], [(0, 2)], [(1, 1)], [(1, 2)], []]


def test_an_edit_that_changes_nothing_leaves_a_paused_search_alone(engine):
    grid = Grid.from_costs([[1, 2, 1, 1], [inf, 1, 1, 1]])
    grid.link((0, 0), (1, 1), 9)
    search = gs.Search(gs.dijkstra, grid, (0, 0), (1, 3), engine=engine)
    search.step(1)
    grid.block((1, 0))
    grid.open((0, 1))
    grid.open((0, 1), 2.0)
    grid.open((1, 0), inf)
    grid.set_costs(np.ones(grid.shape, bool), grid.costs)
    grid.set_costs([(0, 1), (0, 1)], [5, 2])
    grid.set_costs([], 7)
    grid.link((1, 1), (0, 0), 9)
    grid.unlink((0, 0), (0, 1))
    search.step(1)
    grid.set_costs([(0, 1)], 3)
    with pytest.raises(gs.GraphChangedError):
        search.step(1)


def test_a_refused_edit_changes_nothing():
    grid = flat()
    with pytest.raises(gs.NodeNotFoundError):
        grid.set_costs([(0, 0), (9, 9)], inf)
    assert (grid.revision, len(grid.nodes)) == (0, 12)


@pytest.mark.parametrize("cost", [2, 2.5, Fraction(1, 3), 2**60 + 1])
def test_edits_and_links_keep_the_type_of_a_cost(cost):
    edited, linked = Grid([[0, 0, 0]], wall=1), Grid([[0, 0, 1, 0]], wall=1)
    edited.set_costs([(0, 1)], cost)
    linked.link((0, 1), (0, 3), cost)
    for grid in (edited, linked, linked.with_costs([[1, 1, inf, 1]])):
        assert repr(gs.shortest_path(grid, (0, 0), (0, grid.shape[1] - 1)).cost) == repr(cost + 1)


def test_a_small_edit_of_a_large_grid_keeps_its_bounds_true():
    grid = Grid.from_costs(np.full((30, 30), 4), moves=8)
    row = [(0, column) for column in range(30)]
    for costs, expected, directed in ((1, 29, True), (4, 116, False), ([0] * 30, 0, True)):
        grid.set_costs(row, costs)
        assert gs.shortest_path(grid, (1, 0), (0, 29)).cost <= expected + 6
        assert (gs.astar(grid, (0, 0), (0, 29)).cost, grid.directed) == (expected, directed)


def test_costs_are_a_read_only_snapshot():
    grid = Grid([[0, 1]], wall=1)
    before = grid.costs
    grid.open((0, 1), 3)
    assert (before.tolist(), grid.costs.tolist()) == ([[1, inf]], [[1, 3]])
    with pytest.raises(ValueError, match="read-only"):
        grid.costs[0, 0] = 5


def test_copies_keep_a_maps_frame_and_share_no_edit():
    room = gs.RosMap(FLAT, wall=1, moves=8, wrap=(False, True))
    room.resolution, room.origin = 0.5, (1, 2, 0)
    room.link((0, 0), (2, 2), 0.5)
    for twin in (room.copy(), room.with_costs(room.costs), pickle.loads(pickle.dumps(room))):
        assert (twin.to_cell(1.1, 2.1), twin.moves, twin.wrap) == ((2, 0), 8, (False, True))
        assert gs.shortest_path(twin, (0, 0), (2, 2)).cost == 0.5
        twin.unlink((0, 0), (2, 2))
        twin.block((0, 0))
    assert gs.shortest_path(room, (0, 0), (2, 2)).cost == 0.5


def test_a_mask_is_copied_and_works_on_an_array_graph(engine):
    mask = np.array([False, True, False])
    view = FilteredGraph(ArrayGraph.from_edges([0, 1, 0], [1, 2, 2], [1, 1, 5]), avoid_nodes=mask)
    mask[:] = False
    assert gs.shortest_path(view, 0, 2, engine=engine).cost == 5
    assert gs.distances(view, 2, reverse=True, engine=engine)[0] == 5


def test_a_negative_move_is_refused_unless_it_cannot_be_made():
    river = Grid.from_move_costs([[[1, -9], [1, 2], [-9, -1]]], moves=[(0, 1), (0, -1)])
    with pytest.raises(gs.InvalidCostError, match=r"move 1 of cell \(0, 2\) costs -1"):
        gs.astar(river, (0, 0), (0, 1))
    assert gs.bellman_ford(river, (0, 2), (0, 0)).cost == 1
    river.block((0, 2))
    assert gs.astar(river, (0, 1), (0, 0)).cost == 2


def test_a_lattice_with_too_many_kinds_of_border_is_searched_through_its_successors():
    assert gs.shortest_path(Grid(np.zeros((2,) * 17), wall=1), (0,) * 17, (1,) * 17).cost == 17


@pytest.mark.parametrize("options", [{}, {"moves": 8}, {"moves": "hex"}, {"wrap": (True, False)}])
def test_a_goal_in_another_region_is_refused_without_a_sweep(options):
    walls = np.random.default_rng(0).random((300, 300)) < 0.1
    walls[:, 200], walls[:3, :3], walls[-3:, -3:] = True, False, False
    grid, ends = Grid(walls, wall=True, **options), ((0, 0), (299, 299))
    result = gs.shortest_path(grid, *ends)
    assert (result.status, result.stats.expanded) == ("unreachable", 1)
    assert result.closest[-1][1] == 199
    grid.set_costs([(row, 200) for row in range(20)], 1)
    assert gs.shortest_path(grid, *ends)
    grid.set_costs([(row, 200) for row in range(20)], inf)
    assert [gs.shortest_path(grid, *ends).stats.expanded for _ in range(2)][-1] == 1
    grid.link((0, 0), (299, 298), 1)
    assert gs.shortest_path(grid, *ends).cost == 2


def test_many_regions_are_never_confused():
    costs = np.where(np.random.default_rng(0).random((200, 200)) < 0.42, inf, 1)
    grid, cells = Grid.from_costs(costs), list(map(tuple, np.argwhere(costs == 1)[::97].tolist()))
    labels = gs.component_labels(grid)
    pairs = [(a, b) for a in cells[::9] for b in cells]
    assert labels.max() > 255
    assert list(map(bool, gs.shortest_paths(grid, pairs))) == [
        labels[a] == labels[b] for a, b in pairs
    ]

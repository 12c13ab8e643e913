"""Small files as real tools write them. Each is in `cases/`."""

from pathlib import Path

import pytest

import graphsearch as gs
from tests.oracle import edges_of

CASES = Path(__file__).with_name("cases")


@pytest.mark.parametrize(
    ("name", "start", "goal", "cost"),
    [
        ("float-ids.csv", 1, 4, 3),
        ("savetxt.txt", 0, 2, 3.5),
        ("attribute-dicts.tsv", 1, 3, 12),
        ("attribute-dicts.edgelist", "a", "c", 2),
        ("id-column-first.csv", 1, 2, 2),
        ("gephi.csv", "c", "a", 5),
        ("banner.edges", 1, 3, 2),
        ("count-lines.txt", 0, 1, 2),
        ("hash-in-name.csv", "a", "c", 5),
        ("number-and-text.xlsx", "a", "b", 1.234),
        ("matrix.csv", "Bern", "Spiez", 38),
        ("weighted-lists.txt", 1, 3, 5),
        ("exponent.gml", 0, 1, 0.00001),
        ("nested.graphml", "a", "z", 3),
        ("mixed.graphml", "a", "c", 2),
        ("default-for-all.graphml", "a", "b", 7),
        ("attribute-named-key.graphml", "a", "b", 1),
        ("weight-as-attribute.graphml", "a", "c", 8),
        ("costs.tif", (0, 0), (0, 2), 203),
    ],
)
def test_the_right_cost_with_no_option_and_no_warning(name, start, goal, cost):
    assert gs.shortest_path(gs.read(CASES / name), start, goal).cost == cost


def test_a_pipe_in_a_note_splits_nothing():
    assert edges_of(gs.read(CASES / "pipe-in-text.csv")) == {("a", "b"): 1, ("b", "c"): 2}


def test_formulas_with_no_values_are_named():
    with pytest.warns(gs.GraphSearchWarning, match="formulas hold no values, the first in C1"):
        gs.read(CASES / "unsaved-formulas.xlsx")


def test_g1_keeps_the_order_of_its_lists():
    assert "".join(gs.dfs_order(gs.read(CASES / "g1.txt"))) == "ACBDFGE"


def test_a_second_graph_is_named_and_can_be_picked():
    with pytest.warns(gs.GraphSearchWarning, match="2 graphs.*graph="):
        assert edges_of(gs.read(CASES / "two-graphs.graphml")) == {("a", "b"): 1}
    assert edges_of(gs.read(CASES / "two-graphs.graphml", graph=1)) == {("c", "d"): 1}


def test_mixed_directions():
    assert set(edges_of(gs.read(CASES / "mixed.graphml"))) == {("a", "b"), ("b", "c"), ("c", "b")}
    assert gs.bfs(gs.read(CASES / "mixed.graphml", directed=False), "c", "a").cost == 2


def test_label_names_the_nodes():
    assert list(gs.read(CASES / "names.graphml").nodes) == ["n0", "n1"]
    assert gs.bfs(gs.read(CASES / "names.graphml", label="name"), "Bern", "Thun").cost == 1


def test_links_that_could_be_names_or_places():
    path = CASES / "index-or-name.json"
    with pytest.warns(gs.GraphSearchWarning, match='ends="names" or ends="places"'):
        gs.read(path)
    assert edges_of(gs.read(path, ends="names", directed=True)) == {(1, 2): 1}
    assert edges_of(gs.read(path, ends="places", directed=True)) == {(2, 3): 1}


@pytest.mark.parametrize(("name", "cost"), [("size-line.txt", 6), ("two-goals.txt", 2)])
def test_mazes(name, cost):
    maze = gs.read(CASES / name)
    assert gs.shortest_path(maze, maze.start, goals=maze.goals).cost == cost

"""What `prepare` chooses, and what a prepared map keeps of a prepared graph's interface."""

from math import inf

import numpy as np
import pytest

import graphsearch as gs
from graphsearch.adapters import ArrayGraph, FilteredGraph, Grid

RANDOM = np.random.default_rng(0)
ROOMS = np.kron(RANDOM.random((20, 20)) < 0.3, np.ones((5, 5)))


@pytest.mark.parametrize(
    ("graph", "shortcuts"),
    [
        (Grid(ROOMS, wall=1, moves=8), "HubLabels"),
        (Grid(ROOMS, wall=1), "HubLabels"),
        (Grid.from_costs(RANDOM.uniform(1, 9, (60, 60))), "Hierarchy"),
        (Grid(np.zeros((300, 300)), wall=1, moves="hex"), "NoneType"),
        (Grid.from_costs(RANDOM.uniform(1, 9, (9, 9, 9)), moves=26), "NoneType"),
        (ArrayGraph.from_edges(*RANDOM.integers(0, 3000, (2, 30_000))), "NoneType"),
    ],
)
def test_shortcuts_are_kept_only_where_they_pay(graph, shortcuts):
    assert type(gs.prepare(graph).array_view().hierarchy).__name__ == shortcuts


def test_a_prepared_map_numbers_every_cell_as_an_array_graph_would():
    prepared = gs.prepare(Grid.from_text(".#\n.."))
    assert isinstance(prepared, gs.PreparedGraph)
    assert (list(prepared.nodes), prepared.nodes[-2]) == ([(0, 0), (0, 1), (1, 0), (1, 1)], (1, 0))
    assert (prepared.arc_count, prepared.position((0, 0))) == (4, None)
    for engine in ("python", "native"):
        assert gs.distances(prepared, (0, 0), engine=engine).array.tolist() == [0, inf, 1, 2]
    placed = prepared.with_coordinates(list(prepared.nodes))
    assert (gs.astar(placed, (0, 0), (1, 1)).cost, placed.is_blocked((0, 1))) == (2, True)


def test_an_avoided_node_is_a_wall_of_the_prepared_graph():
    view = FilteredGraph({"a": ["b", "c"], "b": [], "c": []}, avoid_nodes=["b"])
    assert gs.shortest_path(gs.prepare(view), "a", "b").status == "unreachable"

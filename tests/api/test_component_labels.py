"""`component_labels` numbers the groups that `components` and `strong_components` list."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsearch as gs
from graphsearch.adapters import Grid, ImplicitGraph
from graphsearch.testing import edge_lists, grids
from tests.oracle import turned_round
from tests.searches import groups_that_reach_each_other
from tests.strategies import KINDS, behind_any_adapter

FINITE_KINDS = [kind for kind in KINDS if kind not in ("implicit", "large dict")]


def numbers_by_node(example, strong):
    edges = example.edges if strong else example.edges + turned_round(example.edges)
    groups = (gs.strong_components if strong else gs.components)(example.graph)
    assert set(map(frozenset, groups)) == groups_that_reach_each_other(example.nodes, edges)
    return {node: number for number, group in enumerate(groups) for node in group}


@given(behind_any_adapter(edge_lists(), FINITE_KINDS), st.booleans())
def test_labels_come_in_the_order_of_the_nodes(example, strong):
    graph, number = example.graph, numbers_by_node(example, strong)
    labels = gs.component_labels(graph, strong=strong)
    assert labels.dtype.kind == "i"
    assert labels.tolist() == [number[node] for node in getattr(graph, "nodes", graph)]


@given(grids(), st.booleans())
def test_labels_come_in_the_shape_of_a_grid(example, strong):
    expected = np.full(example.graph.shape, -1)
    for cell, number in numbers_by_node(example, strong).items():
        expected[cell] = number
    labels = gs.component_labels(example.graph, strong=strong)
    assert labels.dtype.kind == "i"
    assert labels.tolist() == expected.tolist()


def test_edges_join_in_either_direction_unless_strong():
    graph = {"a": ["b"], "lone": [], "b": ["a", "only a neighbour"]}
    assert gs.component_labels(graph).tolist() == [0, 1, 0, 0]
    a, lone, b, neighbour = gs.component_labels(graph, strong=True).tolist()
    assert a == b < neighbour
    assert {a, lone, neighbour} == {0, 1, 2}


def test_labels_follow_an_edit_of_the_grid():
    grid = Grid([[0, 0, 0]], wall=1)
    before = gs.component_labels(grid)
    grid.block((0, 1))
    assert (before.tolist(), gs.component_labels(grid).tolist()) == ([[0, 0, 0]], [[0, -1, 1]])


def test_graphs_with_no_nodes(engine):
    assert gs.component_labels({}, engine=engine).shape == (0,)
    assert gs.component_labels(Grid([[1, 1]], wall=1), engine=engine).tolist() == [[-1, -1]]


def test_the_graph_must_list_its_nodes():
    with pytest.raises(gs.MissingCapabilityError, match="nodes"):
        gs.component_labels(ImplicitGraph(lambda n: [n + 1]))

"""A dict is read as its owner means it, or refused."""

from collections import UserDict, defaultdict

import pandas as pd
import pytest

import graphsearch as gs
from graphsearch.adapters import AdjacencyList
from tests.searches import ONE_PATH, run

COSTS_IN_LISTS = [
    ({"A": [("B", 4)], "B": []}, "A", "B"),
    ({"A": [["B", 4]], "B": []}, "A", "B"),
    ({(0, 0): [((0, 1), 4)], (0, 1): []}, (0, 0), (0, 1)),
    ({"A": [(4, "B")], "B": []}, "A", "B"),
    ({"A": [("B", 4, "road")], "B": []}, "A", "B"),
    ({"A": {("B", 4)}, "B": set()}, "A", "B"),
    ({0: ((1, 4.0),), 1: ()}, 0, 1),
]


@pytest.mark.parametrize(("rows", "start", "goal"), COSTS_IN_LISTS)
@pytest.mark.parametrize("padding", [0, 200])
def test_a_cost_in_a_list_is_not_taken_for_a_node(rows, start, goal, padding, engine):
    rows = rows | {f"lone {number}": [] for number in range(padding)}
    for search in (gs.bfs, gs.dijkstra, gs.shortest_path):
        with pytest.raises(gs.InvalidGraphError, match="weighted=True"):
            search(rows, start, goal, engine=engine)
    with pytest.raises(gs.InvalidGraphError, match="weighted=True"):
        AdjacencyList(rows)


def test_the_advice_can_be_followed():
    rows = {(0, 0): [((0, 1), 4)], (0, 1): []}
    assert gs.dijkstra(AdjacencyList(rows, weighted=True), (0, 0), (0, 1)).cost == 4
    assert gs.bfs(AdjacencyList(rows, weighted=False), (0, 0), ((0, 1), 4)).cost == 1


@pytest.mark.parametrize("item", [(4, "B"), ("B", 4, "road")])
def test_weighted_lists_take_only_neighbour_and_cost(item):
    with pytest.raises(gs.GraphSearchError):
        AdjacencyList({"A": [item], "B": []}, weighted=True)


def test_tuples_that_are_nodes_are_no_slip(engine):
    assert (
        gs.dijkstra({(0, 0): [(0, 1)], (0, 1): [(1, 1)]}, (0, 0), (1, 1), engine=engine).cost == 2
    )
    assert gs.dijkstra({"A": [("A", 1)], ("A", 1): ["B"]}, "A", "B", engine=engine).cost == 2


def test_a_row_that_is_a_series_is_refused(engine):
    rows = {0: pd.Series({1: 2}), 1: pd.Series({2: 0}), 2: pd.Series(dtype=int)}
    for search in (gs.bfs, gs.dijkstra):
        with pytest.raises(gs.InvalidGraphError, match="Series"):
            search(rows, 0, 2, engine=engine)
    with pytest.raises(gs.InvalidGraphError, match="Series"):
        AdjacencyList(rows)


@pytest.mark.parametrize("base", [dict, UserDict])
@pytest.mark.parametrize("name", sorted(set(ONE_PATH) - {"bidirectional"}))
class TestSubclasses:
    def test_missing_is_followed(self, base, name):
        class Counting(base):
            def __missing__(self, node):
                return {node + 1: 2} if node < 5 else {}

        assert run(name, Counting({0: {1: 1}}), 0, 3).cost == 5
        assert run(name, Counting(), 1, 3).cost == 4

    def test_getitem_is_followed(self, base, name):
        class Doubling(base):
            def __getitem__(self, node):
                return {head: 2 * cost for head, cost in super().__getitem__(node).items()}

        assert run(name, Doubling({0: {1: 1}, 1: {2: 3}}), 0, 2).cost == 8


def test_a_row_with_its_own_items_is_followed(engine):
    class Tolled(dict):
        def items(self):
            return [(head, cost + 10) for head, cost in super().items()]

    assert gs.dijkstra({0: Tolled({1: 1})}, 0, 1, engine=engine).cost == 11


@pytest.mark.parametrize("row", [[1], {1: 2}])
def test_a_defaultdict_gains_no_keys(row, engine):
    graph = defaultdict(type(row), {0: row, 2: row})
    for search in (gs.bfs, gs.dfs, gs.dijkstra, gs.bidirectional, gs.bellman_ford):
        assert not search(graph, 0, 2, engine=engine)
    assert set(gs.distances(graph, 1, reverse=True, engine=engine)) == {0, 1, 2}
    assert list(gs.topological_order(graph, engine=engine))[-1] == 1
    assert len(list(gs.walk(gs.bfs, graph, 0, engine=engine))) == 2
    AdjacencyList(graph)
    with pytest.raises(gs.NodeNotFoundError):
        gs.bfs(graph, 9, 0, engine=engine)
    assert list(graph) == [0, 2]


def test_ints_that_agree_in_their_low_bits_are_two_nodes(engine):
    twins = [5, 2**32 + 5, 2**61 + 4, 2**64 + 5, -1, -2]  # some have equal hashes too
    graph = dict(zip(twins, ([node] for node in twins[1:]), strict=False))
    assert gs.bfs(graph, 5, -2, engine=engine).path == twins
    assert gs.dijkstra(graph, 5, 2**32 + 5, engine=engine).cost == 1


def test_a_pair_is_no_node_though_its_neighbour_is_no_key(engine):
    with pytest.raises(gs.InvalidGraphError, match="weighted=True"):
        gs.shortest_path({"A": [("B", 4)], "C": ["B"]}, "A", "B", engine=engine)

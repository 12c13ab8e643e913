"""Neither engine reads further into an endless graph than it has to."""

from itertools import islice

import pytest

import graphsearch as gs
from graphsearch.adapters import FilteredGraph, ImplicitGraph


def binary_tree(asked):
    def children(node):
        asked.append(node)
        assert len(asked) < 1000, "the tree was read far ahead"
        return [2 * node, 2 * node + 1]

    return ImplicitGraph(children)


def multiples_of(node, taken):
    """Stand for successors without end, but fail where reading them all would hang."""
    for factor in range(2, 1000):
        taken.append(node * factor)
        yield node * factor
    pytest.fail("every successor was asked for")


def multiples(taken):
    return ImplicitGraph(lambda node: multiples_of(node, taken))


@pytest.mark.parametrize(
    ("order", "expected"), [(gs.bfs_order, [1, 2, 3, 4, 5]), (gs.dfs_order, [1, 2, 4, 8, 16])]
)
def test_an_order_expands_only_what_it_has_yielded(order, expected, engine):
    nodes = order(binary_tree(asked := []), 1, engine=engine)
    assert asked == []
    for count, node in enumerate(expected):
        assert next(nodes) == node
        assert asked == expected[:count]


@pytest.mark.parametrize("search", [gs.dfs, gs.bfs, gs.dijkstra, gs.astar])
def test_a_paused_search_expands_only_what_it_has_returned(search, engine):
    paused = gs.Search(search, binary_tree(asked := []), 1, 0, engine=engine)
    assert asked == []
    assert paused.step(3) + paused.step(2) == asked


def test_depth_first_search_takes_one_successor_at_a_time(engine):
    assert gs.dfs(multiples(taken := []), 1, 16, engine=engine).path == [1, 2, 4, 8, 16]
    assert taken == [2, 4, 8, 16]
    assert list(islice(gs.dfs_order(multiples(taken := []), 1, engine=engine), 3)) == [1, 2, 4]
    assert taken == [2, 4]


def test_depth_first_search_goes_on_to_the_next_successor_when_it_must(engine):
    graph = ImplicitGraph(lambda node: multiples_of(node, []) if node == 1 else [])
    result = gs.dfs(graph, 1, 6, engine=engine)
    assert (result.path, result.stats.expanded) == ([1, 6], 6)


def test_two_orders_of_one_graph_do_not_disturb_each_other(engine):
    graph = FilteredGraph(binary_tree([]), avoid_nodes=[2])
    wide, deep = gs.bfs_order(graph, 1, engine=engine), gs.dfs_order(graph, 1, engine=engine)
    assert list(islice(zip(wide, deep, strict=True), 4)) == [(1, 1), (3, 3), (6, 6), (7, 12)]

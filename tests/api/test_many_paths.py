"""No enumerator may spin between two results. The hashes of the nodes count its steps."""

from itertools import combinations, pairwise, permutations

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsearch as gs
from tests.meter import Meter


def both_ways(pairs, cost):
    return [(*ends, cost) for pair in pairs for ends in permutations(pair)]


@st.composite
def traps(draw):
    """A way from "s" to "t", with dense regions beside it that lead only back to it, or nowhere."""
    way = ["s", *range(draw(st.integers(1, 4))), "t"]
    edges = [(*ends, 1) for ends in pairwise(way)]
    for region in range(draw(st.integers(1, 2))):
        shape = draw(st.sampled_from([nx.complete_graph(12), nx.grid_2d_graph(6, 6)]))
        inside = [(region, node) for node in shape]
        edges += both_ways([((region, u), (region, v)) for u, v in shape.edges], 0)
        door = draw(st.sampled_from(way[:-1])), draw(st.sampled_from(inside))
        edges += both_ways([door], 0)[: draw(st.integers(1, 2))]
    skips = draw(st.lists(st.sampled_from(list(combinations(range(len(way)), 2))), max_size=3))
    edges += [(way[first], way[last], last - first) for first, last in skips]
    if draw(st.booleans()):  # the goal is walled in
        edges = [edge for edge in edges if edge[1] != "t"] + [("t", "s", 1)]
    return edges[::-1] if draw(st.booleans()) else edges


def way_count(edges):
    outside = nx.DiGraph([e[:2] for e in edges if tuple not in map(type, e[:2])])
    return len(list(nx.all_simple_paths(outside, "s", "t")))


@given(traps(), st.booleans(), st.sampled_from([None, 6, 25]), st.booleans())
def test_all_paths(edges, implicit, max_depth, by_test):
    meter = Meter()
    graph, start, goal = meter.graph(edges, implicit), meter.node("s"), meter.node("t")
    ending = {"is_goal": lambda node: node is goal} if by_test else {"goal": goal}
    allowance = 30 * len(edges) * (max_depth or 1)
    paths = meter.take(
        99, allowance, lambda: gs.all_paths(graph, start, max_depth=max_depth, **ending)
    )
    assert len(paths) == way_count(edges)


@given(traps(), st.booleans())
def test_all_shortest_paths(edges, implicit):
    meter = Meter()
    graph, ends = meter.graph(edges, implicit), (meter.node("s"), meter.node("t"))
    paths = meter.take(99, 60 * len(edges), lambda: gs.all_shortest_paths(graph, *ends))
    counted = meter.take(1, 99 * len(edges), lambda: [gs.all_shortest_paths(graph, *ends).count])
    assert [len(paths)] == counted == [way_count(edges)]


@given(traps(), st.booleans(), st.integers(1, 9))
def test_k_shortest_paths(edges, implicit, k):
    meter = Meter()
    graph, ends = meter.graph(edges, implicit), (meter.node("s"), meter.node("t"))
    paths = meter.take(k, 99 * k * len(edges), lambda: gs.k_shortest_paths(graph, *ends, k))
    assert len(paths) == min(k, way_count(edges))


@given(traps(), st.sampled_from([gs.dfs_order, gs.bfs_order]))
def test_visiting_orders(edges, order):
    meter = Meter()
    graph, start = meter.graph(edges), meter.node("s")
    nodes = meter.take(999, 5 * len(edges), lambda: order(graph, start))
    assert len(nodes) == 1 + len(nx.descendants(nx.DiGraph([e[:2] for e in edges]), "s"))


def test_paths_that_are_many_come_at_a_steady_pace():
    meter, edges = Meter(), both_ways(nx.grid_2d_graph(9, 9).edges, 0)
    graph, ends = meter.graph(edges), (meter.node((4, 4)), meter.node((0, 0)))
    for paths in (gs.all_paths, gs.all_shortest_paths):
        found = meter.take(2000, 60 * len(edges), lambda paths=paths: paths(graph, *ends))
        assert len(set(map(tuple, found))) == 2000


def test_all_paths_of_a_grid_whose_goal_is_walled_in():
    meter, edges = Meter(), both_ways(nx.grid_2d_graph(8, 8).edges, 1)
    graph = meter.graph([edge for edge in edges if edge[1] != (7, 7)])
    ends = meter.node((0, 0)), meter.node((7, 7))
    assert meter.take(1, 20 * len(edges), lambda: gs.all_paths(graph, *ends)) == []


def test_so_it_is_on_a_larger_grid_under_a_depth_limit():
    meter, edges = Meter(), both_ways(nx.grid_2d_graph(60, 60).edges, 1)
    graph = meter.graph([edge for edge in edges if edge[1] != (59, 59)])
    ends = meter.node((0, 0)), meter.node((59, 59))
    assert meter.take(1, 30 * len(edges), lambda: gs.all_paths(graph, *ends, max_depth=1000)) == []


def test_the_best_path_past_a_free_clique():
    meter = Meter()
    edges = [("s", 0, 1), *both_ways(combinations(range(15), 2), 0), (0, "t", 1)]
    graph, path = meter.graph(edges), list(map(meter.node, ["s", 0, "t"]))
    tied = gs.all_shortest_paths(graph, path[0], path[-1])
    assert meter.take(2, 20 * len(edges), lambda: tied) == [path]


@pytest.mark.parametrize("search", [gs.iddfs, gs.ida_star])
def test_deepening_gives_up_on_a_finite_graph_with_no_path(search):
    meter, edges = Meter(), both_ways(nx.grid_2d_graph(8, 8).edges, 1)
    graph = meter.graph([edge for edge in edges if edge[1] != (7, 7)])
    ends = meter.node((0, 0)), meter.node((7, 7))
    (result,) = meter.take(1, 10**6, lambda: [search(graph, *ends)])
    assert result.status == "unreachable"

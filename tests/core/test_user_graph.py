"""`successors` is the truth: whoever replaces it in an adapter is believed by every function."""

from decimal import Decimal
from fractions import Fraction
from functools import partial
from math import inf

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsearch as gs
from graphsearch.adapters import (
    AdjacencyList,
    ArrayGraph,
    FilteredGraph,
    Grid,
    ImplicitGraph,
    NetworkXGraph,
    ReversedGraph,
)
from graphsearch.testing import edge_lists, exact_costs, grids
from tests.oracle import close_to, cost_of, every_simple_path, lowest_costs, turned_round
from tests.searches import (
    CHEAPEST,
    ONE_PATH,
    assert_keeps_its_promise,
    at_unit_cost,
    fewer_examples,
    groups_that_reach_each_other,
    run,
)

# Each of these three builds an adapter whose `successors` passes through `change(node, edges)`.


def by_subclass(adapter, build, change):
    class Changed(adapter):
        def successors(self, node):
            return change(node, super().successors(node))

    return build(Changed)


def on_the_instance(adapter, build, change):
    graph = build(adapter)
    original = graph.successors
    graph.successors = lambda node: change(node, original(node))
    return graph


def by_wrapper(adapter, build, change):
    inner = build(adapter)

    class Wrapper:
        def successors(self, node):
            return change(node, inner.successors(node))

        def __getattr__(self, name):
            return getattr(inner, name)

    return Wrapper()


WAYS = (by_subclass, on_the_instance, by_wrapper)


def portal(entrance, end, cost):
    return lambda node, edges: [*edges, (end, cost)] if node == entrance else edges


def hiding(hidden):
    return lambda node, edges: [(head, cost) for head, cost in edges if head != hidden]


def repricing(price):
    return lambda node, edges: [(head, price(cost)) for head, cost in edges]


def changes(nodes):
    node = st.sampled_from(nodes)
    return st.one_of(
        st.builds(portal, node, node, st.sampled_from([0, 0.25, 1])),
        st.builds(hiding, node),
        st.sampled_from([lambda cost: cost / 8, lambda cost: cost + 4]).map(repricing),
    )


def pairs(nodes, edges):
    return {node: [(head, cost) for tail, head, cost in edges if tail == node] for node in nodes}


def networkx_graph(kind, nodes, edges):
    G = nx.empty_graph(nodes, kind)
    G.add_weighted_edges_from(sorted(edges, key=lambda edge: -edge[2]))
    return G


def arrays(nodes, edges):
    columns = ([edge[part] for edge in edges] for part in range(3))
    return ArrayGraph.from_edges(*columns, nodes=nodes)


def recipes(nodes, edges):
    """Map each kind to its adapter, how to build that or a subclass, and the edges it holds."""
    forward, backward = pairs(nodes, edges), pairs(nodes, turned_round(edges))
    plain = arrays(nodes, edges)
    placed = plain.with_coordinates([(node, node % 2) for node in nodes])
    return {
        "AdjacencyList": (AdjacencyList, lambda cls: cls(forward, weighted=True), edges),
        "undirected AdjacencyList": (
            AdjacencyList,
            lambda cls: cls(forward, weighted=True, directed=False),
            edges + turned_round(edges),
        ),
        "NetworkXGraph": (
            NetworkXGraph,
            lambda cls: cls(networkx_graph(nx.DiGraph, nodes, edges)),
            edges,
        ),
        "undirected NetworkXGraph of hops": (
            NetworkXGraph,
            lambda cls: cls(networkx_graph(nx.Graph, nodes, edges), weight=None),
            at_unit_cost(edges + turned_round(edges)),
        ),
        "NetworkXGraph of a multigraph": (
            NetworkXGraph,
            lambda cls: cls(networkx_graph(nx.MultiDiGraph, nodes, edges)),
            edges,
        ),
        "ImplicitGraph": (
            ImplicitGraph,
            lambda cls: cls(forward.get, weighted=True, predecessors=backward.get),
            edges,
        ),
        "unweighted ImplicitGraph": (
            ImplicitGraph,
            lambda cls: cls(lambda node: [head for head, _ in forward[node]]),
            at_unit_cost(edges),
        ),
        "ArrayGraph": (
            ArrayGraph,
            lambda cls: cls(placed.array_view(), True, placed.metric),
            edges,
        ),
        "PreparedGraph": (
            gs.PreparedGraph,
            lambda cls: cls(gs.prepare(plain).array_view(), True),
            edges,
        ),
        "FilteredGraph": (
            FilteredGraph,
            lambda cls: cls(placed, avoid_edges=[(0, nodes[-1])]),
            [edge for edge in edges if edge[:2] != (0, nodes[-1])],
        ),
        "ReversedGraph": (ReversedGraph, lambda cls: cls(plain), turned_round(edges)),
    }


KINDS = (*recipes([0], []), "Grid")
FINITE_KINDS = tuple(kind for kind in KINDS if "Implicit" not in kind)


def copy_of_grid(grid, cls):
    height, width = grid.shape
    costs = [[grid.cost((row, column)) for column in range(width)] for row in range(height)]
    return cls.from_costs(costs, moves=grid.moves, corner_cutting=grid.corner_cutting)


@st.composite
def changed_queries(draw, kind, changes=changes):
    """Draw `(graph, nodes, edges, start, goal)`, where the edges are those after the change."""
    if kind == "Grid":
        example = draw(grids(max_side=3))
        nodes, edges = example.nodes, example.edges
        adapter, build = Grid, partial(copy_of_grid, example.graph)
    else:
        labels, edges = draw(edge_lists(exact_costs, max_nodes=6))
        nodes = list(range(len(labels)))
        edges = [(labels.index(tail), labels.index(head), cost) for tail, head, cost in edges]
        adapter, build, edges = recipes(nodes, edges)[kind]
    change, node = draw(changes(nodes)), st.sampled_from(nodes)
    graph = draw(st.sampled_from(WAYS))(adapter, build, change)
    rows = pairs(nodes, edges)
    edges = [(tail, *edge) for tail in nodes for edge in change(tail, rows[tail])]
    return graph, nodes, edges, draw(node), draw(node)


def assert_costs(found, expected):
    assert dict(found) == {node: close_to(cost) for node, cost in expected.items()}


def check_forward_calls(graph, nodes, edges, start, goal):
    lowest = lowest_costs(edges, start)
    for name in sorted(set(ONE_PATH) - {"bidirectional"}):
        assert_keeps_its_promise(name, run(name, graph, start, goal), edges, [start], goal)
    for node, result in zip(
        nodes, gs.shortest_paths(graph, [(start, n) for n in nodes]), strict=True
    ):
        assert_keeps_its_promise("shortest_path", result, edges, [start], node)
    assert_costs(gs.distances(graph, start), lowest)
    assert_costs(gs.bellman_ford(graph, start), lowest)
    assert gs.distance_matrix(graph, nodes).tolist() == [
        [close_to(lowest_costs(edges, row).get(column, inf)) for column in nodes] for row in nodes
    ]
    assert set(gs.bfs_order(graph, start)) == set(gs.dfs_order(graph, start)) == set(lowest)

    paths = every_simple_path(edges, start, {goal})
    costs = sorted(cost_of(path, edges) for path in paths)
    assert sorted(gs.all_paths(graph, start, goal)) == sorted(paths)
    assert [one.cost for one in gs.k_shortest_paths(graph, start, goal, 3)] == [
        close_to(cost) for cost in costs[:3]
    ]
    assert sorted(gs.all_shortest_paths(graph, start, goal)) == sorted(
        path for path in paths if cost_of(path, edges) == close_to(costs[0])
    )

    assert_costs(gs.distances(ArrayGraph.from_graph(graph, nodes=nodes), start), lowest)
    assert_costs(gs.distances(FilteredGraph(graph), start), lowest)
    assert gs.astar(FilteredGraph(graph), start, goal).cost == close_to(lowest.get(goal, inf))


def check_calls_that_need_every_node(graph, nodes, edges, start, goal):
    to_goal = lowest_costs(turned_round(edges), goal)
    result = gs.bidirectional(graph, start, goal)
    assert_keeps_its_promise("bidirectional", result, edges, [start], goal)
    assert_costs(gs.distances(graph, goal, reverse=True), to_goal)
    assert_costs(gs.distances(ReversedGraph(graph), goal), to_goal)
    assert_costs(gs.distances(FilteredGraph(graph), goal, reverse=True), to_goal)
    assert gs.flow_field(graph, [goal]).cost(start) == close_to(to_goal.get(start, inf))
    for copy in (ArrayGraph.from_graph(graph), gs.prepare(graph)):
        result = gs.shortest_path(copy, start, goal)
        assert_keeps_its_promise("shortest_path", result, edges, [start], goal)
        assert_costs(gs.distances(copy, goal, reverse=True), to_goal)
    weak = groups_that_reach_each_other(nodes, edges + turned_round(edges))
    strong = groups_that_reach_each_other(nodes, edges)
    assert set(map(frozenset, gs.components(graph))) == weak
    assert set(map(frozenset, gs.strong_components(graph))) == strong


@pytest.mark.parametrize("kind", KINDS)
@fewer_examples
@given(st.data())
def test_every_function_follows_the_new_successors(kind, data):
    query = data.draw(changed_queries(kind))
    check_forward_calls(*query)
    if kind in FINITE_KINDS:
        check_calls_that_need_every_node(*query)


def exact_prices(nodes):
    prices = [
        lambda cost: Fraction(cost) / 3,
        lambda cost: Decimal(round(cost * 4)) / 10,
        lambda cost: round(cost * 4) * 2**60 + 1,
    ]
    return st.sampled_from(prices).map(repricing)


@given(st.sampled_from(FINITE_KINDS).flatmap(lambda kind: changed_queries(kind, exact_prices)))
def test_new_costs_that_no_float_holds_stay_exact(query):
    graph, _, edges, start, goal = query
    lowest = lowest_costs(edges, start)
    for name in CHEAPEST:
        assert run(name, graph, start, goal).cost == lowest.get(goal, inf), name
    assert dict(gs.distances(graph, start)) == lowest


def open_ground(way, change):
    return way(Grid, lambda cls: cls(np.zeros((10, 9)), wall=1), change)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", CHEAPEST)
def test_a_portal_that_leads_away_from_the_goal_is_found(way, name):
    grid = open_ground(way, portal((0, 0), (9, 8), 1))
    assert run(name, grid, (0, 2), (9, 8)).path == [(0, 2), (0, 1), (0, 0), (9, 8)]


@pytest.mark.parametrize("way", WAYS)
def test_a_negative_cost_that_the_override_adds_is_refused(way):
    grid = open_ground(way, portal((0, 0), (9, 8), -1))
    with pytest.raises(gs.InvalidCostError):
        gs.dijkstra(grid, (0, 0), (5, 5))
    assert gs.bellman_ford(grid, (0, 0), (9, 8)).cost == -1


@pytest.mark.parametrize("way", WAYS)
def test_a_negative_cost_that_the_override_removes_is_not_refused(way):
    graph = way(AdjacencyList, lambda cls: cls({"a": {"b": -2}}), repricing(abs))
    assert gs.dijkstra(graph, "a", "b").cost == 2


@pytest.mark.parametrize("way", WAYS)
def test_an_endless_graph_refuses_a_backward_search(way):
    def build(cls):
        return cls(lambda n: [n + 1], predecessors=lambda n: [n - 1])

    line = way(ImplicitGraph, build, portal(0, 9, 1))
    assert gs.shortest_path(line, 0, 10).cost == gs.bidirectional(line, 0, 10).cost == 2
    with pytest.raises(gs.MissingCapabilityError, match="give it `predecessors` or `nodes`"):
        gs.distances(line, 5, reverse=True, max_cost=1)
    with pytest.raises(gs.MissingCapabilityError, match="give it `predecessors` or `nodes`"):
        gs.bfs(ReversedGraph(line), 9, 0)


def test_a_subclass_may_bring_its_own_predecessors_and_heuristic():
    asked = set()

    class Line(ImplicitGraph):
        def successors(self, node):
            return [(node + 1, 2)]

        def predecessors(self, node):
            return [(node - 1, 2)]

        def heuristic(self, goals):
            return lambda node: asked.add(node) or 0

    line = Line(lambda node: [])
    assert dict(gs.distances(line, 5, reverse=True, max_cost=2)) == {5: 0, 4: 2}
    assert gs.astar(line, 0, 3).cost == 6
    assert asked >= {1, 2}


def test_successors_set_after_a_search_are_seen_by_the_next():
    grid = Grid([[0] * 9], wall=1)
    assert gs.shortest_path(grid, (0, 0), (0, 8)).cost == 8
    original, change = grid.successors, portal((0, 0), (0, 8), 1)
    grid.successors = lambda cell: change(cell, original(cell))
    assert gs.shortest_path(grid, (0, 0), (0, 8)).cost == 1


@pytest.mark.parametrize("way", WAYS)
class TestWhatIsKept:
    def test_the_shape_of_a_grid(self, way):
        grid = way(Grid, lambda cls: cls([[0, 0, 1, 0]], wall=1), portal((0, 0), (0, 3), 5))
        assert gs.distances(grid, (0, 0)).array.tolist() == [[0, 1, inf, 5]]
        assert gs.bellman_ford(grid, (0, 0)).array.tolist() == [[0, 1, inf, 5]]
        assert gs.flow_field(grid, [(0, 3)]).array.tolist() == [[5, 6, inf, 0]]

    def test_the_numbering_of_an_array_graph(self, way):
        view = arrays(["c", "a", "b"], [("a", "b", 1), ("b", "c", 2)]).array_view()
        graph = way(ArrayGraph, lambda cls: cls(view, True), repricing(lambda cost: cost * 10))
        assert gs.distances(graph, "a").array.tolist() == [30, 0, 10]

    def test_the_keys_of_a_multigraph(self, way):
        G = nx.MultiDiGraph()
        G.add_edges_from([("a", "b", "slow", {"weight": 5}), ("a", "b", "fast", {"weight": 2})])
        G.add_edges_from([("a", "x", "in", {"weight": 0}), ("x", "b", "out", {"weight": 0})])
        graph = way(NetworkXGraph, lambda cls: cls(G), hiding("x"))
        for name in ONE_PATH:
            assert run(name, graph, "a", "b").edges == [("a", "b", "fast")], name

    def test_the_moves_of_a_puzzle(self, way):
        def build(cls):
            return cls(lambda n: [(n + 1, "add"), (n * 2, "double")], labelled=True)

        puzzle = way(ImplicitGraph, build, hiding(4))
        assert gs.bfs(puzzle, 2, 7).labels == ["add", "double", "add"]

    def test_the_heuristic_for_searches_that_promise_no_optimum(self, way):
        grid = open_ground(way, hiding((9, 0)))
        if way is by_wrapper:  # a `heuristic` counts only on a class that inherits `Guided`
            with pytest.raises(gs.GraphSearchError, match="heuristic"):
                gs.best_first(grid, (0, 0), (9, 8))
            return
        greedy = gs.best_first(grid, (0, 0), (9, 8))
        assert greedy.stats.expanded == len(greedy.path) == 18
        assert gs.beam(grid, (5, 5), (0, 5), width=1).cost == 5

    def test_walls_and_bounds(self, way):
        grid = way(Grid, lambda cls: cls([[0, 1]], wall=1), hiding(None))
        assert gs.dijkstra(grid, (0, 1), (0, 1)).status == "unreachable"
        with pytest.raises(gs.NodeNotFoundError):
            gs.dijkstra(grid, (0, 0), (7, 7))

    def test_edits(self, way):
        grid = way(Grid, lambda cls: cls([[0] * 4], wall=1), repricing(lambda cost: cost * 2))
        assert gs.distances(grid, (0, 3), reverse=True)[0, 0] == 6
        paused = gs.Search(gs.dijkstra, grid, (0, 0), (0, 3))
        paused.step()
        grid.block((0, 2))
        assert dict(gs.distances(grid, (0, 3), reverse=True)) == {(0, 3): 0}
        with pytest.raises(gs.GraphChangedError):
            paused.step()

    def test_the_picture_of_a_grid(self, way):
        grid = way(Grid, lambda cls: cls([[0, 1, 0]], wall=1), portal((0, 0), (0, 2), 1))
        if isinstance(grid, Grid):
            assert gs.trace(gs.bfs, grid, (0, 0), (0, 2)).to_text() == "*#*\n"
        assert gs.trace(gs.bfs, grid, (0, 0), (0, 2)).result.cost == 1

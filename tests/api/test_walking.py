"""`walk` tells each expansion as it happens, and the same in both engines."""

import pickle
from fractions import Fraction
from itertools import islice
from math import inf

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsearch as gs
from graphsearch.adapters import ArrayGraph, Grid, ImplicitGraph, TurnGraph
from graphsearch.testing import edge_lists
from tests.graphs import every_kind
from tests.loops import TOWNS, fewest_edges, rows_of
from tests.oracle import close_to, cost_of, fewest_hops, lowest_costs, queries
from tests.searches import ONE_PATH, fewer_examples, needs, takes

COMPILED = ("bfs", "dfs", "dijkstra", "astar", "best_first")


def walk(name, *arguments, **options):
    return gs.walk(getattr(gs, name), *arguments, **needs(name) | options)


def told(visit):
    return visit.node, visit.parent, visit.depth, visit.cost, visit.path


def skipping(visits, skipped):
    for visit in visits:
        if visit.node in skipped:
            visit.skip()
        yield visit


def binary_tree(calls):
    return ImplicitGraph(lambda node: calls.append(node) or [2 * node, 2 * node + 1])


@pytest.mark.parametrize("name", COMPILED)
def test_a_nodes_edges_are_read_only_once_the_walk_moves_on(name, engine):
    visits = walk(name, binary_tree(calls := []), 1, engine=engine)
    assert calls == []
    nodes = [visit.node for visit in islice(visits, 20)]
    assert calls == nodes[:19]


@pytest.mark.parametrize("name", sorted(set(ONE_PATH) - {"bellman_ford"}))
def test_every_search_walks_an_endless_graph(name):
    visits = list(islice(walk(name, binary_tree(calls := []), 1), 20))
    assert len(visits) == 20 >= len(calls)
    assert all(visit.parent == (visit.node // 2 or None) for visit in visits)


@pytest.mark.parametrize("name", COMPILED)
@fewer_examples
@given(queries(every_kind()), st.booleans(), st.data())
def test_both_engines_give_the_same_visits(name, query, has_goal, data):
    example, start, goal = query
    skipped = data.draw(st.sets(st.sampled_from(example.nodes), max_size=2))
    options = {"goal": goal} if has_goal else {}
    for limit in ("max_depth", "max_cost", "max_expansions"):
        if takes(name, limit):
            options[limit] = data.draw(st.sampled_from([None, None, 1, 3]), label=limit)
    if takes(name, "heuristic"):
        estimates = dict.fromkeys(example.nodes, st.sampled_from([0, 1, 4]))
        options["heuristic"] = data.draw(st.fixed_dictionaries(estimates)).__getitem__
    python, native = (
        list(skipping(walk(name, example.graph, start, engine=engine, **options), skipped))
        for engine in ("python", "native")
    )
    assert list(map(told, native)) == list(map(told, python))


@pytest.mark.parametrize("name", ONE_PATH)
@fewer_examples
@given(queries(every_kind()))
def test_a_visit_stays_true_after_the_walk(name, query):
    example, start, _ = query
    pairs = [(visit, told(visit)) for visit in islice(walk(name, example.graph, start), 300)]
    for visit, at_the_time in pairs:
        assert told(visit) == at_the_time
        assert [start, visit.node] == [visit.path[0], visit.path[-1]]
        assert visit.parent == (visit.path[-2] if visit.depth else None)
        assert visit.depth == len(visit.path) - 1
        assert visit.cost == close_to(cost_of(visit.path, example.edges))
    lowest = lowest_costs(example.edges, start)
    assert len(pairs) == 300 or {visit.node for visit, _ in pairs} == set(lowest)
    if name == "dijkstra":
        assert {visit.node: visit.cost for visit, _ in pairs} == close_to(lowest)
    if name == "bfs":
        assert {visit.node: visit.depth for visit, _ in pairs} == fewest_hops(example.edges, start)


def test_a_node_that_is_expanded_again_leaves_its_earlier_visit_alone(engine):
    graph = {"s": {"a": 1, "b": 3}, "a": {"b": 1}, "b": {"t": 9}}
    visits = list(gs.walk(gs.astar, graph, "s", heuristic=lambda n: 5 * (n == "a"), engine=engine))
    assert [("".join(visit.path), visit.cost) for visit in visits] == [
        ("s", 0), ("sb", 3), ("sa", 1), ("sab", 2), ("sabt", 11),
    ]  # fmt: skip


@pytest.mark.parametrize("town", TOWNS)
def test_the_ends_and_limits_are_those_of_the_search(town, engine):
    def nodes(*arguments, **options):
        visits = gs.walk(gs.bfs, TOWNS[town](), *arguments, engine=engine, **options)
        return [visit.node for visit in visits]

    assert nodes(0) == [0, 1, 2, 4, 3]
    assert nodes(0, 2) == nodes(0, is_goal=lambda node: node == 2) == [0, 1, 2]
    assert nodes(0, max_depth=1) == nodes(0, max_expansions=3) == [0, 1, 2]
    assert nodes(starts=[1, 2]) == [1, 2, 4, 3]


def test_a_walk_of_a_grid_needs_no_goal(engine):
    for search in (gs.astar, gs.shortest_path, gs.bidirectional):
        visits = gs.walk(search, Grid.from_text("..#."), (0, 0), engine=engine)
        assert [visit.path for visit in visits] == [[(0, 0)], [(0, 0), (0, 1)]]


@pytest.mark.parametrize("name", COMPILED)
@pytest.mark.parametrize("engine", ["python", "auto"])
def test_fractions_stay_exact_and_a_late_one_repeats_no_visit(name, engine):
    graph = {0: {1: 1, 9: 1}, 9: {8: 1}, 1: {2: 1}, 2: {3: Fraction(1, 3)}, 3: {4: Fraction(1, 3)}}
    visits = list(skipping(walk(name, graph, 0, engine=engine), {9}))
    assert sorted((visit.node, visit.cost) for visit in visits) == [
        (0, 0), (1, 1), (2, 2), (3, Fraction(7, 3)), (4, Fraction(8, 3)), (9, 1),
    ]  # fmt: skip


def test_a_walk_with_turns_tells_the_users_nodes(engine):
    roads = TurnGraph({"A": ["B"], "B": ["C", "D"], "D": ["B"]}, {("A", "B", "C"): inf})
    *_, last = gs.walk(gs.dijkstra, roads, "A", engine=engine)
    assert told(last) == ("C", "B", 4, 4, list("ABDBC"))
    assert len(list(skipping(gs.walk(gs.bfs, roads, "A", engine=engine), "D"))) == 3


def test_an_edit_of_a_grid_ends_the_walk(engine):
    visits = gs.walk(gs.bfs, grid := Grid.from_text("...."), (0, 0), engine=engine)
    next(visits)
    grid.block((0, 2))
    with pytest.raises(gs.GraphChangedError):
        list(visits)


class TestSkip:
    @pytest.mark.parametrize("name", COMPILED)
    def test_the_edges_are_not_read(self, name, engine):
        visits = skipping(walk(name, binary_tree(calls := []), 1, engine=engine), {2, 6, 7})
        assert sorted(visit.node for visit in islice(visits, 9)) == [1, 2, 3, 6, 7]
        assert calls == [1, 3]

    @pytest.mark.parametrize("search", [*ONE_PATH, fewest_edges])
    def test_a_node_beyond_is_reached_another_way(self, search):
        begin = walk if isinstance(search, str) else gs.walk
        visits = list(islice(skipping(begin(search, rows_of(), 0), {2}), 99))
        assert {tuple(visit.path) for visit in visits} == {(0,), (0, 1), (0, 2), (0, 1, 4)}

    def test_too_late(self, engine):
        first, _ = islice(gs.walk(gs.bfs, rows_of(), 0, engine=engine), 2)
        with pytest.raises(RuntimeError, match="too late"):
            first.skip()


def drawn_digraph(nodes_and_edges):
    nodes, edges = nodes_and_edges
    G = nx.empty_graph(len(nodes), nx.DiGraph)
    G.add_edges_from((nodes.index(tail), nodes.index(head)) for tail, head, _ in edges)
    return G


digraphs = edge_lists().map(drawn_digraph)


def events_by_networkx(G):
    on_path = set()
    for tail, head, kind in nx.dfs_labeled_edges(G, 0):
        if kind == "nontree":
            yield "back" if head in on_path else "seen", head, tail
        else:
            on_path ^= {head}
            yield "enter" if kind == "forward" else "leave", head, None if tail == head else tail


class TestDepthFirst:
    @given(digraphs, st.booleans(), st.booleans())
    def test_the_events_are_those_of_networkx(self, G, recursive, directed):
        G = G if directed else G.to_undirected()
        visits = list(gs.walk(gs.dfs, G, 0, events=True, recursive=recursive))
        assert [(one.event, one.node, one.parent) for one in visits] == list(events_by_networkx(G))
        for visit in visits:
            assert visit.path[-1] == visit.node
            assert visit.depth == visit.cost == cost_of(visit.path, edges_at_1(G))

    def test_a_skipped_node_is_still_left(self):
        visits = skipping(gs.walk(gs.dfs, {0: [1, 2], 1: [3], 2: [1]}, 0, events=True), {1})
        assert [f"{visit.event} {visit.node}" for visit in visits] == [
            "enter 0", "enter 1", "leave 1", "enter 2", "seen 1", "leave 2", "leave 0",
        ]  # fmt: skip

    @given(digraphs)
    def test_the_postorder_is_that_of_networkx(self, engine, G):
        for graph in (G, nx.to_dict_of_lists(G), ArrayGraph.from_graph(G)):
            for start in ([0], []):
                order = gs.dfs_order(graph, *start, postorder=True, engine=engine)
                assert list(order) == list(nx.dfs_postorder_nodes(G, *start))
        recursive = gs.dfs_order(G, 0, postorder=True, recursive=True)
        assert list(recursive) == list(nx.dfs_postorder_nodes(G, 0))

    def test_the_postorder_from_several_starts(self, engine):
        order = gs.dfs_order(rows_of(), starts=[2, 0, 3], postorder=True, engine=engine)
        assert list(order) == [4, 3, 2, 1, 0]


def edges_at_1(G):
    return [(tail, head, 1) for tail in G for head in G[tail]]


@pytest.mark.parametrize(
    ("search", "start", "options", "error", "message"),
    [
        (gs.bfs, 0, {"events": True}, gs.ArgumentError, "events of dfs"),
        (gs.dijkstra, 0, {"max_depth": 1}, gs.ArgumentError, "takes no max_depth="),
        (gs.distances, 0, {}, gs.ArgumentError, "a search for one path"),
        (gs.bfs, 9, {}, gs.NodeNotFoundError, "9"),
        (gs.bfs, 0, {"goal": 9}, gs.NodeNotFoundError, "9"),
    ],
)
def test_a_bad_argument_is_named_before_the_first_visit(search, start, options, error, message):
    with pytest.raises(error, match=message):
        gs.walk(search, rows_of(), start, **options)


def test_a_deep_visit_pickles_with_its_path(engine):
    *_, last = gs.walk(gs.bfs, nx.path_graph(5000), 0, engine=engine)
    stored = pickle.loads(pickle.dumps(last))
    assert (stored.node, stored.parent, stored.path) == (4999, 4998, list(range(5000)))


def test_a_visit_that_is_kept_is_not_used_again_for_another_node(engine):
    visits = gs.walk(gs.bfs, nx.path_graph(30), 0, engine=engine)
    kept = [visit for visit in visits if visit.node % 7 == 0]
    assert [(visit.node, visit.path[-1], visit.cost) for visit in kept] == [
        (node, node, node) for node in range(0, 30, 7)
    ]


def test_a_sum_of_ints_that_no_float_holds_stays_exact():
    graph = {node: {node + 1: 2**52 + 1} for node in range(4)}
    assert [visit.cost for visit in gs.walk(gs.bfs, graph, 0)] == [
        hops * (2**52 + 1) for hops in range(5)
    ]

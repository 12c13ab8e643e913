"""A negative edge is found in a stored graph of any size, and not looked for in every call."""

import copy
import gc
import pickle
import weakref
from fractions import Fraction

import networkx as nx
import pytest

import graphsearch as gs
from graphsearch.adapters import FilteredGraph, ReversedGraph, TurnGraph

TRAP = {"s": {"t": 2, "a": 3}, "a": {"t": -2}}  # Dijkstra's search stops before it reads `a`
FAIR = {"s": {"t": 2, "a": 3}, "a": {"t": 2}}


def in_a_dict(rows):
    return copy.deepcopy(rows) | {node: {node + 1: 1} for node in range(200)}


def in_networkx(rows, kind=nx.DiGraph):
    G = kind()
    G.add_weighted_edges_from(
        (u, v, c) for u, row in in_a_dict(rows).items() for v, c in row.items()
    )
    return G


def add_edge(graph, tail, head, cost):
    if isinstance(graph, dict):
        graph.setdefault(tail, {})[head] = cost
    else:
        graph.add_edge(tail, head, weight=cost)


@pytest.fixture(params=[in_a_dict, in_networkx])
def large(request):
    return request.param


class Counted(Fraction):
    """A cost that counts its comparisons, on an edge that no search comes near."""

    reads = 0

    def __lt__(self, other):
        self.reads += 1
        return super().__lt__(other)

    def __ge__(self, other):
        return not self < other


def watched(graph):
    """Return a function that searches a graph, and tells whether this one was checked whole."""
    add_edge(graph, "far", "away", cost := Counted(1))

    def is_checked(searched=graph):
        cost.reads = 0
        assert gs.dijkstra(searched, "s", "t").cost == 2
        return cost.reads > 0

    return is_checked


@pytest.mark.parametrize(
    "call",
    [
        gs.dijkstra,
        gs.astar,
        gs.ida_star,
        gs.shortest_path,
        gs.bidirectional,
        gs.all_shortest_paths,
        lambda *given, **options: gs.alternative_paths(*given, 2, **options),
        lambda *given, **options: list(gs.k_shortest_paths(*given, 1)),
        lambda *given, **options: gs.Search(gs.dijkstra, *given, **options).run(),
        lambda *given, **options: list(gs.walk(gs.dijkstra, *given, **options)),
        lambda graph, start, _, **options: gs.distances(graph, start, max_cost=2, **options),
        lambda graph, *pair, **options: gs.shortest_paths(graph, [pair], **options),
        lambda graph, start, goal, **options: gs.distance_matrix(graph, [start], [goal], **options),
    ],
)
def test_it_is_refused_in_every_call(large, call, engine):
    graph = large(TRAP)
    for _ in range(2):
        with pytest.raises(gs.InvalidCostError, match="'a' -> 't' costs -2"):
            call(graph, "s", "t", engine=engine)


def test_searches_that_allow_it_are_not_refused(large):
    assert gs.bellman_ford(large(TRAP), "s", "t").cost == 1
    assert gs.bfs(large(TRAP), "s", "t").cost == 2
    assert gs.dijkstra(large(TRAP), "s", "t", weight=None).cost == 1


@pytest.mark.parametrize(
    "view",
    [
        lambda graph: FilteredGraph(graph, avoid_nodes=[7]),
        lambda graph: ReversedGraph(ReversedGraph(graph)),
        lambda graph: TurnGraph(graph, {}),
    ],
)
def test_our_views_do_not_hide_it(large, view):
    with pytest.raises(gs.InvalidCostError):
        gs.dijkstra(view(large(TRAP)), "s", "t")


def test_the_check_is_remembered(large):
    is_checked = watched(large(FAIR))
    assert [is_checked() for _ in range(4)] == [True, False, False, False]


def test_a_small_graph_is_checked_in_every_call():
    graph = copy.deepcopy(FAIR)
    assert gs.dijkstra(graph, "s", "t")
    graph["a"]["t"] = -2
    with pytest.raises(gs.InvalidCostError):
        gs.dijkstra(graph, "s", "t")


def test_an_edit_is_checked(large):
    graph = large(FAIR)
    assert gs.dijkstra(graph, "s", "t")
    add_edge(graph, "new", "t", -1)
    with pytest.raises(gs.InvalidCostError, match="'new' -> 't'"):
        gs.dijkstra(graph, "s", "t")


def test_networkx_reports_an_edit_that_adds_no_node():
    G = in_networkx(FAIR)
    assert gs.dijkstra(G, "s", "t")
    nx.set_edge_attributes(G, {("a", "t"): -2}, "weight")
    with pytest.raises(gs.InvalidCostError):
        gs.dijkstra(G, "s", "t")


def test_a_mended_graph_is_taken_at_once(large):
    graph = large(TRAP)
    with pytest.raises(gs.InvalidCostError):
        gs.dijkstra(graph, "s", "t")
    add_edge(graph, "a", "t", 2)
    assert gs.dijkstra(graph, "s", "t").cost == 2


def test_a_loop_of_edits_backs_off(large):
    is_checked, checked = watched(graph := large(FAIR)), []
    is_checked()
    for edit in range(1, 21):
        add_edge(graph, f"new {edit}", "t", 1)
        checked += [edit] * is_checked()
    assert checked == [1, 2, 4, 8, 16]


def test_each_attribute_has_its_own_check():
    G = in_networkx(TRAP)
    nx.set_edge_attributes(G, 1, "km")
    assert gs.dijkstra(G, "s", "t", weight="km").cost == 1
    with pytest.raises(gs.InvalidCostError):
        gs.dijkstra(G, "s", "t", weight="weight")


@pytest.mark.parametrize("kind", [nx.DiGraph, nx.MultiDiGraph])
class TestNetworkXViews:
    def test_only_a_view_that_shows_the_edge_is_refused(self, kind):
        G = in_networkx(TRAP, kind)
        assert gs.dijkstra(nx.restricted_view(G, ["a"], []), "s", "t").cost == 2
        for view in (nx.restricted_view(G, [7], []), G.subgraph("sat"), G.copy(as_view=True)):
            with pytest.raises(gs.InvalidCostError):
                gs.dijkstra(view, "s", "t")
        with pytest.raises(gs.InvalidCostError):
            gs.dijkstra(G.reverse(copy=False), 5, 4)

    def test_fresh_views_share_one_check(self, kind):
        is_checked = watched(G := in_networkx(FAIR, kind))
        checked = [is_checked(nx.restricted_view(G, [node], [])) for node in range(3)]
        assert checked == [True, False, False]


def test_nothing_of_ours_is_in_the_pickle(large):
    graph = large(FAIR)
    gs.dijkstra(graph, "s", "t")
    assert b"graphsearch" not in pickle.dumps(graph)
    for twin in (pickle.loads(pickle.dumps(graph)), copy.deepcopy(graph)):
        add_edge(twin, "a", "t", -2)
        with pytest.raises(gs.InvalidCostError):
            gs.dijkstra(twin, "s", "t")


class Keepsake:
    """A node that lives as long as its graph."""


@pytest.mark.parametrize("prompt", [gc.collect, lambda: gs.bfs({0: [1]}, 0, 1)])
def test_a_dict_that_only_we_hold_is_let_go(prompt, engine):
    graph = in_a_dict(FAIR) | {Keepsake(): {}}
    keepsake = weakref.ref(list(graph)[-1])
    gs.dijkstra(graph, "s", "t", engine=engine)
    del graph
    prompt()
    assert keepsake() is None


def test_a_networkx_graph_is_not_held(engine):
    alive = weakref.ref(G := in_networkx(FAIR))
    gs.dijkstra(G, "s", "t", engine=engine)
    del G
    gc.collect()
    assert alive() is None


def test_a_new_dict_does_not_inherit_the_verdict_of_a_dead_one():
    for _ in range(20):
        assert gs.dijkstra(in_a_dict(FAIR), "s", "t")
        with pytest.raises(gs.InvalidCostError):
            gs.dijkstra(in_a_dict(TRAP), "s", "t")


def test_a_collection_may_come_at_any_moment_of_the_next_call():
    before = gc.get_threshold()
    try:
        for allocations in range(1, 30):
            graphs = [in_a_dict(FAIR) for _ in range(3)]
            assert all(gs.dijkstra(graph, "s", "t") for graph in graphs)
            gc.collect(0)
            del graphs
            gc.set_threshold(allocations)
            assert gs.bfs({0: [1]}, 0, 1)
            gc.set_threshold(*before)
    finally:
        gc.set_threshold(*before)

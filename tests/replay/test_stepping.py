from functools import partial
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import graphsearch as gs
from graphsearch.adapters import FilteredGraph, Grid, ImplicitGraph
from graphsearch.replay import recording, scenes
from graphsearch.replay.recording import State
from graphsearch.testing import graphs
from tests.oracle import queries


def uneven(node):
    return len(repr(node)) * 7 % 5


searches = st.sampled_from(
    [
        gs.dfs,
        partial(gs.dfs, recursive=True, max_depth=2),
        gs.bfs,
        partial(gs.bfs, max_depth=1),
        partial(gs.best_first, heuristic=uneven),
        gs.dijkstra,
        partial(gs.dijkstra, max_cost=3),
        gs.astar,
        partial(gs.astar, heuristic=uneven, max_expansions=4),
        partial(gs.astar, heuristic=lambda node: 0),  # which leaves many ties
    ]
)


@given(queries(graphs()), searches, st.integers(1, 4))
def test_stepping_to_the_end_gives_what_the_plain_call_gives(query, search, stride):
    example, start, goal = query
    paused, expanded = gs.Search(search, example.graph, start, goal), []
    while not paused.done:
        assert paused.result is None
        upcoming = paused.frontier[-1 if getattr(search, "func", search) is gs.dfs else 0]
        nodes = paused.step(stride)
        assert (nodes[0], len(nodes) == stride or paused.done) == (upcoming, True)
        expanded += nodes
    assert paused.result == paused.run() == search(example.graph, start, goal)
    assert (len(expanded), paused.step()) == (paused.result.stats.expanded, [])
    assert paused.visited == list(dict.fromkeys(expanded))


@given(queries(graphs(max_nodes=6) | graphs(st.just(1))), searches)
def test_a_replay_shows_the_frontier_that_stepping_shows(query, search):
    example, start, goal = query
    assert_the_frontiers_agree(search, example.graph, start, goal)


@pytest.mark.parametrize(
    ("search", "order"),
    [
        (gs.bfs, "abc"),
        (gs.dijkstra, "abc"),
        (partial(gs.best_first, heuristic=lambda node: 0), "abc"),
        (partial(gs.astar, heuristic=lambda node: 0), "cba"),  # the newest first
    ],
)
def test_nodes_that_tie_are_shown_in_the_order_of_their_expansion(search, order):
    fan = {"s": list("abc"), "t": []}
    paused = gs.Search(search, fan, "s", "t")
    paused.step()
    assert paused.frontier == paused.step(3) == list(order)
    assert_the_frontiers_agree(search, fan, "s", "t")


def assert_the_frontiers_agree(search, graph, start, goal):
    replay, paused = (watch(search, graph, start, goal) for watch in (gs.trace, gs.Search))
    assert replay.result == search(graph, start, goal)
    scene, (track,) = replay._scene, replay._tracks
    entered = track.states == State.FRONTIER
    steps = np.flatnonzero(entered) + 1  # on a stack, those that expand a node
    for time in range(replay.result.stats.expanded):
        frontier = list(map(scene.number, paused.frontier))
        if track.container == "stack":  # a paused search has already entered its next node
            shown = np.flatnonzero(track.states_at(steps[time], scene.size) == State.FRONTIER)
            assert set(shown) == set(frontier)
        else:
            so_far = track.nodes[entered & (track.times <= time)]
            latest = dict(zip(so_far, track.ranks, strict=False))
            shown = np.flatnonzero(track.states_at(time, scene.size) == State.FRONTIER)
            assert sorted(shown, key=latest.get) == frontier
        (expanded,) = paused.step()
        assert track.order_at(track.length)[time] == scene.number(expanded)


@given(
    queries(graphs() | graphs(st.just(1))), st.sampled_from([gs.bidirectional, gs.shortest_path])
)
def test_a_node_is_reached_on_the_side_on_which_its_parent_was_expanded(query, search):
    example, start, goal = query
    (track,) = gs.trace(search, example.graph, start, goal)._tracks
    parents, expanded = iter(track.parents), (-1, None)
    for node, state, side in zip(track.nodes, track.states, track.backward, strict=True):
        if state == State.VISITED:
            expanded = node, side
        elif (parent := next(parents)) >= 0:
            assert (parent, side) == expanded


@given(queries(graphs()), st.permutations([gs.dfs, gs.dijkstra, gs.iddfs, gs.bidirectional]))
def test_the_explored_part_of_a_large_graph_holds_every_node_reached(query, searches):
    example, start, goal = query
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scenes, "MAX_PLACED_NODES", 0)
        race = gs.compare(searches, example.graph, start, goal, max_expansions=200)
    assert all((track.nodes >= 0).all() for track in race._tracks)


def test_a_large_undirected_graph_has_no_arrows():
    line = {node: [node - 1, node + 1] for node in range(400)}
    assert {one_way for *_, one_way in gs.trace(gs.bfs, line, 9, 12)._scene.edges} == {False}


def test_an_edit_under_a_paused_search_is_an_error():
    grid = Grid.from_text("S..G")
    paused = gs.Search(gs.astar, grid, grid.start, grid.goal)
    paused.step()
    grid.block((0, 2))
    for resume in (paused.step, paused.run):
        with pytest.raises(gs.GraphChangedError, match="edited"):
            resume()


def test_a_subclass_with_its_own_edges_is_not_given_to_a_kernel():
    class Eastward(Grid):
        def successors(self, cell):
            return [edge for edge in super().successors(cell) if edge[0][1] > cell[1]]

    assert not gs.shortest_path(Eastward.from_text(".."), (0, 1), (0, 0))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda *a: gs.Search(gs.distances, *a), gs.ArgumentError, "such as gs.bfs or"),
        (lambda *a: gs.Search(gs.bfs, *a, max_cost=1), gs.ArgumentError, "bfs takes no max_cost="),
        (lambda *a: gs.Search(gs.bfs, *a).step(-1), gs.ArgumentError, "n must"),
        (lambda *a: gs.trace(gs.bfs, *a, engine="native"), gs.EngineError, "no kernel"),
        (lambda *a: gs.trace(gs.bfs, *a, label="name"), gs.ArgumentError, "a function"),
        (lambda *a: gs.compare(gs.bfs, *a), gs.ArgumentError, "a list"),
        (lambda *a: gs.compare([gs.bfs], *a, heuristic=abs), gs.ArgumentError, "heuristic="),
        (lambda *a: gs.trace(gs.bfs, *a).to_text(), gs.MissingCapabilityError, "Grid"),
    ],
)
def test_bad_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call({1: [2]}, 1, 2)


def test_a_trace_stops_past_its_size(monkeypatch):
    monkeypatch.setattr(recording, "MAX_ENTRIES", 100)
    with pytest.raises(gs.SizeLimitError, match="max_expansions="):
        gs.trace(gs.bfs, ImplicitGraph(lambda n: [n + 1]), 0, -1)
    with pytest.raises(gs.SizeLimitError, match="cells"):
        gs.trace(gs.bfs, Grid(np.zeros((2049, 2048), bool), wall=True), (0, 0), (0, 1))


def test_a_view_of_a_grid_is_drawn_as_a_grid():
    view = FilteredGraph(Grid.from_text("...\n..."), avoid_nodes=[(0, 1)])
    assert gs.trace(gs.bfs, view, (0, 0), (0, 2)).to_text() == "*#*\n***\n"


@pytest.mark.parametrize(
    ("graph", "ends"),
    [
        (Grid.from_costs([[1, 9, 1], [1, 2, 1]]), ((0, 0), (0, 2))),
        (Grid.from_text("#."), ((0, 0), (0, 1))),
        ({1: []}, (1, 1)),
        ({1: {1: 2, 2: 10**400}, 3: {}}, (1, 3)),
        (ImplicitGraph(lambda n: [n + 1, 2 * n]), (1, 9)),
    ],
)
def test_pictures(tmp_path, graph, ends):
    replay = gs.compare([gs.dfs, gs.astar], graph, *ends, max_expansions=20)
    for name in ("a.gif", "a.png", "a.svg"):
        replay.save(tmp_path / name)
    with Image.open(tmp_path / "a.gif") as gif, Image.open(tmp_path / "a.png") as png:
        assert (gif.n_frames > 1) == (replay.results[0].stats.expanded > 0)
        assert gif.size == png.size
        assert ElementTree.parse(tmp_path / "a.svg").getroot().get("width") == str(png.width)


def test_a_label_stays_text_in_svg(tmp_path):
    label = "</text><script>&\0"
    gs.trace(gs.bfs, {label: ["b"]}, label, "b").save(tmp_path / "a.svg")
    elements = list(ElementTree.parse(tmp_path / "a.svg").iter())
    assert "</text><script>&\\x00" in [element.text for element in elements]
    assert not any(element.tag.endswith("script") for element in elements)

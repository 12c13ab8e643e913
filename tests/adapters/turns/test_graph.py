"""Turn costs, closures and changed costs, against the graph whose nodes are the edges."""

import pickle
from fractions import Fraction
from itertools import pairwise
from math import inf

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsearch as gs
from graphsearch.adapters import ArrayGraph, FilteredGraph, Grid, ReversedGraph, TurnGraph
from graphsearch.testing import graphs
from tests.kernels.test_routers import contracted
from tests.oracle import close_to, lowest_costs

randoms = st.integers(0, 2**32).map(np.random.default_rng)


def random_turns(random, edges, costs=(0, 1, 2.5, inf, inf)):
    possible = [(u, v, w) for u, v, _ in edges for x, w, _ in edges if x == v]
    return {turn: costs[random.integers(len(costs))] for turn in possible if random.random() < 0.4}


def costs_with_turns(edges, turns, start):
    steps = [("start", (u, v), cost) for u, v, cost in edges if u == start]
    steps += [
        ((u, v), (v, w), cost + turns.get((u, v, w), 0))
        for u, v, _ in edges
        for x, w, cost in edges
        if x == v and turns.get((u, v, w), 0) < inf
    ]
    lowest = {start: 0}
    for state, cost in lowest_costs(steps, "start").items():
        if state != "start":
            lowest[state[1]] = min(cost, lowest.get(state[1], inf))
    return lowest


def cost_along(path, edges, turns):
    steps = sum(min(cost for u, v, cost in edges if (u, v) == step) for step in pairwise(path))
    return steps + sum(turns.get(turn, 0) for turn in zip(path, path[1:], path[2:], strict=False))


def assert_turns_count(graph, edges, turns, nodes, engine):
    start, goal = nodes[0], nodes[-1]
    lowest = costs_with_turns(edges, turns, start)
    for search in (gs.dijkstra, gs.astar, gs.shortest_path, gs.bidirectional, gs.bellman_ford):
        result = search(graph, start, goal, engine=engine)
        assert result.cost == close_to(lowest.get(goal, inf))
        if result:
            assert (result.path[0], result.path[-1]) == (start, goal)
            assert cost_along(result.path, edges, turns) == close_to(result.cost)
    reach = gs.distances(graph, start, engine=engine)
    assert dict(reach) == close_to(lowest)
    assert all(cost_along(reach.path_to(n), edges, turns) == close_to(reach[n]) for n in lowest)
    assert gs.flow_field(graph, [goal], engine=engine).cost(start) == close_to(
        lowest.get(goal, inf)
    )
    assert set(gs.bfs_order(graph, start, engine=engine)) == set(lowest)
    assert bool(gs.dfs(graph, start, is_goal=lambda n: n == goal, engine=engine)) == (
        goal in lowest
    )
    row = gs.distance_matrix(graph, [start], nodes, engine=engine)[0].tolist()
    assert row == close_to([lowest.get(node, inf) for node in nodes])


@given(graphs(max_nodes=6), randoms)
def test_turns_on_every_kind_of_graph(engine, example, random):
    edges = example.edges
    turns = random_turns(random, edges) if len(edges) < 90 else {}
    assert_turns_count(TurnGraph(example.graph, turns), edges, turns, example.nodes, engine)


def streets(random, size=9):
    tails, heads = random.integers(0, size, (2, 3 * size)).tolist()
    edges = list(zip(tails, heads, random.integers(0, 9, 3 * size).tolist(), strict=True))
    return ArrayGraph.from_edges(*zip(*edges, strict=True), nodes=range(size)), edges


@pytest.mark.parametrize("prepare", [lambda graph: graph, contracted])
@given(randoms)
def test_views_go_inside_or_outside_the_turns(engine, prepare, random):
    graph, edges = streets(random)
    graph, turns, nodes = prepare(graph), random_turns(random, edges), [0, 1, 2]
    closed = {"avoid_nodes": [5], "avoid_edges": [edges[0][:2]]}
    left = [edge for edge in edges if 5 not in edge[:2] and edge[:2] != edges[0][:2]]
    back = [(v, u, cost) for u, v, cost in edges], {turn[::-1]: c for turn, c in turns.items()}
    for view, truth in (
        (FilteredGraph(TurnGraph(graph, turns), **closed), (left, turns)),
        (TurnGraph(FilteredGraph(graph, **closed), turns), (left, turns)),
        (pickle.loads(pickle.dumps(ReversedGraph(TurnGraph(graph, turns)))), back),
        (TurnGraph(TurnGraph(graph, turns), turns), (edges, {t: 2 * c for t, c in turns.items()})),
    ):
        assert_turns_count(view, *truth, nodes, engine)
        assert 5 not in gs.distances(view, 0, reverse=True) or truth[0] is not left
    bans = {turn: cost for turn, cost in turns.items() if cost == inf}
    hops = costs_with_turns([(u, v, 1) for u, v, _ in edges], bans, 0)
    assert dict(gs.distances(TurnGraph(graph, turns), 0, weight=None, engine=engine)) == hops


def test_a_path_round_the_block_keeps_its_labels_and_can_be_stepped():
    roads = ArrayGraph.from_edges("ABBD", "BCDB", [1, 1, 2, 2], keys=["ab", "bc", "bd", "db"])
    for graph in (roads, gs.prepare(roads)):
        turning = TurnGraph(graph, {tuple("ABC"): inf, tuple("DBC"): 3})
        result = gs.shortest_path(turning, "A", "C")
        assert (repr(result.cost), result.engine) == ("9", "native")
        assert (result.path, result.labels) == (list("ABDBC"), ["ab", "bd", "db", "bc"])
        assert gs.Search(gs.dijkstra, turning, "A", "C").step(9) == list("ABDBC")
        assert [one.cost for one in gs.shortest_paths(turning, [("A", "C")] * 70)] == [9] * 70
        reach = pickle.loads(pickle.dumps(gs.distances(turning, "A")))
        assert (reach.array.tolist(), reach.origin("C")) == ([0, 1, 9, 3], "A")
    exact = TurnGraph(roads, {tuple("ABC"): Fraction(1, 3)})
    assert gs.shortest_path(exact, "A", "C").cost == Fraction(7, 3)


def test_turns_on_a_grid_see_its_edits():
    grid = Grid(np.zeros((2, 2)), wall=1)
    turning = TurnGraph(grid, {((0, 0), (0, 1), (1, 1)): 5})
    assert gs.astar(turning, (0, 0), (1, 1)).cost == 2
    grid.block((1, 0))
    assert gs.astar(turning, (0, 0), (1, 1)).cost == 7
    assert gs.distances(turning, (0, 0)).array.tolist() == [[0, 1], [inf, 7]]
    assert gs.shortest_path(turning, (0, 0), (1, 0)).closest == [(0, 0)]


@pytest.mark.parametrize(
    "call",
    [
        gs.prepare,
        gs.components,
        gs.find_cycle,
        gs.longest_path,
        ArrayGraph.from_graph,
        lambda graph: gs.k_shortest_paths(graph, 0, 2, 2),
        lambda graph: gs.alternative_paths(graph, 0, 2, 2),
        lambda graph: gs.all_shortest_paths(graph, 0, 2),
        lambda graph: list(gs.all_paths(graph, 0, 2)),
    ],
)
def test_what_would_ignore_the_turns_refuses_them(call):
    with pytest.raises(gs.MissingCapabilityError, match="TurnGraph"):
        call(TurnGraph({0: [1], 1: [2]}, {(0, 1, 2): 1}))


@pytest.mark.parametrize(
    ("turns", "message"),
    [
        ({(0, 1): 1}, "not .u, v, w"),
        ({(0, 1, 9): 1}, "9"),
        ({(0, 1, 0): -1}, "0 or more"),
        ([], "mapping"),
    ],
)
def test_a_bad_turn_is_named(turns, message):
    with pytest.raises(gs.GraphSearchError, match=message):
        TurnGraph({0: [1]}, turns)


@given(randoms, st.sampled_from([12, 60]))
def test_changes_to_a_prepared_graph_stay_exact(random, size):
    graph, edges = streets(random, size)
    prepared, costs = contracted(graph), np.array([cost for *_, cost in edges], float)
    for factors in ([1] * 30 + [3, inf], [1] * 30 + [0.95], [1] * 30 + [0], [2], [1, 5]):
        chosen = random.choice(factors, len(costs))
        new = np.where(chosen == inf, inf, costs * chosen.clip(max=9))
        avoided = {"avoid_edges": [edge[:2] for edge in edges[:3]], "avoid_nodes": [3]}
        left = [
            (u, v, cost)
            for (u, v, _), cost in zip(edges, new.tolist(), strict=True)
            if cost < inf and (u, v) not in avoided["avoid_edges"] and 3 not in (u, v)
        ]
        view, lowest = FilteredGraph(prepared.with_costs(new), **avoided), lowest_costs(left, 0)
        for goal in range(12):
            assert gs.shortest_path(view, 0, goal).cost == close_to(lowest.get(goal, inf))
            assert gs.shortest_path(ReversedGraph(view), goal, 0).cost == close_to(
                lowest.get(goal, inf)
            )


def test_the_old_hierarchy_guides_the_search():
    random, side = np.random.default_rng(0), 60
    cells = np.arange(side * side).reshape(side, side)
    tails = np.concatenate([cells[:, :-1].ravel(), cells[:-1].ravel()])
    heads = np.concatenate([cells[:, 1:].ravel(), cells[1:].ravel()])
    costs = random.uniform(1, 9, len(tails))
    town = gs.prepare(ArrayGraph.from_edges(tails, heads, costs, directed=False))
    ends = 0, side * side - 1
    best = gs.shortest_path(town, *ends).path
    dearer = np.where(tails == best[50], 99, costs)
    for changed in (
        FilteredGraph(town, avoid_nodes=[best[50]]),
        TurnGraph(town, {tuple(best[49:52]): inf}),
        town.with_costs(dearer),
        town.with_costs(costs / 2).with_costs(dearer),
    ):
        result = gs.shortest_path(changed, *ends)
        assert result.cost == close_to(gs.dijkstra(changed, *ends).cost)
        assert result.stats.expanded < 600
    walled_in = FilteredGraph(town, avoid_nodes=[ends[1] - 1, ends[1] - side])
    assert gs.shortest_path(walled_in, *ends).status == "unreachable"
    assert gs.prepare(town.with_costs(dearer)).array_view().hierarchy is not None


def test_a_guide_that_misleads_is_given_up():
    nodes = np.arange(60_000)
    road = ArrayGraph.from_edges(nodes[:-1], nodes[1:], directed=False)
    ladder = ArrayGraph.from_edges(
        [*nodes[:-1], *nodes[:-2]], [*nodes[1:], *nodes[2:]], directed=False
    )
    cut_off = gs.shortest_path(
        FilteredGraph(contracted(ladder), avoid_nodes=[59_997, 59_998]), 0, 59_999
    )
    assert (cut_off.status, cut_off.stats.expanded < 13_000) == ("unreachable", True)
    for graph, cost in ((ladder, 29_999), (road, 59_998)):
        assert (
            gs.shortest_path(FilteredGraph(contracted(graph), avoid_nodes=[59_999]), 0, 59_998).cost
            == cost
        )


def round_the_block(kind=dict):
    return TurnGraph(kind({"A": ["B"], "B": ["C", "D"], "D": ["B"]}), {("A", "B", "C"): inf})


@pytest.mark.parametrize("kind", [dict, ArrayGraph.from_graph])
def test_single_steps_are_refused_as_they_could_chain_into_a_banned_turn(kind, engine):
    field = gs.flow_field(round_the_block(kind), ["C"], engine=engine)
    reach = gs.distances(round_the_block(kind), "A", engine=engine)
    for read in (lambda: field.next("A"), lambda: reach.parent("C")):
        with pytest.raises(gs.MissingCapabilityError, match="path_to"):
            read()
    assert field.path_to("A") == reach.path_to("C") == list("ABDBC")


@pytest.mark.parametrize("kind", [dict, ArrayGraph.from_graph])
def test_a_search_with_turns_is_traced_in_the_users_nodes(kind, tmp_path):
    searches = [gs.bfs, gs.dfs, gs.dijkstra, gs.astar, gs.bidirectional, gs.iddfs]
    for search in searches:
        replay = gs.trace(search, round_the_block(kind), "A", "C", label="town {}".format)
        assert replay.result.path == list("ABDBC")
        replay.save(tmp_path / "replay.svg")
        assert "town D" in (tmp_path / "replay.svg").read_text()
    race = gs.compare(searches, round_the_block(kind), "A", "C")
    assert {result.cost for result in race.results} == {4}


def test_a_grid_with_turns_is_traced_as_a_grid():
    grid = TurnGraph(
        Grid.from_text("...\n..."),
        {((0, 0), (0, 1), (0, 2)): 9, ((1, 1), (0, 1), (0, 2)): 9, ((0, 0), (0, 1), (1, 1)): 9},
    )
    replay = gs.trace(gs.dijkstra, grid, (0, 0), (0, 2))
    assert replay.result.path == [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)]
    assert replay.to_text().splitlines()[1] == "***"

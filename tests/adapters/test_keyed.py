"""`key=`: states of any type, and states that are one node by symmetry."""

import pickle
from collections import Counter
from itertools import pairwise
from math import inf

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsearch as gs
from graphsearch.adapters import ArrayGraph, FilteredGraph, ImplicitGraph, ReversedGraph, TurnGraph
from graphsearch.heuristics import manhattan
from graphsearch.testing import BrokenLawError, check_graph
from graphsearch.testing.strategies import edge_lists
from tests.oracle import cost_of, every_simple_path, lowest_costs, turned_round, unbeaten
from tests.searches import CHEAPEST, ONE_PATH, fewer_examples, run, takes


class Mirrored:
    """Two copies of a graph. A state is `[node, side]`, and some edges cross to the other side."""

    def __init__(self, nodes, edges, flips):
        self.nodes, self.edges = nodes, edges
        self.arcs = [(*edge, flip) for edge, flip in zip(edges, flips, strict=True)]
        self.graph = ImplicitGraph(
            self.moves, weighted=True, labelled=True, predecessors=self.moves_into, key=self.key
        )

    def key(self, state):
        return state[0]

    def moves(self, state):
        return [
            ([head, state[1] ^ flip], cost, (number, state[1]))
            for number, (tail, head, cost, flip) in enumerate(self.arcs)
            if tail == state[0]
        ]

    def moves_into(self, state):
        return [
            ([tail, state[1] ^ flip], cost, (number, state[1] ^ flip))
            for number, (tail, head, cost, flip) in enumerate(self.arcs)
            if head == state[0]
        ]

    def nodes_along(self, path):
        """Check that each state follows the one before, and return the keys."""
        for state, onward in pairwise(path):
            assert onward in [move[0] for move in self.moves(state)]
        return [state[0] for state in path]

    def check(self, result, start):
        assert result.path[0] == start
        moves = [
            next(move for move in self.moves(state) if move[2] == label)
            for state, label in zip(result.path[:-1], result.labels, strict=True)
        ]
        assert [move[0] for move in moves] == result.path[1:]
        assert sum(move[1] for move in moves) == result.cost
        return self.nodes_along(result.path)


@st.composite
def mirrored(draw, acyclic=False):
    nodes, edges = draw(edge_lists(max_nodes=6))
    if acyclic:
        edges = [edge for edge in edges if nodes.index(edge[0]) < nodes.index(edge[1])]
    flips = draw(st.lists(st.booleans(), min_size=len(edges), max_size=len(edges)))
    state = st.tuples(st.sampled_from(nodes), st.booleans()).map(list)
    return Mirrored(nodes, edges, flips), draw(state), draw(state)


@fewer_examples
@pytest.mark.parametrize("name", ONE_PATH)
@given(mirrored())
def test_each_search_gives_states_that_follow_one_another(engine, name, drawn):
    world, start, goal = drawn
    options = {"engine": engine} if takes(name, "engine") else {}
    lowest = lowest_costs(world.edges, start[0])
    result = run(name, world.graph, start, goal, **options)
    assert bool(result) == (goal[0] in lowest)
    if result:
        assert world.check(result, start)[-1] == goal[0]
        assert name not in CHEAPEST or result.cost == lowest[goal[0]]


@given(mirrored())
def test_distances_are_looked_up_by_state(engine, drawn):
    world, start, _ = drawn
    for reverse in (False, True):
        lowest = lowest_costs(turned_round(world.edges) if reverse else world.edges, start[0])
        found = gs.distances(world.graph, start, reverse=reverse, engine=engine)
        assert {state[0]: cost for state, cost in found.items()} == lowest
        for state in ([node, side] for node in world.nodes for side in (False, True)):
            assert found.get(state) == lowest.get(state[0])
            if state in found:
                path = found.path_to(state)
                assert path[0] == (state if reverse else start)
                assert cost_of(world.nodes_along(path), world.edges) == found[state]


@given(mirrored())
def test_many_paths(drawn):
    world, start, goal = drawn
    simple = every_simple_path(world.edges, start[0], [goal[0]])
    costs = sorted(cost_of(path, world.edges) for path in simple)
    paths = list(gs.all_paths(world.graph, start, goal))
    assert Counter(tuple(world.nodes_along(path)) for path in paths) == Counter(map(tuple, simple))
    assert all(path[0] == start for path in paths)
    best = gs.k_shortest_paths(world.graph, start, goal, 4)
    assert [result.cost for result in best] == costs[:4]
    others = gs.alternative_paths(world.graph, start, goal, 3)
    assert [result.cost for result in others[:1]] == costs[:1]
    for result in best + others:
        assert world.check(result, start) in simple


@given(mirrored())
def test_all_shortest_paths(engine, drawn):
    world, start, goal = drawn
    simple = every_simple_path(world.edges, start[0], [goal[0]])
    tied = gs.all_shortest_paths(world.graph, start, goal, engine=engine)
    assert tied.cost == min((cost_of(path, world.edges) for path in simple), default=inf)
    best = [path for path in simple if cost_of(path, world.edges) == tied.cost]
    assert Counter(tuple(world.nodes_along(path)) for path in tied) == Counter(map(tuple, best))
    assert all(path[0] == start for path in tied)
    assert {state[0] for state in tied.nodes} == set().union(*best)


def test_listing_ties_does_not_ask_for_a_state_again(engine):
    asked = Counter()

    def moves(state):
        asked[tuple(state)] += 1
        return [[state[0] + 1, state[1]], [state[0], state[1] + 1]]

    tied = gs.all_shortest_paths(ImplicitGraph(moves, key=tuple), [0, 0], [3, 3], engine=engine)
    assert (len(list(tied)), set(asked.values())) == (20, {1})


@given(mirrored())
def test_pareto_paths(engine, drawn):
    world, start, goal = drawn

    def toll(state, onward):  # so parallel edges into one key may differ in it
        return 1 + 5 * (state[1] != onward[1])

    edges = [(tail, head, cost, 1 + 5 * flip) for tail, head, cost, flip in world.arcs]
    results = list(gs.pareto_paths(world.graph, start, goal, resource=toll, engine=engine))
    assert [(one.cost, one.resource) for one in results] == unbeaten(edges, [start[0]], [goal[0]])
    for result in results:
        assert world.check(result, start)[-1] == goal[0]
        assert sum(map(toll, result.path, result.path[1:])) == result.resource


@given(mirrored(acyclic=True))
def test_dependencies(engine, drawn):
    world, start, goal = drawn
    simple = every_simple_path(world.edges, start[0], [goal[0]])
    for ends in ({"goal": goal}, {"goals": [goal]}, {"is_goal": lambda one: one[0] == goal[0]}):
        assert gs.count_paths(world.graph, start, **ends, engine=engine) == len(simple)
    longest = gs.longest_path(world.graph, start, goal, engine=engine)
    assert bool(longest) == bool(simple)
    if simple:
        assert longest.cost == max(cost_of(path, world.edges, max) for path in simple)
        world.check(longest, start)
    order = [state[0] for state in gs.topological_order(world.graph, starts=[start], engine=engine)]
    assert set(order) == set(lowest_costs(world.edges, start[0]))
    assert all(order.index(u) < order.index(v) for u, v, _ in world.edges if u in order)
    layers = gs.layers(world.graph, starts=[start], engine=engine)
    assert Counter(state[0] for layer in layers for state in layer) == Counter(order)


@given(mirrored())
def test_watching_and_views(engine, drawn):
    world, start, goal = drawn
    lowest = lowest_costs(world.edges, start[0])
    visits = list(gs.walk(gs.dijkstra, world.graph, start, engine=engine))
    assert {visit.node[0]: visit.cost for visit in visits} == lowest
    assert all(world.nodes_along(visit.path)[-1] == visit.node[0] for visit in visits)
    assert {state[0] for state in gs.bfs_order(world.graph, start, engine=engine)} == set(lowest)
    search = gs.Search(gs.dijkstra, world.graph, start, goal, engine=engine)
    assert search.step() == [start]
    assert search.run().cost == lowest.get(goal[0], inf)
    back = gs.dijkstra(ReversedGraph(world.graph), goal, start, engine=engine)
    assert back.cost == lowest.get(goal[0], inf)
    matrix = gs.distance_matrix(world.graph, [start], [goal], engine=engine)
    (pair,) = gs.shortest_paths(world.graph, [(start, goal)], engine=engine)
    assert matrix[0, 0] == pair.cost == lowest.get(goal[0], inf)


def flips(stack):
    return [stack[:size][::-1] + stack[size:] for size in range(2, len(stack) + 1)]


PANCAKES = ImplicitGraph(flips, key=tuple)


def gaps(stack):
    return sum(abs(a - b) > 1 for a, b in pairwise([*stack, len(stack) + 1]))


class Tally:
    __hash__ = None

    def __init__(self, value):
        self.value = value


@pytest.mark.parametrize(
    ("wrap", "key"),
    [
        (lambda n: [n], tuple),
        (lambda n: {"n": n}, lambda state: state["n"]),
        (lambda n: np.array([[n, 0], [0, n]]), np.ndarray.tobytes),
        (lambda n: [np.array([n, n])], lambda state: int(state[0][0])),
        (lambda n: {n}, frozenset),
        (Tally, lambda state: state.value),
    ],
    ids=["list", "dict", "array", "list of arrays", "set", "object"],
)
@pytest.mark.parametrize("search", [gs.bfs, gs.astar, gs.iddfs, gs.shortest_path])
def test_states_of_any_type(engine, search, wrap, key):
    number = {key(wrap(n)): n for n in range(200)}

    def moves(state):
        return [wrap(number[key(state)] + 1), wrap(number[key(state)] * 2)]

    start = wrap(1)
    path = search(ImplicitGraph(moves, key=key), start, wrap(10), engine=engine).path
    assert [number[key(state)] for state in path] == [1, 2, 4, 5, 10]
    assert path[0] is start


def test_every_function_of_the_user_gets_states(engine):
    start, goal = [3, 1, 4, 2], [1, 2, 3, 4]
    assert gs.astar(PANCAKES, start, is_goal=goal.__eq__, heuristic=gaps, engine=engine).cost == 4
    two = gs.astar(PANCAKES, start, goal, heuristic=lambda a, b: int(a != b), engine=engine)
    assert two.cost == 4
    assert gs.astar(PANCAKES, start, goal, heuristic=gs.distances(PANCAKES, goal)).cost == 4
    assert gs.check_heuristic(PANCAKES, goal, gaps, start=start, engine=engine).consistent
    assert (
        gs.check_heuristic(PANCAKES, goal, lambda s: 9 * (s == start), start=start).worst_node
        == start
    )
    top = gs.dijkstra(PANCAKES, start, goal, extend=lambda so_far, u, v, _: max(so_far, v[0]))
    assert top.cost == 4
    for avoided in (lambda stack: stack == [4, 1, 3, 2], [[4, 1, 3, 2]]):
        reached = gs.distances(FilteredGraph(PANCAKES, avoid_nodes=avoided), start, engine=engine)
        assert (len(reached), [4, 1, 3, 2] in reached) == (23, False)


def test_a_built_in_heuristic_measures_between_lists(engine):
    plane = ImplicitGraph(lambda p: [[p[0] + 1, p[1]], [p[0], p[1] + 1]], key=tuple)
    result = gs.astar(plane, [0, 0], [3, 4], heuristic=manhattan, engine=engine)
    assert (result.cost, result.stats.expanded) == (7, 8)


def test_a_search_calls_the_function_once_a_key(engine):
    calls = Counter()

    def counted(stack):
        calls[tuple(stack)] += 1
        return flips(stack)

    assert gs.bfs(ImplicitGraph(counted, key=tuple), [3, 1, 4, 2], [1, 2, 3, 4], engine=engine)
    assert set(calls.values()) == {1}


def test_structure_is_told_in_states(engine):
    (group,) = gs.strong_components(PANCAKES, starts=[[1, 2, 3]], engine=engine)
    assert len(group) == 6
    assert [3, 1, 2] in group
    cycle = gs.find_cycle(PANCAKES, starts=[[1, 2, 3]], engine=engine)
    assert all(onward in flips(stack) for stack, onward in pairwise(cycle))


@pytest.mark.parametrize("limit", [{"max_expansions": 1}, {"timeout": 0}])
def test_the_closest_path_holds_states(engine, limit):
    result = gs.astar(PANCAKES, [3, 1, 4, 2], [1, 2, 3, 4], heuristic=gaps, engine=engine, **limit)
    assert result.closest[0] == [3, 1, 4, 2]


def test_results_and_distances_can_be_stored():
    found, result = gs.distances(PANCAKES, [1, 2, 3]), gs.bfs(PANCAKES, [1, 2, 3], [3, 2, 1])
    assert pickle.loads(pickle.dumps(found)) == found != gs.distances(PANCAKES, [2, 1, 3])
    assert pickle.loads(pickle.dumps(result)).path == [[1, 2, 3], [3, 2, 1]]
    assert pickle.loads(pickle.dumps(found)).path_to([3, 2, 1]) == result.path
    assert gs.bfs(pickle.loads(pickle.dumps(PANCAKES)), [1, 2, 3], [3, 2, 1]).cost == 1


def test_a_replay_names_the_states():
    replay = gs.trace(gs.bfs, PANCAKES, [2, 1, 3], [1, 2, 3], label=lambda s: "-".join(map(str, s)))
    assert replay.result.path == [[2, 1, 3], [1, 2, 3]]
    scene, (track,) = replay._scene, replay._tracks
    assert [scene.labels[node] for node in track.path] == ["2-1-3", "1-2-3"]
    assert pickle.loads(pickle.dumps(replay)).to_html() == replay.to_html()


@pytest.mark.parametrize("start", [[1, 2], (1, 2)], ids=["the start", "a successor"])
def test_an_unhashable_state_is_told_of_key(engine, start):
    with pytest.raises(gs.GraphSearchError, match=r"\[[12], [12]\].*unhashable.*key="):
        gs.bfs(ImplicitGraph(lambda stack: flips(list(stack))), start, (3, 4), engine=engine)


@pytest.mark.parametrize("weighted", [False, True])
def test_an_unhashable_key_is_refused(engine, weighted):
    def moves(state):
        return [([[1]], 1)] if weighted else [[[1]]]

    graph = ImplicitGraph(moves, key=tuple, weighted=weighted)
    with pytest.raises(gs.InvalidNodeError, match=r"key= gives \(\[1\],\)"):
        gs.dijkstra(graph, [0], [9], engine=engine)


def test_a_state_that_is_changed_in_place_is_refused(engine):
    def moves(state):
        state[0] += 1
        return [state]

    with pytest.raises(gs.InvalidNodeError, match="return new or copied ones"):
        gs.bfs(ImplicitGraph(moves, key=tuple), [0], [3], engine=engine)


def test_a_key_that_joins_unlike_states_is_refused():
    ahead = {"a": ["b"], "b": [], "B": ["c"], "c": []}
    behind = {"a": [], "b": ["a"], "B": [], "c": ["B"]}
    graph = ImplicitGraph(ahead.get, predecessors=behind.get, key=str.lower)
    with pytest.raises(gs.InvalidGraphError, match="put more of the state into key="):
        gs.bidirectional(graph, "a", "c")


def test_what_needs_hashable_nodes_says_so():
    with pytest.raises(gs.MissingCapabilityError, match="key="):
        TurnGraph(PANCAKES, {})
    with pytest.raises(gs.MissingCapabilityError, match="key="):
        ArrayGraph.from_graph(PANCAKES, nodes=[[1, 2], [2, 1]])
    with pytest.raises(gs.ArgumentError, match="key takes a function"):
        ImplicitGraph(flips, key="name")


def test_results_that_hold_arrays_compare():
    graph = ImplicitGraph(lambda state: [state + 1], key=np.ndarray.tobytes)
    one, same, other = (gs.bfs(graph, np.array([n, 0]), np.array([n + 1, 1])) for n in (0, 0, 5))
    assert one == same != other


def test_the_graph_obeys_the_laws():
    check_graph(PANCAKES, [1, 2, 3])
    with pytest.raises(BrokenLawError):
        check_graph(ImplicitGraph(flips, predecessors=lambda stack: [], key=tuple), [1, 2, 3])

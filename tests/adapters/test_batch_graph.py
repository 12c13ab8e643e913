"""What a `BatchGraph` accepts, what it refuses, and how it serves the other functions."""

import pickle
import signal
from collections import Counter
from math import inf, nan

import numpy as np
import pytest

import graphsearch as gs
from graphsearch import kernels
from graphsearch.adapters import BatchGraph, FilteredGraph, ImplicitGraph
from tests.engines.batches.graphs import Listed, Packed, flips

EDGES = [(0, 1, 1), (0, 3, 9), (0, 2, 2), (1, 2, 1), (2, 3, 1), (3, 4, 5)]
START = np.zeros(2, np.uint8)
both_forms = pytest.mark.parametrize("form", [Listed, Packed])


def onward(states):
    return states + 1, np.arange(len(states))


def test_the_stacks_of_seven_pancakes(engine):
    graph, stack = flips(7)
    table = gs.distances(graph, stack, engine=engine)
    assert list(Counter(table.values()).values()) == [1, 6, 30, 149, 543, 1357, 1903, 1016, 35]
    hardest, cost = list(table.items())[-1]
    assert (cost, type(cost), table[hardest.tolist()], hardest.dtype) == (8, int, 8, np.uint8)
    assert table.parent(stack) is gs.UNSET
    assert table[table.parent(hardest)] == 7
    assert table.origin(hardest).tolist() == stack.tolist()
    assert all(other not in table for other in ([1, 2], stack + 256.0, stack + 0.5, "stack", None))
    for heuristic in table, table.of, lambda stacks, goal: stacks[:, -1] != goal[-1]:
        assert gs.astar(graph, hardest, stack, heuristic=heuristic, engine=engine).cost == 8
    copy = pickle.loads(pickle.dumps(table))
    assert copy.of([hardest, stack * 0]).tolist() == [8, inf]
    assert len(copy.path_to(hardest)) == 9


@pytest.mark.parametrize("graph", [BatchGraph(onward), ImplicitGraph(lambda s: [s + 1], key=tuple)])
def test_a_table_that_was_cut_short_needs_a_default(graph):
    table = gs.distances(graph, START, max_cost=2)
    assert table.of([START + 2, START + 3], default=3).tolist() == [2, 3]
    with pytest.raises(gs.ArgumentError, match="default="):
        table.of([START])
    with pytest.raises(gs.ArgumentError, match="default="):
        gs.astar(BatchGraph(onward), START, START + 9, heuristic=table)
    with pytest.raises(gs.ArgumentError, match="must be a number"):
        table.of([START], default="far")


def test_any_distances_look_up_a_batch():
    assert gs.distances({"a": {"b": 2}, "c": {}}, "a").of(["b", "c"]).tolist() == [2, inf]
    graph, stack = flips(4)
    assert gs.distances(graph, stack, max_cost=9).of([stack * 0]).tolist() == [inf]
    with pytest.raises(gs.ArgumentError, match=r"pass \[state\]"):
        gs.distances(graph, stack).of(stack)


def test_the_last_ring_is_not_fetched():
    example = Listed(EDGES, weighted=False)
    assert dict(gs.distances(example.graph, 0, max_cost=1)) == {0: 0, 1: 1, 2: 1, 3: 1}
    assert example.batches == [[0]]


def test_the_functions_may_spoil_their_batches_and_reuse_their_arrays(engine):
    children = np.empty((1, 2), np.uint8)

    def expand(states):
        children[:] = states + 1
        states[:] = 99
        return children, [0]

    def spoiling(answer):
        return lambda states: (answer(states), states.fill(99))[0]

    is_goal, h = spoiling(lambda s: s[:, 0] == 3), spoiling(lambda s: 3 - s[:, :1])
    for search in gs.astar, gs.ida_star:
        result = search(BatchGraph(expand), START, is_goal=is_goal, heuristic=h, engine=engine)
        assert np.array(result.path)[:, 1].tolist() == [0, 1, 2, 3]
    assert not START.any()


@pytest.mark.parametrize("search", [gs.bfs, gs.dfs])
@pytest.mark.parametrize(
    ("start", "step", "count"),
    [
        (np.array([0.0, nan]), lambda states: -states, 1),
        (np.array([True, False]), lambda states: ~states, 2),
        (np.array(list("abc")), lambda states: np.roll(states, 1, axis=1), 3),
        (np.arange(8, dtype=">i4")[::2], lambda states: states[:, ::-1], 2),
        (np.zeros(3, np.uint8), lambda states: (states.astype(int) + 1) % 5, 5),
    ],
)
def test_rows_are_compared_by_value(engine, search, start, step, count):
    graph = BatchGraph(lambda states: (step(states), range(len(states))))
    result = search(graph, start, is_goal=lambda states: [False] * len(states), engine=engine)
    assert (result.status, result.stats.expanded) == ("unreachable", count)


@pytest.mark.parametrize("search", [gs.dijkstra, gs.ida_star])
@pytest.mark.parametrize(
    ("answer", "error", "words"),
    [
        (None, gs.InvalidGraphError, r"return \(children, parents\)"),
        (np.ones((2, 2), np.uint8), gs.InvalidGraphError, r"return \(children, parents\)"),
        (([[1, 1]], [0], [1], ["up"]), gs.InvalidGraphError, "labelled=True"),
        (([[1, 1, 1]], [0]), gs.InvalidGraphError, "shape"),
        (([1, 1], [0]), gs.InvalidGraphError, "shape"),
        (([[1, 1], [1]], [0, 0]), gs.InvalidGraphError, "shape"),
        (([[1, 256]], [0]), gs.InvalidGraphError, "do not fit"),
        (([[1, 0.5]], [0]), gs.InvalidGraphError, "do not fit"),
        (([[1, 1]], [1]), gs.InvalidGraphError, "the parent 1 for a batch of 1"),
        (([[1, 1]], [-1]), gs.InvalidGraphError, "the parent -1"),
        (([[1, 1]], [0.0]), gs.InvalidGraphError, "integers"),
        (([[1, 1]], [0, 0]), gs.InvalidGraphError, "one item for each child"),
        (([[1, 1]], [0], 1), gs.InvalidGraphError, "one item for each child"),
        (([[1, 1]], [0], [-1]), gs.InvalidCostError, "0 or more"),
        (([[1, 1]], [0], np.array([nan])), gs.InvalidCostError, "not a usable number"),
        (([[1, 1]], [0], ["up"]), gs.InvalidCostError, "not a usable number"),
    ],
)
def test_a_wrong_answer(engine, search, answer, error, words):
    with pytest.raises(error, match=words):
        search(BatchGraph(lambda _: answer), START, START + 5, engine=engine)


@pytest.mark.parametrize("search", [gs.astar, gs.ida_star])
@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"goal": START[:1]}, gs.InvalidNodeError, "not like the start"),
        ({"goal": [1, 300]}, gs.InvalidNodeError, "not like the start"),
        ({"goal": np.ones((2, 2))}, gs.InvalidNodeError, "1-D array"),
        ({"start": [0, 0], "goal": [1, 1]}, gs.InvalidNodeError, "1-D numpy array"),
        ({"start": (0, 0), "goal": START}, gs.InvalidNodeError, "make the start an array"),
        ({"start": START.astype(object), "goal": START}, gs.InvalidNodeError, "cannot be packed"),
        ({"is_goal": lambda states: states == 3}, gs.ArgumentError, r"all\(axis=1\)"),
        ({"is_goal": lambda states: False}, gs.ArgumentError, "takes a batch"),
        ({"goal": [3, 3], "heuristic": lambda s: 0}, gs.InvalidHeuristicError, "takes a batch"),
        ({"goal": [3, 3], "heuristic": lambda s: [nan]}, gs.InvalidHeuristicError, "not a number"),
    ],
)
def test_a_wrong_argument(search, options, error, words):
    with pytest.raises(error, match=words):
        search(BatchGraph(onward), **{"start": START} | options)


@pytest.mark.parametrize("arguments", [(None,), (onward, 0), (onward, 1.5), (onward, True)])
def test_a_wrong_function_or_size(arguments):
    with pytest.raises(gs.ArgumentError):
        BatchGraph(*arguments)


def test_costs_are_given_always_or_never():
    graph = BatchGraph(lambda states: ([states[0] + 1], [0], *[[5]] * (states[0] > 0)))
    with pytest.raises(gs.InvalidGraphError, match="always or never"):
        gs.dijkstra(graph, 0, 3)


def test_limits_stop_an_endless_search(engine):
    graph, start, options = BatchGraph(onward), np.zeros(1, int), {"engine": engine}
    result = gs.astar(graph, start, [-1], heuristic=lambda s: abs(s - 3), max_cost=9, **options)
    assert (result.status, np.ravel(result.closest).tolist()) == ("limit", [0, 1, 2, 3])
    assert gs.bfs(graph, start, [-1], timeout=0.01, **options).status == "limit"
    with pytest.raises(gs.SearchTimeoutError):
        gs.distances(graph, start, timeout=0.01, **options)
    counts = []
    gs.bfs(graph, start, [-1], max_expansions=9, progress=lambda n, _: counts.append(n), **options)
    assert (counts[0], counts[-1]) == (1, 9)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="it needs an interval timer")
def test_ctrl_c():
    previous = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):  # noqa: PT012 - the signal may come at once
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.02)
            gs.distances(BatchGraph(onward), np.zeros(1, int))
    finally:
        signal.signal(signal.SIGVTALRM, previous)


def test_the_users_own_errors_pass():
    for search in gs.bfs, lambda graph, start, _: gs.distances(graph, start):
        with pytest.raises(StopIteration):
            search(BatchGraph(lambda _: next(iter(()))), 0, 1)


@both_forms
def test_other_functions_take_a_state_at_a_time(engine, form):
    example = form(EDGES)
    graph, start, goal = example.graph, example.state(0), example.state(4)
    is_goal, h = example.batched(lambda node: node == 4), example.batched(lambda node: 4 - node)
    options = {"is_goal": is_goal, "engine": engine}
    assert gs.ida_star(graph, start, heuristic=h, **options).labels == [0, 3, 4, 5]
    assert gs.Search(gs.astar, graph, start, heuristic=h, **options).run().cost == 8
    assert gs.trace(gs.astar, graph, start, heuristic=h, is_goal=is_goal).result.cost == 8
    assert gs.bellman_ford(graph, start, goal, engine=engine).cost == 8
    assert example.nodes(visit.node for visit in gs.walk(gs.bfs, graph, start)) == [0, 1, 3, 2, 4]
    assert len(list(gs.all_paths(graph, start, is_goal=is_goal))) == 3
    assert gs.all_shortest_paths(graph, start, **options).count == 2
    assert gs.check_heuristic(graph, heuristic=h, start=start, **options).checked == 5
    assert gs.dijkstra(graph, start, extend=lambda a, u, v, b: max(a, b), **options).cost == 5
    avoiding = FilteredGraph(graph, avoid_nodes=[example.state(2)])
    assert gs.astar(avoiding, start, heuristic=h, **options).cost == 14
    assert max(map(len, example.batches)) == 1
    assert gs.distance_matrix(graph, [start], [goal, start]).tolist() == [[8, 0]]
    for refused in gs.bidirectional, lambda *call: gs.distances(*call[:2], reverse=True):
        with pytest.raises(gs.MissingCapabilityError, match="BatchGraph"):
            refused(graph, start, goal)


def test_an_infinite_width_is_no_limit():
    assert gs.widest_path(Listed([(0, 1, inf), (1, 2, 4), (0, 2, 3)]).graph, 0, 2).cost == 4


def test_a_subclass_keeps_its_batches_unless_it_changes_the_edges():
    class Named(BatchGraph):
        name = "roads"

    class Doubled(BatchGraph):
        def successors(self, node):
            return [(other, 2 * cost) for other, cost in super().successors(node)]

    example = Listed(EDGES)
    is_goal = example.batched(lambda node: node == 4)
    assert gs.dijkstra(Doubled(example.expand, 3, labelled=True), 0, is_goal=is_goal).cost == 16
    assert gs.dijkstra(Named(example.expand, 3, labelled=True), 0, is_goal=is_goal).cost == 8
    assert max(map(len, example.batches)) == 3


def test_no_compiled_module_is_needed(monkeypatch):
    graph, stack = flips(5)
    table, shuffled = gs.distances(graph, stack), stack[[2, 0, 4, 1, 3]]
    stored, expected = pickle.dumps(table), table[shuffled]
    monkeypatch.setattr(kernels, "WHY_MISSING", "they were not built")
    for name in "RowTable", "Frontier", "relax":
        monkeypatch.delattr(kernels, name)
    result = gs.beam(graph, shuffled, stack, heuristic=pickle.loads(stored), width=2)
    assert (result.cost, result.engine) == (expected, "python")
    with pytest.raises(gs.EngineError, match="not built"):
        gs.bfs(graph, shuffled, stack, engine="native")

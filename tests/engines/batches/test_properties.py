"""Searches in batches keep their promises, against brute force, and ask about a state once."""

from fractions import Fraction
from itertools import pairwise
from math import inf

from hypothesis import given
from hypothesis import strategies as st

import graphsearch as gs
from tests.engines.batches.graphs import Listed, Packed
from tests.oracle import fewest_hops, lowest_costs, turned_round

NODES = range(9)
nodes = st.sampled_from(NODES)
ends = st.lists(nodes, min_size=1, max_size=2, unique=True)
limits = st.sampled_from([None, 0, 1, 2.5, 7])


@st.composite
def examples(draw, costs=((1,), (0, 1, 2, 9, 30), (0.0, 0.1, 0.7, 5.5, inf))):
    steps = draw(st.sampled_from(costs))
    count = draw(st.integers(0, 30))
    edge = st.tuples(nodes, nodes, st.sampled_from(steps))
    edges = draw(st.lists(edge, min_size=count, max_size=count))
    return draw(st.sampled_from([Listed, Packed]))(edges, draw(st.integers(1, 6)), steps != (1,))


def usable(example):
    return [edge for edge in example.edges if edge[2] < inf]


def checked_path(example, result, starts, goals):
    """Require that the labels name edges which make up the path and its cost."""
    path, total = example.nodes(result.path), 0
    for step, label in zip(pairwise(path), result.labels, strict=True):
        assert example.edges[label][:2] == step
        total += example.edges[label][2]
    assert (path[0] in starts, path[-1] in goals, result.cost) == (True, True, total)
    assert type(result.cost) is type(total)
    return path


def solve(search, example, starts, goals, by_test=False, estimates=None, **options):
    """Run a search, and require that no function saw a state twice."""
    tested, estimated = [], []
    example.batches.clear()
    options["starts"] = [example.state(node) for node in starts]
    if by_test:
        options["is_goal"] = example.batched(goals.__contains__, tested)
    else:
        options["goals"] = [example.state(node) for node in goals]
    if estimates is not None:
        options["heuristic"] = example.batched(estimates.__getitem__, estimated)
    result = search(example.graph, **options)
    for asked in [example.expanded] + [tested, estimated] * (search is not gs.beam):
        assert len(asked) == len(set(asked))
    assert result.stats.expanded == len(example.expanded)
    assert all(1 <= len(batch) <= example.graph.size for batch in example.batches)
    if result:
        checked_path(example, result, starts, goals)
    return result


@given(examples(), ends, ends, st.booleans(), limits, st.data())
def test_cheapest_paths(example, starts, goals, by_test, max_cost, data):
    edges = usable(example)
    least = min(lowest_costs(edges, *starts).get(goal, inf) for goal in goals)
    to_go = lowest_costs(turned_round(edges), *goals)
    shares = st.sampled_from([-1, 0, 0.5, 0.99])  # admissible, and seldom consistent
    h = {node: to_go[node] * data.draw(shares) if node in to_go else inf for node in NODES}
    for search, estimates in [(gs.dijkstra, None), (gs.shortest_path, None), (gs.astar, h)]:
        call = search, example, starts, goals, by_test, estimates
        python, native = (solve(*call, max_cost=max_cost, engine=e) for e in ("python", "native"))
        assert (python.engine, native.engine) == ("python", "native")
        assert native.cost == (least if max_cost is None or least <= max_cost + 1e-9 else inf)
        assert (python.status, python.cost, python.stats) == (
            native.status,
            native.cost,
            native.stats,
        )
        assert not native or python.labels == native.labels
        assert native.status != "unreachable" or least == inf
        assert native.status != "limit" or max_cost is not None
    inflated = solve(gs.astar, example, starts, goals, by_test, h, inflation=3)
    assert least <= inflated.cost <= 3 * least + 1e-9


@given(examples(), nodes, ends, st.booleans(), st.sampled_from([None, 0, 1, 2]))
def test_fewest_edges(engine, example, start, goals, by_test, max_depth):
    least = min(fewest_hops(usable(example), start).get(goal, inf) for goal in goals)
    result = solve(gs.bfs, example, [start], goals, by_test, max_depth=max_depth, engine=engine)
    hops = len(result.path) - 1 if result else inf
    assert hops == (least if max_depth is None or least <= max_depth else inf)
    assert result.status != "unreachable" or least == inf
    ends = {"start": example.state(start), "goals": [example.state(goal) for goal in goals]}
    assert gs.dijkstra(example.graph, **ends, weight=None, engine=engine).cost == least


@given(examples(), ends, ends, st.lists(st.integers(-3, 9), min_size=9, max_size=9))
def test_greedy_and_a_wide_beam_find_a_path_if_there_is_one(engine, example, starts, goals, h):
    exists = not lowest_costs(usable(example), *starts).keys().isdisjoint(goals)
    call = example, starts, goals, False, h
    for result in solve(gs.best_first, *call, engine=engine), solve(gs.beam, *call, width=9):
        assert result.status == ("found" if exists else "unreachable")
    assert solve(gs.beam, *call, width=1).status != "unreachable" or not exists


@given(examples(), nodes, nodes, st.integers(1, 3), st.permutations(NODES))
def test_a_beam_keeps_the_states_that_it_would_one_at_a_time(example, start, goal, width, order):
    h = [1000 * place for place in order]  # so that no scores tie
    rows = {node: {} for node in NODES}
    for tail, head, cost in usable(example):
        rows[tail][head] = min(cost, rows[tail].get(head, inf))
    expected = gs.beam(rows, start, goal, width=width, heuristic=h)
    result = solve(gs.beam, example, [start], [goal], False, h, width=width)
    assert (result.status, result.cost) == (expected.status, expected.cost)


@given(examples(), ends, limits, st.sampled_from([None, 0, 2]))
def test_distances(engine, example, starts, max_cost, head_start):
    edges, options = usable(example), {"starts": [example.state(node) for node in starts]}
    from_outside = [(-1, node, 0) for node in starts]
    if head_start is not None and type(example) is Listed:
        options["start_costs"], from_outside = {8: head_start}, [*from_outside, (-1, 8, head_start)]
        from_outside = [edge for edge in from_outside[:-1] if edge[1] != 8] + from_outside[-1:]
    every = lowest_costs(edges + from_outside, -1)
    del every[-1]
    within = {node: c for node, c in every.items() if max_cost is None or c <= max_cost + 1e-9}
    found = gs.distances(example.graph, **options, max_cost=max_cost, engine=engine)
    assert dict(zip(example.nodes(found), found.values(), strict=True)) == within
    assert (len(found), len(set(example.expanded))) == (len(within), len(example.expanded))
    states = [example.state(node) for node in NODES]
    assert found.of(states, default=-1).tolist() == [within.get(node, -1) for node in NODES]
    for node, state in zip(NODES, states, strict=True):
        assert found.get(state) == within.get(node)
        if node in within:
            path = example.nodes(found.path_to(state))
            for tail, head in pairwise(path):
                steps = [cost for *step, cost in edges if step == [tail, head]]
                assert within[tail] + min(steps) == within[head]
    try:
        assert found.of(states).tolist() == [every.get(node, inf) for node in NODES]
    except gs.ArgumentError:
        assert max_cost is not None


@given(
    examples([(Fraction(1, 3), Fraction(1, 7), 0), (2**52 + 1, 1), (10**30 + 1, 3)]), nodes, nodes
)
def test_costs_that_no_float_holds_stay_exact(example, start, goal):
    example.column = list
    least = lowest_costs(example.edges, start)
    ends = example.state(start), example.state(goal)
    assert gs.dijkstra(example.graph, *ends).cost == least.get(goal, inf)
    assert gs.distances(example.graph, ends[0]).of(ends[1:]).tolist() == [least.get(goal, inf)]


@given(examples(), nodes, nodes, st.integers(0, 6))
def test_a_limit_on_expansions_never_gives_a_worse_path(engine, example, start, goal, limit):
    call = gs.astar, example, [start], [goal], False, [0] * 9
    whole = solve(*call, engine=engine)
    assert solve(*call, max_expansions=whole.stats.expanded, engine=engine).cost == whole.cost
    result = solve(*call, max_expansions=limit, engine=engine)
    assert result.stats.expanded <= limit
    assert result.status == "limit" or (result.status, result.cost) == (whole.status, whole.cost)

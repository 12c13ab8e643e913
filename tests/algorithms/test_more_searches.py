"""The searches beyond the five, against brute force."""

import pickle
import tracemalloc
from fractions import Fraction
from itertools import pairwise, product
from math import comb, inf

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsearch as gs
from graphsearch.adapters import AdjacencyList, FilteredGraph, Grid, ImplicitGraph, ReversedGraph
from graphsearch.algorithms import all_shortest
from graphsearch.testing import graphs, wide_costs
from tests.oracle import (
    assert_valid,
    close_to,
    cost_of,
    every_simple_path,
    fewest_hops,
    lowest_costs,
    queries,
    turned_round,
)


@st.composite
def several_goals(draw, examples):
    example, start, goal = draw(queries(examples))
    return example, start, {goal, *draw(st.lists(st.sampled_from(example.nodes), max_size=1))}


def unordered(paths):
    return sorted(map(repr, paths))


small = several_goals(graphs(max_nodes=6))
limits = st.none() | st.integers(0, 5)


@given(small, limits)
def test_all_paths(query, limit):
    example, start, goals = query
    every = every_simple_path(example.edges, start, goals)
    expected = [path for path in every if limit is None or len(path) - 1 <= limit]
    for goal in ({"goals": goals}, {"is_goal": goals.__contains__}):
        found = gs.all_paths(example.graph, start, max_depth=limit, **goal)
        assert unordered(found) == unordered(expected)


@given(st.integers(0, 2**32), st.booleans(), st.sampled_from([None, 3, 4, 5, 6, 7]))
def test_no_dead_end_is_remembered_for_too_long(seed, directed, limit):
    graph = nx.gnm_random_graph(11, 28 if directed else 17, seed, directed)
    for goals in ([1], [1, 2]):
        found = gs.all_paths(graph, 0, goals=goals, max_depth=limit)
        assert list(found) == list(nx.all_simple_paths(graph, 0, goals, limit))


@given(small | several_goals(graphs(st.sampled_from([0, 0, 1]), max_nodes=7)), st.booleans())
def test_all_shortest_paths(query, one_way):
    example, start, goals = query
    every = every_simple_path(example.edges, start, goals)
    best = min((cost_of(path, example.edges) for path in every), default=inf)
    expected = [path for path in every if cost_of(path, example.edges) == close_to(best)]
    graph = example.graph
    if one_way:  # with no predecessors
        graph = ImplicitGraph(FilteredGraph(graph).successors, weighted=True)
    found = gs.all_shortest_paths(graph, start, goals=goals)
    assert (found.cost, found.count, bool(found)) == (close_to(best), len(expected), best < inf)
    assert unordered(found) == unordered(expected)
    assert found.nodes == set().union(*expected)


def test_counting_lists_only_the_ways_through_free_cycles(monkeypatch):
    lattice = nx.DiGraph(nx.grid_2d_graph(30, 30))
    lattice.add_weighted_edges_from([((9, 9), "siding", 0), ("siding", (9, 9), 0)])
    found = gs.all_shortest_paths(lattice, (0, 0), (29, 29))
    assert (found.count, len(found.nodes)) == (comb(58, 29), 900)
    monkeypatch.setattr(all_shortest, "MAX_ENUMERATED", 1000)
    free = gs.all_shortest_paths({a: dict.fromkeys(range(12), 0) for a in range(12)}, 0, 11)
    assert next(iter(free))[-1] == 11
    with pytest.raises(gs.SizeLimitError, match="zero-cost cycles"):
        _ = free.count


@given(small | several_goals(graphs(wide_costs, max_nodes=6)), st.integers(0, 12), limits)
def test_k_shortest_paths(query, k, limit):
    example, start, goals = query
    costs = [
        cost_of(path, example.edges) for path in every_simple_path(example.edges, start, goals)
    ]
    expected = sorted(cost for cost in costs if limit is None or cost <= limit)[:k]
    for goal in ({"goals": goals}, {"is_goal": goals.__contains__}):
        found = gs.k_shortest_paths(example.graph, start, k=k, max_cost=limit, **goal)
        assert [result.cost for result in found] == close_to(expected)
        assert len({tuple(result.path) for result in found}) == len(found)
        for result in found:
            assert_valid(result, example.edges, start, goals)


def test_k_shortest_paths_of_an_endless_graph():
    line = ImplicitGraph(lambda n: {n - 1: 1, n + 1: 1, n + 2: 3}, weighted=True)
    assert [result.cost for result in gs.k_shortest_paths(line, 0, 2, 2)] == [2, 3]


@given(small, limits, st.data())
def test_deepening_and_bidirectional_are_exact(query, limit, data):
    example, start, goals = query
    graph, bound = example.graph, inf if limit is None else limit
    to_go = lowest_costs(turned_round(example.edges), *goals)
    h = {node: to_go.get(node, 9) * data.draw(st.integers(0, 1)) for node in example.nodes}
    cheapest = min(lowest_costs(example.edges, start).get(goal, inf) for goal in goals)
    for result in (
        gs.ida_star(graph, start, goals=goals, max_cost=limit),
        gs.ida_star(graph, start, goals=goals, heuristic=h.__getitem__, max_cost=limit),
        gs.bidirectional(graph, start, goals=goals, max_cost=limit),
    ):
        assert result.cost == close_to(cheapest if cheapest <= bound else inf)
        assert result.status != "unreachable" or cheapest == inf
        assert result.status != "limit" or limit is not None
        if result:
            assert_valid(result, example.edges, start, goals)
    hops = min(fewest_hops(example.edges, start).get(goal, inf) for goal in goals)
    result = gs.iddfs(graph, start, goals=goals, max_depth=limit)
    assert (len(result.path) - 1 if result else inf) == (hops if hops <= bound else inf)
    assert result.status != "unreachable" or hops == inf
    if result:
        assert_valid(result, example.edges, start, goals)


def test_deepening_keeps_only_its_path():
    tree = ImplicitGraph(lambda n: [2 * n, 2 * n + 1])
    gs.iddfs(tree, 1, 2)
    tracemalloc.start()
    result = gs.iddfs(tree, 1, 2**14 - 1)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (result.cost, result.stats.expanded > 30_000, peak < 50_000) == (13, True, True)


@pytest.mark.parametrize("search", [gs.iddfs, gs.ida_star, gs.bidirectional, gs.bellman_ford])
def test_max_expansions_ends_an_endless_search(search):
    evens = ImplicitGraph(lambda n: [n + 2], predecessors=lambda n: [n - 2])
    result = search(evens, 0, 1, max_expansions=50)
    assert (result.status, result.stats.expanded) == ("limit", 50)


@given(queries(graphs()), st.sampled_from([1, 2, 99]))
def test_beam_says_when_it_may_have_missed_a_path(query, width):
    example, start, goal = query
    result = gs.beam(example.graph, start, goal, width=width)
    exists = goal in fewest_hops(example.edges, start)
    assert result.status != ("unreachable" if exists else "found")
    assert result.status != "limit" or width < 99
    if result:
        assert_valid(result, example.edges, start, [goal])


@given(queries(graphs()), st.sampled_from([1.5, 3]))
def test_inflation_bounds_the_loss(query, factor):
    example, start, goal = query
    to_go = lowest_costs(turned_round(example.edges), goal)
    result = gs.astar(
        example.graph, start, goal, heuristic=lambda n: to_go.get(n, 0), inflation=factor
    )
    assert result.cost <= to_go.get(start, inf) * factor * (1 + 1e-12)


@given(queries(graphs(st.integers(-2, 6), max_nodes=6)))
def test_bellman_ford(query):
    example, start, goal = query
    edges, reached = example.edges, fewest_hops(example.edges, start)
    if any(
        cost_of(path, edges) + cost < -1e-9
        for tail, head, cost in edges
        if tail in reached
        for path in every_simple_path(edges, head, {tail})
    ):
        with pytest.raises(gs.NegativeCycleError) as raised:
            gs.bellman_ford(example.graph, start, goal)
        cycle = pickle.loads(pickle.dumps(raised.value)).cycle
        assert (cycle[0] == cycle[-1], cost_of(cycle, edges) < 0) == (True, True)
        return
    costs = [cost_of(path, edges) for path in every_simple_path(edges, start, {goal})]
    result = gs.bellman_ford(example.graph, start, goal)
    assert result.cost == pytest.approx(min(costs, default=inf))
    assert gs.bellman_ford(example.graph, start).get(goal, inf) == pytest.approx(result.cost)
    if result:
        assert_valid(result, edges, start, [goal])


def test_rounding_makes_no_negative_cycle():
    graph = {"s": {"a": 0.1}, "a": {"b": 0.3}, "b": {"c": -0.1}, "c": {"a": -0.2}}
    for entry in range(1, 40):
        graph["s"]["a"] = entry / 10
        assert gs.bellman_ford(graph, "s", "c").path == ["s", "a", "b", "c"]


@given(graphs(), st.data(), st.sampled_from(["auto", "python"]))
def test_a_flow_field_equals_a_forward_search(example, data, engine):
    goals = data.draw(st.lists(st.sampled_from(example.nodes), min_size=1, max_size=2))
    field = gs.flow_field(example.graph, goals, engine=engine)
    for node in example.nodes:
        cost = gs.dijkstra(example.graph, node, goals=goals).cost
        assert field.cost(node) == close_to(cost)
        path = field.path_to(node) if cost < inf else [node]
        assert [field.next(stop) for stop in path] == [*path[1:], None]
        assert cost == inf or (path[-1] in goals and cost_of(path, example.edges) == close_to(cost))


@given(queries(graphs()), st.data())
def test_views(query, data):
    example, start, goal = query
    node = st.sampled_from(example.nodes)
    nodes, pairs = data.draw(st.sets(node, max_size=2)), data.draw(st.sets(st.tuples(node, node)))
    both_ways = isinstance(example.graph, Grid)
    gone = pairs | {(head, tail) for tail, head in pairs if both_ways}
    edges = [e for e in example.edges if e[:2] not in gone and not nodes.intersection(e[:2])]
    cost = close_to(inf if start in nodes else lowest_costs(edges, start).get(goal, inf))
    for view in (
        FilteredGraph(example.graph, avoid_nodes=nodes, avoid_edges=pairs),
        FilteredGraph(
            example.graph, avoid_nodes=nodes.__contains__, avoid_edges=lambda *e: e in pairs
        ),
    ):
        assert gs.astar(view, start, goal).cost == cost
        assert gs.bidirectional(view, start, goal).cost == cost
        assert gs.astar(ReversedGraph(view), goal, start).cost == cost


def test_one_of_parallel_edges_can_be_avoided():
    streets = nx.MultiDiGraph([("a", "b", {"weight": cost}) for cost in (5, 2, 7)])
    view = FilteredGraph(streets, avoid_edges=gs.dijkstra(streets, "a", "b").edges)
    assert gs.dijkstra(view, "a", "b").edges == [("a", "b", 0)]
    assert gs.dijkstra(ReversedGraph(view), "b", "a").edges == [("b", "a", 0)]


@given(queries(graphs(st.integers(0, 5), ["dict", "implicit", "array", "networkx"])), st.data())
def test_check_heuristic(query, data):
    example, start, goal = query
    to_go = lowest_costs(turned_round(example.edges), goal)
    share = st.sampled_from([1, 1, 1, 0, 2])
    h = {node: to_go.get(node, 50) * data.draw(share) for node in example.nodes}
    report = gs.check_heuristic(example.graph, goal, h.__getitem__, start=start)
    reached = fewest_hops(example.edges, start)
    assert report.admissible == all(h[node] <= to_go.get(node, inf) for node in reached)
    assert report.consistent == all(h[u] <= c + h[v] for u, v, c in example.edges if u in reached)
    if not report:
        assert report.factor == h[report.worst_node] / to_go[report.worst_node] == 2


def test_a_graphs_own_heuristic_passes_its_check():
    report = gs.check_heuristic(Grid.from_text("...\n.#.\n...", moves=8), (0, 0))
    assert str(report) == "admissible and consistent on 8 nodes"


def touched(a, b):
    """Return the cells whose inside the line crosses, and the pairs that it grazes."""
    steps = 4 * max(abs(a[0] - b[0]), 1) * max(abs(a[1] - b[1]), 1)
    points = (
        [x + Fraction(2 * step + 1, 2 * steps) * (y - x) for x, y in zip(a, b, strict=True)]
        for step in range(steps)
    )
    cells = [tuple(map(round, point)) for point in points]
    corners = [(p, q) for p, q in pairwise(cells) if p[0] != q[0] and p[1] != q[1]]
    return cells, [[(p[0], q[1]), (q[0], p[1])] for p, q in corners]


@given(st.data(), st.sampled_from([gs.dfs, gs.astar]), st.sampled_from([[1], [1, 1, 1, 4]]))
def test_smoothing_crosses_no_wall_and_costs_no_more(data, search, ground):
    rows = [[data.draw(st.sampled_from([*ground * 4, inf])) for _ in range(7)] for _ in range(6)]
    rows[0][0] = rows[5][6] = 1
    for moves, (passed, rule) in product((4, 8), enumerate(["never", "one_wall", "always"])):
        grid = Grid.from_costs(rows, moves=moves, corner_cutting=rule)
        if not (result := search(grid, (0, 0), (5, 6))):
            continue
        waypoints, total = gs.smooth(grid, result.path), 0
        assert [cell for cell in result.path if cell in waypoints] == waypoints
        assert (waypoints[0], waypoints[-1]) == ((0, 0), (5, 6))
        for a, b in pairwise(waypoints):
            cells, corners = touched(a, b)
            assert all(sum(map(grid.is_blocked, sides)) <= passed for sides in corners)
            total += abs(complex(*a) - complex(*b)) * sum(map(grid.cost, cells)) / len(cells)
        walked = sum(
            abs(complex(*a) - complex(*b)) * (grid.cost(a) + grid.cost(b)) / 2
            for a, b in pairwise(result.path)
        )
        assert total <= walked + 1e-9
        assert len(waypoints) == 2 or any(cost != 1 for row in rows for cost in row)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda g: gs.bidirectional(g, 0, is_goal=bool), gs.ArgumentError, "needs goal"),
        (lambda g: gs.bidirectional(g, 0, 1), gs.MissingCapabilityError, "predecessors"),
        (lambda g: gs.flow_field(g, [0]), gs.MissingCapabilityError, "flow_field"),
        (ReversedGraph, gs.MissingCapabilityError, "predecessors"),
        (gs.components, gs.MissingCapabilityError, "finite graph"),
        (lambda g: gs.beam(g, 0, 1, width=0), gs.ArgumentError, "width"),
        (lambda g: gs.k_shortest_paths(g, 0, 1), gs.ArgumentError, "needs k"),
        (lambda g: gs.check_heuristic(g, 0, abs), gs.MissingCapabilityError, "start="),
        (lambda g: gs.check_heuristic(g, 0, abs, start=0, max_nodes=9), gs.SizeLimitError, "9"),
        (lambda g: gs.smooth(g, []), gs.MissingCapabilityError, "Grid"),
        (lambda _: gs.smooth(Grid.from_text("..."), [(0, 0), (0, 2)]), gs.ArgumentError, "legal"),
    ],
)
def test_each_says_what_it_needs(call, error, message):
    with pytest.raises(error, match=message):
        call(ImplicitGraph(lambda n: [n + 1]))


ORDERED = [
    gs.ida_star,
    gs.bidirectional,
    gs.all_shortest_paths,
    lambda *a: gs.k_shortest_paths(*a, 2),
]
OTHERS = [gs.iddfs, gs.bellman_ford, gs.longest_path, lambda *given: list(gs.all_paths(*given))]


@pytest.mark.parametrize("search", ORDERED + OTHERS)
@pytest.mark.parametrize("padding", [0, 200])
def test_all_raise_the_same_errors(search, padding):
    lone = {node: {} for node in range(padding)}
    with pytest.raises(gs.NodeNotFoundError, match="'x'"):
        search(lone | {"s": {"t": 1}}, "s", "x")
    with pytest.raises(gs.InvalidCostError, match="'s' -> 't'"):
        search(lone | {"s": {"t": "far"}}, "s", "t")
    if search in ORDERED:
        with pytest.raises(gs.InvalidCostError, match="'a' -> 't' costs -2"):
            search(AdjacencyList({"s": {"t": 2, "a": 3}, "a": {"t": -2}}), "s", "t")

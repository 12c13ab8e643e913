"""Every function that takes costs, against an oracle that adds them as fractions."""

from functools import partial
from math import inf

import networkx as nx
import pytest
from hypothesis import example as pinned
from hypothesis import given, settings
from hypothesis import strategies as st

import graphsearch as gs
from graphsearch.adapters import ArrayGraph
from graphsearch.testing import edge_lists
from tests.oracle import (
    as_written,
    assert_valid,
    close_to,
    cost_of,
    every_simple_path,
    lowest_costs,
    turned_round,
)
from tests.strategies import (
    KINDS,
    behind_any_adapter,
    decimal_costs,
    decimal_queries,
    signed_decimal_costs,
    tied_routes,
)

# Few examples round in the one way that shows a fault, so these properties draw more.
thorough = settings(max_examples=3 * settings.default.max_examples)


def in_arrays(example):
    return ArrayGraph.from_graph(example.graph, nodes=example.nodes)


CHEAPEST = {
    "dijkstra": gs.dijkstra,
    "dijkstra in Python": partial(gs.dijkstra, engine="python"),
    "astar": gs.astar,
    "astar with a function": partial(gs.astar, heuristic=lambda node: 0),
    "shortest_path": gs.shortest_path,
    "shortest_paths": lambda graph, *pair: gs.shortest_paths(graph, [pair])[0],
    "bidirectional": gs.bidirectional,
    "ida_star": gs.ida_star,
    "bellman_ford": gs.bellman_ford,
}


@pytest.mark.parametrize("name", CHEAPEST)
@given(decimal_queries())
def test_one_cheapest_path(name, query):
    example, start, goal = query
    result = CHEAPEST[name](example.graph, start, goal)
    assert result.cost == close_to(lowest_costs(as_written(example.edges), start).get(goal, inf))
    if result:
        assert_valid(result, example.edges, start, [goal])


@thorough
@given(decimal_queries())
def test_one_cheapest_path_in_arrays(query):
    example, start, goal = query
    expected = close_to(lowest_costs(as_written(example.edges), start).get(goal, inf))
    for graph in (in_arrays(example), gs.prepare(in_arrays(example))):
        result = gs.shortest_path(graph, start, goal)
        assert result.cost == expected
        if result:
            assert_valid(result, example.edges, start, [goal])


@given(decimal_queries())
def test_any_path_reports_its_own_cost(query):
    example, start, goal = query
    greedy = partial(gs.best_first, heuristic=lambda node: 0)
    for search in (gs.dfs, gs.bfs, gs.iddfs, greedy, partial(gs.beam, width=99)):
        result = search(example.graph, start, goal)
        assert result.found == (goal in lowest_costs(as_written(example.edges), start))
        if result:
            assert_valid(result, example.edges, start, [goal])


@given(decimal_queries(), st.sampled_from(["auto", "python"]))
def test_costs_to_and_from_every_node(query, engine):
    example, start, goal = query
    graph, nodes, exact = example.graph, example.nodes, as_written(example.edges)

    def expected(edges, root):
        lowest = lowest_costs(edges, root)
        return [close_to(lowest.get(node, inf)) for node in nodes]

    for found in (gs.distances(graph, start, engine=engine), gs.bellman_ford(graph, start)):
        assert [found.get(node, inf) for node in nodes] == expected(exact, start)
        assert all(cost_of(found.path_to(node), example.edges) == found[node] for node in found)
    field = gs.flow_field(graph, [goal], engine=engine)
    assert list(map(field.cost, nodes)) == expected(turned_round(exact), goal)
    for form in (graph, gs.prepare(in_arrays(example))):
        matrix = gs.distance_matrix(form, nodes, engine=engine)
        assert matrix.tolist() == [expected(exact, node) for node in nodes]


@thorough
@given(decimal_queries(), st.integers(1, 6))
def test_many_paths(query, k):
    example, start, goal = query
    exact = as_written(example.edges)
    every = every_simple_path(exact, start, [goal])
    costs = sorted(cost_of(path, exact) for path in every)
    best = [path for path in every if float(cost_of(path, exact)) == close_to(costs[0])]
    tied = gs.all_shortest_paths(example.graph, start, goal)
    assert sorted(tied, key=repr) == sorted(best, key=repr)
    assert (tied.count, tied.cost) == (len(best), close_to(min(costs, default=inf)))
    cheapest = gs.k_shortest_paths(example.graph, start, goal, k)
    assert [result.cost for result in cheapest] == list(map(close_to, costs[:k]))


@thorough
@given(behind_any_adapter(tied_routes()))
def test_bellman_ford_reaches_all_that_lies_behind_a_tie(example):
    lowest = lowest_costs(as_written(example.edges), example.nodes[0])
    found = gs.bellman_ford(example.graph, example.nodes[0])
    assert dict(found) == {node: close_to(cost) for node, cost in lowest.items()}


@thorough
@given(decimal_queries(signed_decimal_costs))
def test_negative_costs(query):
    example, start, goal = query
    exact = as_written(example.edges)
    paths = every_simple_path(exact, start, example.nodes)
    has_negative_cycle = any(
        cost_of([*path[path.index(head) :], head], exact) < -1e-12  # diagonals are rounded
        for path in paths
        for tail, head, _ in exact
        if tail == path[-1] and head in path
    )
    if has_negative_cycle:
        with pytest.raises(gs.NegativeCycleError) as raised:
            gs.bellman_ford(example.graph, start, goal)
        assert cost_of(raised.value.cycle, exact) < 0
        return
    result = gs.bellman_ford(example.graph, start, goal)
    costs = [cost_of(path, exact) for path in paths if path[-1] == goal]
    assert result.found == bool(costs)
    if result:
        assert_valid(result, example.edges, start, [goal])
        assert float(cost_of(result.path, exact)) == pytest.approx(float(min(costs)), rel=1e-12)


@given(st.lists(st.integers(0, 9999), min_size=2, max_size=5))
@pinned([32, 603, 1952, 2553])  # one difference rounds to a whole number
def test_differences_of_heights_make_no_negative_cycle(tenths):
    height = [count / 10 for count in tenths]
    climbs = {
        u: {v: there - here for v, there in enumerate(height)} for u, here in enumerate(height)
    }
    assert gs.bellman_ford(climbs, 0, 1).cost == pytest.approx(height[1] - height[0], abs=1e-9)


@st.composite
def acyclic(draw):
    nodes, edges = draw(tied_routes() | edge_lists(decimal_costs | st.just(-0.3), max_nodes=6))
    return nodes, [edge for edge in edges if nodes.index(edge[0]) < nodes.index(edge[1])]


@thorough
@given(behind_any_adapter(acyclic(), [kind for kind in KINDS if "directed" not in kind]), st.data())
def test_longest_path(example, data):
    start, exact = example.nodes[0], as_written(example.edges)
    timed = data.draw(st.booleans())
    own = {node: data.draw(decimal_costs) if timed else 0 for node in example.nodes}
    exact_own = {node: cost for node, _, cost in as_written((n, n, c) for n, c in own.items())}

    def total(path):
        return cost_of(path, exact, max) + sum(map(exact_own.get, path))

    result = gs.longest_path(example.graph, start, **{"node_cost": own} if timed else {})
    longest = max(map(total, every_simple_path(exact, start, example.nodes)))
    assert total(result.path) == longest
    assert result.cost == pytest.approx(float(longest), abs=1e-12)


@given(decimal_queries())
def test_the_true_cost_is_a_consistent_heuristic(query):
    example, start, goal = query
    to_go = lowest_costs(turned_round(as_written(example.edges)), goal)

    def estimate(node):
        return float(to_go.get(node, inf))

    assert gs.check_heuristic(example.graph, goal, estimate, start=start).consistent
    for search in (gs.astar, gs.ida_star):
        assert search(example.graph, start, goal, heuristic=estimate).cost == close_to(
            estimate(start)
        )
    too_high = gs.check_heuristic(example.graph, goal, lambda n: estimate(n) * 1.001, start=start)
    assert not (0 < estimate(start) < inf and too_high.admissible)


@given(behind_any_adapter(edge_lists(decimal_costs, 6), KINDS))
def test_components_follow_each_edge_both_ways(example):
    both_ways = [(tail, head, 1) for tail, head, _ in example.edges + turned_round(example.edges)]
    expected = {frozenset(lowest_costs(both_ways, node)) for node in example.nodes}
    found = gs.components(example.graph, starts=example.nodes)
    assert (set(map(frozenset, found)), len(found)) == (expected, len(expected))


@pytest.mark.filterwarnings(r"ignore:(?s).*cached graph")
@given(
    behind_any_adapter(tied_routes(), [k for k in KINDS if "view" in k or k == "networkx"]),
    st.integers(0, 12),
)
def test_the_backend_cuts_off_where_networkx_does(example, tenths):
    graph, start, goal = example.graph, example.nodes[0], example.nodes[-1]
    lowest = lowest_costs(as_written(example.edges), start)
    if goal in lowest:
        length = nx.bidirectional_dijkstra(graph, start, goal, backend="graphsearch")[0]
        assert length == close_to(lowest[goal])

    def length_from(sources, **backend):
        try:
            return nx.multi_source_dijkstra(graph, sources, goal, tenths / 10, **backend)[0]
        except nx.NetworkXNoPath:
            return None

    for sources in ({start}, set(example.nodes[:2])):
        assert length_from(sources, backend="graphsearch") == length_from(sources)

from decimal import Decimal
from fractions import Fraction
from functools import partial
from math import inf

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsearch as gs
from graphsearch.adapters import ImplicitGraph
from graphsearch.testing import ADAPTERS, adapt, exact_costs, graphs, wide_costs
from tests.oracle import (
    assert_valid,
    close_to,
    cost_of,
    fewest_hops,
    lowest_costs,
    queries,
    turned_round,
)

CHEAPEST = [gs.dijkstra, gs.astar, gs.shortest_path]
ANY_COSTS = [
    gs.dfs,
    partial(gs.dfs, recursive=True),
    gs.bfs,
    partial(gs.best_first, heuristic=lambda n: len(str(n))),
]
engines = st.sampled_from(["auto", "python"])
any_graph = graphs() | graphs(wide_costs)


@pytest.mark.parametrize("adapter", ADAPTERS)
@given(st.data(), engines)
def test_a_valid_path_is_found_exactly_when_one_exists(adapter, data, engine):
    example, start, goal = data.draw(queries(graphs(exact_costs | wide_costs, [adapter])))
    for search in ANY_COSTS + CHEAPEST:
        result = search(example.graph, start, goal, engine=engine)
        assert result.found == bool(result) == (goal in fewest_hops(example.edges, start))
        if result:
            assert_valid(result, example.edges, start, [goal])
        else:
            assert (result.status, result.cost) == ("unreachable", inf)


@given(queries(graphs(st.integers(-3, 3))), engines)
def test_searches_that_do_not_order_by_cost_accept_negative_costs(query, engine):
    example, start, goal = query
    for search in ANY_COSTS:
        if result := search(example.graph, start, goal, engine=engine):
            assert_valid(result, example.edges, start, [goal])
        assert result.found == (goal in fewest_hops(example.edges, start))


@given(
    queries(
        graphs(st.integers(-1, 5), [a for a in ADAPTERS if a not in ("implicit", "large dict")])
    )
)
def test_a_checked_graph_refuses_a_negative_cost_wherever_it_lies(query):
    example, start, goal = query
    for search in [*CHEAPEST, lambda graph, start, _: gs.distances(graph, start)]:
        if any(cost < 0 for _, _, cost in example.edges):
            with pytest.raises(gs.InvalidCostError, match="bellman_ford"):
                search(example.graph, start, goal)


@given(queries(any_graph), engines)
def test_bfs_has_the_fewest_edges(query, engine):
    example, start, goal = query
    result = gs.bfs(example.graph, start, goal, engine=engine)
    hops = len(result.path) - 1 if result else None
    assert hops == fewest_hops(example.edges, start).get(goal)


@pytest.mark.parametrize("search", CHEAPEST)
@given(queries(any_graph), st.data(), engines)
def test_the_cost_to_the_nearest_goal_is_the_lowest(search, query, data, engine):
    example, start, goal = query
    goals = [goal, *data.draw(st.lists(st.sampled_from(example.nodes), max_size=2))]
    lowest = lowest_costs(example.edges, start)
    expected = close_to(min(lowest.get(goal, inf) for goal in goals))
    assert search(example.graph, start, goals=goals, engine=engine).cost == expected
    assert search(example.graph, start, is_goal=goals.__contains__).cost == expected


@st.composite
def ladders(draw):
    """A chain with dearer leaps over its nodes. Random graphs seldom make A* reopen a node."""
    nodes = list(range(draw(st.integers(4, 10))))
    edges = [(node, node + 1, draw(st.integers(1, 4))) for node in nodes[:-1]]
    edges += [(node, node + 2, draw(st.integers(3, 9))) for node in nodes[:-2]]
    kind = draw(st.sampled_from([kind for kind in ADAPTERS if kind != "grid"]))
    return adapt(kind, nodes, edges), nodes[0], nodes[-1]


@pytest.mark.parametrize("cases", [queries(graphs(max_nodes=12)), ladders()], ids=["any", "ladder"])
@given(st.data())
def test_astar_is_exact_under_admissible_but_inconsistent_heuristics(cases, data):
    example, start, _ = data.draw(cases)
    for goal in example.nodes:
        to_go = lowest_costs(turned_round(example.edges), goal)
        share = st.sampled_from([0, 1, -1])
        estimate = {node: to_go.get(node, 50) * data.draw(share) for node in example.nodes}
        result = gs.astar(example.graph, start, goal, heuristic=estimate.__getitem__)
        assert result.cost == close_to(to_go.get(start, inf))


@given(queries(graphs()), st.data())
def test_astar_reports_the_true_cost_of_its_path_under_any_heuristic(query, data):
    example, start, goal = query
    estimate = {node: data.draw(st.integers(0, 20)) for node in example.nodes}
    if result := gs.astar(example.graph, start, goal, heuristic=estimate.__getitem__):
        assert_valid(result, example.edges, start, [goal])
    else:
        reached = fewest_hops(example.edges, start)
        assert estimate[result.closest[-1]] == min(map(estimate.get, reached))


@pytest.mark.parametrize(
    "number", [lambda n: n + 2**60, lambda n: Fraction(n, 3), lambda n: Decimal(n) / 10]
)
@given(st.data())
def test_exact_costs_keep_their_type(number, data):
    adapters = [kind for kind in ADAPTERS if "array" not in kind and kind != "grid"]
    example, start, goal = data.draw(queries(graphs(st.integers(0, 9).map(number), adapters)))
    expected = lowest_costs(example.edges, start).get(goal, inf)
    for search in [*CHEAPEST, partial(gs.astar, heuristic=lambda n: 0.0)]:
        cost = search(example.graph, start, goal).cost
        assert (cost, type(cost)) == (expected, type(expected))


@given(queries(graphs()), st.none() | st.integers(0, 4))
def test_the_stack_and_the_recursive_dfs_agree(query, max_depth):
    example, start, goal = query
    search = partial(gs.dfs, example.graph, start, goal, max_depth=max_depth, engine="python")
    assert search() == search(recursive=True)
    order = list(gs.dfs_order(example.graph, start))
    assert order == list(gs.dfs_order(example.graph, start, recursive=True))
    assert set(order) == set(fewest_hops(example.edges, start))


@given(queries(graphs()))
def test_bfs_order_rises_in_depth(query):
    example, start, _ = query
    hops = fewest_hops(example.edges, start)
    assert [hops[node] for node in gs.bfs_order(example.graph, start)] == sorted(hops.values())


@given(graphs(adapters=[kind for kind in ADAPTERS if kind not in ("implicit", "large dict")]))
def test_an_order_with_no_start_visits_every_node_once(example):
    for order in (gs.dfs_order, gs.bfs_order):
        assert sorted(order(example.graph), key=repr) == sorted(example.nodes, key=repr)


@pytest.mark.parametrize("search", [gs.dfs, gs.bfs])
@given(queries(graphs()), st.integers(0, 4), engines)
def test_a_path_within_max_depth_is_always_found(search, query, limit, engine):
    example, start, goal = query
    hops = fewest_hops(example.edges, start)
    result = search(example.graph, start, goal, max_depth=limit, engine=engine)
    if hops.get(goal, inf) <= limit:
        assert_valid(result, example.edges, start, [goal])
        assert len(result.path) <= limit + 1
    else:
        assert result.status == ("limit" if max(hops.values()) > limit else "unreachable")


@pytest.mark.parametrize("search", CHEAPEST)
@given(queries(graphs()), st.sampled_from([0, 1, 2.5, Fraction(7, 2), 6]), engines)
def test_a_path_within_max_cost_is_always_found(search, query, limit, engine):
    example, start, goal = query
    lowest = lowest_costs(example.edges, start)
    result = search(example.graph, start, goal, max_cost=limit, engine=engine)
    if lowest.get(goal, inf) <= limit:
        assert result.cost == close_to(lowest[goal])
    elif search is gs.shortest_path and isinstance(example.graph, ImplicitGraph):
        # It is searched from both ends, and either may meet the limit or run out of nodes first.
        assert result.status in (["limit"] if goal in lowest else ["limit", "unreachable"])
    else:
        assert result.status == ("limit" if max(lowest.values()) > limit else "unreachable")


@given(queries(graphs()), st.sampled_from(ANY_COSTS + CHEAPEST), engines)
def test_max_expansions_cuts_off_only_a_search_that_needs_more(query, search, engine):
    example, start, goal = query
    search = partial(search, example.graph, start, goal, engine=engine)
    needed = search(max_expansions=10**6)
    assert search(max_expansions=needed.stats.expanded) == needed
    short = search(max_expansions=needed.stats.expanded - 1)
    if short and search.func is gs.shortest_path:  # which tries A* too, given a heuristic
        assert short == gs.astar(example.graph, start, goal)
    else:
        assert (short.status, short.stats.expanded) == ("limit", needed.stats.expanded - 1)


@given(queries(any_graph), st.booleans(), st.sampled_from([None, 0, 2.5]), engines)
def test_distances_match_the_oracle(query, reverse, limit, engine):
    example, *starts = query
    edges = turned_round(example.edges) if reverse else example.edges
    lowest = lowest_costs(edges, *starts)
    expected = {node: cost for node, cost in lowest.items() if limit is None or cost <= limit}
    found = gs.distances(
        example.graph, starts=starts, reverse=reverse, max_cost=limit, engine=engine
    )
    assert dict(found) == dict(found.items()) == expected
    assert (len(found), sorted(found.values())) == (len(expected), sorted(expected.values()))
    for node in example.nodes:
        if node in expected:
            path = found.path_to(node)[:: -1 if reverse else 1]
            assert (path[0] in starts, path[-1], cost_of(path, edges)) == (True, node, found[node])
        else:
            assert node not in found
            with pytest.raises(gs.NoPathError):
                found.path_to(node)
    if hasattr(example.graph, "array_view"):
        places = example.nodes if found.array.ndim == 2 else range(len(example.nodes))
        costs = [expected.get(node, inf) for node in example.graph.nodes]
        assert [found.array[place] for place in places] == costs
        assert np.isfinite(found.array).sum() == len(expected)

"""Each limit, set to just what a run without it used."""

from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import partial
from math import inf

import numpy as np
import pytest
from attrs import evolve
from hypothesis import example as pinned
from hypothesis import given, settings
from hypothesis import strategies as st

import graphsearch as gs
from graphsearch.adapters import ArrayGraph, Grid
from graphsearch.testing import ADAPTERS, Example, graphs, grids, wide_costs
from tests.oracle import close_to, queries
from tests.strategies import decimal_queries, signed_decimal_costs

engines = st.sampled_from(["auto", "python"])


def reported_costs(graph, nodes, start, goal):
    """Ask every function for the pair's cost. They add it up in several orders."""
    searches = [gs.dijkstra, gs.astar, gs.shortest_path, gs.bidirectional, gs.bellman_ford]
    costs = {search(graph, start, goal).cost for search in [*searches, gs.all_shortest_paths]}
    costs |= {gs.distances(graph, start).get(goal, inf), gs.flow_field(graph, [goal]).cost(start)}
    costs.add(gs.distance_matrix(graph, [start], [goal]).item())
    with suppress(gs.InvalidCostError):  # arrays hold no fractions
        prepared = gs.prepare(ArrayGraph.from_graph(graph, nodes=nodes))
        costs.add(gs.shortest_path(prepared, start, goal).cost)
        costs.add(gs.distance_matrix(prepared, [start], [goal]).item())
    return costs - {inf}


def found_within(limit, graph, start, goal, engine="auto"):
    """Tell for each function that takes max_cost whether it finds a path."""
    ends, options = (graph, start, goal), {"max_cost": limit, "engine": engine}
    guided = {"heuristic": lambda node: 0, "max_cost": limit}
    return {
        "dijkstra": gs.dijkstra(*ends, **options).found,
        "astar": gs.astar(*ends, **options).found,
        "astar with a function": gs.astar(*ends, **guided).found,
        "shortest_path": gs.shortest_path(*ends, **options).found,
        "bidirectional": gs.bidirectional(*ends, max_cost=limit).found,
        "ida_star": gs.ida_star(*ends, max_cost=limit).found,
        "all_shortest_paths": bool(gs.all_shortest_paths(*ends, max_cost=limit)),
        "k_shortest_paths": bool(gs.k_shortest_paths(*ends, 1, max_cost=limit)),
        "distances": goal in gs.distances(graph, start, **options),
        "flow_field": gs.flow_field(graph, [goal], **options).cost(start) < inf,
        "Search": gs.Search(gs.astar, *ends, **guided).run().found,
    }


def assert_each_cost_is_a_tight_limit(graph, nodes, start, goal, engine):
    for cost in reported_costs(graph, nodes, start, goal):
        found = found_within(cost, graph, start, goal, engine)
        assert found == dict.fromkeys(found, True), cost
        if cost:
            found = found_within(float(cost) * (1 - 1e-9), graph, start, goal, engine)
            assert found == dict.fromkeys(found, False), cost


@settings(max_examples=2 * settings.default.max_examples)
@given(decimal_queries() | queries(graphs(wide_costs, max_nodes=6)), engines)
def test_a_reported_cost_is_accepted_as_max_cost_by_all(query, engine):
    example, start, goal = query
    assert_each_cost_is_a_tight_limit(example.graph, example.nodes, start, goal, engine)


@given(queries(grids(st.just(1), max_side=7)), engines)
def test_so_is_a_sum_of_straight_and_diagonal_steps(query, engine):
    example, start, goal = query
    cost = gs.dijkstra(example.graph, start, goal).cost
    for search in (gs.astar, gs.shortest_path):
        assert search(example.graph, start, goal, max_cost=cost, engine=engine).cost == close_to(
            cost
        )


@pytest.mark.parametrize("third", [Fraction(1, 3), Decimal(1) / 3], ids=["Fraction", "Decimal"])
@given(st.data())
def test_so_is_one_that_was_added_up_in_another_type(third, data):
    adapters = [kind for kind in ADAPTERS if "array" not in kind and kind != "grid"]
    costs = st.integers(0, 40).map(lambda count: count * third)
    example, start, goal = data.draw(queries(graphs(costs, adapters, max_nodes=6)))
    if start != goal:
        assert_each_cost_is_a_tight_limit(example.graph, example.nodes, start, goal, "auto")


def test_the_allowance_covers_a_million_steps():
    chain = ArrayGraph.from_edges(np.arange(10**6), np.arange(10**6) + 1, np.full(10**6, 0.1))
    assert gs.dijkstra(chain, 0, 10**6, max_cost=100_000).cost > 100_000


@pytest.mark.parametrize("limit", [10**12, 1e12, 1e12 + 0.25, Fraction(10**12), Decimal(10**12)])
def test_the_allowance_never_admits_the_next_whole_number(limit):
    graph = {"s": {"t": 10**12 + 1}}
    for form in (graph, ArrayGraph.from_graph(graph)):
        assert not any(found_within(limit, form, "s", "t").values())
        assert all(found_within(limit + 1, form, "s", "t").values())


def test_fractions_get_no_allowance():
    graph = {"s": {"t": Fraction(1, 3) + Fraction(1, 10**40)}}
    assert not any(found_within(Fraction(1, 3), graph, "s", "t").values())


def in_python(search):
    return partial(search, engine="python")


WITH_MAX_DEPTH = [gs.dfs, gs.bfs, in_python(gs.dfs), in_python(gs.bfs), gs.iddfs]
WITH_MAX_DEPTH += [partial(gs.dfs, recursive=True), partial(gs.beam, width=2)]
WITH_MAX_EXPANSIONS = [*WITH_MAX_DEPTH, gs.bidirectional, gs.ida_star, gs.bellman_ford]
WITH_MAX_EXPANSIONS += [partial(gs.best_first, heuristic=lambda node: len(str(node)))]
WITH_MAX_EXPANSIONS += [gs.dijkstra, gs.astar, gs.shortest_path, in_python(gs.shortest_path)]


@given(decimal_queries())
def test_the_depth_of_a_path_is_enough_to_find_one(query):
    example, start, goal = query
    for search in WITH_MAX_DEPTH:
        if free := search(example.graph, start, goal):
            depth = len(free.path) - 1
            assert len(search(example.graph, start, goal, max_depth=depth).path) <= depth + 1
            assert free.path in gs.all_paths(example.graph, start, goal, max_depth=depth)


def assert_the_count_is_just_enough(search):
    free = search()
    enough = search(max_expansions=free.stats.expanded)
    # Only under a limit does shortest_path say how near it came.
    assert evolve(enough, closest=free.closest) == free, search
    short = search(max_expansions=free.stats.expanded - 1)
    if short and search.func is gs.shortest_path:  # which tries A* too, given a heuristic
        assert (short.cost, short.stats.expanded < free.stats.expanded) == (
            close_to(free.cost),
            True,
        )
    else:
        assert (short.status, short.stats.expanded) == ("limit", free.stats.expanded - 1), search


@given(decimal_queries())
@pinned((Example(Grid.from_text(".#.\n..#"), [], []), (0, 0), (0, 2)))
def test_the_count_of_expansions_is_just_enough(query):
    example, start, goal = query
    for search in WITH_MAX_EXPANSIONS:
        free = partial(search, example.graph, start, goal)
        assert_the_count_is_just_enough(free)


@given(queries(grids(max_side=12)) | queries(graphs(adapters=["array"], max_nodes=25)))
def test_so_it_is_for_each_method_of_shortest_path(query):
    example, start, goal = query
    for graph in (example.graph, gs.prepare(example.graph)):
        assert_the_count_is_just_enough(partial(gs.shortest_path, graph, start, goal))


@given(decimal_queries(signed_decimal_costs))
def test_and_for_bellman_ford_when_it_starts_again_in_fractions(query):
    example, start, goal = query
    try:
        gs.bellman_ford(example.graph, start, goal)
    except gs.NegativeCycleError:
        return
    assert_the_count_is_just_enough(partial(gs.bellman_ford, example.graph, start, goal))


def test_a_cut_off_shortest_path_still_leads_towards_the_goal():
    field = Grid.from_costs(np.arange(1, 31).reshape(1, 30))
    result = gs.shortest_path(field, (0, 0), (0, 29), max_expansions=3)
    assert (result.status, result.closest[-1]) == ("limit", (0, 3))
    assert gs.shortest_path(field, (0, 0), (0, 29), max_expansions=30).cost == close_to(464)


def test_a_count_that_is_enough_for_astar_is_enough_for_shortest_path():
    town = ArrayGraph.from_graph(Grid(np.zeros((20, 20)), wall=1))
    town = town.with_coordinates(list(town.nodes))
    assert gs.shortest_path(town, (0, 0), (0, 19)).stats.expanded > 20
    assert gs.shortest_path(town, (0, 0), (0, 19), max_expansions=20).cost == 19

"""`extend=` and `widest_path`: costs that do not add."""

from datetime import datetime, timedelta
from itertools import pairwise
from math import inf, nan

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsearch as gs
from graphsearch.adapters import (
    AdjacencyList,
    ArrayGraph,
    FilteredGraph,
    Grid,
    ImplicitGraph,
    ReversedGraph,
    TurnGraph,
)
from graphsearch.testing.strategies import adapt, edge_lists, exact_costs
from tests.graphs import every_kind
from tests.oracle import every_simple_path, queries


def added(so_far, u, v, cost):
    return so_far + cost


# In each, a greater value so far never gives a lower one. Some prefer an expensive parallel edge.
RULES = {
    "sum": (added, 0),
    "interest": (lambda so_far, u, v, cost: so_far * 1.5 + cost, 1),
    "highest step": (lambda so_far, u, v, cost: max(so_far, cost), 0),
    "departures": (lambda so_far, u, v, cost: cost + 1 if cost >= so_far else inf, 0),
    "hops, then cost": (lambda so_far, u, v, cost: (so_far[0] + 1, so_far[1] + cost), (0, 0)),
}


def value_along(path, edges, extend, value):
    for u, v in pairwise(path):
        value = min(extend(value, u, v, cost) for *ends, cost in edges if ends == [u, v])
        if value == inf:
            break
    return value


def best_value(edges, start, goal, extend, initial):
    paths = every_simple_path(edges, start, [goal])
    return min((value_along(path, edges, extend, initial) for path in paths), default=inf)


def as_stored(example):
    """A plain dict or a `DiGraph` holds only the cheapest of parallel edges."""
    graph = example.graph
    if isinstance(graph, dict):
        return [(u, v, cost) for u in example.nodes for v, cost in graph[u].items()]
    return list(graph.edges(data="weight")) if isinstance(graph, nx.DiGraph) else example.edges


@given(queries(every_kind(exact_costs)), st.sampled_from(["sum", "interest", "highest step"]))
def test_every_kind_of_graph_against_brute_force(engine, query, rule):
    (example, start, goal), (extend, initial) = query, RULES[rule]
    options = {"extend": extend, "initial": initial, "engine": engine}
    best = best_value(example.edges, start, goal, extend, initial)
    for search in (gs.dijkstra, gs.shortest_path, gs.astar):
        result = search(example.graph, start, goal, **options)
        assert result.cost == pytest.approx(best)
        assert result.engine == engine
        if result:
            assert (result.path[0], result.path[-1]) == (start, goal)
            assert value_along(result.path, example.edges, extend, initial) == pytest.approx(best)
    assert gs.distances(example.graph, start, **options).get(goal, inf) == pytest.approx(best)


KINDS = ["dict", "adjacency list", "implicit", "networkx", "networkx multigraph", "array"]
STORED = st.builds(
    lambda kind, given: adapt(kind, *given), st.sampled_from(KINDS), edge_lists(max_nodes=6)
)


@given(queries(STORED), st.sampled_from(list(RULES)))
def test_each_parallel_edge_is_offered(engine, query, rule):
    (example, start, goal), (extend, initial) = query, RULES[rule]
    edges, options = as_stored(example), {"extend": extend, "initial": initial, "engine": engine}
    best = best_value(edges, start, goal, extend, initial)
    assert gs.dijkstra(example.graph, start, goal, **options).cost == best
    found = gs.distances(example.graph, start, **options)
    assert found.get(goal, inf) == best
    if goal in found:
        assert value_along(found.path_to(goal), edges, extend, initial) == best


@given(queries(STORED), st.sampled_from(list(RULES)), st.integers(0, 6))
def test_the_engines_take_the_same_steps(query, rule, steps):
    (example, start, goal), (extend, initial) = query, RULES[rule]

    def told(result):
        return result.status, result.stats.expanded, result.edges if result else None

    def seen(engine):
        options = {"extend": extend, "initial": initial, "engine": engine}
        search = gs.Search(gs.dijkstra, example.graph, start, goal, **options)
        limited = gs.dijkstra(example.graph, start, goal, max_expansions=steps, **options)
        visits = gs.walk(gs.dijkstra, example.graph, start, **options)
        return (
            (search.step(steps), search.frontier, told(search.run())),
            told(limited),
            [(visit.node, visit.parent, visit.cost, visit.depth) for visit in visits],
        )

    assert seen("native") == seen("python")


@given(queries(STORED), st.data())
def test_astar_with_any_admissible_heuristic(engine, query, data):
    (example, start, goal), edges = query, as_stored(query[0])
    share = st.sampled_from([0, 0.5, 1])
    to_go = {node: best_value(edges, node, goal, added, 0) for node in example.nodes}
    h = {node: cost if cost == inf else cost * data.draw(share) for node, cost in to_go.items()}
    extend, initial = RULES["interest"]
    options = {"extend": extend, "initial": initial, "heuristic": h, "engine": engine}
    result = gs.astar(example.graph, start, goal, **options)
    assert result.cost == best_value(edges, start, goal, extend, initial)


@given(queries(STORED), st.sampled_from([0, 1, 2.5, 6]))
def test_max_cost_limits_the_value(engine, query, limit):
    (example, start, goal), (extend, initial) = query, RULES["interest"]
    options = {"extend": extend, "initial": initial, "max_cost": limit, "engine": engine}
    best = best_value(as_stored(example), start, goal, extend, initial)
    within = best if best <= limit else inf
    assert gs.dijkstra(example.graph, start, goal, **options).cost == within
    assert gs.distances(example.graph, start, **options).get(goal, inf) == within


def at(hour, minute=0):
    return datetime(2030, 1, 1, hour, minute)


def timetable():
    trains = nx.MultiDiGraph()
    trains.add_edge("A", "B", "early", times=(at(7), at(8)))
    trains.add_edge("A", "B", "slow", times=(at(9), at(11)))
    trains.add_edge("A", "B", "fast", times=(at(9, 30), at(10)))
    trains.add_edge("B", "C", "branch", times=(at(10, 15), at(12)))
    trains.add_edge("A", "C", "direct", times=(at(9), at(13)))
    return trains


def catch(now, u, v, times):
    return times[1] if times[0] >= now else inf


def test_a_timetable(engine):
    options = {"weight": "times", "extend": catch, "initial": at(8), "engine": engine}
    result = gs.shortest_path(timetable(), "A", "C", **options)
    assert (result.cost, result.path, result.labels) == (at(12), list("ABC"), ["fast", "branch"])
    assert "2030" in repr(result)
    assert gs.dijkstra(timetable(), "A", "C", max_cost=at(11), **options).status == "limit"
    assert dict(gs.distances(timetable(), "A", **options)) == {"A": at(8), "B": at(10), "C": at(12)}
    hours = {"A": timedelta(hours=2), "B": timedelta(hours=1), "C": timedelta(0)}
    assert gs.astar(timetable(), "A", "C", heuristic=hours, **options).cost == at(12)
    assert not gs.dijkstra(timetable(), "A", "C", **options | {"initial": at(10)})


def test_a_timetable_is_replayed_in_its_own_values():
    options = {"weight": "times", "extend": catch, "initial": at(8)}
    replay = gs.trace(gs.dijkstra, timetable(), "A", "C", **options)
    assert replay.result.cost == at(12)
    assert str(at(10)) in [texts[0] for texts in replay._tracks[0].texts]
    assert replay._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "cost", ["bus", (1, 2), [at(8), at(9)], {"km": 3}, timedelta(1), -4, np.arange(3)], ids=repr
)
def test_the_cost_is_passed_as_it_is_stored(engine, cost):
    def graphs():
        yield {"a": {"b": cost}}
        yield nx.DiGraph([("a", "b", {"weight": cost})])
        yield ImplicitGraph(lambda node: [("b", cost)] if node == "a" else [], weighted=True)

    for graph in graphs():
        offered = []

        def extend(so_far, u, v, stored, offered=offered):
            offered.append((u, v, stored is cost))
            return so_far + 1

        assert gs.dijkstra(graph, "a", "b", extend=extend, engine=engine).cost == 1
        assert offered == [("a", "b", True)]


@pytest.mark.parametrize("value", [-1, -0.5, nan, None, "late"])
def test_a_value_that_falls_or_does_not_compare_is_refused(engine, value):
    with pytest.raises(gs.InvalidCostError, match=r"extend gives .* for edge 'a' -> 'b'"):
        gs.dijkstra({"a": {"b": 1}}, "a", "b", extend=lambda *_: value, engine=engine)


@pytest.mark.parametrize("prepare", [gs.prepare, lambda graph: graph])
@pytest.mark.parametrize("search", [gs.shortest_path, gs.astar])
def test_no_method_that_assumes_a_sum_runs(engine, search, prepare):
    def free_edge(so_far, u, v, cost):
        return so_far + (0 if v[0] in (0, 4) or v[1] == 0 else 100)

    grid = prepare(Grid(["." * 9] * 5, wall="#", moves=8))
    result = search(grid, (0, 8), (4, 8), extend=free_edge, engine=engine)
    assert result.cost == 0
    roads = prepare(ArrayGraph.from_edges([0, 0, 1], [2, 1, 2], [5, 3, 3]))
    highest = search(roads, 0, 2, extend=RULES["highest step"][0], engine=engine)
    assert highest.path == [0, 1, 2]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"initial": 5}, "give that too"),
        ({"extend": max(1, 2)}, "takes a function"),
        ({"extend": lambda so_far, cost: 0}, r"\(so_far, u, v, cost\)"),
        ({"extend": added, "initial": None}, "initial must be"),
        ({"extend": added, "max_cost": at(8)}, "max_cost must be a value like 0"),
        ({"extend": added, "reverse": True}, "ReversedGraph"),
    ],
)
def test_bad_arguments(options, message):
    with pytest.raises(gs.ArgumentError, match=message):
        gs.distances(AdjacencyList({"a": {"b": 1}}), "a", **options)


def test_turns_are_refused():
    with pytest.raises(gs.MissingCapabilityError, match="underneath the TurnGraph"):
        gs.dijkstra(TurnGraph({"a": {"b": 1}}, {}), "a", "b", extend=added)


def test_an_endless_search_can_be_stopped(engine):
    endless, options = ImplicitGraph(lambda n: [n + 1]), {"extend": added, "engine": engine}
    assert gs.dijkstra(endless, 0, -1, timeout=0.01, **options).status == "limit"
    assert gs.widest_path(endless, 0, -1, timeout=0.01, engine=engine).status == "limit"
    with pytest.raises(TimeoutError):
        gs.distances(endless, 0, timeout=0.01, **options)


def test_each_start_may_have_its_own_value(engine):
    options = {"weight": "times", "extend": catch, "engine": engine}
    found = gs.distances(timetable(), start_costs={"A": at(10), "B": at(9)}, **options)
    assert (found["C"], found.origin("C")) == (at(12), "B")


WIDTHS = st.sampled_from([0, 1, 2, 2.5, 7, -3, inf])
WITH_WIDTHS = st.builds(
    lambda kind, given: adapt(kind, *given), st.sampled_from(KINDS), edge_lists(WIDTHS, 6)
)


def width_of(path, edges):
    widths = (max(w for *ends, w in edges if tuple(ends) == step) for step in pairwise(path))
    return min(widths, default=inf)


@given(queries(WITH_WIDTHS), st.sampled_from(["plain", "reversed", "filtered"]))
def test_widest_path_against_brute_force(engine, query, view):
    example, start, goal = query
    graph, edges = example.graph, as_stored(example)
    if view == "reversed":
        graph, edges = ReversedGraph(graph), [(v, u, width) for u, v, width in edges]
    elif view == "filtered":
        graph = FilteredGraph(graph, avoid_edges=lambda u, v: (u, v) == (start, goal))
        edges = [edge for edge in edges if edge[:2] != (start, goal)]
    paths = every_simple_path(edges, start, [goal])
    result = gs.widest_path(graph, start, goal, engine=engine)
    assert bool(result) == bool(paths)
    assert result.cost == max((width_of(path, edges) for path in paths), default=-inf)
    assert not result or width_of(result.path, edges) == result.cost


def test_widest_path_takes_the_wider_of_undirected_parallel_edges(engine):
    pipes = AdjacencyList(
        {"a": [("b", 2)], "b": [("a", 9), ("c", inf)]}, weighted=True, directed=False
    )
    assert gs.widest_path(pipes, "a", "c", engine=engine).cost == 9
    assert gs.widest_path(pipes, "c", "a", engine=engine).cost == 9
    assert gs.dijkstra(pipes, "b", "a", extend=added, engine=engine).cost == 2


def test_a_wall_is_no_edge_of_unlimited_width(engine):
    grid = Grid.from_costs([[5, inf, 5], [2, 3, 4]], moves=4)
    assert gs.widest_path(grid, (0, 0), (0, 2), engine=engine).cost == 2


def test_a_width_must_be_a_number(engine):
    with pytest.raises(gs.InvalidCostError, match="'a' -> 'b'"):
        gs.widest_path({"a": {"b": "wide"}}, "a", "b", engine=engine)


def test_unlimited_widths_survive_a_file_and_prepare(engine, tmp_path):
    (tmp_path / "pipes.csv").write_text("source,target,weight\n1,2,inf\n1,3,1\n2,3,5\n")
    graph = gs.read(tmp_path / "pipes.csv")
    for same in (graph, gs.prepare(graph), FilteredGraph(graph, avoid_edges=[(1, 3)])):
        assert gs.widest_path(same, 1, 3, engine=engine).cost == 5


@pytest.mark.parametrize("copy", [gs.prepare, ArrayGraph.from_graph])
@pytest.mark.parametrize("kind", KINDS[:2] + KINDS[3:])
def test_a_copy_that_has_dropped_unlimited_widths_says_so(engine, copy, kind):
    graph = adapt(kind, [1, 2, 3], [(1, 2, inf), (1, 3, 1), (2, 3, 5)]).graph
    with pytest.raises(gs.InvalidCostError, match="search the original"):
        gs.widest_path(copy(ReversedGraph(graph)), 3, 1, engine=engine)


@pytest.mark.parametrize("cost", [(8, 9), [8, 9], timedelta(1), at(8)], ids=repr)
def test_a_dict_of_pairs_is_not_taken_for_a_dict_of_nodes(engine, cost):
    pairs, options = {"a": [("b", cost)], "b": []}, {"extend": lambda *_: 1, "engine": engine}
    with pytest.raises(gs.InvalidGraphError, match=r"ImplicitGraph\(mapping.get, weighted=True"):
        gs.dijkstra(pairs, "a", "b", **options)
    assert gs.dijkstra(ImplicitGraph(pairs.get, weighted=True), "a", "b", **options)

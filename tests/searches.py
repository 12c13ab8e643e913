"""The searches that find one path, and what each promises of it."""

import inspect
from math import inf

from hypothesis import settings

import graphsearch as gs
from tests.oracle import close_to, cost_of, lowest_costs

CHEAPEST = ("dijkstra", "astar", "ida_star", "bidirectional", "bellman_ford", "shortest_path")
FEWEST_EDGES = ("bfs", "iddfs")
ANY_PATH = ("dfs", "best_first", "beam")
ONE_PATH = (*CHEAPEST, *FEWEST_EDGES, *ANY_PATH)
GUIDED = ("best_first", "astar", "ida_star", "beam")

# For a property that runs once for each search or each kind of graph.
fewer_examples = settings(max_examples=settings.default.max_examples // 4)


def needs(name):
    """Return the options that a search cannot do without. The beam is too wide to miss a path."""
    return {"best_first": {"heuristic": lambda node: 0}, "beam": {"width": 1000}}.get(name, {})


def run(name, *arguments, **options):
    return getattr(gs, name)(*arguments, **needs(name) | options)


def takes(name, option):
    return option in inspect.signature(getattr(gs, name)).parameters


def at_unit_cost(edges):
    return [(tail, head, 1) for tail, head, cost in edges if cost < inf]


def assert_keeps_its_promise(name, result, edges, starts, goal):
    lowest = lowest_costs(edges, *starts)
    assert result.status == ("found" if goal in lowest else "unreachable"), name
    if not result:
        return
    assert result.path[0] in starts, name
    assert result.path[-1] == goal, name
    assert len(set(result.path)) == len(result.path), name
    assert result.cost == close_to(cost_of(result.path, edges)), name
    if name in CHEAPEST:
        assert result.cost == close_to(lowest[goal]), name
    if name in FEWEST_EDGES:
        assert len(result.path) - 1 == lowest_costs(at_unit_cost(edges), *starts)[goal], name


def groups_that_reach_each_other(nodes, edges):
    reached = {node: lowest_costs(edges, node) for node in nodes}
    return {frozenset(other for other in reached[one] if one in reached[other]) for one in nodes}

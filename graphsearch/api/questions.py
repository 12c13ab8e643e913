"""Check the arguments that searches share, and turn them into a `Query`."""

import operator
import sys
from collections.abc import Callable, Iterable
from math import inf
from typing import Any, Final

from graphsearch.adapters.mapping_graph import MappingGraph
from graphsearch.core.arguments import (
    locate_each,
    require_collection,
    require_not_async,
    warn_of_dropped_numbers,
)
from graphsearch.core.capabilities import is_blocked, locate
from graphsearch.core.cost_limit import NO_COST_LIMIT, CostLimit
from graphsearch.core.costs import as_number, plain_label
from graphsearch.core.errors import ArgumentError, show
from graphsearch.core.protocols import UNSET, Graph, N, Unset
from graphsearch.core.query import Query
from graphsearch.core.result import Result

_CONFIRMED_LATER: Final = ("dfs", "bfs", "best_first", "dijkstra", "astar", "shortest_path")


def ask(
    search: str,
    graph: Graph[N],
    start: N,
    goal: N | Unset = UNSET,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    max_expansions: int | None = None,
    max_depth: int | None = None,
    max_cost: float | None = None,
) -> Query[N]:
    """Return the query. Pass its result through `confirmed`."""
    targets = goal_nodes(search, graph, goal, goals, is_goal, search not in _CONFIRMED_LATER)
    start = locate(graph, start)
    return Query(
        search,
        start,
        is_blocked(graph, start),
        targets,
        is_goal,
        inf if max_expansions is None else count_limit(max_expansions, "max_expansions"),
        inf if max_depth is None else count_limit(max_depth, "max_depth"),
        cost_limit(max_cost),
    )


def goal_nodes(
    search: str,
    graph: Graph[N],
    goal: N | Unset,
    goals: Iterable[N] | None,
    is_goal: Any,
    now: bool,
) -> tuple[N, ...]:
    """Return the goals that were named. Unless checked `now`, some are left for `confirmed`."""
    if (goal is not UNSET) + (goals is not None) + (is_goal is not None) != 1:
        raise ArgumentError(f"{search} needs exactly one of goal, goals= and is_goal=")
    if is_goal is not None:
        if not callable(is_goal):
            raise ArgumentError(f"is_goal must be a function of a node, not {show(is_goal)}")
        require_not_async(is_goal, "is_goal")
        return ()
    find = locate if now or not isinstance(graph, MappingGraph) else _locate_if_a_key
    if goal is not UNSET:
        return (find(graph, goal),)
    listed: Any = goals
    warn_of_dropped_numbers(listed, "goals")
    if find is locate or isinstance(listed, tuple):  # a tuple may be one node, by mistake
        return tuple(dict.fromkeys(locate_each(graph, listed, "goals")))
    return tuple(dict.fromkeys(find(graph, node) for node in require_collection(listed, "goals")))


def _locate_if_a_key(graph: Any, node: Any) -> Any:
    return plain_label(node) if graph.is_doubtful(node) else graph.locate(node)


def open_starts(graph: Graph[N], starts: Iterable[N]) -> list[N]:
    """Locate the starts, and leave out repeats and those on walls."""
    located = dict.fromkeys(locate_each(graph, starts, "starts"))
    return [node for node in located if not is_blocked(graph, node)]


def confirmed(graph: Graph[N], query: Query[N], result: Result[N]) -> Result[N]:
    """Check the goals that `ask` let pass, and return the result.

    In a large dict, a goal that is no key may still be a neighbour. Finding a path to it
    proves that for free, so the pass over every edge is left until it is needed.
    """
    if isinstance(graph, MappingGraph) and not (result and len(query.goals) == 1):
        for goal in query.goals:
            graph.locate(goal)
    return result


def count_limit(value: Any, name: str) -> float:
    """Return a limit on a count as an int, or `inf` if there is none."""
    if value is None or value == inf:
        return inf
    try:
        count = int(value) if isinstance(value, float) and value % 1 == 0 else operator.index(value)
    except TypeError:
        count = -1
    if count < 0:
        raise ArgumentError(f"{name} must be a whole number of 0 or more, not {show(value)}")
    return min(count, sys.maxsize)


def cost_limit(value: Any) -> CostLimit:
    """Check `max_cost`, which may be None."""
    if value is None:
        return NO_COST_LIMIT
    limit = as_number(value)
    if limit is None or limit < 0:
        raise ArgumentError(f"max_cost must be a number of 0 or more, not {show(value)}")
    return CostLimit.of(limit)

"""Check the arguments that the public functions share, and turn them into a `Query`."""

import operator
import sys
from collections.abc import Iterable
from math import inf
from typing import Any

from graphsearch import kernels
from graphsearch.adapters.mapping_graph import MappingGraph
from graphsearch.adapters.networkx_graph import Weight
from graphsearch.adapters.wrapping import as_graph
from graphsearch.api.estimates import estimate_for, inflated
from graphsearch.core.algorithm import Algorithm, Guidance
from graphsearch.core.arguments import (
    locate_each,
    require_collection,
    require_flag,
    require_not_async,
    warn_of_dropped_numbers,
)
from graphsearch.core.capabilities import Capabilities
from graphsearch.core.cost_limit import CostLimit
from graphsearch.core.costs import as_number, plain_label
from graphsearch.core.errors import ArgumentError, InvalidHeuristicError, show
from graphsearch.core.estimate import Estimate
from graphsearch.core.nodes import require_hashable
from graphsearch.core.options import option
from graphsearch.core.probing import capabilities_of
from graphsearch.core.protocols import UNSET, GraphLike, N, Unset
from graphsearch.core.query import Query

_is_plain = None if kernels.WHY_MISSING else kernels.has_only_plain_costs


def open_graph(graph: GraphLike[N], weight: Weight = UNSET) -> Capabilities[N]:
    """Wrap the user's graph if it needs an adapter, and find out what it offers."""
    return capabilities_of(as_graph(graph, weight, _is_plain))


def build_query(
    search: Algorithm,
    graph: GraphLike[N],
    start: N | Unset = UNSET,
    goal: N | Unset = UNSET,
    starts: Iterable[N] | None = None,
    goals: Iterable[N] | None = None,
    is_goal: Any = None,
    weight: Weight = UNSET,
    engine: str = "auto",
    max_expansions: int | None = None,
    max_depth: int | None = None,
    max_cost: float | None = None,
    heuristic: Any = None,
    inflation: float = 1,
    recursive: bool = False,
    width: int | Unset = UNSET,
    defer_goals: bool = False,
) -> Query[N]:
    """Build the query of a search. With `defer_goals`, call `check_deferred_goals` afterwards."""
    name, source = search.name, capabilities_of(as_graph(graph, weight, _is_plain))
    if search.needs_predecessors:
        if is_goal is not None:
            raise ArgumentError(f"{name} starts from the goal too, so it needs goal or goals=")
        source.require_predecessors(name)
    defer_goals = (
        defer_goals and isinstance(source.graph, MappingGraph) and not source.graph.is_audited
    )
    ends = locate_goals(name, source, goal, goals, is_goal, defer_goals)
    given = _locate_starts(name, source, start, starts)
    query = Query(name, source, engine, search, source.open_nodes(given), given, ends, is_goal)
    query.has_deferred_goals = defer_goals
    if max_expansions is not None:
        query.max_expansions = count_limit(max_expansions, "max_expansions")
    if max_depth is not None:
        query.max_depth = count_limit(max_depth, "max_depth")
    if max_cost is not None:
        query.max_cost = cost_limit(max_cost)
    if recursive is not False:
        query.recursive = require_flag(recursive, "recursive")
    if width is not UNSET:
        query.width = count_limit(width, "width")
        if not 1 <= query.width < inf:
            raise ArgumentError(f"width must be a whole number of 1 or more, not {show(width)}")
    if search.refuses_negative_costs:
        source.require_ordered_costs(name)
    if search.minimises_cost:
        source.warn_if_counting_hops(name, given)
    if search.guidance is not Guidance.NONE and (ends or is_goal is not None):
        query.estimate = _estimate(search, source, tuple(ends), heuristic)
        if inflation != 1:
            query.estimate = inflated(query.estimate, inflation)
    return query


def build_reach_query(
    name: str,
    graph: GraphLike[N],
    weight: Weight,
    engine: str,
    start: N | Unset = UNSET,
    starts: Iterable[N] | None = None,
) -> Query[N]:
    """Build a query about what the starts reach, or about the whole graph if there are none."""
    query = Query(name, open_graph(graph, weight), engine)
    query.starts_anywhere = start is UNSET and starts is None
    if not query.starts_anywhere:
        query.given_starts = _locate_starts(name, query.graph, start, starts)
        query.starts = query.graph.open_nodes(query.given_starts)
    return query


def _locate_starts(name: str, graph: Capabilities[N], start: Any, starts: Any) -> tuple[N, ...]:
    if (start is UNSET) == (starts is None):
        raise ArgumentError(f"{name} needs exactly one of start and starts=")
    if starts is None:
        return (graph.locate(start),)
    warn_of_dropped_numbers(starts, "starts", "start_costs" if name == "distances" else None)
    return tuple(dict.fromkeys(locate_each(graph, starts, "starts")))


def locate_goals(
    name: str, graph: Capabilities[N], goal: Any, goals: Any, is_goal: Any, defer: bool = False
) -> dict[N, None]:
    """Return the goals that were named, as the keys of a dict."""
    if (goal is not UNSET) + (goals is not None) + (is_goal is not None) != 1:
        raise ArgumentError(f"{name} needs exactly one of goal, goals= and is_goal=")
    if is_goal is not None:
        if not callable(is_goal):
            raise ArgumentError(f"is_goal must be a function of a node, not {show(is_goal)}")
        require_not_async(is_goal, "is_goal")
        return {}
    if goals is not None:
        warn_of_dropped_numbers(goals, "goals")
    # A tuple may be one node given by mistake, which `locate_each` explains.
    if defer and not isinstance(goals, tuple):
        listed = [goal] if goals is None else require_collection(goals, "goals")
        for node in (listed := list(listed)):
            require_hashable(node)
        return dict.fromkeys(map(plain_label, listed))
    if goals is None:
        return {graph.locate(goal): None}
    return dict.fromkeys(locate_each(graph, goals, "goals"))


def check_deferred_goals(query: Query[N]) -> None:
    """Raise if a goal that was taken on trust is not in the graph.

    In a large dict, a goal that is no key may still be some node's neighbour. Finding a path to
    it proves that for free, so the pass over every edge is put off until a search has failed.
    """
    for goal in query.goals:
        query.graph.locate(goal)


def _estimate(
    search: Algorithm, graph: Capabilities[N], goals: tuple[N, ...], heuristic: Any
) -> Estimate[N] | None:
    if heuristic is not None:
        return estimate_for(graph, goals, heuristic)
    if search.guidance is Guidance.ADMISSIBLE:
        return graph.admissible_heuristic(goals)
    estimate = graph.heuristic(goals)
    if estimate is None and search.guidance is Guidance.SCORE:
        raise InvalidHeuristicError(
            f"{search.name} needs {option('heuristic')}, as this graph supplies none"
        )
    return estimate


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
    """Check `max_cost`."""
    limit = as_number(value)
    if limit is None or limit < 0:
        raise ArgumentError(f"max_cost must be a number of 0 or more, not {show(value)}")
    return CostLimit.of(limit)

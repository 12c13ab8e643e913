"""Check the arguments that the public functions share, and turn them into a `Problem`."""

import operator
from collections.abc import Iterable, Set
from math import inf
from sys import getrefcount, maxsize
from time import monotonic
from typing import Any, Final

from attrs import evolve

from graphsearch import kernels
from graphsearch.adapters.mapping_graph import MappingGraph
from graphsearch.api.estimates import guide_for
from graphsearch.api.extending import extended
from graphsearch.core.adapter import ANY_NODE, Adapter, listing, open_nodes
from graphsearch.core.algorithm import Algorithm, Guidance
from graphsearch.core.arc_sources import quickly
from graphsearch.core.arguments import is_node, locate_each, warn_of_dropped_numbers
from graphsearch.core.costs import audits
from graphsearch.core.costs.audits import ONLY_HELD_HERE, mapping_in
from graphsearch.core.costs.numbers import as_number
from graphsearch.core.errors import ArgumentError, InvalidNodeError, show
from graphsearch.core.nodes import UNSET, N
from graphsearch.core.problem import NOTHING, Problem
from graphsearch.core.signatures import require_not_async

_ENGINES: Final = ("auto", "python", "native")
_plain_ends: Any = (lambda *_: None) if kernels.WHY_MISSING else kernels.plain_ends


def pose(
    search: Algorithm,
    graph: Adapter,
    ends: tuple[Any, Any, Any, Any, Any],
    max_expansions: Any = None,
    timeout: Any = None,
    progress: Any = False,
    engine: str = "auto",
    max_depth: Any = None,
    max_cost: Any = None,
    heuristic: Any = None,
    inflation: Any = 1,
    extend: Any = None,
    initial: Any = 0,
) -> Problem[Any]:
    """Build the problem of a search. `ends` are `(start, starts, goal, goals, is_goal)`.

    The usual arguments pass without a further call, since calls are most of a short search's time.
    For the same reason, the searches pass them by position.
    A dict's goals are taken on trust: see `require_goals`.
    """
    if extend is not None or type(initial) is not int or initial:
        unsummed = evolve(search, guidance=None, refuses_negative_costs=False, needs_costs=True)
        problem = pose(unsummed, graph, ends, max_expansions, timeout, progress, engine)
        return extended(graph, problem, extend, initial, max_cost, heuristic, inflation)
    name, known, (start, starts, goal, goals, is_goal) = search.name, graph._plain_nodes, ends
    if audits.held and ONLY_HELD_HERE in map(getrefcount, map(mapping_in, audits.held)):
        audits.let_go()  # of a large dict that the user has dropped
    if engine not in _ENGINES:
        raise _no_such_engine(engine)
    if search.needs_predecessors:
        if is_goal is not None:
            raise ArgumentError(f"{name} starts from the goal too, so it needs goal or goals=")
        listing(graph, True, name)
    # Plain ends are known to be nodes and no walls. Any others are located by the full rules.
    has_one_form = (start is UNSET) != (starts is None)
    given = open_starts = _plain_ends(known, start, starts) if has_one_form else None
    if not given:
        open_starts = open_nodes(graph, given := _locate_starts(name, graph, start, starts))
    open_goals = None
    if is_goal is None and (goal is UNSET) != (goals is None):
        is_trusted = type(graph) is MappingGraph and type(goals) is not tuple  # which may be a node
        open_goals = _plain_ends(ANY_NODE if is_trusted else known, goal, goals)
    if open_goals is not None:
        named = {goal: None} if goals is None else dict.fromkeys(open_goals)
    else:
        named = locate_goals(name, graph, given, goal, goals, is_goal)
        open_goals = open_nodes(graph, named)
    if max_expansions is None:
        max_expansions = inf
    elif type(max_expansions) is not int or not 0 <= max_expansions < maxsize:
        max_expansions = count_limit(max_expansions, "max_expansions")
    if max_depth is None:
        max_depth = inf
    elif type(max_depth) is not int or not 0 <= max_depth < maxsize:
        max_depth = count_limit(max_depth, "max_depth")
    if max_cost is None:
        max_cost = inf
    elif type(max_cost) not in (int, float) or not max_cost >= 0:
        max_cost = at_least_0(max_cost, "max_cost")
    if timeout is None:
        deadline = inf
    else:
        is_plain = type(timeout) in (int, float) and 0 <= timeout < 1e300
        deadline = monotonic() + timeout if is_plain else deadline_after(timeout)
    ordered_by = name if search.refuses_negative_costs else None
    if ordered_by and graph.require_ordered_costs is not None:
        graph.require_ordered_costs(name)
    elif search.needs_costs or (search.needs_costs is None and max_cost < inf):
        graph._require_named_costs(name)
    guide = None
    if search.guidance is not None and (named or is_goal is not None):
        is_unguided = heuristic is None and graph.heuristic is None and inflation == 1
        if not is_unguided or search.guidance is Guidance.SCORE:
            guide = guide_for(search, graph, tuple(named), heuristic, inflation)
    return quickly(  # type: ignore[no-any-return]  # the fields of `Problem`, in its order
        Problem,
        (
            name, open_starts, named, is_goal, guide, max_cost, max_depth, max_expansions, deadline,
            ordered_by, engine, progress, given, open_goals, NOTHING, False, False, None,
        ),
    )  # fmt: skip


def pose_reach(
    name: str, graph: Adapter, timeout: Any, engine: str, start: Any = UNSET, starts: Any = None
) -> Problem[Any]:
    """Build a problem about what the starts reach, or about the whole graph if there are none."""
    if engine not in _ENGINES:
        raise _no_such_engine(engine)
    anywhere = start is UNSET and starts is None
    given = () if anywhere else _locate_starts(name, graph, start, starts)
    return Problem(
        name,
        open_nodes(graph, given),
        deadline=deadline_after(timeout),
        engine=engine,
        given_starts=given,
        starts_anywhere=anywhere,
    )


def require_goals(graph: Adapter, problem: Problem[N]) -> Problem[N]:
    """Raise if a goal that was taken on trust is not in the graph, and else return the problem.

    A goal that is no key of a dict may still be some node's neighbour. A path to it proves that
    for free, so `run` puts the pass over every edge off until a search has failed.
    """
    for goal in problem.goals if type(graph) is MappingGraph else ():
        graph.locate(goal)
    return problem


def _no_such_engine(engine: object) -> ArgumentError:
    return ArgumentError(f'engine must be "auto", "python" or "native", not {show(engine)}')


def _locate_starts(name: str, graph: Adapter, start: Any, starts: Any) -> tuple[Any, ...]:
    if (start is UNSET) == (starts is None):
        raise ArgumentError(f"{name} needs exactly one of start and starts=")
    if starts is None:
        return (_locate_one(graph, start, "start"),)
    warn_of_dropped_numbers(starts, "starts", "start_costs" if name == "distances" else None)
    return tuple(dict.fromkeys(locate_each(graph, starts, "starts")))


def locate_goals(
    name: str, graph: Adapter, starts: Iterable[Any], goal: Any, goals: Any, is_goal: Any
) -> dict[Any, None]:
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
        return dict.fromkeys(locate_each(graph, goals, "goals"))
    if callable(goal) and not isinstance(goal, type):
        is_listed = graph.nodes is not None and is_node(graph, goal)
        if not (is_listed or (graph.nodes is None and any(map(callable, starts)))):
            raise ArgumentError(
                "the goal is a function; pass a test as is_goal=, or a node as goals=[node]"
            )
    return {_locate_one(graph, goal, "goal"): None}


def _locate_one(graph: Adapter, node: Any, name: str) -> Any:
    if isinstance(node, Set | list) and not is_node(graph, node):
        if node and all(is_node(graph, part) for part in node) and graph.nodes is not None:
            raise ArgumentError(
                f"{name} takes one node, not {show(node)}; for several, pass {name}s="
            )
        if isinstance(node, set):
            raise InvalidNodeError(
                f"the {name} {show(node)} is unhashable, and nodes must be hashable; for several "
                f"nodes pass {name}s=, or for one use a frozenset, or an ImplicitGraph's key="
            )
    return graph.locate(node)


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
    return min(count, maxsize)


def deadline_after(timeout: Any) -> float:
    """Check `timeout`, and return when it runs out."""
    seconds = inf if timeout is None else at_least_0(timeout, "timeout")
    return monotonic() + float(seconds) if seconds < 1e300 else inf


def at_least_0(value: Any, name: str) -> float:
    """Return a limit as a plain number."""
    number = as_number(value)
    if number is None or number < 0:
        raise ArgumentError(f"{name} must be a number of 0 or more, not {show(value)}")
    return number

"""Check `extend=` and the arguments whose meaning it changes."""

from collections.abc import Callable
from math import inf
from typing import Any, TypeAlias

from graphsearch.api.estimates import estimate_for, inflated
from graphsearch.core.adapter import Adapter
from graphsearch.core.costs.limit import CostLimit
from graphsearch.core.costs.numbers import as_number
from graphsearch.core.errors import ArgumentError, MissingCapabilityError, show
from graphsearch.core.extension import AnyEstimate, Extension, is_infinite
from graphsearch.core.nodes import N
from graphsearch.core.problem import Problem
from graphsearch.core.signatures import accepts, require_not_async

Extend: TypeAlias = Callable[[Any, N, N, Any], Any]


def extended(
    graph: Adapter,
    problem: Problem[N],
    extend: Any,
    initial: Any,
    max_cost: Any,
    heuristic: Any,
    inflation: Any,
) -> Problem[N]:
    """Give a problem the user's rule for costs. Only the user's own heuristic may guide it."""
    if extend is None:
        raise ArgumentError("initial= is the value at which extend= begins; give that too")
    require_not_async(extend, "extend")
    if not (callable(extend) and accepts(extend, 4)):
        raise ArgumentError(f"extend takes a function of (so_far, u, v, cost), not {show(extend)}")
    if graph._has_states and not graph._is_keyed:
        raise MissingCapabilityError(
            f"the cost of a turn adds to a sum, and this {problem.name} makes none; give it the "
            "graph underneath the TurnGraph"
        )
    require_comparable(initial, initial, "initial")
    limit = max_cost = None if is_infinite(max_cost) else max_cost
    if limit is not None:
        require_comparable(limit, initial, "max_cost")
        if (number := as_number(limit)) is not None and number >= 0:
            limit = CostLimit.of(number)
    guide = None
    if heuristic is not None and (problem.goals or problem.predicate):
        guide = estimate_for(graph, tuple(problem.goals), heuristic, AnyEstimate)
    return problem._replace(
        guide=inflated(guide, inflation),
        max_cost=inf if max_cost is None else max_cost,
        start_costs=dict.fromkeys(problem.starts, initial),
        extension=Extension(extend, limit),
    )


def require_comparable(value: Any, initial: Any, name: str) -> None:
    """Raise unless the value can be put in order with the first value of a path."""
    try:
        is_ordered = bool(value <= initial or value >= initial)
    except (TypeError, ValueError, ArithmeticError):
        is_ordered = False
    if not is_ordered:
        like = "that can be put in order" if name == "initial" else f"like {show(initial)}"
        raise ArgumentError(f"with extend=, {name} must be a value {like}, not {show(value)}")

"""Tell a negative cycle from a free one, where floats have rounded the costs."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ulp
from numbers import Rational
from typing import Any

from graphsearch.algorithms.strong_components import strong_components
from graphsearch.core.checked_edges import Edges
from graphsearch.core.cost_limit import FLOAT_ROUNDING
from graphsearch.core.costs import add_costs, multiply, path_cost
from graphsearch.core.errors import NegativeCycleError, show_walk
from graphsearch.core.nodes import N


def highest_meaning(cost: Any) -> Any:
    """Return the most that a cost may stand for: a float such as 0.1 was itself rounded."""
    return Fraction(cost) + (Fraction(ulp(cost)) if cost and isinstance(cost, float) else 0)


def is_surely_negative(steps: Sequence[float]) -> bool:
    """Tell whether the costs add up to less than 0, however they were rounded."""
    return bool(sum(map(highest_meaning, steps)) < 0)


def negative_cycle(cycle: Sequence[Any], steps: Sequence[float]) -> NegativeCycleError:
    """Build the error for a cycle whose edges have these costs."""
    if (cost := path_cost(steps)) >= 0:  # by rounding
        cost = float(sum(map(Fraction, steps)))
    return NegativeCycleError(
        f"the cycle {show_walk(cycle)} costs {cost}, so no path is cheapest", cycle
    )


def may_hide_a_cycle(edges: Edges[N], cost: Mapping[N, float]) -> bool:
    """Tell whether a negative edge lies on a cycle that is free but for rounding."""
    steps = [step for node in cost for step in edges(node).values()]
    if min(steps, default=0) >= 0 or all(issubclass(t, Rational) for t in set(map(type, steps))):
        return False
    margin = multiply(max(map(abs, cost.values())), FLOAT_ROUNDING)

    def is_tight(tail: N, head: N) -> bool:  # true of NaN too, which follows an overflow
        return not add_costs(cost[tail], edges(tail)[head]) - cost[head] > margin

    tight = {tail: [head for head in edges(tail) if is_tight(tail, head)] for tail in cost}
    return any(
        head in members and edges(tail)[head] < 0
        for members in map(set, strong_components(tight))
        for tail in members
        for head in tight[tail]
    )

"""Tell a negative cycle from a free one, where floats have rounded the costs."""

from collections.abc import Sequence
from fractions import Fraction
from math import ulp
from typing import Any

from graphsearch.core.costs.numbers import path_cost
from graphsearch.core.errors import NegativeCycleError, show_walk


def highest_meaning(cost: Any) -> Any:
    """Return the highest value that may have been rounded to this cost, as 0.1 was."""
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

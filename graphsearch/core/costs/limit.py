"""`max_cost`, with the allowance for rounding that docs/limits.md states."""

import sys
from decimal import Decimal
from fractions import Fraction
from math import floor, inf, nextafter
from typing import Any, Final

from attrs import frozen

# The share by which two sums of the same costs may differ, when added in another order.
FLOAT_ROUNDING: Final = 1e-10
DECIMAL_ROUNDING: Final = Fraction(1, 10**22)


@frozen
class CostLimit:
    """The maximum cost of a path. Build one with `CostLimit.of`; the default is no limit.

    Attributes:
        given: The user's number.
        for_floats: The highest float that is within the limit.
        for_ints: The highest int.
        for_fractions: The highest `Fraction` or `Decimal`.
    """

    given: float = inf
    for_floats: float = inf
    for_ints: float = inf
    for_fractions: Any = inf

    @classmethod
    def of(cls, limit: Any) -> "CostLimit":
        """Allow for rounding in the limit itself, and in a cost that is a float."""
        if limit == inf or isinstance(limit, CostLimit):
            return NO_COST_LIMIT if limit == inf else limit
        for_floats = min(float_at_most(limit) * (1 + FLOAT_ROUNDING), sys.float_info.max)
        highest = for_floats if isinstance(limit, float) else limit
        if isinstance(limit, Decimal):
            highest = Fraction(limit) * (1 + DECIMAL_ROUNDING)
        # Above 1e10 the allowance exceeds 1, and would let in an int that is really too high.
        return cls(limit, for_floats, min(floor(highest), round(limit)), highest)

    def admits(self, cost: float) -> bool:
        """Tell whether a path of this cost is within the limit."""
        if isinstance(cost, float):
            return cost <= self.for_floats
        return cost <= (self.for_ints if isinstance(cost, int) else self.for_fractions)

    def for_kernel(self, integral: bool) -> float:
        """Return the limit for a kernel, which holds costs as floats even if they are ints."""
        return float_at_most(self.for_ints) if integral else self.for_floats


NO_COST_LIMIT: Final = CostLimit()


def float_at_most(number: float) -> float:
    """Return the largest float that does not exceed a number of any type."""
    if type(number) is float:
        return number
    rounded = float(min(number, sys.float_info.max))
    return rounded if rounded <= number else nextafter(rounded, -inf)

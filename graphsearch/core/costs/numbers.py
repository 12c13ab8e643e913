"""What counts as a cost, and arithmetic that keeps a cost's type."""

import sys
from collections.abc import Iterable
from decimal import Decimal, Overflow
from fractions import Fraction
from math import copysign, inf
from numbers import Real
from typing import Any, Final

from graphsearch.core.errors import InvalidCostError, show, show_edge

PLAIN_NUMBERS: Final = frozenset({int, float})
EXACT_FLOAT_LIMIT: Final = 2**53  # a float holds every integer below this
NO_DATA_FROM: Final = -99  # a cost as low as this is likely to stand for a missing value


def plain(value: Any) -> Any:
    """Turn a numpy scalar into its Python value: sums of `uint8` would wrap round."""
    if type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 0:
        return value.item()
    return value


def plain_label(value: Any) -> Any:
    """Turn a numpy scalar into the Python value that finds the same entry in a dict.

    A date or a duration has no such value, and stays as it is.
    """
    if type(value).__module__ == "numpy" and is_numpy_time(value):
        return value
    return plain(value)


def is_numpy_time(value: Any) -> bool:
    """Tell whether the value is a `datetime64` or a `timedelta64`."""
    return type(value).__name__ in ("datetime64", "timedelta64")


def as_number(value: Any) -> float | None:
    """Return the value as a Python number, or None if it is NaN or no number at all."""
    if type(value) not in PLAIN_NUMBERS:
        if is_numpy_time(value):  # in nanoseconds it would pass for an int
            return None
        value = plain(value)
        if isinstance(value, Decimal):
            return None if value.is_nan() else value  # type: ignore[return-value]
        if not isinstance(value, Real):
            return None
    return value if value == value else None


def not_a_cost(where: str, value: object) -> InvalidCostError:
    """Build the error for a cost that is NaN, minus infinity or no number."""
    return InvalidCostError(
        f"{where} costs {show(plain_label(value))}, which is not a usable number; "
        "give a number, or inf for no way through"
    )


def negative_cost(
    where: str, cost: float, search: str, advice: str | None = None
) -> InvalidCostError:
    """Build the error for a negative cost in a search that orders by cost."""
    if advice is None:
        advice = "use bellman_ford"
        if cost <= NO_DATA_FROM:
            advice = f"if that marks missing data, make it inf, and else {advice}"
    return InvalidCostError(
        f"{where} costs {cost}, and {search} needs costs of 0 or more; {advice}"
    )


def checked_cost(tail: object, head: object, value: Any, ordered_by: str | None = None) -> float:
    """Return an edge's cost as a Python number, or raise.

    A negative cost is refused if `ordered_by` names a search that orders by cost.
    """
    cost = as_number(value)
    if cost is None or cost == -inf:
        raise not_a_cost(show_edge(tail, head), value)
    if ordered_by and cost < 0:
        raise negative_cost(show_edge(tail, head), cost, ordered_by)
    return cost


def overflowing_sum(where: str) -> InvalidCostError:
    """Build the error for finite costs whose sum is too large for their type."""
    return InvalidCostError(
        f"the sum of the costs {where} overflows; scale the costs down, or give them all as ints"
    )


def as_float(cost: float, node: object) -> float:
    """Return the cost of reaching a node as an entry for an array of floats, or raise."""
    if abs(cost) > sys.float_info.max:
        raise InvalidCostError(
            f"the sum of the costs to node {show(node)} overflows a float, which is what an array "
            "holds; scale the costs down"
        )
    return float(cost)


def add_costs(total: float, step: float) -> float:
    """Add two costs, and explain it if their types do not mix.

    Two floats may add up to `inf`. That is an error only once an answer would hold it.
    """
    try:
        return total + step
    except (TypeError, ArithmeticError) as error:
        if step == inf:
            return inf
        if isinstance(error, OverflowError | Overflow):
            raise overflowing_sum(f"{show(total)} and {show(step)}") from None
        raise InvalidCostError(
            f"the costs {show(total)} and {show(step)} cannot be added; "
            "give every edge the same type of cost"
        ) from None


def path_cost(steps: Iterable[float], total: float = 0) -> float:
    """Add up from left to right as the kernels do; `sum` rounds differently from Python 3.12."""
    for step in steps:
        total = add_costs(total, step)
    return total


def add_estimate(cost: Any, estimate: Any) -> Any:
    """Add an estimate to a cost without rounding a cost that is exact."""
    if estimate == inf or cost == inf:
        return inf
    if isinstance(cost, float):
        try:
            if (total := cost + float(estimate)) < inf:
                return total
        except OverflowError:
            pass
        return Fraction(cost) + Fraction(estimate)
    if type(estimate) is int or (type(cost) is int and estimate < EXACT_FLOAT_LIMIT - cost):
        return cost + estimate
    if isinstance(cost, Decimal):
        numerator, denominator = estimate.as_integer_ratio()
        return cost + Decimal(numerator) / denominator
    return cost + Fraction(estimate)


def multiply(cost: Any, factor: Any) -> Any:
    """Multiply numbers of any two types. A product too large for a float is a `Fraction`."""
    if cost == inf or factor == inf:
        return inf if cost and factor else 0
    try:
        if abs(product := cost * factor) != inf:
            return product
    except (TypeError, ArithmeticError):  # a float beside a Decimal, or beside a huge int
        pass
    exact = Fraction(cost) * Fraction(factor)
    return float(exact) if abs(exact) < sys.float_info.max else exact


class _PastFloatRange(float):
    """Stands for a finite cost above the largest float. Any sum that holds it overflows.

    Plain `inf` would not do, since it means that there is no edge.
    """

    def __radd__(self, total: float) -> float:
        return copysign(inf, self)


def stretched_cost(cost: Any, length: Any) -> Any:
    """Return the cost of a cell times the length of a move."""
    if type(cost) is float and type(length) is float:
        if abs(product := cost * length) < inf:
            return product
        return _PastFloatRange(copysign(sys.float_info.max, product))
    if type(cost) is Decimal and type(length) is float:
        return cost * Decimal(length)
    return multiply(cost, length)


def mean_cost(one: Any, other: Any) -> Any:
    """Return the mean of two costs, without rounding costs that are exact."""
    if isinstance(one, float) and isinstance(other, float):
        return 0.5 * one + 0.5 * other
    total = add_costs(one, other)
    return Fraction(total, 2) if isinstance(total, int) else total / 2

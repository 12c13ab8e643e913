"""Costs in bulk: check a whole array of them, and decide whether floats can hold them."""

import sys
from collections.abc import Callable
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphsearch.core.costs import EXACT_FLOAT_LIMIT, as_number, not_a_cost


def floats_suffice(total: float, integral: bool) -> bool:
    """Tell whether floats add up to `total` without overflow, and exactly if it is of ints."""
    return total < (EXACT_FLOAT_LIMIT if integral else sys.float_info.max / 4)


def cost_array(values: Any, where: Callable[[int], str]) -> tuple[NDArray[Any], bool]:
    """Return a checked, flat copy of the costs, and whether the finite ones are all ints.

    The copy is float64 if that loses nothing, and else holds the Python numbers.
    `where` names the item at a position, for the error.
    """
    array = np.asarray(values) if hasattr(values, "__array__") else None
    if array is not None and array.dtype.kind in "biuf":
        exact, integral = array.ravel(), array.dtype.kind != "f"
    else:
        items = list(values) if array is None else array.ravel().tolist()
        kinds = set(map(type, items))
        if not (kinds <= {int} or kinds == {float}):
            items = [_number(item, position, where) for position, item in enumerate(items)]
            kinds = {type(item) for item in items if item != inf}
        exact, integral = np.array(items, dtype=object), kinds <= {int, bool}
        if not kinds <= {int, bool, float} or (int in kinds and _has_long_int(items)):
            return exact, integral
    costs = exact.astype(np.float64)
    if len(unusable := np.flatnonzero(~(costs > -inf))):
        raise not_a_cost(where(int(unusable[0])), costs[unusable[0]])
    with np.errstate(over="ignore"):
        total = float(np.abs(costs).sum(where=costs < inf))
    return (costs if floats_suffice(total, integral) else exact.astype(object)), integral


def _number(value: Any, position: int, where: Callable[[int], str]) -> float:
    number = as_number(value)
    if number is None or number == -inf:
        raise not_a_cost(where(position), value)
    return number


def _has_long_int(items: list[Any]) -> bool:
    return any(type(item) is int and abs(item) >= EXACT_FLOAT_LIMIT for item in items)

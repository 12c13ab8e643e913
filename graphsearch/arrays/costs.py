"""Costs in bulk: check a whole array of them, and decide whether floats can hold them."""

import sys
from collections.abc import Callable
from math import inf
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from graphsearch.core.costs.numbers import EXACT_FLOAT_LIMIT, as_number, not_a_cost

_CHUNK: Final = 2**16


def floats_suffice(total: float, integral: bool) -> bool:
    """Tell whether floats add up to `total` without overflow, and exactly if it is of ints."""
    return total < (EXACT_FLOAT_LIMIT if integral else sys.float_info.max / 4)


def cost_array(values: Any, where: Callable[[int], str]) -> tuple[NDArray[Any], bool]:
    """Return a checked, flat copy of the costs, and whether the finite ones are all ints.

    The copy is float64 if that loses nothing, and else holds the Python numbers. A masked cost
    becomes `inf`. `where` names the item at a position, for the error.
    """
    values, masked = without_mask(values)
    costs, integral = _checked(values, where)
    if masked is not None:
        costs[masked.ravel()] = inf
    return costs, integral


def without_mask(values: Any) -> tuple[Any, NDArray[np.bool_] | None]:
    """Return the values with 1 in place of any that is masked, and the mask if there is one."""
    if (masks := sys.modules.get("numpy.ma")) is None:  # then nobody can have made a mask
        return values, None
    if isinstance(values, list):  # as iterating over a masked array gives
        if type(masks.masked) not in set(map(type, values)):
            return values, None
        masked = np.array([value is masks.masked for value in values])
        return [1 if value is masks.masked else value for value in values], masked
    if not isinstance(values, masks.MaskedArray) or not masks.is_masked(values):
        return values, None
    return values.filled(values.dtype.type(1)), masks.getmaskarray(values)


def absolute_total(costs: NDArray[np.float64]) -> float:
    """Add up the sizes of the finite costs, which bounds any path's, without a copy of them."""
    flat, total = costs.ravel(), 0.0
    with np.errstate(over="ignore"):
        for start in range(0, len(flat), _CHUNK):
            sizes = np.abs(flat[start : start + _CHUNK])
            total += float(sizes.sum(where=sizes < inf))
    return total


def _checked(values: Any, where: Callable[[int], str]) -> tuple[NDArray[Any], bool]:
    array = np.asarray(values) if hasattr(values, "__array__") else None
    if array is not None and array.dtype.kind in "biuf":
        exact, integral = array.ravel(), array.dtype.kind != "f"
    else:
        flat = values if array is None else array.ravel()
        # tolist() would turn a time in nanoseconds into an int.
        items = list(flat) if array is None or array.dtype.kind in "mM" else flat.tolist()
        kinds = set(map(type, items))
        if not (kinds <= {int} or kinds == {float}):
            items = [_number(item, position, where) for position, item in enumerate(items)]
            kinds = {type(item) for item in items if item != inf}
        exact, integral = np.array(items, dtype=object), kinds <= {int, bool}
        if not kinds <= {int, bool, float} or (int in kinds and _has_long_int(items)):
            return exact, integral
    costs = exact.astype(np.float64)
    if not costs.min(initial=0) > -inf:  # or NaN
        unusable = int((costs > -inf).argmin())
        raise not_a_cost(where(unusable), costs[unusable])
    fits = floats_suffice(absolute_total(costs), integral)
    return (costs if fits else exact.astype(object)), integral


def _number(value: Any, position: int, where: Callable[[int], str]) -> float:
    number = as_number(value)
    if number is None or number == -inf:
        raise not_a_cost(where(position), value)
    return number


def _has_long_int(items: list[Any]) -> bool:
    return any(type(item) is int and abs(item) >= EXACT_FLOAT_LIMIT for item in items)

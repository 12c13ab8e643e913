"""Costs that do not add: the rule that `extend=` gives, and the estimates that go with it."""

from collections.abc import Callable
from functools import total_ordering
from math import inf
from typing import Any, NamedTuple

from attrs import frozen

from graphsearch.core.costs.limit import CostLimit
from graphsearch.core.costs.numbers import add_estimate, as_number, checked_cost
from graphsearch.core.errors import InvalidCostError, InvalidHeuristicError, show, show_edge
from graphsearch.core.estimate import Estimate
from graphsearch.core.nodes import N


def is_infinite(value: Any) -> bool:
    """Tell whether a value of any type is the number `inf`."""
    return as_number(value) == inf


class Arrival(NamedTuple):
    """An edge as a search takes it: the value at its head, its stored cost and its label."""

    value: Any
    cost: Any
    label: Any


@frozen
class Extension:
    """How a path's value follows from its edges.

    Attributes:
        function: Takes `(so_far, tail, head, cost)`, and returns the value at the head.
        limit: The maximum value, of any type or as a `CostLimit`; None if there is none.
        takes_infinite: Whether an edge that is stored with the cost `inf` is an edge.
    """

    function: Callable[[Any, Any, Any, Any], Any]
    limit: Any = None
    takes_infinite: bool = False

    def is_open(self, value: Any, so_far: Any, tail: Any, head: Any) -> bool:
        """Check what the function returned. It closes the edge with `inf`."""
        if is_infinite(value):
            return False
        try:
            if value >= so_far:
                return True
            is_ordered = bool(value < so_far)
        except (TypeError, ValueError, ArithmeticError):
            is_ordered = False
        fault = (
            f"which is below the {show(so_far)} so far; a value must never fall along a path"
            if is_ordered
            else f"which cannot be compared with the {show(so_far)} so far; return a value like "
            "initial=, or math.inf where the edge cannot be taken"
        )
        raise InvalidCostError(f"extend gives {show(value)} for {show_edge(tail, head)}, {fault}")

    def admits(self, value: Any) -> bool:
        """Tell whether a value is within the limit."""
        if isinstance(self.limit, CostLimit):
            return self.limit.admits(value)
        return self.limit is None or bool(value <= self.limit)


def narrowed(so_far: Any, tail: Any, head: Any, width: Any) -> Any:
    """Extend a widest path. Its value is minus its width, so that the lowest value is the best."""
    return max(so_far, -checked_cost(tail, head, width))


@total_ordering
@frozen
class _Amount:
    """An estimate that is no number, such as a `timedelta`. It sorts between 0 and `inf`."""

    value: Any

    def __lt__(self, other: Any) -> bool:
        return bool(self.value < other.value if isinstance(other, _Amount) else other == inf)

    def __repr__(self) -> str:
        return str(self.value)


class AnyEstimate(Estimate[N]):
    """The estimate of a search with `extend=`, which may be of any type that adds to its values."""

    __slots__ = ()

    def checked(self, node: N, value: Any) -> Any:
        """Return what the measure gave for a node, in a form that compares with 0 and `inf`."""
        if value is None or isinstance(value, float) or as_number(value) is not None:
            return super().checked(node, value)
        return value if isinstance(value, _Amount) else _Amount(value)

    def __call__(self, node: N) -> Any:
        """Return h."""
        distance: Any = self.distance(node)
        if not isinstance(distance, _Amount):
            return self.scaled(distance)
        if self.scale == 1:
            return distance
        if isinstance(distance.value, tuple):
            return _Amount(tuple(part * self.scale for part in distance.value))
        return _Amount(distance.value * self.scale)

    @staticmethod
    def plus(cost: Any, estimate: Any) -> Any:
        """Return f = g + h. Tuples add part by part, and the number 0 adds to anything."""
        if isinstance(estimate, _Amount):
            estimate = estimate.value
        elif not estimate:
            return cost
        elif as_number(cost) is not None and cost > -inf:
            return add_estimate(cost, estimate)
        try:
            if isinstance(cost, tuple):
                return tuple(g + h for g, h in zip(cost, estimate, strict=True))
            return cost + estimate
        except (TypeError, ValueError):
            raise InvalidHeuristicError(
                f"the heuristic gave {show(estimate)}, which cannot be added to the value "
                f"{show(cost)} so far"
            ) from None

"""A heuristic that is bound to its goals."""

from collections.abc import Callable
from typing import Any, Generic

from attrs import frozen

from graphsearch.core.costs import add_estimate, as_number, multiply
from graphsearch.core.errors import InvalidHeuristicError, show
from graphsearch.core.nodes import N


@frozen
class Estimate(Generic[N]):
    """An estimate of the cost from any node to the nearest goal: `scale * measure(node)`.

    Attributes:
        measure: How far a node is from the nearest goal, in any unit.
        scale: The cost of one such unit.
        consistent: True only if no edge costs less than the estimate falls along it.
            A* then never expands a node twice.
        metric: The name under which kernels know `measure`, as a distance between
            the cells or coordinates of the graph's arrays.
        admissible: False if it was made for other edges than the graph has, and so may
            overestimate. Searches that promise a cheapest path then do without it.
    """

    measure: Callable[[N], Any]
    scale: float = 1
    consistent: bool = False
    metric: str | None = None
    admissible: bool = True

    def distance(self, node: N) -> float:
        """Return the unscaled measure, checked to be a number."""
        return self.checked(node, self.measure(node))

    def checked(self, node: N, value: Any) -> float:
        """Return what the measure gave for a node as a Python number, or raise."""
        number = as_number(value)
        if number is None:
            raise InvalidHeuristicError(
                f"the heuristic gave {show(value)} for node {show(node)}, which is not a number"
            )
        return number

    def __call__(self, node: N) -> float:
        """Return h: the estimated cost, with a negative one read as 0."""
        distance = self.distance(node)
        if distance <= 0:
            return 0
        return distance if self.scale == 1 else multiply(self.scale, distance)

    def total(self, node: N, cost: float) -> float:
        """Return f = g + h."""
        return add_estimate(cost, self(node))  # type: ignore[no-any-return]

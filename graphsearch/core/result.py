"""What every search returns."""

import enum
from itertools import pairwise
from math import inf
from typing import Any, Generic

from attrs import field, frozen

from graphsearch.core.costs import overflowing_sum
from graphsearch.core.errors import MissingCapabilityError, NoPathError, show, show_walk
from graphsearch.core.protocols import N


class Status(enum.StrEnum):
    """How a search ended."""

    FOUND = "found"
    UNREACHABLE = "unreachable"
    LIMIT = "limit"


@frozen
class Stats:
    """The work that a search did.

    Attributes:
        expanded: How many times it took a node from its frontier, the goal included.
    """

    expanded: int


@frozen(repr=False)
class Result(Generic[N]):
    """The outcome of a search. It is true when a path was found.

    Attributes:
        status: `"found"`, `"unreachable"`, or `"limit"` when a limit cut something off.
        cost: The sum of the path's edge costs; `math.inf` when there is no path.
        stats: The work done.
        engine: `"python"` or `"native"`.
        closest: With a heuristic and no path, the path to the reached node nearest the goal.
    """

    status: Status
    _path: list[N] | None = field(hash=False)
    cost: float
    stats: Stats
    engine: str = field(eq=False)
    _labels: list[Any] | None = field(default=None, hash=False)
    closest: list[N] | None = field(default=None, hash=False)
    _reason: str = field(default="no path was found", eq=False)

    def __attrs_post_init__(self) -> None:
        if self._path is not None and abs(self.cost) == inf:
            raise overflowing_sum(f"along {show_walk(self._path)}")

    @property
    def found(self) -> bool:
        """Whether there is a path."""
        return self.status is Status.FOUND

    @property
    def path(self) -> list[N]:
        """The nodes from start to goal. Raises `NoPathError`, saying why, if there is none."""
        if self._path is None:
            raise NoPathError(self._reason)
        return self._path

    @property
    def edges(self) -> list[tuple[Any, ...]]:
        """`(u, v)` for each step; `(u, v, key)` where edges have keys or labels."""
        steps = pairwise(self.path)
        if self._labels is None:
            return list(steps)
        return [(*step, label) for step, label in zip(steps, self._labels, strict=True)]

    @property
    def labels(self) -> list[Any]:
        """The key or label of each step: for a puzzle, the moves to make."""
        if self.path and self._labels is None:
            raise MissingCapabilityError(
                "this graph's edges have no labels; an ImplicitGraph takes labelled=True"
            )
        return list(self._labels or ())

    def __bool__(self) -> bool:
        return self.found

    def __repr__(self) -> str:
        outcome = self._reason if self._path is None else f"cost={self.cost!r}, {show(self._path)}"
        return f"<Result {self.status}: {outcome}>"

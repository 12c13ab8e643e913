"""The record that describes a search to the public functions, the engines and the replays."""

import enum
from collections.abc import Callable, Generator
from typing import Any, Generic, NamedTuple, TypeAlias

from attrs import frozen

from graphsearch.core.nodes import N


class Route(NamedTuple, Generic[N]):
    """A path that a loop has found, and the sum of its edges' costs."""

    path: list[N]
    cost: float


Expansions: TypeAlias = Generator[N, None, Route[N] | None]
"""A running loop. It yields each node just before expanding it, and returns what it found."""


class Frontier(enum.StrEnum):
    """What holds the nodes that wait to be expanded."""

    STACK = "stack"
    QUEUE = "queue"
    HEAP = "heap"


class Guidance(enum.Enum):
    """What a search does with a heuristic."""

    NONE = enum.auto()
    ADMISSIBLE = enum.auto()  # adds it to the cost, and promises a cheapest path
    ADVISORY = enum.auto()  # adds it to the cost, and promises nothing
    SCORE = enum.auto()  # orders its frontier by the heuristic alone, so it needs one


@frozen(eq=False)
class Algorithm:
    """A search as a value.

    Attributes:
        name: What users call it.
        loop: A function of `(graph, tree, query)` that returns `Expansions`.
        refuses_negative_costs: Whether a negative cost would make its answer wrong.
        minimises_cost: Whether it warns when a graph's lengths are being ignored.
        needs_predecessors: Whether it searches back from the goals too, which must be named.
        reads_lazily: Whether it takes a node's successors one at a time where it can.
        path_check: For a search that forgets its nodes, one that does not. That one is run
            once during a long search, to see whether there is any path at all.
        promises_only_cost: Whether an engine may use any method that finds a cheapest path.
        choose: A function that may return another query, with a better method for the case.
    """

    name: str
    loop: Callable[..., Expansions[Any]]
    frontier: Frontier
    guidance: Guidance = Guidance.NONE
    refuses_negative_costs: bool = False
    minimises_cost: bool = False
    needs_predecessors: bool = False
    reads_lazily: bool = False
    path_check: "Algorithm | None" = None
    promises_only_cost: bool = False
    choose: Callable[[Any], Any] | None = None

    @property
    def offers_closest(self) -> bool:
        """Whether a result with no path has `closest`, on a graph that has a heuristic."""
        return self.promises_only_cost or self.guidance is Guidance.ADMISSIBLE

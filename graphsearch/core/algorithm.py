"""The record that describes a search to the public functions, the engines and the replays."""

import enum
from collections.abc import Callable, Generator
from typing import Any, TypeAlias

from attrs import frozen

from graphsearch.core.nodes import N
from graphsearch.core.tree import Route

Expansions: TypeAlias = Generator[N, None, N | Route[N] | None]
"""A running loop. It yields each node just before expanding it, and returns the goal it found."""


class Frontier(enum.StrEnum):
    """What holds the nodes that wait to be expanded."""

    STACK = "stack"
    QUEUE = "queue"
    HEAP = "heap"


class Guidance(enum.Enum):
    """What a search does with a heuristic."""

    ADMISSIBLE = enum.auto()  # adds it to the cost, and promises a cheapest path
    ADVISORY = enum.auto()  # adds it to the cost, and promises nothing
    SCORE = enum.auto()  # orders its frontier by the heuristic alone, so it needs one


@frozen(eq=False)
class Algorithm:
    """A search as a value.

    Attributes:
        name: What users call it.
        loop: A function of `(graph, tree, problem)` that returns `Expansions`.
        refuses_negative_costs: Whether a negative cost would make its answer wrong.
        needs_costs: Whether costs steer it, so that they must not be guessed. A user's loop may
            not say, which is None: the question then arises when it reads a cost.
        ignores_depth: Whether costs alone steer it, so that free steps change no answer.
        needs_predecessors: Whether it searches back from the goals too, which must be named.
        reads_lazily: Whether it takes a node's successors one at a time where it can.
        path_check: For a search that forgets its nodes, one that does not. That one is run
            once during a long search, to see whether there is any path at all.
        promises_only_cost: Whether any method that finds a cheapest path will do.
    """

    name: str
    loop: Callable[..., Expansions[Any]]
    frontier: Frontier
    guidance: Guidance | None = None
    refuses_negative_costs: bool = False
    needs_costs: bool | None = False
    ignores_depth: bool = False
    needs_predecessors: bool = False
    reads_lazily: bool = False
    path_check: "Algorithm | None" = None
    promises_only_cost: bool = False

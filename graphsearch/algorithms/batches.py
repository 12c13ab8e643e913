"""The searches that expand many states at once. A state is a number, and a batch is an array.

Each loop yields a batch just before expanding it. The tree tests each state as it arrives, and
keeps the cheapest goal so far.
"""

from collections.abc import Iterator
from math import inf
from typing import Any, Protocol, TypeAlias

Numbers: TypeAlias = Any  # an array of the numbers of some states
Batches: TypeAlias = Iterator[Numbers]


class Tree(Protocol):
    """The states that a search has reached, in order of arrival. See engines/batches/tree.py."""

    costs: Any
    goal: int | None
    has_costs: bool | None
    has_start_costs: bool
    cut_off: bool
    expanded: int

    def __len__(self) -> int: ...

    @property
    def room(self) -> int:
        """The maximum size of the next batch."""

    def since(self, first: int) -> Numbers:
        """Return the states from this number on."""

    def may_expand_depth(self, depth: int) -> bool:
        """Tell whether the children of states at this depth could be within the limits."""

    def successors(self, batch: Numbers) -> Any:
        """Return the edges out of a batch."""

    def attach(self, edges: Any, first_open: int = 0) -> Numbers:
        """Take each edge that makes a state from `first_open` on cheaper. Return those states."""

    def rank(self, states: Numbers, with_cost: bool = True) -> tuple[Numbers, Any, Any]:
        """Return the states that are no dead ends, their scores, and what breaks a tie."""

    def keep_only(self, first: int, kept: Numbers) -> None:
        """Forget the other states from `first` on."""

    def new_frontier(self) -> Any:
        """Return an empty heap."""

    def new_edge_store(self) -> Any:
        """Return an empty store of edges."""


def expand_level(tree: Tree, first: int) -> Batches:
    """Expand the states from `first` on. A child hangs below its cheapest parent among them."""
    level, children_from = tree.since(first), len(tree)
    while len(level):
        batch, level = level[: tree.room], level[tree.room :]
        yield batch
        tree.attach(tree.successors(batch), children_from)


def breadth_first(tree: Tree) -> Batches:
    """Expand one level after another, and stop as soon as a goal arrives."""
    first = depth = 0
    while first < len(tree) and tree.goal is None and tree.may_expand_depth(depth):
        level, first, depth = expand_level(tree, first), len(tree), depth + 1
        for batch in level:
            if tree.goal is not None:
                return
            yield batch


def beam(tree: Tree, width: int) -> Batches:
    """Expand the `width` states of lowest f = g + h in each level, and forget the others."""
    first = depth = 0
    while first < len(tree) and tree.goal is None and tree.may_expand_depth(depth):
        states, scores, _ = tree.rank(tree.since(first))
        tree.cut_off |= len(states) > width
        tree.keep_only(first, states[scores.argsort(kind="stable")[:width]])
        level, first, depth = expand_level(tree, first), len(tree), depth + 1
        yield from level


def greedy(tree: Tree) -> Batches:
    """Expand the states of lowest h, and stop as soon as a goal arrives."""
    frontier = tree.new_frontier()
    frontier.push(*tree.rank(tree.since(0), with_cost=False))
    while tree.goal is None and len(batch := frontier.pop(tree.room, inf)[0]):
        yield batch
        first_child = len(tree)
        reached = tree.attach(tree.successors(batch), first_child)
        frontier.push(*tree.rank(reached, with_cost=False))


def a_star(tree: Tree) -> Batches:
    """Expand the states of lowest f = g + h, until none is left that could beat the best goal.

    A batch holds states that one at a time would have had to wait, so a cheaper way to one of them
    may turn up later. Its edges are kept, to pass the saving on without asking for them again.
    """
    frontier, kept = tree.new_frontier(), tree.new_edge_store()
    frontier.push(*tree.rank(tree.since(tree.expanded)))
    while True:
        batch, again = frontier.pop(tree.room, inf if tree.goal is None else tree.costs[tree.goal])
        if not (len(batch) or len(again)):
            return
        yield batch
        if len(again):
            frontier.push(*tree.rank(tree.attach(kept.edges_from(again))))
        if len(batch):
            edges = tree.successors(batch)
            kept.add(edges)
            frontier.push(*tree.rank(tree.attach(edges)))


def dijkstra(tree: Tree) -> Batches:
    """Go breadth first, unless the first edges turn out to have costs. Then it is A* with h = 0."""
    if not tree.has_start_costs:
        for batch in breadth_first(tree):
            if tree.has_costs:
                break
            yield batch
    if tree.has_costs or tree.has_start_costs:
        yield from a_star(tree)

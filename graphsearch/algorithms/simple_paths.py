"""Every simple path, by backtracking that remembers its dead ends."""

from collections.abc import Callable, Iterable, Iterator
from math import inf
from typing import Any

from graphsearch.core.nodes import N


def simple_paths(
    neighbours: Callable[[N], Iterable[N]],
    starts: Iterable[N],
    is_goal: Callable[[N], Any],
    max_depth: float = inf,
    past_goals: bool = True,
) -> Iterator[list[N]]:
    """Yield each path to a goal that repeats no node. `past_goals` lets it pass other goals.

    A node from which no path was found is a dead end. It is not entered again, except with more
    edges to spare. Dead ends are forgotten when the search backs out of a node that did lead to
    a goal, since that node may have been what blocked them. So on a finite graph, the work
    between two paths is polynomial.
    """
    path: dict[N, None] = {}  # both a stack and a set
    fruitful = 0  # this many nodes at the start of the path have led to a goal
    dead_ends: dict[N, float] = {}  # each with the number of edges that were not enough
    history: list[tuple[N, float | None]] = []  # the values that `dead_ends` held before
    untried = [(iter(starts), 0)]  # each with the length of `history` when it was entered
    while True:
        spare = max_depth - len(path)
        for node in untried[-1][0]:
            if node in path or (node in dead_ends and dead_ends[node] >= spare):
                continue
            if arrived := is_goal(node):
                yield [*path, node]
                fruitful = len(path)
            if spare and (past_goals or not arrived):
                path[node] = None
                fruitful += bool(arrived)
                untried.append((iter(neighbours(node)), len(history)))
                break
        else:
            if not path:
                return
            (node, _), (_, before) = path.popitem(), untried.pop()
            if len(path) < fruitful:
                fruitful = len(path)
                _undo(dead_ends, history, before)
            else:
                history.append((node, dead_ends.get(node)))
                dead_ends[node] = spare + 1


def _undo(dead_ends: dict[N, float], history: list[tuple[N, float | None]], length: int) -> None:
    while len(history) > length:
        node, earlier = history.pop()
        if earlier is None:
            del dead_ends[node]
        else:
            dead_ends[node] = earlier

"""Every simple path, by backtracking."""

from collections.abc import Callable, Iterable, Iterator
from math import inf
from typing import Any

from graphsearch.core.protocols import N


def simple_paths(
    neighbours: Callable[[N], Iterable[N]],
    start: N,
    is_goal: Callable[[N], Any],
    max_depth: float = inf,
    past_goals: bool = True,
) -> Iterator[list[N]]:
    """Yield each path to a goal that repeats no node. With one goal, `past_goals` is in vain."""
    path: dict[N, None] = {}  # both a stack and a set
    untried = [iter([start])]
    while untried:
        for node in untried[-1]:
            if node in path:
                continue
            if arrived := is_goal(node):
                yield [*path, node]
            if len(path) < max_depth and (past_goals or not arrived):
                path[node] = None
                untried.append(iter(neighbours(node)))
                break
        else:
            untried.pop()
            if path:
                path.popitem()

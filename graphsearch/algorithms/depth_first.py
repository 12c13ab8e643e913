"""Depth-first search, with a stack of iterators and by recursion. Both visit in one order."""

import sys
from collections.abc import Callable, Generator
from math import inf
from typing import Any, Final

from graphsearch.core.algorithm import Algorithm, Expansions, Frontier
from graphsearch.core.errors import RecursionDepthError, show
from graphsearch.core.problem import Problem
from graphsearch.core.protocols import UNSET, Graph, N
from graphsearch.core.tree import SearchTree

# Nested generators use the C stack, which a raised recursion limit does not enlarge.
MAX_RECURSION: Final = 2000


def depth_first(graph: Graph[N], tree: SearchTree[N], problem: Problem[N]) -> Expansions[N]:
    """Follow the first untried edge of the deepest node, and back out of dead ends."""
    enter = _entering(tree, problem)
    stack: list[Any] = [(UNSET, iter([(start, 0) for start in problem.starts]))]
    while stack:
        parent, untried = stack[-1]
        for node, step in untried:
            if enter(node, parent, step):
                yield node
                if problem.is_goal(node):
                    return node  # type: ignore[no-any-return]
                stack.append((node, iter(graph.successors(node))))
                break
        else:
            stack.pop()
    return None


def depth_first_recursive(
    graph: Graph[N], tree: SearchTree[N], problem: Problem[N]
) -> Expansions[N]:
    """Do the same with Python's call stack in place of our own."""
    enter, path = _entering(tree, problem), list[N]()

    def visit(node: N) -> Generator[N, None, bool]:
        path.append(node)
        if len(path) > MAX_RECURSION:
            raise RecursionError
        yield node
        if problem.is_goal(node):
            return True
        for neighbour, step in graph.successors(node):
            if enter(neighbour, node, step) and (yield from visit(neighbour)):
                return True
        path.pop()
        return False

    try:
        for start in problem.starts:
            if enter(start, UNSET, 0) and (yield from visit(start)):
                return path[-1]
    except RecursionError:
        if len(path) < min(sys.getrecursionlimit(), MAX_RECURSION) // 4:
            raise  # too shallow to be ours: the user's function recursed
        raise RecursionDepthError(
            f"the recursive depth-first search ran out of stack {len(path)} nodes deep, at "
            f"{show(path[-1])}; the stack form, recursive=False, visits in the same order at any "
            "depth"
        ) from None
    return None


def _entering(tree: SearchTree[N], problem: Problem[N]) -> Callable[[N, Any, float], bool]:
    """Return a function that steps from a parent to a node, if that is worth doing.

    Under a depth limit, a node met higher up than before is entered again,
    since more of what lies below it is now in reach.
    """
    untried_starts = set(problem.starts)  # which are in the tree before they are entered

    def enter(node: N, parent: Any, step: float) -> bool:
        if node in tree and node not in untried_starts:
            depth = 0 if parent is UNSET else tree.depth(parent) + 1
            if problem.max_depth == inf or tree.depth(node) <= depth:
                return False
        if is_entered := tree.attach(node, parent, step):
            untried_starts.discard(node)
        return is_entered

    return enter


DFS = Algorithm("dfs", depth_first, Frontier.STACK, reads_lazily=True)
RECURSIVE_DFS = Algorithm("dfs", depth_first_recursive, Frontier.STACK, reads_lazily=True)

"""Depth-first search, with a stack of iterators and by recursion. Both visit in one order."""

import sys
from collections.abc import Iterator
from math import inf
from typing import Final

from graphsearch.core.errors import RecursionDepthError, show
from graphsearch.core.protocols import Graph, N
from graphsearch.core.tree import SearchTree

# Nested generators use the C stack, which a raised recursion limit does not enlarge.
MAX_RECURSION: Final = 2000


def depth_first(
    graph: Graph[N], tree: SearchTree[N], start: N, max_depth: float = inf
) -> Iterator[N]:
    """Yield each node as the search enters it, and back out of dead ends."""
    path = tree.stack
    tree.depth[start] = 0
    path.append(start)
    yield start
    untried = [iter(graph.successors(start))]
    while untried:
        for neighbour, step in untried[-1]:
            if _enter(tree, neighbour, step, max_depth):
                yield neighbour
                untried.append(iter(graph.successors(neighbour)))
                break
        else:
            untried.pop()
            path.pop()


def depth_first_recursive(
    graph: Graph[N], tree: SearchTree[N], start: N, max_depth: float = inf
) -> Iterator[N]:
    """Yield what `depth_first` yields, with Python's call stack in place of its own."""
    path = tree.stack

    def visit(node: N) -> Iterator[N]:
        if len(path) > MAX_RECURSION:
            raise RecursionError
        yield node
        for neighbour, step in graph.successors(node):
            if _enter(tree, neighbour, step, max_depth):
                yield from visit(neighbour)
        path.pop()

    tree.depth[start] = 0
    path.append(start)
    try:
        yield from visit(start)
    except RecursionError:
        if len(path) < min(sys.getrecursionlimit(), MAX_RECURSION) // 4:
            raise  # too shallow to be ours: the user's function recursed
        raise RecursionDepthError(
            f"the recursive depth-first search ran out of stack {len(path)} nodes deep, at "
            f"{show(path[-1])}; the stack form, recursive=False, visits in the same order "
            "at any depth"
        ) from None


def _enter(tree: SearchTree[N], node: N, step: float, max_depth: float) -> bool:
    """Step from the top of the stack to the node, if that is worth doing.

    Under a depth limit, a node met higher up than before is entered again,
    since more of what lies below it is now in reach.
    """
    path, depth = tree.stack, tree.depth
    if node in depth and (max_depth == inf or depth[node] <= len(path)):
        return False
    tree.attach(node, path[-1], step)
    if len(path) > max_depth:
        return False
    path.append(node)
    return True

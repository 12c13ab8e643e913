"""Depth-first search, with a stack of iterators and by recursion. Both visit in one order."""

import sys
from math import inf
from typing import Any, Final

from attrs import evolve

from graphsearch.core.algorithm import Algorithm, Expansions, Frontier
from graphsearch.core.errors import RecursionDepthError, show
from graphsearch.core.protocols import UNSET, Graph, N
from graphsearch.core.query import Query
from graphsearch.core.tree import SearchTree

# Nested generators use the C stack, which a raised recursion limit does not enlarge.
MAX_RECURSION: Final = 2000


def depth_first(graph: Graph[N], tree: SearchTree[N], query: Query[N]) -> Expansions[N]:
    """Follow the first untried edge of the deepest node, and back out of dead ends."""
    path: list[Any] = [UNSET]  # a start has no parent
    untried = [iter([(start, 0.0) for start in query.starts])]
    last_ring = query.last_ring()
    while untried:
        for node, step in untried[-1]:
            if _enter(tree, node, path[-1], step, query.max_depth):
                yield node
                if query.is_goal(node):
                    return tree.route_to(node)
                path.append(node)
                is_last = tree.stops_at(tree.distance[node], last_ring)
                untried.append(iter(() if is_last else graph.successors(node)))
                break
        else:
            untried.pop()
            if untried:
                tree.abandon(path.pop())
    return None


def depth_first_recursive(graph: Graph[N], tree: SearchTree[N], query: Query[N]) -> Expansions[N]:
    """Do the same with Python's call stack in place of our own."""
    deepest: Any = UNSET
    last_ring = query.last_ring()

    def visit(node: N, parent: Any, step: float) -> Expansions[N]:
        nonlocal deepest
        if not _enter(tree, node, parent, step, query.max_depth):
            return None
        if tree.distance[deepest := node] >= MAX_RECURSION:
            raise RecursionError
        yield node
        if query.is_goal(node):
            return tree.route_to(node)
        is_last = tree.stops_at(tree.distance[node], last_ring)
        for neighbour, cost in () if is_last else graph.successors(node):
            if route := (yield from visit(neighbour, node, cost)):
                return route
        tree.abandon(node)
        return None

    try:
        for start in query.starts:
            if route := (yield from visit(start, UNSET, 0)):
                return route
    except RecursionError as error:
        raise _explained(error, deepest, tree.distance.get(deepest, 0) + 1) from None
    return None


def _enter(tree: SearchTree[N], node: N, parent: Any, step: float, max_depth: float) -> bool:
    """Step from the parent to the node, if that is worth doing.

    Under a depth limit, a node met higher up than before is entered again,
    since more of what lies below it is now in reach.
    """
    depth = 0 if parent is UNSET else tree.distance[parent] + 1
    if node in tree and (max_depth == inf or tree.distance[node] <= depth):
        return False
    if depth > max_depth:
        tree.pruned.add(node)
        return False
    tree.attach(node, parent, step, depth)
    return True


def _explained(error: RecursionError, node: object, depth: float) -> RecursionError:
    if depth < min(sys.getrecursionlimit(), MAX_RECURSION) // 4:
        return error  # too shallow to be ours: the user's function recursed
    return RecursionDepthError(
        f"the recursive depth-first search ran out of stack {depth} nodes deep, at {show(node)}; "
        "the stack form, recursive=False, visits in the same order at any depth"
    )


def _stack_or_recursion(query: Query[N]) -> Query[N]:
    return evolve(query, search=RECURSIVE_DFS) if query.recursive else query


RECURSIVE_DFS = Algorithm("dfs", depth_first_recursive, Frontier.STACK, reads_lazily=True)
DFS = evolve(RECURSIVE_DFS, loop=depth_first, choose=_stack_or_recursion)

"""Iterative deepening (Korf, 1985): depth-first searches under a rising bound, in little memory."""

from collections.abc import Callable, Generator
from math import inf
from typing import Any

from graphsearch.algorithms.best_first import A_STAR
from graphsearch.algorithms.breadth_first import BFS
from graphsearch.core.algorithm import Algorithm, Expansions, Frontier, Guidance
from graphsearch.core.costs.numbers import add_estimate
from graphsearch.core.problem import Problem
from graphsearch.core.protocols import UNSET, Graph, N
from graphsearch.core.tree import Route, SearchTree


def iterative_deepening(
    graph: Graph[N], tree: SearchTree[N], problem: Problem[N], score: Callable[[N], float]
) -> Expansions[N]:
    """Raise the bound to the least score that passed it, until a goal lies within."""
    for start in problem.starts:
        tree.remove(start)
    bound: float | None = 0
    route = None
    while bound is not None and route is None:
        tree.bound, tree.cut_off = bound, False
        route, bound = yield from _within(bound, graph, tree, problem, score)
    return route


def _within(
    bound: float,
    graph: Graph[N],
    tree: SearchTree[N],
    problem: Problem[N],
    score: Callable[[N], float],
) -> Generator[N, None, tuple[Route[N] | None, float | None]]:
    """Walk every simple path within the bound. The tree holds only the current one."""
    next_bound: float | None = None
    stack: list[Any] = [(UNSET, iter([(start, 0) for start in problem.starts]))]
    while stack:
        parent, untried = stack[-1]
        for node, step in untried:
            if node in tree:
                continue
            if not tree.attach(node, parent, step):
                tree.cut_off = True
                tree.pruned.clear()  # which would grow with the whole search
                continue
            if (value := score(node)) <= bound:
                yield node
                if problem.is_goal(node):
                    return tree.route_to(node), None
                stack.append((node, iter(graph.successors(node))))
                break
            if value < inf or tree.cost(node) == inf:  # an infinite estimate marks a dead end
                next_bound = min(next_bound or inf, value)
            tree.remove(node)
        else:
            stack.pop()
            if stack:
                tree.remove(parent)
    return None, next_bound


def iddfs(graph: Graph[N], tree: SearchTree[N], problem: Problem[N]) -> Expansions[N]:
    """Bound a path's number of edges."""
    return iterative_deepening(graph, tree, problem, tree.depth)


def ida_star(graph: Graph[N], tree: SearchTree[N], problem: Problem[N]) -> Expansions[N]:
    """Bound a path's f = g + h."""
    least_to_go = 0 if problem.guide is None else inf

    def total(node: N) -> float:
        nonlocal least_to_go
        if (to_go := problem.estimate(node)) < least_to_go:
            least_to_go, tree.closest = to_go, tree.route_to(node).path
        return add_estimate(tree.cost(node), to_go)  # type: ignore[no-any-return]

    return iterative_deepening(graph, tree, problem, total)


IDDFS = Algorithm("iddfs", iddfs, Frontier.STACK, path_check=BFS)
IDA_STAR = Algorithm(
    "ida_star",
    ida_star,
    Frontier.STACK,
    Guidance.ADMISSIBLE,
    refuses_negative_costs=True,
    path_check=A_STAR,
)

"""The five searches. They share one call shape; `dfs` documents it."""

from collections.abc import Callable, Iterable
from typing import Any

from graphsearch.adapters.networkx_graph import Weight
from graphsearch.api.engines import Engine, solve
from graphsearch.api.guidance import Heuristic
from graphsearch.api.planning import plan
from graphsearch.core.protocols import UNSET, GraphLike, N, Unset
from graphsearch.core.result import Result


def dfs(
    graph: GraphLike[N],
    start: N,
    goal: N | Unset = UNSET,
    *,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    recursive: bool = False,
    max_depth: int | None = None,
    weight: Weight = UNSET,
    max_expansions: int | None = None,
    engine: Engine = "auto",
) -> Result[N]:
    """Find a path, depth first: follow the first untried edge, and back out of dead ends.

    Args:
        graph: A graph, a dict of neighbours or a networkx graph.
        start: Where the path begins.
        goal: Where it ends. Give exactly one of `goal`, `goals` and `is_goal`.
        goals: Several nodes, any of which will do.
        is_goal: A function that is true of a goal.
        recursive: Use recursion in place of a stack. The order is the same, but the depth
            is bounded by Python's recursion limit.
        max_depth: The most edges that the path may have. A path within it is always found.
        weight: For a bare networkx graph, as in `NetworkXGraph`.
        max_expansions: Give up after expanding this many nodes.
        engine: `"auto"` takes a compiled kernel where one fits; `"python"` and `"native"`
            insist. Both find the same path.

    Examples:
        >>> import graphsearch as gs
        >>> gs.dfs({"A": ["B", "D"], "B": ["C"], "C": ["D"]}, "A", "D").path
        ['A', 'B', 'C', 'D']
    """
    shared = graph, start, goal, goals, is_goal, weight, max_expansions
    return solve(*plan("dfs", *shared, recursive=recursive, max_depth=max_depth), engine)


def bfs(
    graph: GraphLike[N],
    start: N,
    goal: N | Unset = UNSET,
    *,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    max_depth: int | None = None,
    weight: Weight = UNSET,
    max_expansions: int | None = None,
    engine: Engine = "auto",
) -> Result[N]:
    """Find a path with the fewest edges, breadth first. The arguments are those of `dfs`.

    Examples:
        >>> import graphsearch as gs
        >>> gs.bfs({"A": ["B", "D"], "B": ["C"], "C": ["D"]}, "A", "D").path
        ['A', 'D']
    """
    shared = graph, start, goal, goals, is_goal, weight, max_expansions
    return solve(*plan("bfs", *shared, max_depth=max_depth), engine)


def best_first(
    graph: GraphLike[N],
    start: N,
    goal: N | Unset = UNSET,
    *,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    heuristic: Heuristic[N] | None = None,
    weight: Weight = UNSET,
    max_expansions: int | None = None,
    engine: Engine = "auto",
) -> Result[N]:
    """Find a path by always expanding the node with the lowest score. It may not be cheapest.

    Ties go in order of discovery, and a node keeps its first parent. The score is
    `heuristic`, given as to `astar`; the other arguments are those of `dfs`.

    Examples:
        >>> import graphsearch as gs
        >>> from graphsearch.adapters import ImplicitGraph
        >>> numbers = ImplicitGraph(lambda n: [n + 1, n * 2])
        >>> gs.best_first(numbers, 1, 10, heuristic=lambda n: abs(10 - n)).path
        [1, 2, 4, 8, 9, 10]
    """
    shared = graph, start, goal, goals, is_goal, weight, max_expansions
    return solve(*plan("best_first", *shared, heuristic=heuristic), engine)


def dijkstra(
    graph: GraphLike[N],
    start: N,
    goal: N | Unset = UNSET,
    *,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    max_cost: float | None = None,
    weight: Weight = UNSET,
    max_expansions: int | None = None,
    engine: Engine = "auto",
) -> Result[N]:
    """Find a cheapest path, by Dijkstra's algorithm (1959).

    `max_cost` is the most that the path may cost; the other arguments are those of `dfs`.

    A negative cost raises `InvalidCostError`. One that the search never meets goes unnoticed
    in a bare graph of over 100 nodes, an implicit graph, or a graph edited after its check.

    Examples:
        >>> import graphsearch as gs
        >>> gs.dijkstra({"A": {"B": 1, "C": 5}, "B": {"C": 2}}, "A", "C")
        <Result found: cost=3, ['A', 'B', 'C']>
    """
    shared = graph, start, goal, goals, is_goal, weight, max_expansions
    return solve(*plan("dijkstra", *shared, max_cost=max_cost), engine)


def astar(
    graph: GraphLike[N],
    start: N,
    goal: N | Unset = UNSET,
    *,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    heuristic: Heuristic[N] | None = None,
    inflation: float = 1,
    max_cost: float | None = None,
    weight: Weight = UNSET,
    max_expansions: int | None = None,
    engine: Engine = "auto",
) -> Result[N]:
    """Find a cheapest path, guided by a heuristic: A* (Hart, Nilsson and Raphael, 1968).

    `heuristic` is `h(node)` or `h(node, goal)`. It must never overestimate the cost still to
    go, but need not be consistent. Without one, the graph's own is used, or else none.
    An `inflation` above 1 multiplies it: the search is quicker, the path may cost up to that
    many times the least, and one within `max_cost` may be missed. The other arguments are
    those of `dijkstra`.

    A negative cost raises `InvalidCostError`. One that the search never meets goes unnoticed
    in a bare graph of over 100 nodes, an implicit graph, or a graph edited after its check.

    Examples:
        >>> import graphsearch as gs
        >>> from graphsearch.adapters import Grid
        >>> maze = Grid.from_text("S#G\\n...")
        >>> gs.astar(maze, maze.start, maze.goal).cost
        4
    """
    shared = graph, start, goal, goals, is_goal, weight, max_expansions
    return solve(
        *plan("astar", *shared, heuristic=heuristic, inflation=inflation, max_cost=max_cost), engine
    )

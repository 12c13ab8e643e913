"""From the arguments of a search to the graph and query that it runs."""

from collections.abc import Callable, Iterable
from typing import Any, Final

from graphsearch.adapters.networkx_graph import Weight
from graphsearch.adapters.wrapping import as_graph
from graphsearch.api.guidance import Heuristic, estimate_for, inflated
from graphsearch.api.questions import ask
from graphsearch.core.arguments import require_flag
from graphsearch.core.capabilities import require_ordered_costs
from graphsearch.core.errors import InvalidHeuristicError
from graphsearch.core.protocols import UNSET, Graph, GraphLike, N, Unset
from graphsearch.core.query import Query

_TAKE_NEGATIVE_COSTS: Final = ("dfs", "bfs", "best_first", "iddfs", "all_paths", "bellman_ford")
_GUIDED: Final = ("astar", "best_first", "ida_star", "beam")


def plan(
    search: str,
    graph: GraphLike[N],
    start: N,
    goal: N | Unset = UNSET,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    weight: Weight = UNSET,
    max_expansions: int | None = None,
    *,
    max_depth: int | None = None,
    max_cost: float | None = None,
    recursive: bool = False,
    heuristic: Heuristic[N] | None = None,
    inflation: float = 1,
) -> tuple[Graph[N], Query[N]]:
    """Wrap the graph and check the arguments of the named search."""
    wrapped = as_graph(graph, weight)
    query = ask(search, wrapped, start, goal, goals, is_goal, max_expansions, max_depth, max_cost)
    query.recursive = require_flag(recursive, "recursive")
    if search not in _TAKE_NEGATIVE_COSTS:
        require_ordered_costs(wrapped, search, [query.start])
    if search in _GUIDED and (query.goals or is_goal is not None):
        query.estimate = inflated(estimate_for(wrapped, query.goals, heuristic), inflation)
        if search == "best_first" and query.estimate is None:
            raise InvalidHeuristicError("best_first needs heuristic=, as this graph supplies none")
    elif search == "best_first":
        query.search = "bfs"  # with no goals, every node scores alike
    return wrapped, query

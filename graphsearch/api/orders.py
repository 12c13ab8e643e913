"""The order in which a traversal visits nodes."""

from collections.abc import Iterable, Iterator

from graphsearch.adapters.networkx_graph import Weight
from graphsearch.algorithms.breadth_first import BFS
from graphsearch.algorithms.depth_first import DFS
from graphsearch.api.queries import scope_query
from graphsearch.core.arguments import require_flag
from graphsearch.core.protocols import UNSET, GraphLike, N, Unset
from graphsearch.engines.table import EngineName, answer


def dfs_order(
    graph: GraphLike[N],
    start: N | Unset = UNSET,
    recursive: bool = False,
    *,
    starts: Iterable[N] | None = None,
    weight: Weight = UNSET,
    engine: EngineName = "auto",
) -> Iterator[N]:
    """Yield nodes lazily, depth first. Without `start`, restart until every node is visited.

    Examples:
        >>> import graphsearch as gs
        >>> list(gs.dfs_order({"A": ["B", "C"], "B": ["D"]}, "A"))
        ['A', 'B', 'D', 'C']
    """
    query = scope_query("dfs_order", graph, weight, engine, start, starts)
    query.search, query.recursive = DFS, require_flag(recursive, "recursive")
    return answer(query, lambda engine: engine.visit(query))[1]


def bfs_order(
    graph: GraphLike[N],
    start: N | Unset = UNSET,
    *,
    starts: Iterable[N] | None = None,
    weight: Weight = UNSET,
    engine: EngineName = "auto",
) -> Iterator[N]:
    """Yield nodes lazily, breadth first. Without `start`, restart until every node is visited.

    Examples:
        >>> import graphsearch as gs
        >>> list(gs.bfs_order({"A": ["B", "C"], "B": ["D"]}, "A"))
        ['A', 'B', 'C', 'D']
    """
    query = scope_query("bfs_order", graph, weight, engine, start, starts)
    query.search = BFS
    return answer(query, lambda engine: engine.visit(query))[1]

"""The order in which a traversal visits nodes."""

from collections.abc import Callable, Iterable, Iterator

from graphsearch.adapters.networkx_graph import Weight
from graphsearch.adapters.wrapping import as_graph
from graphsearch.algorithms.breadth_first import breadth_first
from graphsearch.algorithms.depth_first import depth_first, depth_first_recursive
from graphsearch.algorithms.diagnosis import explain
from graphsearch.algorithms.run import walkable
from graphsearch.core.arguments import require_flag
from graphsearch.core.capabilities import (
    is_blocked,
    locate,
    nodes_of,
    require_unchanged,
    revision_of,
)
from graphsearch.core.protocols import UNSET, Graph, GraphLike, N, Unset
from graphsearch.core.tree import SearchTree

Loop = Callable[[Graph[N], SearchTree[N], N], Iterator[N]]


def dfs_order(
    graph: GraphLike[N],
    start: N | Unset = UNSET,
    recursive: bool = False,
    *,
    weight: Weight = UNSET,
) -> Iterator[N]:
    """Yield nodes lazily, depth first. Without `start`, restart until every node is visited.

    Examples:
        >>> import graphsearch as gs
        >>> list(gs.dfs_order({"A": ["B", "C"], "B": ["D"]}, "A"))
        ['A', 'B', 'D', 'C']
    """
    loop: Loop[N] = depth_first_recursive if require_flag(recursive, "recursive") else depth_first
    return _order("dfs_order", loop, as_graph(graph, weight), start)


def bfs_order(
    graph: GraphLike[N], start: N | Unset = UNSET, *, weight: Weight = UNSET
) -> Iterator[N]:
    """Yield nodes lazily, breadth first. Without `start`, restart until every node is visited.

    Examples:
        >>> import graphsearch as gs
        >>> list(gs.bfs_order({"A": ["B", "C"], "B": ["D"]}, "A"))
        ['A', 'B', 'C', 'D']
    """
    return _order("bfs_order", breadth_first, as_graph(graph, weight), start)


def _order(name: str, loop: Loop[N], graph: Graph[N], start: N | Unset) -> Iterator[N]:
    """Check the arguments at once, which a generator would put off."""
    if start is UNSET:
        return _visit(loop, graph, nodes_of(graph, f"{name} without a start"))
    root = locate(graph, start)
    return _visit(loop, graph, [] if is_blocked(graph, root) else [root])


def _visit(loop: Loop[N], graph: Graph[N], roots: Iterable[N]) -> Iterator[N]:
    tree: SearchTree[N] = SearchTree()
    edges, revision = walkable(graph), revision_of(graph)
    for root in roots:
        if root not in tree.depth:
            node = root
            try:
                for node in loop(edges, tree, root):
                    yield node
                    require_unchanged(graph, revision)
            except Exception as error:
                explain(error, graph, node, *tree.stack[-1:])

"""Searches that look at neither costs nor a heuristic."""

from collections.abc import Callable, Iterable
from typing import Any

from graphsearch.adapters.networkx_graph import Weight
from graphsearch.algorithms.breadth_first import BFS
from graphsearch.algorithms.depth_first import DFS
from graphsearch.algorithms.iterative_deepening import IDDFS
from graphsearch.api.searches.registry import find_path, runs
from graphsearch.core.protocols import UNSET, GraphLike, N, Unset
from graphsearch.core.result import Result
from graphsearch.engines.table import EngineName


@runs(DFS)
def dfs(
    graph: GraphLike[N],
    start: N | Unset = UNSET,
    goal: N | Unset = UNSET,
    *,
    starts: Iterable[N] | None = None,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    recursive: bool = False,
    max_depth: int | None = None,
    weight: Weight = UNSET,
    max_expansions: int | None = None,
    engine: EngineName = "auto",
) -> Result[N]:
    """Find a path, depth first."""
    return find_path(DFS, **locals())


@runs(BFS)
def bfs(
    graph: GraphLike[N],
    start: N | Unset = UNSET,
    goal: N | Unset = UNSET,
    *,
    starts: Iterable[N] | None = None,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    max_depth: int | None = None,
    weight: Weight = UNSET,
    max_expansions: int | None = None,
    engine: EngineName = "auto",
) -> Result[N]:
    """Find a path with the fewest edges."""
    return find_path(BFS, **locals())


@runs(IDDFS)
def iddfs(
    graph: GraphLike[N],
    start: N | Unset = UNSET,
    goal: N | Unset = UNSET,
    *,
    starts: Iterable[N] | None = None,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    max_depth: int | None = None,
    weight: Weight = UNSET,
    max_expansions: int | None = None,
    engine: EngineName = "auto",
) -> Result[N]:
    """Find a path with the fewest edges, in little memory."""
    return find_path(IDDFS, **locals())

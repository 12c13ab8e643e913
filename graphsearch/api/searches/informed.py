"""Searches that a heuristic guides."""

from collections.abc import Callable, Iterable
from typing import Any

from graphsearch.adapters.networkx_graph import Weight
from graphsearch.algorithms.beam import BEAM
from graphsearch.algorithms.best_first import A_STAR, GREEDY
from graphsearch.algorithms.iterative_deepening import IDA_STAR
from graphsearch.api.estimates import Heuristic
from graphsearch.api.searches.registry import find_path, runs
from graphsearch.core.protocols import UNSET, GraphLike, N, Unset
from graphsearch.core.result import Result
from graphsearch.engines.table import EngineName


@runs(GREEDY)
def best_first(
    graph: GraphLike[N],
    start: N | Unset = UNSET,
    goal: N | Unset = UNSET,
    *,
    starts: Iterable[N] | None = None,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    heuristic: Heuristic[N] | None = None,
    weight: Weight = UNSET,
    max_expansions: int | None = None,
    engine: EngineName = "auto",
) -> Result[N]:
    """Find a path greedily."""
    return find_path(GREEDY, **locals())


@runs(A_STAR)
def astar(
    graph: GraphLike[N],
    start: N | Unset = UNSET,
    goal: N | Unset = UNSET,
    *,
    starts: Iterable[N] | None = None,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    heuristic: Heuristic[N] | None = None,
    inflation: float = 1,
    max_cost: float | None = None,
    weight: Weight = UNSET,
    max_expansions: int | None = None,
    engine: EngineName = "auto",
) -> Result[N]:
    """Find a cheapest path by A*."""
    return find_path(A_STAR, **locals())


@runs(IDA_STAR)
def ida_star(
    graph: GraphLike[N],
    start: N | Unset = UNSET,
    goal: N | Unset = UNSET,
    *,
    starts: Iterable[N] | None = None,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    heuristic: Heuristic[N] | None = None,
    max_cost: float | None = None,
    weight: Weight = UNSET,
    max_expansions: int | None = None,
    engine: EngineName = "auto",
) -> Result[N]:
    """Find a cheapest path in little memory."""
    return find_path(IDA_STAR, **locals())


@runs(BEAM)
def beam(
    graph: GraphLike[N],
    start: N | Unset = UNSET,
    goal: N | Unset = UNSET,
    *,
    starts: Iterable[N] | None = None,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    width: int,
    heuristic: Heuristic[N] | None = None,
    max_depth: int | None = None,
    weight: Weight = UNSET,
    max_expansions: int | None = None,
) -> Result[N]:
    """Find a path by beam search."""
    return find_path(BEAM, **locals())

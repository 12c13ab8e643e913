"""Pick the kernel that finds a cheapest path between two nodes soonest, and run it."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from math import inf
from typing import TYPE_CHECKING, Any

from graphsearch.api.engines import kernel
from graphsearch.core.capabilities import is_blocked, require_unchanged, revision_of
from graphsearch.core.protocols import Graph, N
from graphsearch.core.query import Query
from graphsearch.core.result import Result, Stats, Status

if TYPE_CHECKING:
    from graphsearch.core.views import ArrayView
    from graphsearch.kernels.router import Answer, Router

# The jump point kernel counts in whole numbers, which rank paths rightly up to this length.
_MAX_JUMP_CELLS = 2**28


def router_for(view: Any) -> Router:
    """Return the fastest method that is exact on the view."""
    method: type[Any]
    if not view.is_grid:
        prepared = view.hierarchy is not None
        method = kernel("hierarchy").Climb if prepared else kernel("bidirectional").Bidirectional
    elif view.diagonals and view.least == view.greatest and view.moves.size <= _MAX_JUMP_CELLS:
        method = kernel("jump_points").JumpPoints
    else:
        method = kernel("sweep").GuidedSweep
    return method(view)  # type: ignore[no-any-return]


def route(
    graph: Graph[N], view: ArrayView, start: N, goal: N, max_expansions: int = sys.maxsize
) -> Result[N]:
    """Return a cheapest path between two located nodes."""
    # Not `routes` of one pair: its lists would add a fifth to a short query.
    revision = revision_of(graph)
    (answer,) = router_for(view).routes([_numbered(graph, view, start, goal)], max_expansions)
    require_unchanged(graph, revision)
    if answer[-1] > max_expansions:
        query = Query("shortest_path", start, False, (goal,), None, max_expansions)
        return query.failure(True, max_expansions, "native")
    return _result(graph, view, start, goal, answer)


def routes(graph: Graph[N], view: ArrayView, pairs: Sequence[tuple[N, N]]) -> list[Result[N]]:
    """Return `route` for each pair, from one call of the kernel."""
    revision = revision_of(graph)
    answers = router_for(view).routes([_numbered(graph, view, *pair) for pair in pairs])
    require_unchanged(graph, revision)
    return [_result(graph, view, *pair, one) for pair, one in zip(pairs, answers, strict=True)]


def _numbered(graph: Graph[N], view: ArrayView, start: Any, goal: Any) -> tuple[int, int] | None:
    if is_blocked(graph, start) or is_blocked(graph, goal):
        return None
    return view.index(start), view.index(goal)


def _result(graph: Graph[N], view: ArrayView, start: N, goal: N, answer: Answer) -> Result[N]:
    path, cost, keys, expanded = answer
    if cost == inf:
        query = Query("shortest_path", start, is_blocked(graph, start), (goal,), None)
        return query.failure(False, expanded, "native")
    cost = int(cost) if view.integral else cost
    return Result(Status.FOUND, path, cost, Stats(expanded), "native", keys)

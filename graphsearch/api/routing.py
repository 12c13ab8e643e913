"""Pick the kernel that finds a cheapest path between two nodes soonest, and run it."""

from __future__ import annotations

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
    from graphsearch.kernels.router import Router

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


def routes(graph: Graph[N], view: ArrayView, pairs: Sequence[tuple[Any, Any]]) -> list[Result[N]]:
    """Return a cheapest path for each pair of located nodes."""
    revision, index = revision_of(graph), view.index
    numbers = [
        None if is_blocked(graph, start) or is_blocked(graph, goal) else (index(start), index(goal))
        for start, goal in pairs
    ]
    answers = router_for(view).routes(numbers)
    require_unchanged(graph, revision)
    results = []
    for (start, goal), (path, cost, keys, expanded) in zip(pairs, answers, strict=True):
        if cost < inf:
            cost = int(cost) if view.integral else cost
            results.append(Result(Status.FOUND, path, cost, Stats(expanded), "native", keys))
        else:
            query = Query("shortest_path", start, is_blocked(graph, start), (goal,), None)
            results.append(query.failure(False, expanded, "native"))
    return results

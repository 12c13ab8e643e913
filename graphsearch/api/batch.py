"""Many cheapest paths in one call."""

from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from functools import partial
from typing import Any, Final

from graphsearch.adapters.networkx_graph import Weight
from graphsearch.adapters.wrapping import as_graph
from graphsearch.api.engines import Engine, native_view
from graphsearch.api.progress import Progress, reporting
from graphsearch.api.routing import routes
from graphsearch.api.shortest_path import shortest_path
from graphsearch.api.workers import run_tasks, worker_count
from graphsearch.core import capabilities
from graphsearch.core.arguments import locate_pair
from graphsearch.core.errors import ArgumentError, InvalidCostError, show
from graphsearch.core.protocols import UNSET, Graph, GraphLike, N
from graphsearch.core.result import Result

_PAIRS_WORTH_ARRAYS: Final = 32
_PAIRS_IN_A_TASK: Final = 64


def shortest_paths(
    graph: GraphLike[N],
    pairs: Iterable[Sequence[N]],
    *,
    weight: Weight = UNSET,
    workers: int | None = None,
    executor: Any = None,
    progress: Progress = None,
    engine: Engine = "auto",
) -> list[Result[N]]:
    """Return what `shortest_path` gives for each `(start, goal)`, in order.

    The other arguments are those of `distance_matrix`.

    Examples:
        >>> import graphsearch as gs
        >>> roads = {"A": {"B": 1, "C": 5}, "B": {"C": 2}}
        >>> [result.cost for result in gs.shortest_paths(roads, [("A", "C"), ("C", "A")])]
        [3, inf]
    """
    count = worker_count(workers, executor)
    wrapped = as_graph(graph, weight)
    located = [_located(wrapped, pair) for pair in pairs]
    wrapped = for_many_searches(
        wrapped, "shortest_paths", engine, len(located) // _PAIRS_WORTH_ARRAYS
    )
    if executor is None and (len(located) < 2 or not native_view(wrapped, engine)):
        count = 1  # threads would only take turns with the GIL
    size = max(1, min(_PAIRS_IN_A_TASK, len(located) // (16 * count)))
    tasks = (located[at : at + size] for at in range(0, len(located), size))
    revision = capabilities.revision_of(wrapped)
    results: list[Result[N]] = []
    with (
        reporting("Routing", len(located), progress) as advance,
        closing(run_tasks(partial(_route, engine), wrapped, tasks, count, executor)) as answers,
    ):
        for answer in answers:
            results += answer
            advance(len(answer))
    capabilities.require_unchanged(wrapped, revision)
    return results


def for_many_searches(graph: Graph[N], search: str, engine: Engine, worth_arrays: int) -> Graph[N]:
    """Check the graph once, and move it into arrays if that is worth it and loses nothing."""
    finite = not hasattr(graph, "array_view") and capabilities.nodes_or_none(graph) is not None
    if finite and (engine == "native" or (engine == "auto" and worth_arrays)):
        from graphsearch.adapters.array_graph import ArrayGraph

        with suppress(InvalidCostError):  # exact costs stay in Python, which reports bad ones
            graph = ArrayGraph.from_graph(graph)
    capabilities.require_ordered_costs(graph, search)
    return graph


def _located(graph: Graph[N], pair: Sequence[N]) -> tuple[N, N]:
    try:
        start, goal = pair
    except (TypeError, ValueError):
        raise ArgumentError(f"pairs holds {show(pair)}, which is not (start, goal)") from None
    return locate_pair(graph, (start, goal), "pairs")


def _route(engine: Engine, graph: Graph[N], pairs: list[tuple[N, N]]) -> list[Result[N]]:
    if view := native_view(graph, engine):
        return routes(graph, view, pairs)
    return [shortest_path(graph, start, goal, engine=engine) for start, goal in pairs]

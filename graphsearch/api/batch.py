"""Many cheapest paths in one call."""

from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from functools import partial
from itertools import chain
from typing import Any, Final

from graphsearch.adapters.networkx_graph import Weight
from graphsearch.algorithms.shortest_path import SHORTEST_PATH
from graphsearch.api.queries import open_graph
from graphsearch.core.arc_sources import Arrays
from graphsearch.core.arguments import locate_pair
from graphsearch.core.capabilities import Capabilities
from graphsearch.core.errors import ArgumentError, InvalidCostError, show
from graphsearch.core.probing import capabilities_of
from graphsearch.core.protocols import UNSET, GraphLike, N
from graphsearch.core.query import Query
from graphsearch.core.result import Result
from graphsearch.engines.engine import Ending
from graphsearch.engines.solving import result_of
from graphsearch.engines.table import EngineName, answer, engine_for
from graphsearch.parallel.progress import Progress, reporting
from graphsearch.parallel.workers import run_tasks, worker_count

_PAIRS_WORTH_ARRAYS: Final = 64
_PAIRS_IN_A_TASK: Final = 256


def shortest_paths(
    graph: GraphLike[N],
    pairs: Iterable[Sequence[N]],
    *,
    weight: Weight = UNSET,
    workers: int | None = None,
    executor: Any = None,
    progress: Progress = None,
    engine: EngineName = "auto",
) -> list[Result[N]]:
    """Find a cheapest path for each of many pairs of nodes, in parallel.

    Pick it over a loop of `shortest_path`. For the costs alone, from each of some nodes to each of
    others, `distance_matrix` is faster.

    Args:
        graph: A graph, a dict of neighbours or a networkx graph. One from `prepare` is the fastest.
            For many searches, a finite graph is first copied into arrays.
        pairs: The `(start, goal)` of each path.
        weight: None makes every edge cost 1. For a networkx graph, the edge attribute that holds
            the cost, or a function of `(u, v, data)`; if left out, `"weight"`, or 1 without it.
        workers: How many threads to use; by default one for each core.
        executor: A `concurrent.futures` executor or a Dask `Client`, in place of our threads. The
            graph travels once to each worker.
        progress: By default a bar is drawn on a terminal. True or False insists, and a function is
            called with `(done, total)`.
        engine: `"auto"` takes a compiled kernel where one fits; `"python"` and `"native"` insist.

    Returns:
        A `Result` for each pair, in order, with `path` and `cost`. It is false if there is no path.

    Raises:
        NodeNotFoundError: A start or goal is not in the graph.
        InvalidCostError: A cost is negative, missing or not a number. A negative cost that the
            search never meets goes unnoticed in a bare dict or networkx graph of over 100 nodes, an
            implicit graph, or a graph edited after its check.
        ArgumentError: An argument is missing, out of range or in conflict with another.
        EngineError: `engine="native"` was given, and no kernel fits.

    Examples:
        >>> import graphsearch as gs
        >>> roads = {"A": {"B": 1, "C": 5}, "B": {"C": 2}}
        >>> [result.cost for result in gs.shortest_paths(roads, [("A", "C"), ("C", "A")])]
        [3, inf]
    """
    count = worker_count(workers, executor)
    source = open_graph(graph, weight)
    located = [_located(source, pair) for pair in pairs]
    source = for_many_searches(
        source, "shortest_paths", engine, chain(*located), len(located) >= _PAIRS_WORTH_ARRAYS
    )
    query, revision = Query("shortest_paths", source, engine, SHORTEST_PATH), source.revision()
    if not (engine_for(query).uses_threads and len(located) > 1) and executor is None:
        count = 1  # threads would only take turns with the GIL
    size = max(1, min(_PAIRS_IN_A_TASK, len(located) // (16 * count)))
    tasks = [located[at : at + size] for at in range(0, len(located), size)]
    results: list[Result[N]] = []
    with (
        reporting("Routing", len(located), progress) as advance,
        closing(run_tasks(partial(_route, engine), source, tasks, count, executor)) as answers,
    ):
        for task, (used, endings) in zip(tasks, answers, strict=True):
            results += [  # only a result with no path needs a query of its own, for its message
                result_of(query.between(*pair) if ending[0] is None else query, used, ending)
                for pair, ending in zip(task, endings, strict=True)
            ]
            advance(len(task))
    source.require_unchanged(revision)
    return results


def for_many_searches(
    graph: Capabilities[N], name: str, engine: EngineName, asked: Iterable[N], is_worth_arrays: bool
) -> Capabilities[N]:
    """Check the graph once, and move it into arrays if that pays and they can hold its costs.

    `asked` are the starts and goals, of which some may be walls.
    """
    is_movable = engine != "python" and not (
        graph.has_turns or isinstance(graph.arc_source(), Arrays)
    )
    if is_worth_arrays and is_movable and graph.nodes() is not None:
        from graphsearch.prepared.building import snapshot  # here, since it imports numpy

        with suppress(InvalidCostError):  # exact costs stay in Python, which reports bad ones
            graph = capabilities_of(snapshot(graph, asked))
    graph.require_ordered_costs(name)
    graph.warn_if_counting_hops(name)
    return graph


def _located(graph: Capabilities[N], pair: Sequence[N]) -> tuple[N, N]:
    try:
        start, goal = pair
    except (TypeError, ValueError):
        raise ArgumentError(f"pairs holds {show(pair)}, which is not (start, goal)") from None
    return locate_pair(graph, (start, goal), "pairs")


def _route(
    engine: EngineName, graph: Capabilities[N], pairs: list[tuple[N, N]]
) -> tuple[str, list[Ending]]:
    query = Query("shortest_paths", graph, engine, SHORTEST_PATH)
    used, endings = answer(query, lambda engine: engine.routes(query, pairs))
    return used.name, endings

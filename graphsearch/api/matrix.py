"""The lowest cost from each of many nodes to each of many others."""

from collections.abc import Iterable
from contextlib import closing
from functools import partial
from itertools import chain, product
from math import prod
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from graphsearch.adapters.networkx_graph import Weight
from graphsearch.algorithms.best_first import DIJKSTRA
from graphsearch.api.batch import for_many_searches
from graphsearch.api.queries import open_graph
from graphsearch.core.arc_sources import Arrays
from graphsearch.core.arguments import locate_each, warn_of_dropped_numbers
from graphsearch.core.capabilities import Capabilities
from graphsearch.core.errors import ArgumentError, InvalidCostError
from graphsearch.core.protocols import UNSET, GraphLike, N
from graphsearch.core.query import Query
from graphsearch.engines.arrays import has_shortcuts_for
from graphsearch.engines.table import EngineName, ask, engine_for
from graphsearch.parallel.progress import Progress, reporting
from graphsearch.parallel.workers import run_tasks, worker_count

_NAME: Final = "distance_matrix"
_ROWS_WORTH_ARRAYS: Final = 16
_TILE_SIDE: Final = 1024  # on a prepared graph: 8 MB of answers a task
_NODES_IN_A_TASK: Final = 2**20  # elsewhere: a few hundredths of a second


def distance_matrix(
    graph: GraphLike[N],
    sources: Iterable[N] | None = None,
    targets: Iterable[N] | None = None,
    *,
    starts: Iterable[N] | None = None,
    goals: Iterable[N] | None = None,
    weight: Weight = UNSET,
    workers: int | None = None,
    executor: Any = None,
    progress: Progress = None,
    out: NDArray[Any] | None = None,
    engine: EngineName = "auto",
) -> NDArray[np.float64]:
    """Find the lowest cost from each of many nodes to each of many others, in parallel.

    Pick it for a table of travel times. It keeps no paths; `shortest_paths` does.

    Args:
        graph: A graph, a dict of neighbours or a networkx graph. One from `prepare` is the fastest.
            For many searches, a finite graph is first copied into arrays.
        sources: Another name for `starts`, which may be given by position.
        targets: Another name for `goals`, which may be given by position.
        starts: The node of each row.
        goals: The node of each column; the starts if left out.
        weight: None makes every edge cost 1. For a networkx graph, the edge attribute that holds
            the cost, or a function of `(u, v, data)`; if left out, `"weight"`, or 1 without it.
        workers: How many threads to use; by default one for each core.
        executor: A `concurrent.futures` executor or a Dask `Client`, in place of our threads. The
            graph travels once to each worker.
        progress: By default a bar is drawn on a terminal. True or False insists, and a function is
            called with `(done, total)`.
        out: An array of floats to fill and return. A `numpy.memmap` may be larger than memory.
        engine: `"auto"` takes a compiled kernel where one fits; `"python"` and `"native"` insist.

    Returns:
        An array of floats with a row for each start, a column for each goal, and `inf` where there
        is no path.

    Raises:
        NodeNotFoundError: A start or goal is not in the graph.
        InvalidCostError: A cost is negative, missing or not a number. A negative cost that the
            search never meets goes unnoticed in a bare dict or networkx graph of over 100 nodes, an
            implicit graph, or a graph edited after its check.
        ArgumentError: The starts are missing, an argument is given under both its names, or `out`
            has the wrong shape or type.
        EngineError: `engine="native"` was given, and no kernel fits.

    Examples:
        >>> import graphsearch as gs
        >>> roads = {"A": {"B": 1, "C": 5}, "B": {"C": 2}}
        >>> gs.distance_matrix(roads, starts=["A", "C"], goals=["B", "C"])
        array([[ 1.,  3.],
               [inf,  0.]])
    """
    count = worker_count(workers, executor)
    if (sources is None) == (starts is None) or not (targets is None or goals is None):
        raise ArgumentError(
            f"{_NAME} needs starts=, and may have goals=; sources and targets are other names "
            "for them, so give each only once"
        )
    source = open_graph(graph, weight)
    rows = _located(source, starts=starts, sources=sources)
    has_columns = goals is not None or targets is not None
    columns = _located(source, goals=goals, targets=targets) if has_columns else rows
    matrix = _checked_output(out, (len(rows), len(columns)))
    asked = chain(rows, columns)
    source = for_many_searches(source, _NAME, engine, asked, len(rows) >= _ROWS_WORTH_ARRAYS)
    in_arrays = engine_for(Query(_NAME, source, engine, DIJKSTRA)).uses_threads
    arrays: Any = source.arc_source() if in_arrays else None
    height, width = _tile_shape(arrays, len(rows), len(columns), count)
    if executor is None and (arrays is None or height * width >= matrix.size):
        count = 1
    tops, lefts = range(0, len(rows), height), range(0, len(columns), width)
    tasks = (
        (rows[top : top + height], columns[left : left + width])
        for top, left in product(tops, lefts)
    )
    revision = source.revision()
    with (
        reporting("Measuring", matrix.size, progress) as advance,
        closing(run_tasks(partial(_tile, engine), source, tasks, count, executor)) as tiles,
    ):
        for (top, left), tile in zip(product(tops, lefts), tiles, strict=True):
            _store(tile, matrix[top : top + height, left : left + width])
            advance(tile.size)
    source.require_unchanged(revision)
    if isinstance(matrix, np.memmap):
        matrix.flush()
    return matrix


def _located(graph: Capabilities[N], **spellings: Any) -> list[N]:
    """Locate the nodes of whichever of an argument's two names was given."""
    ((name, nodes),) = (given for given in spellings.items() if given[1] is not None)
    warn_of_dropped_numbers(nodes, name)
    return locate_each(graph, nodes, name)


def _checked_output(out: Any, shape: tuple[int, int]) -> NDArray[np.float64]:
    if out is None:
        return np.empty(shape)
    if not isinstance(out, np.ndarray) or out.shape != shape or out.dtype.kind != "f":
        given = f"{out.dtype} of {out.shape}" if hasattr(out, "dtype") else type(out).__name__
        raise ArgumentError(f"out must be an array of floats of shape {shape}, not {given}")
    if not out.flags.writeable:
        raise ArgumentError('out is read-only; open a memmap with mode="w+" or "r+"')
    return out


def _store(costs: NDArray[Any], out: NDArray[Any]) -> None:
    try:
        with np.errstate(over="raise"):
            out[...] = costs
    except FloatingPointError:
        raise InvalidCostError(
            f"the sum of a path's costs overflows the {out.dtype} of out=; give it a wider type"
        ) from None


def _tile_shape(arrays: Arrays | None, rows: int, columns: int, workers: int) -> tuple[int, int]:
    rows, columns = max(rows, 1), max(columns, 1)
    if arrays is None:
        return 1, columns
    if has_shortcuts_for(
        arrays, rows, columns
    ):  # a tile takes a search for each row and each column
        return min(_TILE_SIDE, max(-(-rows // workers), 64)), min(_TILE_SIDE, columns)
    # A tile takes a search for each line along its shorter side.
    lines = max(1, _NODES_IN_A_TASK // max(prod(arrays.shape), rows, columns))
    return (lines, columns) if rows <= columns else (rows, lines)


def _tile(
    engine: EngineName, graph: Capabilities[N], task: tuple[list[N], list[N]]
) -> NDArray[np.float64]:
    query = Query(_NAME, graph, engine, DIJKSTRA)
    return np.asarray(ask(query, lambda engine: engine.matrix(query, *task)), np.float64)

"""The lowest cost from each of many nodes to each of many others."""

from collections.abc import Iterable
from contextlib import closing
from functools import partial
from itertools import product
from math import inf, prod
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from graphsearch.adapters.networkx_graph import Weight
from graphsearch.adapters.wrapping import as_graph
from graphsearch.algorithms.best_first import settled
from graphsearch.api.batch import for_many_searches
from graphsearch.api.engines import Engine, kernel, native_view
from graphsearch.api.progress import Progress, reporting
from graphsearch.api.workers import run_tasks, worker_count
from graphsearch.core import capabilities
from graphsearch.core.arguments import locate_each, warn_of_dropped_numbers
from graphsearch.core.costs import as_float
from graphsearch.core.errors import ArgumentError, InvalidCostError
from graphsearch.core.protocols import UNSET, Graph, GraphLike, N
from graphsearch.core.views import ArrayView

_ROWS_WORTH_ARRAYS: Final = 4
_TILE_SIDE: Final = 1024  # on a prepared graph: 8 MB of answers a task
_NODES_IN_A_TASK: Final = 2**20  # elsewhere: a few hundredths of a second


def distance_matrix(
    graph: GraphLike[N],
    sources: Iterable[N],
    targets: Iterable[N] | None = None,
    *,
    weight: Weight = UNSET,
    workers: int | None = None,
    executor: Any = None,
    progress: Progress = None,
    out: NDArray[Any] | None = None,
    engine: Engine = "auto",
) -> NDArray[np.float64]:
    """Return the lowest costs as floats: a row for each source, and `inf` for no path.

    Args:
        graph: Any graph. One from `prepare` is by far the fastest.
        sources: The node of each row.
        targets: The node of each column; the sources if left out.
        weight: For a bare networkx graph, as in `NetworkXGraph`.
        workers: How many threads to use; by default one for each core.
        executor: A `concurrent.futures` executor or a Dask `Client`, in place of our threads.
            The graph travels once to each worker.
        progress: As for `prepare`.
        out: An array of floats to fill and return. A `numpy.memmap` may be larger than memory.
        engine: As for `dfs`. Many searches of a dict or networkx graph first copy it into arrays.

    Examples:
        >>> import graphsearch as gs
        >>> gs.distance_matrix({"A": {"B": 1, "C": 5}, "B": {"C": 2}}, ["A", "C"], ["B", "C"])
        array([[ 1.,  3.],
               [inf,  0.]])
    """
    count = worker_count(workers, executor)
    wrapped = as_graph(graph, weight)
    warn_of_dropped_numbers(sources, "sources")
    warn_of_dropped_numbers(targets, "targets")
    rows = locate_each(wrapped, sources, "sources")
    columns = rows if targets is None else locate_each(wrapped, targets, "targets")
    matrix = _checked_output(out, (len(rows), len(columns)))
    wrapped = for_many_searches(wrapped, "distance_matrix", engine, len(rows) // _ROWS_WORTH_ARRAYS)
    view = native_view(wrapped, engine)
    height, width = _tile_shape(view, len(rows), len(columns), count)
    if executor is None and (view is None or height * width >= matrix.size):
        count = 1
    tops, lefts = range(0, len(rows), height), range(0, len(columns), width)
    tasks = (
        (rows[top : top + height], columns[left : left + width])
        for top, left in product(tops, lefts)
    )
    revision = capabilities.revision_of(wrapped)
    with (
        reporting("Measuring", matrix.size, progress) as advance,
        closing(run_tasks(partial(_tile, engine), wrapped, tasks, count, executor)) as tiles,
    ):
        for (top, left), tile in zip(product(tops, lefts), tiles, strict=True):
            _store(tile, matrix[top : top + height, left : left + width])
            advance(tile.size)
    capabilities.require_unchanged(wrapped, revision)
    if isinstance(matrix, np.memmap):
        matrix.flush()
    return matrix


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


def _tile_shape(view: ArrayView | None, rows: int, columns: int, workers: int) -> tuple[int, int]:
    rows, columns = max(rows, 1), max(columns, 1)
    if view is None:
        return 1, columns
    if getattr(view, "hierarchy", None):  # a tile takes a search for each row and each column
        return min(_TILE_SIDE, max(-(-rows // workers), 64)), min(_TILE_SIDE, columns)
    # A tile takes a search for each line along its shorter side.
    lines = max(1, _NODES_IN_A_TASK // max(prod(view.shape), rows, columns))
    return (lines, columns) if rows <= columns else (rows, lines)


def _tile(engine: Engine, graph: Graph[N], task: tuple[list[Any], list[Any]]) -> NDArray[Any]:
    sources, targets = task
    view = native_view(graph, engine)
    if view is None:
        costs = np.array([_row(graph, source, targets) for source in sources], np.float64)
    else:
        starts, ends = (np.array(list(map(view.index, nodes)), np.int32) for nodes in task)
        if getattr(view, "hierarchy", None):
            costs = kernel("hierarchy").matrix(view, starts, ends)
        elif len(starts) <= len(ends):
            costs = kernel("sweep").matrix(view, starts, ends, False)
        else:
            costs = kernel("sweep").matrix(view, ends, starts, True).T
    costs[[capabilities.is_blocked(graph, source) for source in sources]] = inf
    return costs


def _row(graph: Graph[N], source: N, targets: list[N]) -> list[float]:
    cost = settled(graph, [source], "distance_matrix", until=targets).cost
    return [as_float(cost[target], target) if target in cost else inf for target in targets]

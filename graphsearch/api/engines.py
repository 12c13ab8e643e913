"""The one place that picks an engine, and runs a query on it."""

from __future__ import annotations

import functools
import importlib
from types import ModuleType
from typing import TYPE_CHECKING, Any, Final, Literal, TypeAlias

from graphsearch import kernels
from graphsearch.algorithms.run import Run
from graphsearch.api.questions import confirmed
from graphsearch.core.capabilities import is_outdated, require_unchanged, revision_of
from graphsearch.core.costs import PLAIN_NUMBERS
from graphsearch.core.errors import ArgumentError, EngineError, show, warn
from graphsearch.core.protocols import Graph, N
from graphsearch.core.query import Query
from graphsearch.core.result import Result, Stats, Status

if TYPE_CHECKING:
    from graphsearch.core.views import ArrayView

Engine: TypeAlias = Literal["auto", "python", "native"]

_LARGEST_SCALE: Final = 1e150  # times the distance between any two points, it is still a float


@functools.cache
def kernel(name: str) -> ModuleType:
    """Return a compiled module. They load on first use, since they import numpy."""
    return importlib.import_module(f"graphsearch.kernels.{name}")


@functools.cache
def why_no_kernels() -> str | None:
    """Say why the compiled kernels cannot be used, if they cannot. Each needs the others."""
    try:
        for name in kernels.NAMES:
            kernel(name)
    except ImportError as error:
        return f"the compiled kernels are missing ({error}); reinstall with a C compiler at hand"
    return None


@functools.cache
def _warn_once(reason: str) -> None:
    warn(f"searches of grids and array graphs run in Python, and are slow, because {reason}")


def native_view(graph: object, engine: Engine, obstacle: str | None = None) -> ArrayView | None:
    """Return the arrays to search natively, or None for Python.

    `obstacle` is whatever in the call itself rules the kernels out.
    """
    if engine not in ("auto", "native"):
        if engine == "python":
            return None
        raise ArgumentError(f'engine must be "auto", "python" or "native", not {show(engine)}')
    if not hasattr(graph, "array_view"):
        obstacle = "kernels search a Grid or an ArrayGraph; see ArrayGraph.from_graph"
    elif is_outdated(type(graph), "array_view", "successors"):  # type: ignore[arg-type]
        obstacle = f"{type(graph).__name__} has its own `successors`, which kernels cannot see"
    elif obstacle is None:
        view: ArrayView = graph.array_view()
        obstacle = view.obstacle or why_no_kernels()
        if obstacle is None:
            return view
        if engine == "auto" and not view.obstacle:
            _warn_once(obstacle)
    if engine == "native":
        raise EngineError(f"no kernel fits: {obstacle}")
    return None


def obstacle_in(query: Query[Any]) -> str | None:
    """Say what in the query a kernel cannot do."""
    if query.predicate is not None:
        return "is_goal is a Python function; pass goal or goals="
    if estimate := query.estimate:
        if estimate.metric is None:
            return "the heuristic is a Python function; pass one of graphsearch.heuristics, or none"
        if type(estimate.scale) not in PLAIN_NUMBERS or estimate.scale > _LARGEST_SCALE:
            return "the heuristic's values, like the costs behind them, do not fit a float"
    if query.recursive:
        return "the recursive form runs in Python; the stack form finds the same path"
    return None


def solve(graph: Graph[N], query: Query[N], engine: Engine) -> Result[N]:
    """Run one of the five searches."""
    view = native_view(graph, engine, obstacle_in(query))
    if view is None:
        return confirmed(graph, query, Run(graph, query).finish())
    return run_kernel(kernel("searches").search, graph, view, query)


def run_kernel(search: Any, graph: Graph[N], view: ArrayView, query: Query[N]) -> Result[N]:
    """Call a kernel that takes `(view, query, max_cost)`, and dress its answer as a `Result`."""
    if query.start_is_blocked:
        return query.failure(False, 0, "native")
    revision = revision_of(graph)
    max_cost = query.max_cost.for_kernel(view.integral)
    found, cut_off, path, cost, keys, expanded = search(view, query, max_cost)
    require_unchanged(graph, revision)
    if not found:
        return query.failure(cut_off, expanded, "native", path or None)
    cost = int(cost) if view.integral else cost
    return Result(Status.FOUND, path, cost, Stats(expanded), "native", keys)

"""The one place that picks an engine, and runs a query on it."""

from __future__ import annotations

import functools
import importlib
import sys
from math import inf, nextafter
from types import ModuleType
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from graphsearch.algorithms.run import Run
from graphsearch.api.questions import confirmed
from graphsearch.core.capabilities import require_unchanged, revision_of
from graphsearch.core.errors import ArgumentError, EngineError, show, warn
from graphsearch.core.protocols import Graph, N
from graphsearch.core.query import Query
from graphsearch.core.result import Result, Stats, Status

if TYPE_CHECKING:
    from graphsearch.core.views import ArrayView

Engine: TypeAlias = Literal["auto", "python", "native"]


@functools.cache
def kernel(name: str) -> ModuleType:
    """Return a compiled module. They load on first use, since they import numpy."""
    return importlib.import_module(f"graphsearch.kernels.{name}")


@functools.cache
def why_no_kernels() -> str | None:
    """Say why the compiled kernels cannot be used, if they cannot."""
    try:
        kernel("searches")
    except ImportError as error:
        return f"the compiled kernels are missing ({error}); reinstall with a C compiler at hand"
    return None


@functools.cache
def _warn_once(reason: str) -> None:
    warn(f"searches of grids and array graphs run in Python, and are slow, because {reason}")


@functools.cache
def _overrides_edges(kind: type) -> bool:
    nearest = (
        vars(base) for base in kind.__mro__ if {"successors", "array_view"} & set(vars(base))
    )
    return "array_view" not in next(nearest, ["array_view"])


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
    elif _overrides_edges(type(graph)):  # type: ignore[arg-type]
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
    if query.estimate is not None and query.estimate.metric is None:
        return "the heuristic is a Python function; pass one of graphsearch.heuristics, or none"
    if query.recursive:
        return "the recursive form runs in Python; the stack form finds the same path"
    return None


def float_limit(limit: float) -> float:
    """Return the largest float within a limit of any numeric type."""
    if type(limit) is float:
        return limit
    rounded = float(min(limit, sys.float_info.max))
    return rounded if rounded <= limit else nextafter(rounded, -inf)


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
    found, cut_off, path, cost, keys, expanded = search(view, query, float_limit(query.max_cost))
    require_unchanged(graph, revision)
    if not found:
        return query.failure(cut_off, expanded, "native", path or None)
    cost = int(cost) if view.integral else cost
    return Result(Status.FOUND, path, cost, Stats(expanded), "native", keys)

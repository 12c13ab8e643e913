"""The searches behind the backend's functions. They decline costs that networkx reads otherwise."""

from collections.abc import Callable, Iterable
from math import inf
from typing import Any

from graphsearch.api.distances import DISTANCES
from graphsearch.api.queries import build_query
from graphsearch.core.algorithm import Algorithm
from graphsearch.core.cost_limit import CostLimit, float_at_most
from graphsearch.core.distances import TreeDistances
from graphsearch.core.errors import EngineError, InvalidCostError
from graphsearch.core.query import Query
from graphsearch.engines.engine import Engine
from graphsearch.engines.table import ask


def find_path(
    search: Algorithm, graph: Any, sources: Iterable[Any], target: Any, cutoff: Any, **options: Any
) -> tuple[float, list[Any]] | None:
    """Return the cost and the path, if there is one."""
    query = build_query(search, graph, starts=list(sources), goal=target, **options)
    path, cost, *_ = _natively(query, cutoff, lambda engine: engine.find_path(query))
    if path is None:
        return None
    path = path() if callable(path) else path
    return cost if len(path) > 1 else 0, path


class Sweep:
    """The cheapest paths from some sources, or with `backward` to them, nearest first."""

    def __init__(self, graph: Any, sources: Iterable[Any], cutoff: Any, backward: bool) -> None:
        query = build_query(DISTANCES, graph, starts=list(sources), goals=())
        query.backward, query.wants_dicts = backward, True
        self._found: TreeDistances[Any] = _natively(query, cutoff, lambda e: e.distances(query))

    def lengths(self) -> dict[Any, float]:
        """Map each node reached to its cost."""
        return self._found.costs()

    def paths(self) -> dict[Any, list[Any]]:
        """Map each node reached to its path."""
        found, parents = self._found, self._found.parents()
        paths: dict[Any, list[Any]] = {}
        for node in found.costs():
            before = paths.get(parents[node]) if node in parents else []
            if before is None:  # a free edge has let the node come before its parent
                paths[node] = found.path_to(node)
            else:
                paths[node] = [node] + before if found.reverse else before + [node]  # noqa: RUF005
        return paths


def _natively(query: Query[Any], cutoff: Any, job: Callable[[Engine], Any]) -> Any:
    query.engine = "native"
    if cutoff is not None and cutoff < inf:  # unlike our max_cost, it allows nothing for rounding
        query.max_cost = CostLimit(cutoff, float_at_most(cutoff), cutoff // 1, cutoff)
    try:
        return ask(query, job)
    except (InvalidCostError, EngineError) as error:
        raise NotImplementedError(str(error)) from None

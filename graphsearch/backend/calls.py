"""The searches behind the backend's functions. They decline costs that networkx reads otherwise."""

from collections.abc import Callable, Iterable
from math import inf
from typing import Any

from graphsearch.api.distances import DISTANCES
from graphsearch.api.posing import pose
from graphsearch.api.running import measure, run
from graphsearch.core.algorithm import Algorithm
from graphsearch.core.costs.limit import CostLimit, float_at_most
from graphsearch.core.distances import TreeDistances
from graphsearch.core.errors import EngineError, InvalidCostError
from graphsearch.core.nodes import UNSET
from graphsearch.core.problem import Problem


def find_path(
    search: Algorithm, graph: Any, sources: Iterable[Any], target: Any, cutoff: Any, **options: Any
) -> tuple[float, list[Any]] | None:
    """Return the cost and the path, if there is one."""
    problem = pose(
        search,
        graph,
        (UNSET, _as_nodes(sources), UNSET, {target}, None),
        engine="native",
        **options,
    )
    result = _natively(run, search, graph, problem, cutoff)
    return (result.cost if len(result.path) > 1 else 0, result.path) if result else None


class Sweep:
    """The cheapest paths from some sources, or with `backward` to them, nearest first."""

    def __init__(self, graph: Any, sources: Iterable[Any], cutoff: Any, backward: bool) -> None:
        problem = pose(
            DISTANCES, graph, (UNSET, _as_nodes(sources), UNSET, (), None), engine="native"
        )
        problem = problem._replace(backward=True) if backward else problem
        self._found: TreeDistances[Any] = _natively(
            measure, DISTANCES, graph, problem, cutoff, True
        )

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


def _natively(
    job: Callable[..., Any],
    search: Algorithm,
    graph: Any,
    problem: Problem[Any],
    cutoff: Any,
    *more: Any,
) -> Any:
    if cutoff is not None and cutoff < inf:  # unlike our max_cost, it allows nothing for rounding
        limit = CostLimit(cutoff, float_at_most(cutoff), cutoff // 1, cutoff)
        problem = problem._replace(max_cost=limit)
    try:
        return job(search, graph, problem, *more)
    except (InvalidCostError, EngineError) as error:
        raise NotImplementedError(str(error)) from None


def _as_nodes(sources: Iterable[Any]) -> Any:
    """Spell the sources so that True and False pass for nodes, and a dict's values are ignored."""
    return dict.fromkeys(sources).keys()

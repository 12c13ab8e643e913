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

Sweep = TreeDistances[Any]


def find_path(
    search: Algorithm, graph: Any, sources: Iterable[Any], target: Any, cutoff: Any, **options: Any
) -> tuple[float, list[Any]] | None:
    """Return the cost and the path, if there is one."""
    problem = _posed(search, graph, sources, {target}, cutoff, **options)
    result = _or_declined(run, search, graph, problem)
    return (result.cost if len(result.path) > 1 else 0, result.path) if result else None


def sweep(graph: Any, sources: Iterable[Any], cutoff: Any, backward: bool) -> Sweep:
    """Find the cheapest paths from the sources, or with `backward` to them, nearest first."""
    problem = _posed(DISTANCES, graph, sources, (), cutoff)
    problem = problem._replace(backward=True) if backward else problem
    return _or_declined(measure, DISTANCES, graph, problem, True)  # type: ignore[no-any-return]


def paths_of(found: Sweep) -> dict[Any, list[Any]]:
    """Map each node reached to its path."""
    parents, paths = found.parents(), dict[Any, list[Any]]()
    for node in found.costs():
        before = paths.get(parents[node]) if node in parents else []
        if before is None:  # a free edge has let the node come before its parent
            paths[node] = found.path_to(node)
        else:
            paths[node] = [node] + before if found.reverse else before + [node]  # noqa: RUF005
    return paths


def _posed(
    search: Algorithm, graph: Any, sources: Iterable[Any], goals: Any, cutoff: Any, **options: Any
) -> Problem[Any]:
    starts = dict.fromkeys(sources).keys()  # so that True and False are nodes, and not a mask
    problem = pose(search, graph, (UNSET, starts, UNSET, goals, None), engine="native", **options)
    if cutoff is None or not cutoff < inf:
        return problem
    # Unlike our max_cost, a cutoff allows nothing for rounding.
    return problem._replace(max_cost=CostLimit(cutoff, float_at_most(cutoff), cutoff // 1, cutoff))


def _or_declined(job: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return job(*arguments)
    except (InvalidCostError, EngineError) as error:
        raise NotImplementedError(str(error)) from None

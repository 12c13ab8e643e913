"""The searches behind the backend's functions. They decline costs that networkx reads otherwise.

The nodes are known to be in the graph, so a `Problem` is built at once, with no checks.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import inf
from typing import Any

from graphsearch.api.distances import DISTANCES
from graphsearch.api.running import measure, run
from graphsearch.core.algorithm import Algorithm
from graphsearch.core.arc_sources import quickly
from graphsearch.core.costs.limit import CostLimit, float_at_most
from graphsearch.core.costs.numbers import as_number
from graphsearch.core.distances import TreeDistances
from graphsearch.core.errors import EngineError, InvalidCostError
from graphsearch.core.problem import NOTHING, Problem
from graphsearch.core.result import Result

Sweep = TreeDistances[Any]


def find_path(
    search: Algorithm,
    graph: Any,
    sources: Iterable[Any],
    target: Any,
    cutoff: Any = None,
    guide: Any = None,
) -> Result[Any]:
    """Find a cheapest path from any of the sources."""
    problem = _problem(search, graph, sources, {target: None}, cutoff, guide, inf, False)
    try:
        return run(search, graph, problem)
    except (InvalidCostError, EngineError) as error:
        raise NotImplementedError(str(error)) from None


def sweep(
    graph: Any, sources: Iterable[Any], cutoff: Any, backward: bool, max_expansions: float = inf
) -> Sweep:
    """Find the cheapest paths from the sources, or with `backward` to them, nearest first."""
    problem = _problem(DISTANCES, graph, sources, {}, cutoff, None, max_expansions, backward)
    try:
        return measure(DISTANCES, graph, problem, True)  # type: ignore[return-value]
    except (InvalidCostError, EngineError) as error:
        raise NotImplementedError(str(error)) from None


def paths_of(found: Sweep, sources: Iterable[Any]) -> dict[Any, list[Any]]:
    """Map each node reached to its path."""
    paths, backward = {source: [source] for source in sources}, found.reverse
    for node, parent in found.parents().items():
        try:
            paths[node] = [node] + paths[parent] if backward else paths[parent] + [node]
        except KeyError:  # a free edge has let the node come before its parent
            paths[node] = found.path_to(node)
    return paths


def _problem(
    search: Algorithm,
    graph: Any,
    sources: Iterable[Any],
    goals: Any,
    cutoff: Any,
    guide: Any,
    max_expansions: float,
    backward: bool,
) -> Problem[Any]:
    starts, name = tuple(dict.fromkeys(sources)), search.name
    if cutoff is None:
        cutoff = inf
    elif not (graph.unit_costs and type(cutoff) is int):
        cutoff = _exact_limit(cutoff if type(cutoff) in (int, float) else as_number(cutoff))
    return quickly(  # type: ignore[no-any-return]  # the fields of `Problem`, in its order
        Problem,
        (
            name, starts, goals, None, guide, cutoff, inf, max_expansions, inf, name, "native",
            False, starts, tuple(goals), NOTHING, backward, False, None,
        ),
    )  # fmt: skip


@lru_cache(typed=True)
def _exact_limit(cutoff: Any) -> Any:
    """Unlike our max_cost, a cutoff allows nothing for rounding."""
    return CostLimit(cutoff, float_at_most(cutoff), cutoff // 1, cutoff) if cutoff < inf else inf

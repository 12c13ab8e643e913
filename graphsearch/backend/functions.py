"""networkx's shortest-path functions, with its own arguments, return types and exceptions."""

from collections.abc import Callable, Iterator
from math import ceil, inf
from typing import Any

import networkx as nx

from graphsearch.api import searches
from graphsearch.api.distances import distances
from graphsearch.api.shortest_path import shortest_path as fastest
from graphsearch.backend.snapshot import Snapshot
from graphsearch.backend.sweeps import Sweep
from graphsearch.core.result import Result

Path = list[Any]
Lengths = dict[Any, float]
Paths = dict[Any, Path]


def _require(G: Snapshot, role: str, *nodes: Any, verb: str = "is not") -> None:
    for node in nodes:
        if node not in G:
            raise nx.NodeNotFound(f"{role} {node} {verb} in G")


def _between(G: Snapshot, source: Any, target: Any, weight: Any) -> tuple[float, Path]:
    _require(G, "Source", source)
    _require(G, "Target", target)
    result = fastest(G.weighted_by(weight), source, target)
    return _found(result, f"No path between {source} and {target}.")


def _found(result: Result[Any] | None, failure: str, cutoff: Any = None) -> tuple[float, Path]:
    # Unlike our max_cost, networkx's cutoff allows nothing for rounding.
    if not result or (cutoff is not None and result.cost > cutoff):
        raise nx.NetworkXNoPath(failure)
    return result.cost if len(result.path) > 1 else 0, result.path


def _sweep(G: Snapshot, sources: Any, cutoff: Any, weight: Any, backward: bool = False) -> Sweep:
    if not sources:
        raise ValueError("sources must not be empty")
    _require(G, "Target" if backward else "Source", *sources)
    return Sweep(G.weighted_by(weight), sources, cutoff, backward)


def _levels(cutoff: Any) -> Any:
    """Networkx goes on while the cutoff is above the level, so 1.5 reaches level 2."""
    return cutoff if cutoff is None or abs(cutoff) == inf else ceil(cutoff)


def _from_each(G: Snapshot, weight: Any, single: Callable[[Any], Any]) -> Iterator[Any]:
    return ((node, single(node)) for node in G.weighted_by(weight).nodes)


def has_path(G: Snapshot, source: Any, target: Any) -> bool:
    _require(G, "Source", source)
    _require(G, "Target", target)
    return fastest(G.weighted_by(None), source, target).found


def shortest_path(
    G: Snapshot,
    source: Any = None,
    target: Any = None,
    weight: Any = None,
    method: Any = "dijkstra",
) -> Any:
    if source is None and target is None:
        return all_pairs_dijkstra_path(G, weight=weight)
    if source is None or target is None:
        return _sweep(
            G, [target if source is None else source], None, weight, source is None
        ).paths()
    return _between(G, source, target, weight)[1]


def shortest_path_length(
    G: Snapshot,
    source: Any = None,
    target: Any = None,
    weight: Any = None,
    method: Any = "dijkstra",
) -> Any:
    if source is None and target is None:
        return all_pairs_dijkstra_path_length(G, weight=weight)
    if source is None or target is None:
        end = target if source is None else source
        return _sweep(G, [end], None, weight, source is None).lengths()
    if weight is None:
        return _between(G, source, target, None)[0]
    return dijkstra_path_length(G, source, target, weight)


def bidirectional_shortest_path(G: Snapshot, source: Any, target: Any) -> Path:
    return _between(G, source, target, None)[1]


def single_source_shortest_path(G: Snapshot, source: Any, cutoff: Any = None) -> Paths:
    _require(G, "Source", source, verb="not")
    return _sweep(G, [source], _levels(cutoff), None).paths()


def single_source_shortest_path_length(G: Snapshot, source: Any, cutoff: Any = None) -> Lengths:
    return _sweep(G, [source], _levels(cutoff), None).lengths()


def single_target_shortest_path(G: Snapshot, target: Any, cutoff: Any = None) -> Paths:
    _require(G, "Target", target, verb="not")
    return _sweep(G, [target], _levels(cutoff), None, backward=True).paths()


def single_target_shortest_path_length(G: Snapshot, target: Any, cutoff: Any = None) -> Lengths:
    return _sweep(G, [target], _levels(cutoff), None, backward=True).lengths()


def all_pairs_shortest_path(G: Snapshot, cutoff: Any = None) -> Iterator[Any]:
    return all_pairs_dijkstra_path(G, _levels(cutoff), None)


def all_pairs_shortest_path_length(G: Snapshot, cutoff: Any = None) -> Iterator[Any]:
    return all_pairs_dijkstra_path_length(G, _levels(cutoff), None)


def bidirectional_dijkstra(
    G: Snapshot, source: Any, target: Any, weight: Any = "weight"
) -> tuple[float, Path]:
    return _between(G, source, target, weight)


def dijkstra_path(G: Snapshot, source: Any, target: Any, weight: Any = "weight") -> Any:
    return single_source_dijkstra(G, source, target, weight=weight)[1]


def dijkstra_path_length(G: Snapshot, source: Any, target: Any, weight: Any = "weight") -> float:
    _require(G, "Source", source)
    result = fastest(G.weighted_by(weight), source, target) if target in G else None
    return _found(result, f"Node {target} not reachable from {source}")[0]


def single_source_dijkstra(
    G: Snapshot, source: Any, target: Any = None, cutoff: Any = None, weight: Any = "weight"
) -> Any:
    return multi_source_dijkstra(G, {source}, target, cutoff, weight)


def single_source_dijkstra_path(
    G: Snapshot, source: Any, cutoff: Any = None, weight: Any = "weight"
) -> Paths:
    return _sweep(G, [source], cutoff, weight).paths()


def single_source_dijkstra_path_length(
    G: Snapshot, source: Any, cutoff: Any = None, weight: Any = "weight"
) -> Lengths:
    return _sweep(G, [source], cutoff, weight).lengths()


def multi_source_dijkstra(
    G: Snapshot, sources: Any, target: Any = None, cutoff: Any = None, weight: Any = "weight"
) -> Any:
    if target is None or not sources:
        sweep = _sweep(G, sources, cutoff, weight)
        return sweep.lengths(), sweep.paths()
    _require(G, "Source", *sources)
    graph, failure = G.weighted_by(weight), f"No path to {target}."
    if target in sources:
        return 0, [target]
    if target not in G:
        raise nx.NetworkXNoPath(failure)
    if len(sources) == 1:  # our Dijkstra breaks ties as networkx's does
        result = searches.dijkstra(graph, next(iter(sources)), target, max_cost=cutoff)
        return _found(result, failure, cutoff)
    # Forwards, since a search back from the target would add the costs in another order.
    reach = distances(graph, starts=list(sources), max_cost=cutoff)
    if target not in reach or (cutoff is not None and reach[target] > cutoff):
        raise nx.NetworkXNoPath(failure)
    return reach[target], reach.path_to(target)


def multi_source_dijkstra_path(
    G: Snapshot, sources: Any, cutoff: Any = None, weight: Any = "weight"
) -> Paths:
    return _sweep(G, sources, cutoff, weight).paths()


def multi_source_dijkstra_path_length(
    G: Snapshot, sources: Any, cutoff: Any = None, weight: Any = "weight"
) -> Lengths:
    return _sweep(G, sources, cutoff, weight).lengths()


def all_pairs_dijkstra(G: Snapshot, cutoff: Any = None, weight: Any = "weight") -> Iterator[Any]:
    return _from_each(G, weight, lambda node: single_source_dijkstra(G, node, None, cutoff, weight))


def all_pairs_dijkstra_path(
    G: Snapshot, cutoff: Any = None, weight: Any = "weight"
) -> Iterator[Any]:
    return _from_each(G, weight, lambda node: _sweep(G, [node], cutoff, weight).paths())


def all_pairs_dijkstra_path_length(
    G: Snapshot, cutoff: Any = None, weight: Any = "weight"
) -> Iterator[Any]:
    return _from_each(G, weight, lambda node: _sweep(G, [node], cutoff, weight).lengths())


def _astar(
    G: Snapshot, source: Any, target: Any, heuristic: Any, weight: Any, cutoff: Any
) -> tuple[float, Path]:
    _require(G, "Source", source)
    _require(G, "Target", target)
    estimate = None if heuristic is None else lambda node: heuristic(node, target)
    graph = G.weighted_by(weight)
    result = searches.astar(graph, source, target, heuristic=estimate, max_cost=cutoff or None)
    return _found(result, f"Node {target} not reachable from {source}", cutoff or None)


def astar_path(
    G: Snapshot,
    source: Any,
    target: Any,
    heuristic: Any = None,
    weight: Any = "weight",
    *,
    cutoff: Any = None,
) -> Path:
    return _astar(G, source, target, heuristic, weight, cutoff)[1]


def astar_path_length(
    G: Snapshot,
    source: Any,
    target: Any,
    heuristic: Any = None,
    weight: Any = "weight",
    *,
    cutoff: Any = None,
) -> float:
    return _astar(G, source, target, heuristic, weight, cutoff)[0]

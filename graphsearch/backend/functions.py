"""networkx's shortest-path functions, with its own arguments, return types and exceptions."""

from collections.abc import Callable, Iterator
from math import ceil, inf
from typing import Any

import networkx as nx

from graphsearch.algorithms.best_first import A_STAR, DIJKSTRA, SHORTEST_PATH
from graphsearch.backend.calls import Sweep, find_path, paths_of, sweep
from graphsearch.backend.live import LiveGraph
from graphsearch.backend.snapshot import Snapshot

Converted = LiveGraph | Snapshot
Path = list[Any]
Lengths = dict[Any, float]
Paths = dict[Any, Path]


def _require(G: Converted, role: str, *nodes: Any, verb: str = "is not") -> None:
    for node in nodes:
        if node not in G:
            raise nx.NodeNotFound(f"{role} {node} {verb} in G")


def _fastest(G: Converted, source: Any, target: Any, weight: Any) -> tuple[float, Path] | None:
    _require(G, "Source", source)
    _require(G, "Target", target)
    return find_path(SHORTEST_PATH, G.weighted_by(weight), [source], target, None)


def _found(found: tuple[float, Path] | None, failure: str) -> tuple[float, Path]:
    if found is None:
        raise nx.NetworkXNoPath(failure)
    return found


def _sweep(G: Converted, sources: Any, cutoff: Any, weight: Any, backward: bool = False) -> Sweep:
    if not sources:
        raise ValueError("sources must not be empty")
    _require(G, "Target" if backward else "Source", *sources)
    return sweep(G.weighted_by(weight), sources, cutoff, backward)


def _levels(cutoff: Any) -> Any:
    """Round a cutoff up, since networkx goes on while it is above the level: 1.5 reaches 2."""
    return cutoff if cutoff is None or abs(cutoff) == inf else ceil(cutoff)


def _from_each(G: Converted, weight: Any, single: Callable[..., Any], cutoff: Any) -> Iterator[Any]:
    """Search from every node. For so many searches a copy in arrays is always worth making.

    As in networkx, the graph is read at the first item. It is then too late to decline.
    """
    copy = Snapshot(G.G, {} if weight is None else {weight: 1})
    for node in G.G:
        try:
            found = single(copy, node, cutoff=cutoff, weight=weight)
        except NotImplementedError:
            found = getattr(nx, single.__name__).orig_func(G.G, node, cutoff=cutoff, weight=weight)
        yield node, found


def has_path(G: Converted, source: Any, target: Any) -> bool:
    return _fastest(G, source, target, None) is not None


def shortest_path(
    G: Converted,
    source: Any = None,
    target: Any = None,
    weight: Any = None,
    method: Any = "dijkstra",
) -> Any:
    if source is None and target is None:
        return all_pairs_dijkstra_path(G, weight=weight)
    if source is None or target is None:
        end = target if source is None else source
        return paths_of(_sweep(G, [end], None, weight, source is None))
    return bidirectional_dijkstra(G, source, target, weight)[1]


def shortest_path_length(
    G: Converted,
    source: Any = None,
    target: Any = None,
    weight: Any = None,
    method: Any = "dijkstra",
) -> Any:
    if source is None and target is None:
        return all_pairs_dijkstra_path_length(G, weight=weight)
    if source is None or target is None:
        end = target if source is None else source
        return _sweep(G, [end], None, weight, source is None).costs()
    if weight is None:
        return bidirectional_dijkstra(G, source, target, None)[0]
    return dijkstra_path_length(G, source, target, weight)


def bidirectional_shortest_path(G: Converted, source: Any, target: Any) -> Path:
    return bidirectional_dijkstra(G, source, target, None)[1]


def single_source_shortest_path(G: Converted, source: Any, cutoff: Any = None) -> Paths:
    _require(G, "Source", source, verb="not")
    return paths_of(_sweep(G, [source], _levels(cutoff), None))


def single_source_shortest_path_length(G: Converted, source: Any, cutoff: Any = None) -> Lengths:
    return _sweep(G, [source], _levels(cutoff), None).costs()


def single_target_shortest_path(G: Converted, target: Any, cutoff: Any = None) -> Paths:
    _require(G, "Target", target, verb="not")
    return paths_of(_sweep(G, [target], _levels(cutoff), None, backward=True))


def single_target_shortest_path_length(G: Converted, target: Any, cutoff: Any = None) -> Lengths:
    return _sweep(G, [target], _levels(cutoff), None, backward=True).costs()


def all_pairs_shortest_path(G: Converted, cutoff: Any = None) -> Iterator[Any]:
    return all_pairs_dijkstra_path(G, _levels(cutoff), None)


def all_pairs_shortest_path_length(G: Converted, cutoff: Any = None) -> Iterator[Any]:
    return all_pairs_dijkstra_path_length(G, _levels(cutoff), None)


def bidirectional_dijkstra(
    G: Converted, source: Any, target: Any, weight: Any = "weight"
) -> tuple[float, Path]:
    return _found(_fastest(G, source, target, weight), f"No path between {source} and {target}.")


def dijkstra_path(G: Converted, source: Any, target: Any, weight: Any = "weight") -> Any:
    return single_source_dijkstra(G, source, target, weight=weight)[1]


def dijkstra_path_length(G: Converted, source: Any, target: Any, weight: Any = "weight") -> float:
    _require(G, "Source", source)
    result = _fastest(G, source, target, weight) if target in G else None
    return _found(result, f"Node {target} not reachable from {source}")[0]


def single_source_dijkstra(
    G: Converted, source: Any, target: Any = None, cutoff: Any = None, weight: Any = "weight"
) -> Any:
    return multi_source_dijkstra(G, {source}, target, cutoff, weight)


def single_source_dijkstra_path(
    G: Converted, source: Any, cutoff: Any = None, weight: Any = "weight"
) -> Paths:
    return paths_of(_sweep(G, [source], cutoff, weight))


def single_source_dijkstra_path_length(
    G: Converted, source: Any, cutoff: Any = None, weight: Any = "weight"
) -> Lengths:
    return _sweep(G, [source], cutoff, weight).costs()


def multi_source_dijkstra(
    G: Converted, sources: Any, target: Any = None, cutoff: Any = None, weight: Any = "weight"
) -> Any:
    if target is None or not sources:
        reached = _sweep(G, sources, cutoff, weight)
        return reached.costs(), paths_of(reached)
    _require(G, "Source", *sources)
    graph = G.weighted_by(weight)
    if target in sources:
        return 0, [target]
    # Our Dijkstra breaks ties, and adds up costs, as networkx's does.
    found = find_path(DIJKSTRA, graph, sources, target, cutoff) if target in G else None
    return _found(found, f"No path to {target}.")


def multi_source_dijkstra_path(
    G: Converted, sources: Any, cutoff: Any = None, weight: Any = "weight"
) -> Paths:
    return paths_of(_sweep(G, sources, cutoff, weight))


def multi_source_dijkstra_path_length(
    G: Converted, sources: Any, cutoff: Any = None, weight: Any = "weight"
) -> Lengths:
    return _sweep(G, sources, cutoff, weight).costs()


def all_pairs_dijkstra(G: Converted, cutoff: Any = None, weight: Any = "weight") -> Iterator[Any]:
    return _from_each(G, weight, single_source_dijkstra, cutoff)


def all_pairs_dijkstra_path(
    G: Converted, cutoff: Any = None, weight: Any = "weight"
) -> Iterator[Any]:
    return _from_each(G, weight, single_source_dijkstra_path, cutoff)


def all_pairs_dijkstra_path_length(
    G: Converted, cutoff: Any = None, weight: Any = "weight"
) -> Iterator[Any]:
    return _from_each(G, weight, single_source_dijkstra_path_length, cutoff)


def _astar(
    G: Converted, source: Any, target: Any, heuristic: Any, weight: Any, cutoff: Any
) -> tuple[float, Path]:
    _require(G, "Source", source)
    _require(G, "Target", target)
    estimate = None if heuristic is None else lambda node: heuristic(node, target)
    graph = G.weighted_by(weight)
    found = find_path(A_STAR, graph, [source], target, cutoff or None, heuristic=estimate)
    return _found(found, f"Node {target} not reachable from {source}")


def astar_path(
    G: Converted,
    source: Any,
    target: Any,
    heuristic: Any = None,
    weight: Any = "weight",
    *,
    cutoff: Any = None,
) -> Path:
    return _astar(G, source, target, heuristic, weight, cutoff)[1]


def astar_path_length(
    G: Converted,
    source: Any,
    target: Any,
    heuristic: Any = None,
    weight: Any = "weight",
    *,
    cutoff: Any = None,
) -> float:
    return _astar(G, source, target, heuristic, weight, cutoff)[0]

"""networkx's shortest-path functions, with its own arguments, return types and exceptions."""

from collections.abc import Iterator
from math import ceil, inf
from typing import Any, Final

import networkx as nx

import graphsearch as gs
from graphsearch.adapters.networkx_graph import NetworkXGraph
from graphsearch.algorithms.best_first import A_STAR, DIJKSTRA, SHORTEST_PATH
from graphsearch.backend.calls import Sweep, find_path, paths_of, sweep
from graphsearch.backend.live import OWN, LiveGraph
from graphsearch.backend.simple_paths import cheapest_first
from graphsearch.backend.small_jobs import is_quick_pair, is_short_walk, is_tiny
from graphsearch.backend.snapshot import Snapshot
from graphsearch.core.estimate import Estimate
from graphsearch.core.result import Result

Converted = LiveGraph | Snapshot
Path = list[Any]
Lengths = dict[Any, float]
Paths = dict[Any, Path]

_LARGE_ANSWER: Final = 64  # nodes, from which a search of arrays beats one of the live graph
_SWEEPS_BEFORE_COPYING: Final = 8  # of the whole graph; copying it takes about as long


def _require(G: Converted, role: str, *nodes: Any) -> None:
    for node in nodes:
        if node not in G.G:
            raise nx.NodeNotFound(f"{role} {node} is not in G")


def _require_ends(G: Converted, source: Any, target: Any) -> None:
    if source not in G.G or target not in G.G:
        _require(G, "Source", source)
        _require(G, "Target", target)


def _fastest(G: Converted, source: Any, target: Any, weight: Any) -> tuple[float, Path] | None:
    _require_ends(G, source, target)
    if source == target:
        return 0, [source]
    if weight is None and type(G) is LiveGraph:
        if target in G.G._adj[source]:
            return 1, [source, target]
        if is_quick_pair(G.G, source, target):
            try:
                path = OWN["bidirectional_shortest_path"](G.G, source, target)
            except nx.NetworkXNoPath:
                return None
            return len(path) - 1, path
    return _answer(find_path(SHORTEST_PATH, G.weighted_by(weight), (source,), target))


def _answer(result: Result[Any]) -> tuple[float, Path] | None:
    if not result:
        return None
    return result.cost if len(path := result.path) > 1 else 0, path


def _found(found: tuple[float, Path] | None, failure: str, *nodes: Any) -> tuple[float, Path]:
    if found is None:
        raise nx.NetworkXNoPath(failure.format(*nodes))
    return found


def _sweep(G: Converted, sources: Any, cutoff: Any, weight: Any, backward: bool = False) -> Sweep:
    if not sources:
        raise ValueError("sources must not be empty")
    for source in sources:
        if source not in G.G:
            _require(G, "Target" if backward else "Source", source)
    return sweep(G.weighted_by(weight), sources, cutoff, backward)


def _paths(G: Converted, sources: Any, cutoff: Any, weight: Any, backward: bool = False) -> Paths:
    return paths_of(_sweep(G, sources, cutoff, weight, backward), sources)


def _levels(cutoff: Any) -> Any:
    """Round a cutoff up, since networkx goes on while it is above the level: 1.5 reaches 2."""
    return cutoff if cutoff is None or abs(cutoff) == inf else ceil(cutoff)


def _from_each(G: Converted, single: Any, cutoff: Any, **options: Any) -> Iterator[Any]:
    """Search from every node: in the live graph, and in a copy once that is sure to pay.

    As in networkx, the graph is read at the first item. It is then too late to decline.
    """
    graph: Converted = LiveGraph(G.G)
    until_copying = _SWEEPS_BEFORE_COPYING * len(G.G) if type(G.G._adj) is dict else 1
    for node in G.G:
        if until_copying <= 0 and type(graph) is LiveGraph:
            graph = Snapshot(G.G, {} if (weight := options.get("weight")) is None else {weight: 1})
        try:
            found = single(graph, node, cutoff=cutoff, **options)
        except NotImplementedError:
            found = OWN[single.__name__](G.G, node, cutoff=cutoff, **options)
        if (reached := len(found[0] if type(found) is tuple else found)) >= _LARGE_ANSWER:
            until_copying -= reached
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
        return _paths(G, [end], None, weight, source is None)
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


def bidirectional_shortest_path(G: Converted, source: Any, target: Any) -> Any:
    if is_tiny(G.G):
        return OWN["bidirectional_shortest_path"](G.G, source, target)
    return bidirectional_dijkstra(G, source, target, None)[1]


def single_source_shortest_path(G: Converted, source: Any, cutoff: Any = None) -> Any:
    if is_short_walk(G, source, cutoff):
        return OWN["single_source_shortest_path"](G.G, source, cutoff)
    return _paths(G, [source], _levels(cutoff), None)


def single_source_shortest_path_length(G: Converted, source: Any, cutoff: Any = None) -> Any:
    if is_short_walk(G, source, cutoff):
        return OWN["single_source_shortest_path_length"](G.G, source, cutoff)
    return _sweep(G, [source], _levels(cutoff), None).costs()


def single_target_shortest_path(G: Converted, target: Any, cutoff: Any = None) -> Any:
    if is_short_walk(G, target, cutoff, backward=True):
        return OWN["single_target_shortest_path"](G.G, target, cutoff)
    return _paths(G, [target], _levels(cutoff), None, backward=True)


def single_target_shortest_path_length(G: Converted, target: Any, cutoff: Any = None) -> Any:
    if is_short_walk(G, target, cutoff, backward=True):
        return OWN["single_target_shortest_path_length"](G.G, target, cutoff)
    return _sweep(G, [target], _levels(cutoff), None, backward=True).costs()


def all_pairs_shortest_path(G: Converted, cutoff: Any = None) -> Iterator[Any]:
    return _from_each(G, single_source_shortest_path, cutoff)


def all_pairs_shortest_path_length(G: Converted, cutoff: Any = None) -> Iterator[Any]:
    return _from_each(G, single_source_shortest_path_length, cutoff)


def bidirectional_dijkstra(
    G: Converted, source: Any, target: Any, weight: Any = "weight"
) -> tuple[float, Path]:
    return _found(_fastest(G, source, target, weight), "No path between {} and {}.", source, target)


def dijkstra_path(G: Converted, source: Any, target: Any, weight: Any = "weight") -> Any:
    return single_source_dijkstra(G, source, target, weight=weight)[1]


def dijkstra_path_length(G: Converted, source: Any, target: Any, weight: Any = "weight") -> float:
    is_absent = target not in G.G and source in G.G
    result = None if is_absent else _fastest(G, source, target, weight)
    return _found(result, "Node {} not reachable from {}", target, source)[0]


def single_source_dijkstra(
    G: Converted, source: Any, target: Any = None, cutoff: Any = None, weight: Any = "weight"
) -> Any:
    return multi_source_dijkstra(G, {source}, target, cutoff, weight)


def single_source_dijkstra_path(
    G: Converted, source: Any, cutoff: Any = None, weight: Any = "weight"
) -> Paths:
    return _paths(G, [source], cutoff, weight)


def single_source_dijkstra_path_length(
    G: Converted, source: Any, cutoff: Any = None, weight: Any = "weight"
) -> Lengths:
    return _sweep(G, [source], cutoff, weight).costs()


def multi_source_dijkstra(
    G: Converted, sources: Any, target: Any = None, cutoff: Any = None, weight: Any = "weight"
) -> Any:
    if target is None or not sources:
        reached = _sweep(G, sources, cutoff, weight)
        return reached.costs(), paths_of(reached, sources)
    _require(G, "Source", *sources)
    graph = G.weighted_by(weight)
    if target in sources:
        return 0, [target]
    # Our Dijkstra breaks ties, and adds up costs, as networkx's does.
    found = _answer(find_path(DIJKSTRA, graph, sources, target, cutoff)) if target in G.G else None
    return _found(found, "No path to {}.", target)


def multi_source_dijkstra_path(
    G: Converted, sources: Any, cutoff: Any = None, weight: Any = "weight"
) -> Paths:
    return _paths(G, sources, cutoff, weight)


def multi_source_dijkstra_path_length(
    G: Converted, sources: Any, cutoff: Any = None, weight: Any = "weight"
) -> Lengths:
    return _sweep(G, sources, cutoff, weight).costs()


def all_pairs_dijkstra(G: Converted, cutoff: Any = None, weight: Any = "weight") -> Iterator[Any]:
    return _from_each(G, single_source_dijkstra, cutoff, weight=weight)


def all_pairs_dijkstra_path(
    G: Converted, cutoff: Any = None, weight: Any = "weight"
) -> Iterator[Any]:
    return _from_each(G, single_source_dijkstra_path, cutoff, weight=weight)


def all_pairs_dijkstra_path_length(
    G: Converted, cutoff: Any = None, weight: Any = "weight"
) -> Iterator[Any]:
    return _from_each(G, single_source_dijkstra_path_length, cutoff, weight=weight)


def _astar(
    G: Converted, source: Any, target: Any, heuristic: Any, weight: Any, cutoff: Any
) -> tuple[float, Path]:
    _require_ends(G, source, target)
    estimate: Any = None if heuristic is None else Estimate(lambda node: heuristic(node, target))
    graph = G.weighted_by(weight)
    found = _answer(find_path(A_STAR, graph, [source], target, cutoff or None, estimate))
    return _found(found, "Node {} not reachable from {}", target, source)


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


def _reached(G: Converted, source: Any, backward: bool) -> Any:
    if source not in G.G or is_short_walk(G, source, None, backward):
        return OWN["ancestors" if backward else "descendants"](G.G, source)
    nodes = set(sweep(G.weighted_by(None), (source,), None, backward).costs())
    nodes.remove(source)
    return nodes


def descendants(G: Converted, source: Any) -> Any:
    return _reached(G, source, backward=False)


def ancestors(G: Converted, source: Any) -> Any:
    return _reached(G, source, backward=True)


def all_shortest_paths(
    G: Converted, source: Any, target: Any, weight: Any = None, method: Any = "dijkstra"
) -> Any:
    """Search at once, and list the paths lazily. With none, raise at the first item."""
    if is_tiny(G.G):
        return OWN["all_shortest_paths"](G.G, source, target, weight)
    if source not in G.G:
        missing = "Source {} not in G" if weight is None else "Node {} is not found in the graph"
        raise nx.NodeNotFound(missing.format(source))
    graph = G.weighted_by(weight)
    if weight is not None:
        if isinstance(graph, NetworkXGraph):  # a snapshot has checked all of its costs
            sweep(graph, (source,), None, False)  # to decline any cost that networkx would meet
        # networkx repeats its paths if a free edge leads into the source.
        if any(cost == 0 for _, cost in graph.predecessors(source)):
            return OWN["all_shortest_paths"](G.G, source, target, weight)
    ties = None
    if target in G.G:
        try:
            ties = gs.all_shortest_paths(
                graph, source, goals={target}, tolerance=0, engine="native"
            )
        except (gs.InvalidCostError, gs.EngineError) as error:
            raise NotImplementedError(str(error)) from None
    return _listed(ties, target)


def _listed(ties: Any, target: Any) -> Iterator[Path]:
    if not ties:
        hash(target)  # networkx raises TypeError for what cannot be a node
        raise nx.NetworkXNoPath(f"Target {target} cannot be reached from given sources")
    yield from ties


def shortest_simple_paths(G: Converted, source: Any, target: Any, weight: Any = None) -> Any:
    if is_tiny(G.G) or (source in G.G and target in G.G and target in G.G._adj[source]):
        return OWN["shortest_simple_paths"](G.G, source, target, weight)
    return cheapest_first(G.G, source, target, weight)

"""Guess whether networkx would finish a call in less time than it takes to hand the call over.

Handing over takes as long as a search of a few dozen nodes. A guess reads only a few edges, and
a wrong guess costs only time.
"""

from collections.abc import Mapping
from typing import Any, Final

import networkx as nx

from graphsearch.backend.live import LiveGraph

FEWEST_NODES: Final = 50
FEWEST_NODES_FOR_ALL_PAIRS: Final = 8
# networkx reads so many edges while a call is handed over.
FEWEST_EDGES_BY_HOPS: Final = 400
FEWEST_EDGES_BY_COST: Final = 40
_MOST_STREETS: Final = 8  # at a junction, or moves from a cell
_FEW_SOURCES: Final = 4
_LEAST_BRANCHING: Final = 1.6  # by which a search of streets grows over each of its first hops


def is_tiny(G: Any) -> bool:
    """Tell whether the graph has so few nodes that no search of it is worth setting up."""
    return type(G._adj) is dict and len(G._adj) < FEWEST_NODES


def is_quick_pair(G: Any, source: Any, target: Any) -> bool:
    """Tell whether networkx would be the faster at finding the fewest hops between two nodes.

    Among many neighbours two searches soon meet, and networkx then stops in the middle of a row.
    """
    rows = G._adj
    if type(rows) is not dict or len(rows) < FEWEST_NODES:
        return True
    out, into = rows[source], getattr(G, "_pred", rows)[target]
    if not (0 < len(out) <= _MOST_STREETS and 0 < len(into) <= _MOST_STREETS):
        return True
    return target in out or not out.keys().isdisjoint(into)


def is_short_walk(converted: Any, node: Any, cutoff: Any, backward: bool = False) -> bool:
    """Tell whether networkx would be the faster at counting hops from the node, or to it."""
    G = converted.G
    rows = G._pred if backward and G.is_directed() else G._adj
    if type(rows) is not dict:  # a filtered view, which is slow to read unless it was copied
        return type(converted) is LiveGraph
    if len(rows) < FEWEST_NODES or node not in G or not rows[node]:
        return True
    return cutoff is not None and _reaches_little(G, rows, rows[node], cutoff, None)


def why_small(name: str, G: Any, given: Mapping[str, Any], weight: Any) -> str | None:
    """Say why the job is small, if it seems to be. Bad arguments may raise a built-in error."""
    source, target, rows = given.get("source"), given.get("target"), G._adj
    if "sources" in given:
        source = next(iter(given["sources"]), None)
    if source is None and target is None:
        is_small = len(rows) < FEWEST_NODES_FOR_ALL_PAIRS
        return "the graph is so small that networkx is as fast" if is_small else None
    if type(rows) is not dict:
        return "a filtered view is read through networkx's own code, which is no faster here"
    if len(rows) < FEWEST_NODES:
        return "the graph is so small that networkx is as fast"
    if len(given.get("sources", ())) > _FEW_SOURCES:
        return None
    if source is None or name == "ancestors":
        source, target, rows = target if source is None else source, None, getattr(G, "_pred", rows)
    row = rows[source]
    # Wherever the target is, networkx's all_shortest_paths searches all that the source reaches.
    if target is not None and name != "all_shortest_paths":
        if source == target or (target in row and len(row) <= _MOST_STREETS):
            return "the ends are neighbours"
        # Simple paths may be many, and a snapshot counts hops faster than networkx ever does.
        if weight is None and name != "shortest_simple_paths" and is_quick_pair(G, source, target):
            return None if nx.config.backends["graphsearch"].snapshot else "the ends are close"
    if len(row) <= FEWEST_EDGES_BY_COST and not any(map(rows.get, row)):
        return "the search ends within a hop"
    cutoff = given.get("cutoff")
    if cutoff is not None and _reaches_little(G, rows, row, cutoff, weight):
        return "the cutoff leaves little to search"
    return None


def _reaches_little(G: Any, rows: Any, row: Any, cutoff: Any, weight: Any) -> bool:
    """Judge by the first edge of the row, as if the edges beyond it were alike."""
    if weight is None and cutoff <= 1:
        return True
    neighbour, data = next(iter(row.items()))
    if weight is None:
        hops, fewest = cutoff - 1, FEWEST_EDGES_BY_HOPS
    else:
        data = next(iter(data.values())) if G.is_multigraph() else data
        if not (cost := data.get(weight, 1)):
            return False
        hops, fewest = cutoff / cost, FEWEST_EDGES_BY_COST
    branching = max(len(rows[neighbour]) - 1, _LEAST_BRANCHING)
    return bool(hops < 20 and len(row) * branching**hops < fewest)

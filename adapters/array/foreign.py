"""Copy a graph of igraph or rustworkx, or a scipy matrix. None of the three is imported."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from graphsearch.adapters.array.graph import ArrayGraph
from graphsearch.core.costs import as_number
from graphsearch.core.errors import ArgumentError, InvalidCostError, show, show_edge
from graphsearch.core.nodes import UNSET


def copy_of(graph: Any, library: str, weight: Any) -> ArrayGraph[int]:
    """Return the graph in arrays. Its nodes are its indices."""
    if library == "scipy":
        if weight is not UNSET and weight is not None:
            raise ArgumentError("weight= cannot name the costs of a matrix, which are its entries")
        return ArrayGraph.from_scipy(graph)
    if library == "igraph":
        ends, costs = graph.get_edgelist(), _igraph_costs(graph, weight)
        nodes: Any = range(graph.vcount())
        directed = graph.is_directed()
    else:
        edges = list(graph.weighted_edge_list())
        ends, costs = [edge[:2] for edge in edges], _rustworkx_costs(edges, weight)
        nodes = list(graph.node_indices())  # which has gaps where nodes were removed
        nodes = range(len(nodes)) if nodes == list(range(len(nodes))) else nodes
        directed = hasattr(graph, "in_degree")
    tails, heads = np.array(ends, np.int64).reshape(-1, 2).T
    copy: ArrayGraph[int] = ArrayGraph.from_edges(
        tails, heads, costs, directed=directed, nodes=nodes
    )
    if library == "igraph" and costs is None and weight is UNSET and len(ends):
        first = graph.es[0].attributes()
        copy._unused_numbers = [
            name for name, value in first.items() if type(value) in (int, float)
        ]
    return copy


def _igraph_costs(graph: Any, weight: Any) -> Any:
    names = graph.edge_attributes()
    if weight is None or not graph.ecount() or (weight is UNSET and "weight" not in names):
        return None
    if weight is not UNSET and weight not in names:
        there_are = f"there are {', '.join(map(show, names))}" if names else "there are none"
        raise ArgumentError(f"weight={show(weight)} names no edge attribute; {there_are}")
    return graph.es["weight" if weight is UNSET else weight]


def _rustworkx_costs(edges: list[tuple[int, int, Any]], weight: Any) -> Any:
    payloads = [payload for _, _, payload in edges]
    if weight is None or (weight is UNSET and all(payload is None for payload in payloads)):
        return None
    if callable(weight):
        return list(map(weight, payloads))
    if weight is not UNSET:
        payloads = [one.get(weight) if isinstance(one, Mapping) else None for one in payloads]
    for (tail, head, payload), cost in zip(edges, payloads, strict=True):
        if as_number(cost) is None:
            raise InvalidCostError(
                f"{show_edge(tail, head)} has the payload {show(payload)}, which gives no cost; "
                "pass weight= a function of the payload, or None to count hops"
            )
    return payloads

"""Copy a graph of igraph or rustworkx, or a scipy matrix. None of the three is imported."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np

from graphsearch.adapters.array.graph import ArrayGraph
from graphsearch.core.costs.names import possible_costs
from graphsearch.core.costs.numbers import as_number
from graphsearch.core.errors import ArgumentError, InvalidCostError, show, show_edge
from graphsearch.core.nodes import UNSET


def copy_of(graph: Any, library: str, weight: Any) -> ArrayGraph[int]:
    """Return the graph in arrays. Its nodes are its indices."""
    if library == "scipy":
        if weight is not UNSET and weight is not None:
            raise ArgumentError("weight= cannot name the costs of a matrix, which are its entries")
        return ArrayGraph.from_scipy(graph)
    if not isinstance(weight, Hashable) and not callable(weight):
        raise ArgumentError(
            f"weight= names the costs, and cannot be a {type(weight).__name__} of them; "
            "for those, use ArrayGraph.from_graph(graph, weight=None).with_costs(costs)"
        )
    if library == "igraph":
        ends, (costs, unused) = graph.get_edgelist(), _igraph_costs(graph, weight)
        nodes: Any = range(graph.vcount())
        directed = graph.is_directed()
    else:
        edges = list(graph.weighted_edge_list())
        ends, (costs, unused) = [edge[:2] for edge in edges], _rustworkx_costs(edges, weight)
        nodes = list(graph.node_indices())  # which has gaps where nodes were removed
        nodes = range(len(nodes)) if nodes == list(range(len(nodes))) else nodes
        directed = hasattr(graph, "in_degree")
    tails, heads = np.array(ends, np.int64).reshape(-1, 2).T
    copy = ArrayGraph[int].from_edges(tails, heads, costs, directed=directed, nodes=nodes)
    copy._doubt_costs(unused, "Where you pass the graph")
    return copy


def _igraph_costs(graph: Any, weight: Any) -> tuple[Any, list[Any]]:
    """Return the costs; or None, and the attributes that could be costs."""
    names = graph.edge_attributes()
    if weight is None or not graph.ecount():
        return None, []
    if weight is UNSET and "weight" not in names:
        return None, possible_costs({name: graph.es[name] for name in names})
    if weight is not UNSET and weight not in names:
        there_are = f"there are {', '.join(map(show, names))}" if names else "there are none"
        raise ArgumentError(f"weight={show(weight)} names no edge attribute; {there_are}")
    return graph.es["weight" if weight is UNSET else weight], []


def _rustworkx_costs(edges: list[tuple[int, int, Any]], weight: Any) -> tuple[Any, list[Any]]:
    """Do as `_igraph_costs` does. A payload is a cost, or has attributes as a dict or an object."""
    payloads = [payload for _, _, payload in edges]
    if weight is None:
        return None, []
    if callable(weight):
        return list(map(weight, payloads)), []
    if weight is not UNSET or all(as_number(payload) is None for payload in payloads):
        rows = [p if isinstance(p, Mapping) else getattr(p, "__dict__", {}) for p in payloads]
        names = dict.fromkeys(name for row in rows for name in row)
        is_opaque = any(
            not isinstance(p, Mapping | None) and not row
            for p, row in zip(payloads, rows, strict=True)
        )
        if weight is UNSET and "weight" not in names and not is_opaque:
            return None, possible_costs({n: [row.get(n) for row in rows] for n in names})
        payloads = [row.get("weight" if weight is UNSET else weight) for row in rows]
    for (tail, head, payload), cost in zip(edges, payloads, strict=True):
        if as_number(cost) is None:
            raise InvalidCostError(
                f"{show_edge(tail, head)} has the payload {show(payload)}, which gives no cost; "
                "pass weight= a function of the payload, or None to count hops"
            )
    return payloads, []

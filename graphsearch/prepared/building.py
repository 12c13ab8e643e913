"""Copy a graph into arrays, and contract it."""

from collections.abc import Iterable
from itertools import product
from typing import Any, Final

import numpy as np
from attrs import evolve

from graphsearch.adapters.array.graph import ArrayGraph
from graphsearch.core.capabilities import Capabilities
from graphsearch.core.nodes import N
from graphsearch.core.probing import capabilities_of
from graphsearch.core.query import Query
from graphsearch.engines.table import engine_for
from graphsearch.parallel.progress import Progress, reporting
from graphsearch.prepared.graph import PreparedGraph
from graphsearch.prepared.hierarchy import Hierarchy

_NODES_BETWEEN_REPORTS: Final = 1000


def snapshot(graph: Capabilities[N], asked: Iterable[Any]) -> PreparedGraph[N]:
    """Copy the graph into arrays, with no hierarchy yet.

    A graph does not list its walls, so any wall among the `asked` nodes is added to the copy.
    """
    walls = list(filter(graph.is_blocked, dict.fromkeys(asked)))
    nodes = dict.fromkeys([*graph.require_nodes("prepare"), *walls]) if walls else None
    arrays = graph.numbered_arrays()
    if nodes is not None and arrays is not None:
        nodes = dict.fromkeys(sorted(nodes, key=arrays.index))
    copy = ArrayGraph.from_graph(graph.graph, nodes=nodes)
    rows = copy._arrays
    numbers = np.array(list(map(rows.index, walls)), np.int64)
    return PreparedGraph(rows, copy.directed, copy.metric, numbers)


def build(graph: Capabilities[N], progress: Progress) -> PreparedGraph[N]:
    """Return the graph with its contraction hierarchy."""
    if isinstance(graph.graph, PreparedGraph) and not graph.overridden:
        return graph.graph
    graph.require_nodes("prepare")
    arrays = graph.numbered_arrays()
    cells: Iterable[Any] = ()
    if arrays is not None and arrays.is_grid:
        graph.require_ordered_costs("prepare")  # which names the cell, and not an edge
        cells = product(*map(range, arrays.shape))
    prepared = snapshot(graph, cells)
    prepared.require_ordered_costs("prepare")
    query = Query("prepare", capabilities_of(prepared), "auto")
    if (contraction := engine_for(query).contraction(query)) is not None:
        hierarchy = _contract(contraction, len(prepared.nodes), progress)
        prepared._arrays = evolve(prepared._arrays, hierarchy=hierarchy)
    return prepared


def _contract(contraction: Any, left: int, progress: Progress) -> Hierarchy:
    with reporting("Preparing", left, progress) as advance:
        while count := contraction.advance(_NODES_BETWEEN_REPORTS):
            left -= count
            advance(count)
        hierarchy = Hierarchy.from_arcs(*contraction.finish())
        advance(left)
    return hierarchy

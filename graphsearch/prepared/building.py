"""Copy a graph into arrays, and prepare the copy."""

from collections.abc import Iterable
from itertools import product
from typing import Any

import numpy as np
from attrs import evolve

from graphsearch.adapters.array.graph import ArrayGraph
from graphsearch.arrays.lattice import Lattice
from graphsearch.core.capabilities import Capabilities
from graphsearch.core.nodes import N
from graphsearch.core.probing import capabilities_of
from graphsearch.core.query import Query
from graphsearch.engines.arrays import ArrayEngine
from graphsearch.engines.table import engine_for
from graphsearch.parallel.progress import Progress
from graphsearch.prepared.graph import PreparedGraph
from graphsearch.prepared.map import PreparedMap
from graphsearch.prepared.shortcuts import add_shortcuts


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
    """Return a copy of the graph, with shortcuts if they pay."""
    if isinstance(graph.graph, PreparedGraph) and not (
        graph.overridden or graph.graph._as_prepared
    ):
        return graph.graph
    arrays, source = graph.numbered_arrays(), graph.arc_source()
    if arrays is not None and arrays.is_grid:
        graph.require_ordered_costs("prepare")  # which names the cell, and not an edge
    prepared: Any
    if isinstance(source, Lattice):
        prepared = PreparedMap(evolve(source, hierarchy=None, lists_walls=True))
    else:
        graph.require_nodes("prepare")
        prepared = snapshot(graph, _possible_walls(graph))
        prepared.require_ordered_costs("prepare")
        prepared._arrays = evolve(prepared._arrays, hierarchy=None, guide=None, guide_scale=1)
    if isinstance(engine_for(Query("prepare", capabilities_of(prepared), "auto")), ArrayEngine):
        add_shortcuts(prepared.array_view(), progress)
    return prepared  # type: ignore[no-any-return]


def _possible_walls(graph: Capabilities[N]) -> Iterable[Any]:
    """Return every cell of a grid, or else the nodes under any views, which may avoid some."""
    if (arrays := graph.numbered_arrays()) is not None and arrays.is_grid:
        return product(*map(range, arrays.shape))
    under = graph
    while under.adapter is not None and (inner := under.adapter._underneath()) is not None:
        under = inner
    return () if under is graph else under.nodes() or ()

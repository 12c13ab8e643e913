"""Copy a graph into arrays, and prepare the copy."""

from collections.abc import Iterable
from itertools import chain, product
from typing import Any

import numpy as np
from attrs import evolve

from graphsearch.adapters.array.graph import ArrayGraph
from graphsearch.adapters.graph_view import GraphView
from graphsearch.arrays.lattice import Lattice
from graphsearch.core.adapter import Adapter, require_costs, require_nodes
from graphsearch.core.problem import Problem
from graphsearch.engines.plan import is_native
from graphsearch.parallel.progress import Progress
from graphsearch.prepared.graph import PreparedGraph
from graphsearch.prepared.map import PreparedMap
from graphsearch.prepared.shortcuts import add_shortcuts


def snapshot(
    graph: Adapter, asked: Iterable[Any], needed_by: str = "a batch of searches"
) -> PreparedGraph[Any]:
    """Copy the graph into arrays, with no hierarchy yet.

    Most graphs do not list their walls, so any wall among the `asked` nodes is added to the copy.
    """
    graph._require_named_costs(needed_by)
    nodes, walls = None, []
    if not isinstance(graph, ArrayGraph):
        listed = require_nodes(graph, needed_by)
        if walls := list(filter(graph.is_blocked, dict.fromkeys(chain(listed, asked)))):
            nodes = list(dict.fromkeys(chain(listed, walls)))
            if (arrays := graph._numbered_arrays()) is not None:
                nodes.sort(key=arrays.index)
    copy = ArrayGraph.from_graph(graph, nodes=nodes)
    rows = copy._arrays
    numbers = list(map(rows.index, walls)) if rows.hidden is None else np.flatnonzero(rows.hidden)
    return PreparedGraph(rows, copy.directed, copy.metric, np.array(numbers, np.int64))


def build(graph: Adapter, progress: Progress) -> PreparedGraph[Any]:
    """Return a copy of the graph, with shortcuts if they pay."""
    if isinstance(graph, PreparedGraph) and not graph._as_prepared:
        return graph
    arrays, source = graph._numbered_arrays(), graph._arcs_out
    if arrays is not None and arrays.is_grid:
        require_costs(graph, "prepare")  # which names the cell, and not an edge
    prepared: Any
    if isinstance(source, Lattice):
        prepared = PreparedMap(evolve(source, hierarchy=None, lists_walls=True))
    else:
        require_nodes(graph, "prepare")
        prepared = snapshot(graph, _possible_walls(graph), "prepare")
        prepared.require_ordered_costs("prepare")
        prepared._arrays = evolve(prepared._arrays, hierarchy=None, guide=None, guide_scale=1)
    if is_native(prepared, Problem("prepare")):
        add_shortcuts(prepared.array_view(), progress)
    return prepared  # type: ignore[no-any-return]


def _possible_walls(graph: Adapter) -> Iterable[Any]:
    """Return every cell of a grid, or else the nodes under any views, which may avoid some."""
    if (arrays := graph._numbered_arrays()) is not None and arrays.is_grid:
        return product(*map(range, arrays.shape))
    under = graph
    while isinstance(view := getattr(under, "_users_graph", under), GraphView):
        under = view._inner
    return () if under is graph else under.nodes or ()

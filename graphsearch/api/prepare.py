"""Spend time once on a graph that will be asked many questions."""

from itertools import product
from typing import Any, Final

import numpy as np
from attrs import evolve

from graphsearch.adapters.array_graph import ArrayGraph
from graphsearch.adapters.grid import Grid
from graphsearch.adapters.networkx_graph import Weight
from graphsearch.adapters.wrapping import as_graph
from graphsearch.api.engines import kernel, native_view
from graphsearch.api.progress import Progress, reporting
from graphsearch.core.capabilities import nodes_of, require_ordered_costs
from graphsearch.core.hierarchy import Hierarchy
from graphsearch.core.protocols import UNSET, GraphLike, N
from graphsearch.core.views import SparseView
from graphsearch.prepared.graph import PreparedGraph

_NODES_BETWEEN_REPORTS: Final = 1000


def prepare(
    graph: GraphLike[N], *, weight: Weight = UNSET, progress: Progress = None
) -> PreparedGraph[N]:
    """Build a contraction hierarchy of a finite graph, for `shortest_path` and its kin.

    Road networks gain most. In a graph that contracts badly, such as a social network, the
    densest part is left as it is, so time and memory stay in proportion to the graph's size.

    Args:
        graph: Any finite graph whose costs fit an `ArrayGraph`, and are 0 or more.
        weight: For a bare networkx graph, as in `NetworkXGraph`.
        progress: By default a bar is drawn on a terminal. True or false insists,
            and a function is called with `(done, total)`.

    Examples:
        >>> import graphsearch as gs
        >>> roads = gs.prepare({"A": {"B": 1, "C": 5}, "B": {"C": 2}})
        >>> gs.shortest_path(roads, "A", "C").path
        ['A', 'B', 'C']
    """
    source = as_graph(graph, weight)
    if isinstance(source, PreparedGraph):
        return source
    nodes_of(source, "prepare")
    if isinstance(source, Grid):  # which names the cell, where its snapshot would name an edge
        source.require_ordered_costs("prepare")
    snapshot: ArrayGraph[Any] = (
        _with_walls(source) if isinstance(source, Grid) else ArrayGraph.from_graph(source)
    )
    require_ordered_costs(snapshot, "prepare")
    view = snapshot.array_view()
    hierarchy = _contract(view, progress) if native_view(snapshot, "auto") else None
    walls = np.flatnonzero(~source.array_view().open) if isinstance(source, Grid) else None
    return PreparedGraph(
        evolve(view, hierarchy=hierarchy), snapshot.directed, snapshot.metric, walls
    )


def _with_walls(grid: Grid) -> ArrayGraph[Any]:
    """Keep the walls as lone nodes, so that they stay unreachable and do not become unknown."""
    return ArrayGraph.from_graph(grid, nodes=product(*map(range, grid.shape)))


def _contract(view: SparseView, progress: Progress) -> Hierarchy:
    left = len(view.numbering)
    with reporting("Preparing", left, progress) as advance:
        contraction = kernel("contraction").Contraction(view)
        while count := contraction.advance(_NODES_BETWEEN_REPORTS):
            left -= count
            advance(count)
        hierarchy = Hierarchy.from_arcs(*contraction.finish())
        advance(left)
    return hierarchy

"""The lowest cost from one or more starts to everything that they reach."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from graphsearch.adapters.networkx_graph import Weight
from graphsearch.adapters.wrapping import as_graph
from graphsearch.algorithms.best_first import settled
from graphsearch.api.engines import Engine, kernel, native_view
from graphsearch.api.questions import cost_limit, open_starts
from graphsearch.core import capabilities
from graphsearch.core.arguments import require_flag, warn_of_dropped_numbers
from graphsearch.core.cost_limit import NO_COST_LIMIT, CostLimit
from graphsearch.core.distances import Distances, TreeDistances
from graphsearch.core.errors import ArgumentError
from graphsearch.core.protocols import UNSET, Graph, GraphLike, N, Unset

if TYPE_CHECKING:
    from graphsearch.core.views import ArrayView


def distances(
    graph: GraphLike[N],
    start: N | Unset = UNSET,
    *,
    starts: Iterable[N] | None = None,
    max_cost: float | None = None,
    reverse: bool = False,
    weight: Weight = UNSET,
    engine: Engine = "auto",
) -> Distances[N]:
    """Map each node that can be reached to its lowest cost.

    A negative cost raises `InvalidCostError`. One that the search never meets goes unnoticed
    in a bare graph of over 100 nodes, an implicit graph, or a graph edited after its check.

    Args:
        graph: A graph, a dict of neighbours or a networkx graph.
        start: Where costs are measured from. Give this or `starts`.
        starts: Several nodes; each cost is then from the nearest.
        max_cost: Leave out what costs more. An infinite graph needs this.
        reverse: Measure the cost to the start, not from it.
        weight: For a bare networkx graph, as in `NetworkXGraph`.
        engine: As for `dfs`.

    Examples:
        >>> import graphsearch as gs
        >>> reach = gs.distances({"A": {"B": 1, "C": 5}, "B": {"C": 2}}, "A")
        >>> dict(reach), reach.path_to("C")
        ({'A': 0, 'B': 1, 'C': 3}, ['A', 'B', 'C'])
    """
    if (start is UNSET) == (starts is None):
        raise ArgumentError("distances needs exactly one of start and starts=")
    wrapped, reverse = as_graph(graph, weight), require_flag(reverse, "reverse")
    warn_of_dropped_numbers(starts, "starts")
    given: Iterable[Any] = [start] if starts is None else starts
    roots = open_starts(wrapped, given)
    limit = cost_limit(max_cost)
    capabilities.require_ordered_costs(wrapped, "distances", roots)
    revision = capabilities.revision_of(wrapped)
    if view := native_view(wrapped, engine):
        found = _natively(wrapped, view, roots, limit, reverse)
    else:
        found = _in_python(wrapped, roots, limit, reverse)
    capabilities.require_unchanged(wrapped, revision)
    return found


def _in_python(graph: Graph[N], roots: list[N], limit: CostLimit, reverse: bool) -> Distances[N]:
    tree = settled(graph, roots, "distances", limit, reverse)
    cost = tree.cost
    if limit is not NO_COST_LIMIT:
        cost = {node: total for node, total in cost.items() if limit.admits(total)}
    view = graph.array_view() if hasattr(graph, "array_view") else None
    locate = partial(capabilities.locate, graph)
    return TreeDistances(cost, tree.parent, view, locate, "python", reverse)


def _natively(
    graph: Graph[N], view: ArrayView, roots: list[Any], limit: CostLimit, reverse: bool
) -> Distances[N]:
    from graphsearch.core.dense_distances import DenseDistances

    numbers = [view.index(root) for root in roots]
    max_cost = limit.for_kernel(view.integral)
    reached, costs, parents = kernel("sweep").distances(view, numbers, max_cost, reverse)
    locate = partial(capabilities.locate, graph)
    if reached is None:
        return DenseDistances(costs, parents, view, locate, reverse)
    nodes = view.labels(reached)
    cost = dict(zip(nodes, costs.astype("int64" if view.integral else float).tolist(), strict=True))
    inner = parents >= 0
    parent = dict(zip(view.labels(reached[inner]), view.labels(parents[inner]), strict=True))
    return TreeDistances(cost, parent, view, locate, "native", reverse)

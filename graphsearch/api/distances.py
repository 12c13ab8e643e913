"""The lowest cost from one or more starts to everything that they reach."""

from collections.abc import Iterable, Mapping
from math import inf
from typing import Any

from attrs import evolve

from graphsearch.adapters.networkx_graph import Weight
from graphsearch.algorithms.best_first import DIJKSTRA
from graphsearch.algorithms.breadth_first import BFS
from graphsearch.api.queries import build_query
from graphsearch.core.arguments import require_flag
from graphsearch.core.costs import as_number
from graphsearch.core.distances import Distances
from graphsearch.core.errors import ArgumentError, InvalidCostError, show
from graphsearch.core.protocols import UNSET, GraphLike, N, Unset
from graphsearch.core.query import Query
from graphsearch.engines.table import EngineName, ask


def _breadth_first_if_hops(query: Query[N]) -> Query[N]:
    if not query.graph.counts_hops or query.start_costs:
        return query
    return evolve(query, search=BFS, max_depth=query.max_cost.for_ints)


DISTANCES = evolve(DIJKSTRA, name="distances", choose=_breadth_first_if_hops)


def distances(
    graph: GraphLike[N],
    start: N | Unset = UNSET,
    *,
    starts: Iterable[N] | None = None,
    start_costs: Mapping[N, Any] | None = None,
    max_cost: float | None = None,
    reverse: bool = False,
    weight: Weight = UNSET,
    engine: EngineName = "auto",
) -> Distances[N]:
    """Map each node that can be reached to its lowest cost.

    Pick it for all that lies within a cost, or for paths from one start to many nodes.

    Args:
        graph: A graph, a dict of neighbours or a networkx graph.
        start: Where costs are measured from. Give this, `starts` or `start_costs`.
        starts: Several nodes; each cost is then from the nearest.
        start_costs: Further starts, each with what it costs to begin there: 0 or more.
        max_cost: Leave out what costs more. An infinite graph needs this.
        reverse: Measure the cost to the start, not from it.
        weight: None makes every edge cost 1. For a networkx graph, the edge attribute that holds
            the cost, or a function of `(u, v, data)`; if left out, `"weight"`, or 1 without it.
        engine: `"auto"` takes a compiled kernel where one fits; `"python"` and `"native"` insist.

    Returns:
        A `Distances`: a mapping from each reached node to its cost, which also has `path_to(node)`.

    Raises:
        NodeNotFoundError: A start is not in the graph.
        MissingCapabilityError: `reverse` is true, and the graph has no `predecessors`.
        InvalidCostError: A cost is negative, missing or not a number. A negative cost that the
            search never meets goes unnoticed in a bare dict or networkx graph of over 100 nodes, an
            implicit graph, or a graph edited after its check.
        ArgumentError: An argument is missing, out of range or in conflict with another.
        EngineError: `engine="native"` was given, and no kernel fits.

    Examples:
        >>> import graphsearch as gs
        >>> reach = gs.distances({"A": {"B": 1, "C": 5}, "B": {"C": 2}}, "A")
        >>> dict(reach), reach.path_to("C")
        ({'A': 0, 'B': 1, 'C': 3}, ['A', 'B', 'C'])
    """
    if start_costs is not None and start is UNSET and starts is None:
        starts = ()
    query = build_query(
        DISTANCES,
        graph,
        start,
        starts=starts,
        goals=(),
        max_cost=max_cost,
        weight=weight,
        engine=engine,
    )
    if start_costs is not None:
        _add_head_starts(query, start_costs)
    query.backward = require_flag(reverse, "reverse")
    query.graph.listing(query.backward, query.name)
    return ask(query, lambda engine: engine.distances(query))


def _add_head_starts(query: Query[N], given: Any) -> None:
    if not hasattr(given, "items"):  # which a pandas Series has too
        raise ArgumentError(f"start_costs takes a mapping from nodes to costs, not {show(given)}")
    costs: dict[N, float] = {}
    for node, value in given.items():
        if (cost := as_number(value)) is None or cost < 0:
            raise InvalidCostError(
                f"start_costs gives {show(value)} for node {show(node)}, which is not a number of "
                "0 or more"
            )
        start = query.graph.locate(node)
        costs[start] = min(cost, costs.get(start, inf))
    query.start_costs = {
        start: cost for start, cost in costs.items() if cost < inf and query.max_cost.admits(cost)
    }
    query.given_starts = tuple(dict.fromkeys([*query.given_starts, *costs]))
    query.starts = query.graph.open_nodes(
        tuple(s for s in query.given_starts if s in query.start_costs or s not in costs)
    )

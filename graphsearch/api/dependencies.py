"""Graphs of steps that wait for one another: their order, their layers and their cycles."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from graphsearch.adapters.networkx_graph import Weight
from graphsearch.algorithms.cycles import undirected_cycle
from graphsearch.api.queries import build_reach_query
from graphsearch.core.capabilities import Capabilities
from graphsearch.core.checked_edges import checked_records
from graphsearch.core.edge_records import edge_records
from graphsearch.core.errors import CycleError
from graphsearch.core.protocols import UNSET, GraphLike, N
from graphsearch.core.query import Query
from graphsearch.engines.table import EngineName, ask


def _is_undirected(graph: Capabilities[Any]) -> bool:
    arrays: Any = graph.numbered_arrays()
    has_one_way_moves = arrays is not None and arrays.is_grid and not arrays.leads_back
    return graph.is_two_way and not (graph.overridden or has_one_way_moves)


@contextmanager
def needing_no_cycle(query: Query[Any]) -> Iterator[None]:
    """Reword the `CycleError` of an undirected graph, in which every edge is a cycle."""
    try:
        yield
    except CycleError as error:
        if not _is_undirected(query.graph):
            raise
        raise CycleError(
            f"the graph is undirected, so each edge leads back too, and {query.name} needs a "
            "directed graph with no cycle",
            error.cycle,
        ) from None


def topological_order(
    graph: GraphLike[N],
    *,
    starts: Iterable[N] | None = None,
    weight: Weight = UNSET,
    engine: EngineName = "auto",
) -> list[N]:
    """List the nodes so that each edge leads forwards.

    Pick it to order steps that depend on one another, with an edge from each to those that wait for
    it.

    Args:
        graph: A graph, a dict of neighbours or a networkx graph.
        starts: Consider only what these nodes reach. An implicit graph needs this.
        weight: None makes every edge cost 1. For a networkx graph, the edge attribute that holds
            the cost, or a function of `(u, v, data)`; if left out, `"weight"`, or 1 without it.
        engine: `"auto"` takes a compiled kernel where one fits; `"python"` and `"native"` insist.

    Returns:
        The nodes, each before all that it has an edge to.

    Raises:
        CycleError: There is a cycle, which is the error's `cycle`. In an undirected graph, any edge
            is one.
        MissingCapabilityError: No start is given, and the graph does not list its `nodes`.
        NodeNotFoundError: A start is not in the graph.
        InvalidCostError: A cost is missing or is not a number.
        EngineError: `engine="native"` was given, and no kernel fits.

    Examples:
        >>> import graphsearch as gs
        >>> gs.topological_order({"link": ["ship"], "compile": ["link"]})
        ['compile', 'link', 'ship']
    """
    query = build_reach_query("topological_order", graph, weight, engine, starts=starts)
    with needing_no_cycle(query):
        return ask(query, lambda engine: engine.topological_order(query))


def layers(
    graph: GraphLike[N],
    *,
    starts: Iterable[N] | None = None,
    weight: Weight = UNSET,
    engine: EngineName = "auto",
) -> list[list[N]]:
    """Group the nodes into topological generations.

    Pick it to see which steps can run at the same time.

    Args:
        graph: A graph, a dict of neighbours or a networkx graph.
        starts: Consider only what these nodes reach. An implicit graph needs this.
        weight: None makes every edge cost 1. For a networkx graph, the edge attribute that holds
            the cost, or a function of `(u, v, data)`; if left out, `"weight"`, or 1 without it.
        engine: `"auto"` takes a compiled kernel where one fits; `"python"` and `"native"` insist.

    Returns:
        A list of nodes for each layer. Each node is in the first layer after all that lead to it.

    Raises:
        CycleError: There is a cycle, which is the error's `cycle`.
        MissingCapabilityError: No start is given, and the graph does not list its `nodes`.
        NodeNotFoundError: A start is not in the graph.

    Examples:
        >>> import graphsearch as gs
        >>> gs.layers({"fetch": ["build", "docs"], "build": ["ship"], "docs": ["ship"]})
        [['fetch'], ['build', 'docs'], ['ship']]
    """
    query = build_reach_query("layers", graph, weight, engine, starts=starts)
    with needing_no_cycle(query):
        return ask(query, lambda engine: engine.layers(query))


def find_cycle(
    graph: GraphLike[N],
    *,
    starts: Iterable[N] | None = None,
    weight: Weight = UNSET,
    engine: EngineName = "auto",
) -> list[N] | None:
    """Find a cycle, if there is one.

    In an undirected graph, a cycle uses no edge twice, and is looked for in Python. A loop is one,
    and so are two parallel edges. A bare dict is directed.

    Args:
        graph: A graph, a dict of neighbours or a networkx graph.
        starts: Consider only what these nodes reach. An implicit graph needs this.
        weight: None makes every edge cost 1. For a networkx graph, the edge attribute that holds
            the cost, or a function of `(u, v, data)`; if left out, `"weight"`, or 1 without it.
        engine: `"auto"` takes a compiled kernel where one fits; `"python"` and `"native"` insist.

    Returns:
        The cycle's nodes with the first again at the end, as in a `CycleError`; or None.

    Raises:
        MissingCapabilityError: No start is given, and the graph does not list its `nodes`.
        NodeNotFoundError: A start is not in the graph.

    Examples:
        >>> import graphsearch as gs
        >>> gs.find_cycle({"a": ["b"], "b": ["a"]}), gs.find_cycle({"a": ["b"]})
        (['b', 'a', 'b'], None)
    """
    query = build_reach_query("find_cycle", graph, weight, engine, starts=starts)

    def neighbours(node: N) -> list[N]:
        return [head for head, _, _ in checked_records(node, edge_records(query.graph, node))]

    if _is_undirected(query.graph):
        return ask(query, lambda _: undirected_cycle(neighbours, query.roots())) or None
    try:
        ask(query, lambda engine: engine.topological_order(query))
    except CycleError as error:
        return error.cycle
    return None


def count_paths(
    graph: GraphLike[N], start: N, goal: N, *, weight: Weight = UNSET, engine: EngineName = "auto"
) -> int:
    """Count the paths of an acyclic graph exactly, in one pass and without listing them.

    They are those that `all_paths` would yield, so parallel edges make no further paths.

    Args:
        graph: A graph, a dict of neighbours or a networkx graph.
        start: Where the paths begin.
        goal: Where they end.
        weight: None makes every edge cost 1. For a networkx graph, the edge attribute that holds
            the cost, or a function of `(u, v, data)`; if left out, `"weight"`, or 1 without it.
        engine: `"auto"` takes a compiled kernel where one fits; `"python"` and `"native"` insist.

    Returns:
        The number of paths; 1 if the start is the goal.

    Raises:
        CycleError: The start reaches a cycle, which is the error's `cycle`.
        NodeNotFoundError: The start or the goal is not in the graph.

    Examples:
        >>> import graphsearch as gs
        >>> gs.count_paths({n: [n + 1, n + 2] for n in range(100)}, 0, 100)
        573147844013817084101
    """
    query = build_reach_query("count_paths", graph, weight, engine, start)
    end = query.graph.locate(goal)
    with needing_no_cycle(query):
        return ask(query, lambda engine: engine.count_paths(query, end))

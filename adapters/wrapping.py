"""Accept a dict or a networkx graph wherever a graph is asked for."""

from collections.abc import Mapping
from itertools import islice
from typing import Any, Final

from graphsearch.adapters.adjacency_list import AdjacencyList
from graphsearch.adapters.mapping_graph import MappingGraph
from graphsearch.adapters.networkx_graph import NetworkXGraph, Weight
from graphsearch.core.arguments import TABLE_ADVICE, is_table, require_not_async
from graphsearch.core.errors import ArgumentError, MissingCapabilityError
from graphsearch.core.protocols import UNSET, Graph, GraphLike, N

CHECKED_WHOLE_UP_TO: Final = 100  # nodes; a larger graph is wrapped in constant time


def as_graph(graph: GraphLike[N], weight: Weight = UNSET) -> Graph[N]:
    """Return the object as a `Graph`, in an adapter if it needs one."""
    given: Any = graph
    if hasattr(given, "is_multigraph"):  # first: a DiGraph has a `successors` of another kind
        if _is_small(given):
            return NetworkXGraph(given, weight=weight)
        return NetworkXGraph.unchecked(given, weight)
    if weight is not UNSET:
        raise ArgumentError(
            f"weight= is for a bare networkx graph, and {_instead_of_weight(given)}"
        )
    if hasattr(given, "successors"):
        if not type(given).__module__.startswith("graphsearch."):
            require_not_async(given.successors, "successors")
        return given  # type: ignore[no-any-return]
    if isinstance(given, Mapping):
        return AdjacencyList(given) if len(given) <= CHECKED_WHOLE_UP_TO else MappingGraph(given)
    raise MissingCapabilityError(_not_a_graph(given))


def _is_small(networkx_graph: Any) -> bool:
    # Not len(), which counts a filtered view's nodes one by one.
    return next(islice(networkx_graph, CHECKED_WHOLE_UP_TO, None), UNSET) is UNSET


def _instead_of_weight(given: Any) -> str:
    if hasattr(given, "successors"):
        return f"this {type(given).__name__} has its costs already"
    if isinstance(given, Mapping):
        return (
            f"this {type(given).__name__} holds its costs as {{neighbour: cost}}; if it holds "
            "{neighbour: attributes}, pass networkx.DiGraph(mapping)"
        )
    return _not_a_graph(given)


def _not_a_graph(given: object) -> str:
    return (
        f"a {type(given).__name__} is not a graph, as it has no successors(node); {_advice(given)}"
    )


def _advice(given: object) -> str:
    if is_table(given):
        return TABLE_ADVICE
    if callable(given):
        return "wrap a function in ImplicitGraph"
    if hasattr(given, "tocoo"):
        return "use ArrayGraph.from_scipy"
    if isinstance(given, str) or hasattr(given, "__fspath__"):
        return "use graphsearch.read for a file, or Grid.from_text for a maze"
    return "use Grid for a map, or AdjacencyList.from_edges for edges (in graphsearch.adapters)"

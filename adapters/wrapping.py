"""Accept a dict, or another library's graph, wherever a graph is asked for."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import islice
from typing import Any, Final

from graphsearch.adapters.hops import HopGraph
from graphsearch.adapters.mapping_graph import MappingGraph
from graphsearch.adapters.networkx_graph import NetworkXGraph, Weight
from graphsearch.core.adapter import Adapter
from graphsearch.core.arguments import TABLE_ADVICE, is_table, require_not_async
from graphsearch.core.errors import ArgumentError, MissingCapabilityError
from graphsearch.core.probing import is_graph, is_networkx
from graphsearch.core.protocols import UNSET, Graph, GraphLike, N

CHECKED_WHOLE_UP_TO: Final = 100  # nodes; a larger graph is wrapped in constant time
_FOREIGN: Final = {("igraph", "Graph"), ("rustworkx", "PyGraph"), ("rustworkx", "PyDiGraph")}


def as_graph(
    graph: GraphLike[N], weight: Weight = UNSET, is_plain: Callable[[Any], bool] | None = None
) -> Graph[N]:
    """Return the object as a `Graph`, in an adapter if it needs one.

    `is_plain` is a quick test that a source of arcs holds nothing that an audit would find.
    """
    given: Any = graph
    if isinstance(given, Adapter):
        if weight is UNSET:
            return given  # type: ignore[return-value]
        wrapped: Any = given
    elif type(given) is not dict and (library := _library_of(given.__class__)):
        from graphsearch.adapters.array.foreign import copy_of  # here, since it imports numpy

        wrapped, weight = copy_of(given, library, weight), None if weight is None else UNSET
    elif type(given) is not dict and is_networkx(given):  # a DiGraph's `successors` is not ours
        wrapped = NetworkXGraph.unchecked(given, weight)
        if weight is not None and _is_small(given._adj):
            wrapped._audited_names = ()
            if not (is_plain and is_plain(wrapped._arc_source(False))):
                wrapped._audit()
        return wrapped  # type: ignore[no-any-return]
    elif is_graph(given):
        require_not_async(given.successors, "successors")
        wrapped = given
    elif isinstance(given, (dict, Mapping)):
        wrapped = MappingGraph(given)
        wrapped.is_audited = len(given) <= CHECKED_WHOLE_UP_TO
        if wrapped.is_audited and not (is_plain and is_plain(wrapped._arc_source(False))):
            wrapped.audit(check_costs=weight is UNSET)
    elif weight is UNSET or weight is None:
        raise MissingCapabilityError(_not_a_graph(given))
    if weight is not UNSET and weight is not None:
        raise ArgumentError(
            f"weight= names the costs of a bare networkx graph, and {_instead_of_weight(given)}"
        )
    return wrapped if weight is UNSET else HopGraph(wrapped)


@lru_cache(256)
def _library_of(kind: Any) -> str | None:
    """Name the library of a graph that must be copied. Their own `successors` are not ours."""
    for base in kind.__mro__:
        package, name = base.__module__.partition(".")[0], base.__name__
        if (package, name) in _FOREIGN or (package == "scipy" and hasattr(base, "tocoo")):
            return package  # type: ignore[no-any-return]
    return None


def _is_small(rows: Any) -> bool:
    if type(rows) is dict:
        return len(rows) <= CHECKED_WHOLE_UP_TO
    # Not len(), which counts a filtered view's nodes one by one.
    return next(islice(rows, CHECKED_WHOLE_UP_TO, None), UNSET) is UNSET


def _instead_of_weight(given: Any) -> str:
    if is_graph(given):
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
    if isinstance(given, str) or hasattr(given, "__fspath__"):
        return "use graphsearch.read for a file, or Grid.from_text for a maze"
    return "use Grid for a map, or AdjacencyList.from_edges for edges (in graphsearch.adapters)"

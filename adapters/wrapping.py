"""Accept a dict, a user's class or another library's graph wherever a graph is asked for."""

from collections.abc import Mapping
from typing import Any, Final

from graphsearch.adapters.keyed.graph import KeyedGraph
from graphsearch.adapters.mapping_graph import MappingGraph
from graphsearch.adapters.networkx_graph import NetworkXGraph, Weight
from graphsearch.adapters.networkx_views import is_networkx
from graphsearch.core.adapter import Adapter
from graphsearch.core.arguments import TABLE_ADVICE, is_table
from graphsearch.core.errors import ArgumentError, MissingCapabilityError
from graphsearch.core.graph_kind import MAX_KINDS, METHODS, is_ours
from graphsearch.core.protocols import UNSET, GraphLike
from graphsearch.core.user_graph import UserGraph

_FOREIGN: Final = {("igraph", "Graph"), ("rustworkx", "PyGraph"), ("rustworkx", "PyDiGraph")}
_PATCHES: Final = METHODS | {"nodes"}
# For each type met so far: the adapter that wraps it, `Adapter` if it is one of ours, or the name
# of the library from which it must be copied.
_WRAPPERS: Final[dict[type, Any]] = {}


def open_graph(graph: GraphLike[Any], weight: Weight = UNSET) -> Adapter:
    """Return the graph as an adapter, for one call."""
    given: Any = graph
    wrapper = _WRAPPERS.get(type(given)) or _wrapper_for(given)
    if wrapper is Adapter:
        opened: Adapter = given if _PATCHES.isdisjoint(given.__dict__) else UserGraph(given)
    elif wrapper is NetworkXGraph:
        return NetworkXGraph.__new__(NetworkXGraph)._wrap(given, weight)
    elif type(wrapper) is not str:
        opened = wrapper(given)
    else:
        from graphsearch.adapters.array.foreign import copy_of  # here, since it imports numpy

        opened, weight = copy_of(given, wrapper, weight), None if weight is None else UNSET
    if opened._key is not None:
        opened = KeyedGraph(opened)
    if weight is UNSET:
        return opened
    if weight is not None:
        raise ArgumentError(
            f"weight= names the costs of a bare networkx graph, and {_instead_of_weight(given)}"
        )
    from graphsearch.adapters.hops import HopGraph  # here, since a view imports this module

    return HopGraph(opened)


def _wrapper_for(graph: Any) -> Any:
    kind = type(graph)
    if hasattr(kind, "_reopened"):
        wrapper: Any = _open_afresh
    elif isinstance(graph, Adapter):
        wrapper = Adapter if is_ours(kind) else UserGraph
    elif library := _library_of(kind):
        wrapper = library
    elif is_networkx(graph):  # a DiGraph's `successors` is not ours
        wrapper = NetworkXGraph
    elif hasattr(graph, "successors"):
        wrapper = UserGraph
    elif isinstance(graph, Mapping):
        wrapper = MappingGraph
    else:
        raise MissingCapabilityError(
            f"a {kind.__name__} is not a graph, as it has no successors(node); {_advice(graph)}"
        )
    # Remember only an answer that follows from the type, and not from this one instance.
    if hasattr(kind, "successors") or hasattr(kind, "is_multigraph") or kind is dict:
        if len(_WRAPPERS) >= MAX_KINDS:
            _WRAPPERS.clear()
        _WRAPPERS[kind] = wrapper
    return wrapper


def _open_afresh(graph: Any) -> Adapter:
    """Open an adapter that holds what an edit since the last call could have made stale."""
    fresh: Adapter = graph._reopened()
    is_changed = fresh is graph and not (is_ours(type(graph)) and _PATCHES.isdisjoint(vars(graph)))
    return UserGraph(fresh) if is_changed else fresh


def _library_of(kind: type) -> str | None:
    """Name the library of a graph that must be copied. Their own `successors` are not ours."""
    for base in kind.__mro__:
        package, name = base.__module__.partition(".")[0], base.__name__
        if (package, name) in _FOREIGN or (package == "scipy" and hasattr(base, "tocoo")):
            return package
    return None


def _instead_of_weight(given: Any) -> str:
    if hasattr(given, "successors"):
        return f"this {type(given).__name__} has its costs already"
    return (
        f"this {type(given).__name__} holds its costs as {{neighbour: cost}}; if it holds "
        "{neighbour: attributes}, pass networkx.DiGraph(mapping)"
    )


def _advice(given: object) -> str:
    if is_table(given):
        return TABLE_ADVICE
    if callable(given):
        return "wrap a function in ImplicitGraph"
    if isinstance(given, str) or hasattr(given, "__fspath__"):
        return "use graphsearch.read for a file, or Grid.from_text for a maze"
    return "use Grid for a map, or AdjacencyList.from_edges for edges (in graphsearch.adapters)"

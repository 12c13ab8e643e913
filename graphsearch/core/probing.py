"""Find out what a graph offers. No other module looks for a graph's optional members.

Two rules keep `successors` the truth:

- A member counts only if it has the shape that its protocol describes. One that merely shares
  a hook's name is passed over, in favour of any that the class inherits.
- A hook that describes the edges is outdated if a subclass overrides the `successors` beside it.
"""

import inspect
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from operator import itemgetter
from types import SimpleNamespace
from typing import Any, Final, NamedTuple

from graphsearch.core.adapter import Adapter
from graphsearch.core.capabilities import Capabilities
from graphsearch.core.derived_predecessors import DerivedPredecessors
from graphsearch.core.errors import NodeNotFoundError
from graphsearch.core.nodes import N
from graphsearch.core.protocols import Graph
from graphsearch.core.signatures import accepts

# In the order of their fields in `Capabilities`, each with its number of arguments.
_METHODS: Final = {
    "neighbour_map": 1,
    "heuristic": 1,
    "position": 1,
    "locate": 1,
    "is_blocked": 1,
    "require_ordered_costs": 1,
    "array_view": 0,
}
_LISTINGS: Final = {"successors": 1, "predecessors": 1, "labelled_successors": 1}
_ARITIES: Final = _METHODS | _LISTINGS
_NAMES: Final = frozenset(_ARITIES)
_ARGUMENT_NAMES: Final = {
    "heuristic": {"goals", "targets", "ends", "destinations"},
    "neighbour_map": {"backward", "backwards", "reverse"},
}
_INDEPENDENT_OF_EDGES: Final = ("position", "locate", "is_blocked", "successors")


def is_networkx(value: object) -> bool:
    """Tell whether the value is a networkx graph, without importing networkx."""
    return hasattr(value, "is_multigraph") and hasattr(value, "_adj")


def is_graph(value: object) -> bool:
    """Tell whether the value has the one method that a graph needs."""
    return hasattr(value, "successors")


def capabilities_of(graph: Graph[N]) -> Capabilities[N]:
    """Build the record of what the graph offers."""
    given: Any = graph
    if isinstance(graph, Adapter):
        graph._begin_call()
        kind: type = type(graph)
        holders = _holders_in_ours(kind)
        if holders is not None and _NAMES.isdisjoint(graph.__dict__):
            reversible = given if given.predecessors is not None else None
            labelled = given if given.labelled else None
            flags = False, (), given.unit_costs, given.directed
            return Capabilities(graph, graph, *flags, reversible, labelled, *holders((None, graph)))
    return _probe(graph)


def own_arrays(graph: Any) -> Any:
    """Return the arrays of one of our array graphs or grids, if no subclass or patch changes it."""
    is_ours = isinstance(graph, Adapter) and _has_own_arrays(type(graph))  # type: ignore[arg-type]
    return graph.array_view() if is_ours and _NAMES.isdisjoint(graph.__dict__) else None


@cache
def _has_own_arrays(kind: type) -> bool:
    return _is_ours(kind) and hasattr(kind, "array_view")


@cache
def _holders_in_ours(kind: type) -> Callable[[tuple[None, Any]], Any] | None:
    """Our own classes are trusted, so it is enough to know which members they have.

    Return a function that picks, for each member, from the pair `(None, graph)`.
    """
    names = "nodes", "revision", *_METHODS
    return itemgetter(*(hasattr(kind, name) for name in names)) if _is_ours(kind) else None


def _is_ours(kind: type) -> bool:
    return kind.__module__.startswith("graphsearch.") and "<locals>" not in kind.__qualname__


class _Member(NamedTuple):
    """A usable method. `depth` is 0 on the instance, and counts its classes from there."""

    holder: Any
    depth: int
    is_ours: bool


def _probe(graph: Any) -> Capabilities[Any]:
    layers = [getattr(graph, "__dict__", {}), *map(vars, type(graph).__mro__)]
    found = {name: member for name in _ARITIES if (member := _find(graph, layers, name))}
    if "is_blocked" not in found and "locate" in found and not found["locate"].is_ours:
        found["locate"] = _inherited_locate(graph, layers, found["locate"].holder.locate)
    outdated = {
        name
        for name, member in found.items()
        if name not in _INDEPENDENT_OF_EDGES and _is_overridden_before(member.depth, layers)
    }
    adapter = graph if isinstance(graph, Adapter) else None
    overridden = adapter is not None and (
        any(not found[name].is_ours for name in _LISTINGS if name in found)
        or not _is_inherited_from_us(graph, "nodes")
    )
    holders: dict[str, Any] = {
        name: found[name].holder if name in found else None for name in _ARITIES
    }
    if "neighbour_map" in outdated or not _takes(holders["neighbour_map"], "neighbour_map"):
        holders["neighbour_map"] = None
    if "heuristic" in found and not found["heuristic"].is_ours:
        holders["heuristic"] = _guide_or_inherited(graph, layers, holders["heuristic"].heuristic)

    def says(flag: str, value: bool) -> bool:
        depth = next((at for at, layer in enumerate(layers) if flag in layer), len(layers))
        is_stale = overridden or _is_overridden_before(depth, layers)
        return getattr(graph, flag, None) is value and not is_stale

    capabilities: Capabilities[Any] = Capabilities(
        graph,
        adapter,
        overridden,
        outdated,
        says("unit_costs", True),
        not says("directed", False),
        holders["predecessors"],
        holders["labelled_successors"] if _is_true(getattr(graph, "labelled", None)) else None,
        graph if _has_data(graph, layers, "nodes") else None,
        graph if _has_data(graph, layers, "revision") else None,
        *(holders[name] for name in _METHODS),
    )
    if "predecessors" in outdated:
        capabilities.reversible = DerivedPredecessors(capabilities, holders["predecessors"])
    return capabilities


def _find(graph: Any, layers: list[Any], name: str, only_ours: bool = False) -> _Member | None:
    """Return the nearest method of this name that takes the hook's arguments."""
    kinds, shadowed = [None, *type(graph).__mro__], False
    for depth, (kind, layer) in enumerate(zip(kinds, layers, strict=True)):
        if name in layer:
            method = layer[name]
            if not shadowed:
                method = getattr(graph, name, None)
            elif hasattr(method, "__get__"):
                method = method.__get__(graph)
            is_ours = kind is not None and _is_ours(kind)
            if method is None:  # the usual way to withdraw an inherited method
                return None
            if is_ours or (not only_ours and accepts(method, _ARITIES[name])):
                holder = SimpleNamespace(**{name: method}) if shadowed else graph
                return _Member(holder, depth, is_ours)
            shadowed = True
    is_forwarded = not (shadowed or only_ours) and accepts(
        getattr(graph, name, None), _ARITIES[name]
    )
    return _Member(graph, len(layers), False) if is_forwarded else None


def _is_overridden_before(depth: int, layers: list[Any]) -> bool:
    """Tell whether a member at this depth was written for another `successors` than the graph's.

    Past the last layer lies whatever `__getattr__` forwards to, which has its own `successors`.
    """
    defining = [
        at
        for at, layer in enumerate(layers)
        if "successors" in layer and not _is_placeholder(layer["successors"])
    ]
    return (
        bool(defining) and defining[0] < depth and (depth == len(layers) or depth <= defining[-1])
    )


def _is_placeholder(method: Any) -> bool:
    return method is Graph.successors or getattr(method, "__isabstractmethod__", False)


def _is_inherited_from_us(graph: Any, name: str) -> bool:
    owner = next((kind for kind in type(graph).__mro__ if name in vars(kind)), Adapter)
    return _is_ours(owner)


def _has_data(graph: Any, layers: list[Any], name: str) -> bool:
    """Tell whether there is an attribute or a property, without evaluating a costly one."""
    for layer in layers:
        if name in layer:
            value = layer[name]
            if inspect.ismemberdescriptor(value):  # a slot, which may be empty
                return hasattr(graph, name)
            return not inspect.isfunction(value) and not inspect.ismethod(value)
    return hasattr(graph, name) and not inspect.isroutine(getattr(graph, name))


def _is_true(flag: object) -> bool:
    return not callable(flag) and bool(flag)


def _inherited_locate(graph: Any, layers: list[Any], own: Callable[[Any], Any]) -> _Member:
    """Guard against a `locate` with no `is_blocked`, which may or may not be meant as the hook.

    In a subclass of an adapter, it is asked only about what the adapter does not know as a node.
    """
    if (inherited := _find(graph, layers, "locate", only_ours=True)) is None:
        return _Member(None, 0, False)

    def locate(node: Any) -> Any:
        try:
            return inherited.holder.locate(node)
        except NodeNotFoundError:
            with suppress(Exception):
                return inherited.holder.locate(own(node))
            raise

    return inherited._replace(holder=SimpleNamespace(locate=locate))


def _guide_or_inherited(graph: Any, layers: list[Any], method: Callable[[Any], Any]) -> Any:
    """Guard against `heuristic(node)`, which has the shape of the hook `heuristic(goals)`.

    Only the answer tells them apart: the hook gives a function or None.
    """
    inherited = _find(graph, layers, "heuristic", only_ours=True)
    is_trusted = inherited is not None and not _is_overridden_before(inherited.depth, layers)

    def heuristic(goals: Sequence[Any]) -> Any:
        try:
            answer = method(goals)
        except Exception:
            if _takes(SimpleNamespace(heuristic=method), "heuristic"):
                raise
            answer = False
        if answer is None or callable(answer):
            return answer
        return inherited.holder.heuristic(goals) if inherited and is_trusted else None

    return SimpleNamespace(heuristic=heuristic)


def _takes(holder: Any, hook: str) -> bool:
    """Tell whether a method names its argument as one that is meant as the hook would."""
    try:
        parameters = inspect.signature(getattr(holder, hook, None)).parameters  # type: ignore[arg-type]
    except (TypeError, ValueError):
        return False
    return not _ARGUMENT_NAMES[hook].isdisjoint(parameters)

"""Find out which hooks a user's type of graph has. No other module looks for them.

- A method counts only if it takes its protocol's arguments. One that merely shares a hook's name
  is passed over, in favour of any that the class inherits.
- `heuristic` counts on a class that inherits `Guided`, and `locate` beside `is_blocked`.
- A hook that describes the edges is outdated if a subclass overrides the `successors` beside it.
"""

from types import FunctionType
from typing import Any, Final, NamedTuple

from graphsearch.core.adapter import Adapter
from graphsearch.core.protocols import Graph, Guided
from graphsearch.core.signatures import accepts, require_not_async

_LISTINGS: Final = ("successors", "predecessors", "labelled_successors")
_OF_EDGES: Final = (*_LISTINGS[1:], "heuristic", "require_ordered_costs", "array_view")
_OF_NODES: Final = ("position", "locate", "is_blocked")
METHODS: Final = frozenset(("successors", *_OF_EDGES, *_OF_NODES))
MAX_KINDS: Final = 256  # so that classes made in a loop are not kept for good

_Layers = list[tuple[Any, Any]]  # the instance as None, then its classes; each with its members


class GraphKind(NamedTuple):
    """What a type of graph offers.

    Attributes:
        methods: The hooks that count. Each maps to None, or to the inherited method where the
            name itself is taken by something else.
        outdated: The members that were written for another `successors` than the graph's.
        is_adapter: Whether it inherits from one of our adapters, and has kept that one's edges.
        version: Changes if the class gains a member or another `successors`.
    """

    methods: dict[str, Any]
    outdated: frozenset[str]
    is_adapter: bool
    version: tuple[Any, int]


KINDS: Final[dict[type, GraphKind]] = {}


def is_ours(kind: type) -> bool:
    """Tell whether the class is one of this package's, and so can be trusted."""
    return kind.__module__.startswith("graphsearch.") and "<locals>" not in kind.__qualname__


def kind_of(graph: Any) -> GraphKind:
    """Work out the graph's kind. Keep it in `KINDS`, unless another instance could differ."""
    require_not_async(graph.successors, "successors")
    classes, own = type(graph).__mro__, getattr(graph, "__dict__", {})
    layers: _Layers = [(None, own), *((owner, vars(owner)) for owner in classes)]
    found = {name: place for name in METHODS if (place := _find(graph, layers, name))}
    if not isinstance(graph, Guided):
        found.pop("heuristic", None)
    if "is_blocked" not in found and "locate" in found and not found["locate"].is_ours:
        del found["locate"]
        if inherited := _find(graph, layers, "locate", only_ours=True):
            found["locate"] = inherited
    depths = {name: place.depth for name, place in found.items() if name in _OF_EDGES}
    depths["directed"] = _depth_of("directed", layers)
    is_adapter = (
        isinstance(graph, Adapter)
        and is_ours(next(owner for owner in classes if "nodes" in vars(owner)))
        and all(found[name].is_ours for name in _LISTINGS if name in found)
    )
    outdated = {name for name, depth in depths.items() if _is_overridden_before(depth, layers)}
    if isinstance(graph, Adapter) and not is_adapter:
        outdated.add("directed")
    kind = GraphKind(
        {name: place.shadowed for name, place in found.items()},
        frozenset(outdated),
        is_adapter,
        (getattr(type(graph), "successors", None), len(vars(classes[0]))),
    )
    if METHODS.isdisjoint(own) and all(map(_is_same_in_every_instance, classes)):
        if len(KINDS) >= MAX_KINDS:
            KINDS.clear()
        KINDS[type(graph)] = kind
    return kind


class _Place(NamedTuple):
    """Where a method was found. `depth` is 0 on the instance, and counts its classes from there."""

    depth: int
    is_ours: bool
    shadowed: Any = None


def _find(graph: Any, layers: _Layers, name: str, only_ours: bool = False) -> _Place | None:
    """Return the nearest method of this name that takes the hook's arguments."""
    count, is_shadowed = int(name != "array_view"), False
    for depth, (owner, members) in enumerate(layers):
        if name in members:
            member = members[name]
            if member is None or owner in (Adapter, Guided):  # withdrawn, or only a default
                return None
            if owner is not None and is_ours(owner):
                return _Place(depth, True, member if is_shadowed else None)
            method = bound(member, graph) if is_shadowed else getattr(graph, name, None)
            if not only_ours and accepts(method, count):
                return _Place(depth, False, member if is_shadowed else None)
            is_shadowed = True
    is_forwarded = not is_shadowed and accepts(getattr(graph, name, None), count)
    return _Place(len(layers), False) if is_forwarded else None


def bound(member: Any, graph: Any) -> Any:
    """Return a class's member as an instance would give it."""
    return member.__get__(graph) if hasattr(member, "__get__") else member


def _depth_of(name: str, layers: _Layers) -> int:
    return next((at for at, (_, members) in enumerate(layers) if name in members), len(layers))


def _is_overridden_before(depth: int, layers: _Layers) -> bool:
    """Tell whether a member at this depth was written for another `successors` than the graph's.

    Past the last layer lies whatever `__getattr__` forwards to, which has its own `successors`.
    """
    defining = [
        at
        for at, (_, members) in enumerate(layers)
        if (method := members.get("successors")) not in (None, Graph.successors)
        and not getattr(method, "__isabstractmethod__", False)
    ]
    return any(at < depth for at in defining) and (depth == len(layers) or depth <= defining[-1])


def _is_same_in_every_instance(owner: type) -> bool:
    """Tell whether the class gives no hook through a property, a slot or `__getattr__`."""
    members = (vars(owner)[name] for name in METHODS.intersection(vars(owner)))
    return is_ours(owner) or (
        "__getattr__" not in vars(owner)
        and all(
            type(member) is FunctionType or not hasattr(member, "__get__") for member in members
        )
    )

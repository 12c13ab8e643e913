"""Pickle our objects as plain data under fixed names, so that their modules may move.

A pickle refers to one function, `graphsearch._restore`. A name in `HOMES` is never changed or
removed. When a class moves, only its entry does, with a new name after a colon.
"""

from importlib import import_module
from typing import Any, ClassVar, Final

from graphsearch.core.storing.old_pickles import install_moved_modules, upgraded

HOMES: Final = {
    "AdjacencyList": "adapters",
    "ArrayGraph": "adapters",
    "ArrayStates": "adapters.turns.array_states",
    "BatchDistances": "engines.batches.distances",
    "BatchGraph": "adapters",
    "BatchStates": "adapters.batch_graph",
    "Comparison": "replay",
    "CompressedRows": "arrays.compressed_rows",
    "DenseDistances": "arrays.dense_distances",
    "EdgeLayout": "arrays.edge_layout",
    "Fan": "adapters.turns.object_states",
    "FilteredGraph": "adapters",
    "FlowField": "api.movement",
    "GraphScene": "replay.scenes",
    "Grid": "adapters",
    "GridScene": "replay.scenes",
    "HeuristicReport": "api.heuristic_check",
    "Hierarchy": "prepared.hierarchy",
    "HopGraph": "adapters.hops",
    "HubLabels": "prepared.hierarchy",
    "ImplicitGraph": "adapters",
    "Keyed": "adapters.keyed.graph",
    "KeyedDistances": "adapters.keyed.distances",
    "KeyedGraph": "adapters.keyed.graph",
    "KeyedStates": "adapters.keyed.states",
    "Lattice": "arrays.lattice",
    "LatticeScene": "replay.scenes",
    "Links": "arrays.links",
    "MappingGraph": "adapters.mapping_graph",
    "Nearby": "api.nearby",
    "NetworkXGraph": "adapters",
    "NodeMask": "arrays.node_mask",
    "Numbering": "arrays.numbering",
    "ObjectStates": "adapters.turns.object_states",
    "OnStates": "adapters.keyed.graph",
    "Picked": "arrays.edge_layout",
    "PreparedGraph": "prepared.graph",
    "PreparedMap": "prepared.map",
    "Replay": "replay",
    "Result": "core.result",
    "ReversedGraph": "adapters",
    "RosMap": "formats.ros",
    "ShortestPaths": "algorithms.all_shortest",
    "Stats": "core.result",
    "Status": "core.result",
    "Terrain": "adapters.grid.terrain",
    "Track": "replay.tracks",
    "TreeDistances": "core.distances",
    "TurnDistances": "adapters.turns.distances",
    "TurnGraph": "adapters",
    "UNSET": "core.nodes",
    "Via": "adapters.turns.object_states",
    "capabilities_of": "adapters.wrapping:open_graph",
    "checked_geometry": "arrays.geometry",
    "locate": "core.storing.old_pickles",
    "first_lattice": "arrays.lattice",
}


def named(name: str) -> Any:
    """Return the class, function or constant that is stored under this name."""
    module, _, new_name = HOMES[name].partition(":")
    return getattr(import_module(f"graphsearch.{module}"), new_name or name)


def _restore(name: str, *arguments: Any) -> Any:
    """Call what has this name. With no arguments, give a blank instance for pickle to fill."""
    found = named(name)
    if arguments:
        return found(*arguments)
    return object.__new__(found) if isinstance(found, type) else found


restore: Final = _restore
restore.__module__ = "graphsearch"


class Stored:
    """Pickles under its name in `HOMES`. A user's subclass pickles in the usual way."""

    __slots__ = ()
    _caches: ClassVar[tuple[str, ...]] = ()  # attributes that are worked out again after loading

    def __getstate__(self) -> Any:
        state: Any = super().__getstate__()
        if not isinstance(state, dict):
            return state
        return {name: value for name, value in state.items() if name not in self._caches}

    def __setstate__(self, state: Any) -> None:
        attributes, slots = state if isinstance(state, tuple) else (state, {})
        vars(self).update(upgraded(type(self), attributes or {}))
        for name, value in slots.items():  # which only a user's subclass has
            setattr(self, name, value)

    def __reduce_ex__(self, protocol: Any) -> Any:
        kind = type(self)
        if kind.__name__ in HOMES and named(kind.__name__) is kind:
            return restore, (kind.__name__,), self.__getstate__()
        return super().__reduce_ex__(protocol)


install_moved_modules(named)

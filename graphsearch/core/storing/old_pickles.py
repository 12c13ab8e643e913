"""What pickles of the first release need: its module paths, and its names for attributes.

tests/project/pickles holds samples of them.
"""

import operator
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any, Final

_MOVED_MODULES: Final = {
    "adapters.array_graph": ["ArrayGraph"],
    "adapters.graph_views": ["FilteredGraph", "ReversedGraph"],
    "adapters.grid_terrain": ["Terrain"],
    "algorithms.ties": ["ShortestPaths"],
    "core.capabilities": ["locate"],
    "core.dense_distances": ["DenseDistances"],
    "core.hierarchy": ["Hierarchy"],
    "core.numbering": ["Numbering"],
    "core.views": ["GridView", "SparseView", "_rebuilt"],
}
_RENAMED_CLASSES: Final = {"GridView": "first_lattice", "SparseView": "CompressedRows"}
_RENAMED_ATTRIBUTES: Final = {
    "ArrayGraph": {"_view": "_arrays"},
    "Distances": {"_view": "_arrays"},
    "FilteredGraph": {"_edges": "_avoided_edges"},
    "Terrain": {"view": "lattice"},
}
_ADDED_ATTRIBUTES: Final[dict[str, dict[str, Any]]] = {
    "GraphScene": {"layout": "given"},
    "GridScene": {"costs": None, "names": {}},
}
_NOW_A_LIST: Final = {"ShortestPaths": "_start", "Track": "start"}  # and named in the plural


def upgraded(kind: type, state: dict[str, Any]) -> dict[str, Any]:
    """Return an object's stored attributes as its class has them now."""
    state = dict(state)
    for base in kind.__mro__:
        if base.__module__.startswith("graphsearch."):
            for old, new in _RENAMED_ATTRIBUTES.get(base.__name__, {}).items():
                if old in state and new not in state:
                    state[new] = state.pop(old)
            state = _ADDED_ATTRIBUTES.get(base.__name__, {}) | state
            if (single := _NOW_A_LIST.get(base.__name__, "")) in state:
                state[f"{single}s"] = [state.pop(single)]
    return state


def locate(graph: Any, node: Any) -> Any:
    """Locate a node in a graph, as the first release's `Distances` does."""
    return sys.modules["graphsearch"]._restore("capabilities_of", graph).locate(node)


def install_moved_modules(named: Callable[[str], Any]) -> None:
    """Let pickle import the moved modules. Nothing is loaded until it asks for a class."""

    class MovedModule(ModuleType):
        def __getattr__(self, name: str) -> Any:
            if name not in _MOVED_MODULES[self.__name__.removeprefix("graphsearch.")]:
                raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
            return operator.call if name == "_rebuilt" else named(_RENAMED_CLASSES.get(name, name))

    for module in _MOVED_MODULES:
        sys.modules.setdefault(f"graphsearch.{module}", MovedModule(f"graphsearch.{module}"))

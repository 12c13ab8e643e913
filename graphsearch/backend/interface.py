"""The object behind the `networkx.backends` entry point: what runs here, and when."""

import inspect
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, Final

import networkx as nx

from graphsearch.api.engines import why_no_kernels
from graphsearch.backend import functions
from graphsearch.backend.info import FUNCTIONS
from graphsearch.backend.snapshot import Snapshot
from graphsearch.core.costs import as_number

SMALLEST_WORTH_CONVERTING: Final = 50  # nodes
_signature: Final = cache(inspect.signature)


def _arguments(name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> dict[str, Any]:
    return _signature(getattr(functions, name)).bind(*args, **kwargs).arguments


def _is_view(G: Any) -> bool:
    return hasattr(G, "_graph")


class Backend:
    """Besides these methods it has each of `FUNCTIONS`. A string in place of True says why not."""

    def __init__(self) -> None:
        vars(self).update((name, getattr(functions, name)) for name in FUNCTIONS)

    def can_run(self, name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> bool | str:
        """Tell whether the answer would be networkx's own. Costs are judged once converted."""
        try:
            given = _arguments(name, args, kwargs)
        except TypeError as error:
            return f"the arguments are not those that graphsearch knows: {error}"
        if _is_view(given["G"]):
            # networkx's way to turn the cache off. It would miss edits of the graph underneath.
            given["G"].__networkx_cache__ = None
        if callable(given.get("weight")):
            return "the weight is a Python function"
        if given.get("method", "dijkstra") != "dijkstra":
            return "the method is not dijkstra"
        if given.get("cutoff") is not None:
            if (cutoff := as_number(given["cutoff"])) is None or cutoff < 0:
                return "the cutoff is not a number of 0 or more"
            if given.get("heuristic") is not None:
                return "what the cutoff prunes depends on the heuristic"
        if not hasattr(given.get("sources", ()), "__len__"):
            return "the sources are not a collection"
        return why_no_kernels() or True

    def should_run(self, name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> bool | str:
        """Tell whether converting is likely to pay. `backend=` does not ask."""
        given = _arguments(name, args, kwargs)
        G = given["G"]
        cached = nx.config.cache_converted_graphs and G.__networkx_cache__ is not None
        if not cached and not name.startswith("all_pairs"):
            return "with no cache, as for a view, each call would convert the graph again"
        if len(G) < SMALLEST_WORTH_CONVERTING:
            return "the graph is so small that networkx is as fast"
        if given.get("heuristic") is not None:
            return "the heuristic is a Python function, so no kernel can run"
        return True

    def convert_from_nx(
        self, G: Any, *, edge_attrs: Mapping[Any, Any] | None = None, **_: Any
    ) -> Snapshot:
        """Copy the edges, and the attributes named, into arrays."""
        return Snapshot(G, edge_attrs or {})

    def convert_to_nx(self, result: Any, *, name: str | None = None) -> Any:
        """Return the result, which is always made of networkx's own types."""
        if isinstance(result, Snapshot):
            raise NotImplementedError("a snapshot holds too little to become a graph again")
        return result


backend: Final = Backend()

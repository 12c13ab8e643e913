"""The object behind the `networkx.backends` entry point: what runs here, and when."""

import inspect
from collections.abc import Mapping, Sequence
from typing import Any, Final

import networkx as nx

from graphsearch import kernels
from graphsearch.adapters.networkx_views import layers_of
from graphsearch.backend import functions
from graphsearch.backend.info import FUNCTIONS
from graphsearch.backend.live import ADDS_IN_FEWER_BITS, LiveGraph, is_short_float
from graphsearch.backend.small_jobs import why_small
from graphsearch.backend.snapshot import Snapshot
from graphsearch.core.costs.numbers import as_number

# For each function, its parameters in order, and the weight that it takes if none is given.
_PARAMETERS: Final = {
    name: dict(inspect.signature(getattr(functions, name)).parameters) for name in FUNCTIONS
}
_WEIGHTS: Final = {
    name: known["weight"].default if "weight" in known else None
    for name, known in _PARAMETERS.items()
}


def _arguments(name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> dict[str, Any]:
    """Name the arguments, far more quickly than `Signature.bind`. networkx rejects a bad call."""
    return dict(zip(_PARAMETERS[name], args), **kwargs)  # noqa: B905


def _takes_snapshots(G: Any) -> bool:
    """Tell whether to copy the graph. A view's cache would miss edits of the graph underneath."""
    return bool(nx.config.backends["graphsearch"].snapshot) and len(layers_of(G)) == 1


class _UnpickledSnapshots(dict[str, Any]):
    """Networkx's cache of converted graphs. Ours stay out of pickles, which would else need us."""

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, ({name: cache for name, cache in self.items() if name != "graphsearch"},)


def _forget_conversions(G: Any) -> None:
    cache = G.__networkx_cache__ or {}
    cache.get("backends", {}).pop("graphsearch", None)


class Backend:
    """Besides these methods it has each of `FUNCTIONS`. A string in place of True says why not."""

    def __init__(self) -> None:
        vars(self).update((name, getattr(functions, name)) for name in FUNCTIONS)

    def can_run(self, name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> bool | str:
        """Tell whether the answer would be networkx's own. Costs are judged when they are read."""
        given, known = _arguments(name, args, kwargs), _PARAMETERS[name]
        if len(args) > len(known) or (kwargs and not kwargs.keys() <= known.keys()):
            return "the arguments are not those that graphsearch knows"
        cached = (getattr(G := given["G"], "__networkx_cache__", None) or {}).get("backends", ())
        # Drop a snapshot that is no longer wanted, or that came out of a pickle.
        if "graphsearch" in cached and (type(cached) is dict or not _takes_snapshots(G)):
            _forget_conversions(G)
        if callable(given.get("weight")):
            return "the weight is a Python function"
        if given.get("method", "dijkstra") != "dijkstra":
            return "the method is not dijkstra"
        if (cutoff := given.get("cutoff")) is not None:
            if type(cutoff) not in (int, float) or not cutoff >= 0:
                if (number := as_number(cutoff)) is None or number < 0:
                    return "the cutoff is not a number of 0 or more"
                if is_short_float(type(cutoff)):
                    return ADDS_IN_FEWER_BITS
            if given.get("heuristic") is not None:
                return "what the cutoff prunes depends on the heuristic"
        if "sources" in given and not hasattr(given["sources"], "__len__"):
            return "the sources are not a collection"
        return kernels.WHY_MISSING or True

    def should_run(self, name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> bool | str:
        """Tell whether we are likely to be faster. `backend=` does not ask."""
        given = _arguments(name, args, kwargs)
        try:
            return why_small(name, given["G"], given, given.get("weight", _WEIGHTS[name])) or True
        except (LookupError, TypeError, ValueError, ArithmeticError):
            return "a node is not in the graph, or a cost is unusual"

    def convert_from_nx(
        self, G: Any, *, edge_attrs: Mapping[Any, Any] | None = None, **_: Any
    ) -> LiveGraph | Snapshot:
        """Wrap the graph, or copy its edges and the attributes named into arrays."""
        cache = G.__networkx_cache__ if nx.config.cache_converted_graphs else None
        if cache is None or not _takes_snapshots(G):
            _forget_conversions(G)  # networkx now stores our answer in a dict that nobody keeps
            return LiveGraph(G)
        cache["backends"] = _UnpickledSnapshots(cache.get("backends", {}))
        return Snapshot(G, edge_attrs or {})

    def convert_to_nx(self, result: Any, *, name: str | None = None) -> Any:
        """Return the result, which is always made of networkx's own types."""
        if isinstance(result, LiveGraph):
            return result.G
        if isinstance(result, Snapshot):
            raise NotImplementedError("a snapshot holds too little to become a graph again")
        return result


backend: Final = Backend()

"""Keep the audits of a networkx graph with the graph, and notice when networkx reports an edit."""

from collections import defaultdict
from typing import Any, Final
from weakref import WeakKeyDictionary

from graphsearch.core.costs.audits import Audit


class WatchedCache(dict[Any, Any]):
    """Stands in for `G.__networkx_cache__`, which networkx clears at each edit that it makes.

    It pickles and copies as the plain dict that it replaces.
    """

    def __init__(self, entries: Any = ()) -> None:
        super().__init__(entries)
        self.edits = 0
        self.audits: dict[Any, Audit[Any]] = defaultdict(Audit)  # by the rule for costs

    def __bool__(self) -> bool:
        return True  # networkx does not clear an empty cache

    def clear(self) -> None:
        """Count an edit."""
        self.edits += 1
        super().clear()

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        return dict, (dict(self),)


_UNCACHED: Final[WeakKeyDictionary[Any, WatchedCache]] = WeakKeyDictionary()


def watched_cache(G: Any) -> WatchedCache:
    """Return the graph's cache, which from now on counts its edits."""
    cache = getattr(G, "__networkx_cache__", None)
    if cache is None:  # the user has turned it off
        return _UNCACHED.setdefault(G, WatchedCache())
    if type(cache) is not WatchedCache:
        cache = G.__networkx_cache__ = WatchedCache(cache)
    return cache

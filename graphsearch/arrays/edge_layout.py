"""Where each edge that a user gave lies among the arcs, so that it can be given a new cost."""

from functools import cached_property
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphsearch.core.storing.pickling import Stored


class Picked(Stored):
    """Some items of a sequence in another order, with no copy."""

    def __init__(self, items: Any, order: NDArray[Any]) -> None:
        self._items, self._order = items, order

    def __len__(self) -> int:
        return len(self._order)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return [self._items[item] for item in self._order[place].tolist()]
        return self._items[self._order.item(place)]


class EdgeLayout(Stored):
    """Compressed rows with no costs. They hold every edge, even one that now costs `inf`.

    Attributes:
        edges: `edges[arc]` is the position of that arc's edge in the user's order.
        count: The number of edges.
        keys: The key of each edge, if they have any.
        index_checksum: The checksum of the pandas index that the edges came with; 0 if none.
    """

    _caches = ("_parallels",)
    index_checksum = 0

    def __init__(
        self,
        first: NDArray[np.int32],
        heads: NDArray[np.int32],
        edges: NDArray[np.int32],
        count: int,
        keys: Any = None,
    ) -> None:
        self.first, self.heads, self.edges, self.count, self.keys = first, heads, edges, count, keys

    @cached_property
    def _parallels(self) -> tuple[NDArray[Any], NDArray[np.int64]]:
        """The parallel arcs, grouped by their ends; and each one's two ends, packed in an int."""
        arcs = np.flatnonzero(np.repeat(self._has_parallels(), np.diff(self.first)))
        pairs = (self.first.searchsorted(arcs, "right") - 1) << 32 | self.heads[arcs]
        order = np.argsort(pairs, kind="stable")
        repeats = np.flatnonzero(np.diff(pairs[order]) == 0)
        places = order[np.union1d(repeats, repeats + 1)]
        return arcs[places], pairs[places]

    def _has_parallels(self) -> NDArray[np.bool_]:
        """Mark the rows that hold a head twice, so that only those need the slow, stable sort."""
        count = len(self.first) - 1
        pairs = np.repeat(np.arange(count, dtype=np.int64) << 32, np.diff(self.first))
        pairs |= self.heads
        pairs.sort()
        marked = np.zeros(count, bool)
        marked[pairs[1:][pairs[1:] == pairs[:-1]] >> 32] = True
        return marked

    def priced(self, costs: NDArray[np.float64]) -> dict[str, Any]:
        """Return the fields of `CompressedRows` for these costs of the edges.

        An edge that costs `inf` gets no arc. Among parallel arcs the cheapest comes first.
        """
        first, heads, edges = self.first, self.heads, self.edges
        places, pairs = self._parallels
        if len(places):
            is_open = costs[edges[places]] < inf
            places, rivals = places[is_open], edges[places[is_open]]
            cheapest_first = rivals[np.lexsort((rivals, costs[rivals], pairs[is_open]))]
            if not np.array_equal(rivals, cheapest_first):
                edges = edges.copy()
                edges[places] = cheapest_first
        arc_costs = costs[edges]
        if len(closed := np.flatnonzero(arc_costs == inf)):
            first = first - closed.searchsorted(first).astype(np.int32)
            kept = arc_costs < inf
            heads, edges, arc_costs = heads[kept], edges[kept], arc_costs[kept]
        keys = None if self.keys is None else Picked(self.keys, edges)
        return {"first": first, "heads": heads, "costs": arc_costs, "edges": edges, "keys": keys}

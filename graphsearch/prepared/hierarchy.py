"""Contraction hierarchies and hub labels, as arrays that are checked before a kernel sees them."""

from typing import Any, ClassVar, Self

import numpy as np
from attrs import define, field
from numpy.typing import NDArray

from graphsearch.arrays.compressed_rows import owners, read_only, require_rows
from graphsearch.core.errors import InvalidGraphError
from graphsearch.core.storing.pickling import restore


@define(eq=False, getstate_setstate=False)
class Hierarchy:
    """The nodes ranked by importance, with shortcuts past the lesser ones. Ranks number them.

    With `n` nodes, row `r` holds the arcs from rank `r` to higher ranks, and row `n + r` those
    from higher ranks to `r`. Each row is in rising order.

    Attributes:
        order: The graph's number for the node of each rank.
        core: The ranks from here up were not contracted, and keep all their arcs to each other.
        middles: The rank that each shortcut passes; -1 for one of the graph's own arcs.
        ranks: The inverse of `order`.
        halves: The two arcs that each shortcut stands for.
        shortcuts: The kernels' handle on these arrays, once they have made one.
    """

    PARTS: ClassVar = ("order", "first", "heads", "costs", "middles")
    has_labels: ClassVar = False

    order: NDArray[np.int32]
    core: int
    first: NDArray[np.int32]
    heads: NDArray[np.int32]
    costs: NDArray[np.float64]
    middles: NDArray[np.int32]
    ranks: NDArray[np.int32] = field(init=False, repr=False)
    halves: NDArray[np.int32] = field(init=False, repr=False)
    shortcuts: Any = field(default=None, init=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        parts = self.order, self.core, self.first, self.heads, self.costs, self.middles
        return restore, ("Hierarchy", *parts)

    @property
    def size(self) -> int:
        """The number of nodes."""
        return len(self.order)

    def __attrs_post_init__(self) -> None:
        count, heads = len(self.order), self.heads
        _require(np.array_equal(np.sort(self.order), np.arange(count)), "the order")
        _require(0 <= self.core <= count, "the core")
        _require(len(self.costs) == len(self.middles) == len(heads), "the number of arcs")
        _require(((self.costs >= 0) & (self.costs < np.inf)).all(), "a cost")
        require_rows(self.first, heads, 2 * count)
        rows = owners(self.first)
        downward = rows >= count
        own = rows - count * downward
        lower = np.minimum(own, heads)
        _require(((heads < count) & ((heads > own) | (lower >= self.core))).all(), "an arc's end")
        below = (self.middles >= -1) & (self.middles < np.minimum(lower, self.core))
        _require(below.all(), "a shortcut's rank")
        self.halves = self._find_halves(rows, np.where(downward, (heads, own), (own, heads)))
        self.ranks = _inverse(self.order)
        for name in ("order", "first", "heads", "costs", "ranks", "halves"):
            setattr(self, name, read_only(getattr(self, name)))

    def _find_halves(self, rows: NDArray[np.int32], ends: NDArray[Any]) -> NDArray[np.int32]:
        arcs = _packed(rows, self.heads)
        _require((arcs[1:] > arcs[:-1]).all(), "the order of a row")
        halves = np.full((len(arcs), 2), -1, np.int32)
        shortcuts = np.flatnonzero(self.middles >= 0)
        for half, offset in enumerate((len(self.order), 0)):  # down to the middle, then up
            wanted = _packed(self.middles[shortcuts] + offset, ends[half, shortcuts])
            halves[shortcuts, half] = found = arcs.searchsorted(wanted)
            _require(np.array_equal(arcs.take(found, mode="clip"), wanted), "a shortcut's half")
        return halves

    @classmethod
    def from_arcs(
        cls,
        order: NDArray[np.int32],
        core: int,
        tails: NDArray[np.int32],
        heads: NDArray[np.int32],
        costs: NDArray[np.float64],
        middles: NDArray[np.int32],
    ) -> Self:
        """Sort arcs, given by the graph's own node numbers, into rows. None may be parallel."""
        count, ranks = len(order), _inverse(order)
        tails, heads = ranks[tails], ranks[heads]
        in_core = np.minimum(tails, heads) >= core
        up, down = (np.flatnonzero(way | in_core) for way in (tails < heads, tails > heads))
        keys = np.concatenate(
            [_packed(tails[up], heads[up]), _packed(heads[down] + count, tails[down])]
        )
        places = keys.argsort()
        keys, arcs = keys[places], np.concatenate([up, down])[places]
        first = keys.searchsorted(np.arange(2 * count + 1) << 32).astype(np.int32)
        middles = np.where(middles < 0, middles, ranks[middles])
        return cls(order, core, first, keys.astype(np.int32), costs[arcs], middles[arcs])


@define(eq=False, getstate_setstate=False)
class HubLabels:
    """For each node of an undirected graph, its costs to some hubs.

    The labels of any two nodes share a hub on a cheapest path between them. Node `i` owns the
    entries from `first[i]` up to `first[i + 1]`, in rising order of their hubs.

    Attributes:
        onward: The next node on the way to each entry's hub; -1 at the hub itself.
        trails: The kernels' own layout of those ways, once they have made one.
    """

    PARTS: ClassVar = ("first", "hubs", "costs", "onward")
    has_labels: ClassVar = True

    first: NDArray[np.int32]
    hubs: NDArray[np.int32]
    costs: NDArray[np.float64]
    onward: NDArray[np.int32]
    trails: Any = field(default=None, init=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return restore, ("HubLabels", *(getattr(self, name) for name in self.PARTS))

    @property
    def size(self) -> int:
        """The number of nodes."""
        return len(self.first) - 1

    def __attrs_post_init__(self) -> None:
        for name in self.PARTS:
            setattr(self, name, read_only(getattr(self, name)))
        require_rows(self.first, self.hubs, self.size)
        _require(len(self.hubs) == len(self.costs) == len(self.onward) < 2**30, "the size")
        _require(np.diff(self.first).all() and np.isfinite(self.costs).all(), "a label")

    def owners(self) -> NDArray[np.int32]:
        """Return the node of each entry."""
        return owners(self.first)

    def followers(self) -> NDArray[np.int32]:
        """Return the onward node's entry for the same hub, which must cost less; -1 at a hub."""
        entries, wanted = _packed(owners(self.first), self.hubs), _packed(self.onward, self.hubs)
        found = entries.searchsorted(wanted).clip(max=len(entries) - 1)
        leads_on = (entries[found] == wanted) & (self.costs[found] < self.costs)
        _require((entries[1:] > entries[:-1]).all(), "the order of a label")
        _require((leads_on | (self.onward == -1)).all(), "the way to a hub")
        return np.where(leads_on, found, -1).astype(np.int32)


def _packed(rows: NDArray[Any], heads: NDArray[Any]) -> NDArray[np.int64]:
    return np.left_shift(rows, 32, dtype=np.int64) + heads  # type: ignore[no-any-return]


def _inverse(order: NDArray[np.int32]) -> NDArray[np.int32]:
    ranks = np.empty_like(order)
    ranks[order] = np.arange(len(order), dtype=np.int32)
    return ranks


def _require(holds: object, part: str) -> None:
    if not holds:
        raise InvalidGraphError(f"in the shortcuts, {part} is wrong")

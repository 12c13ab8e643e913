"""A sparse graph in compressed rows."""

from __future__ import annotations

import weakref
from collections.abc import Collection, Iterable, Sequence
from functools import cache, cached_property
from typing import Any, Self

import numpy as np
from attrs import define
from numpy.typing import NDArray

from graphsearch.arrays.edge_layout import EdgeLayout, Picked
from graphsearch.arrays.node_mask import hidden_with
from graphsearch.arrays.numbering import Numbering
from graphsearch.arrays.path_tree import PathSums
from graphsearch.core.arc_sources import Arrays
from graphsearch.core.errors import InvalidGraphError


@define(eq=False, slots=False)
class CompressedRows(Arrays):
    """Node `i` owns the arcs from `first[i]` up to `first[i + 1]`.

    Among parallel arcs the cheapest comes first.

    Attributes:
        heads: The node at which each arc ends.
        symmetric: Whether the graph is known to be its own reverse.
        coordinates: A row of `(x, y)` for each node, if known.
        keys: The user's key for each arc, if arcs have keys.
        hierarchy: The shortcuts of a prepared graph.
        uncosted: True for each arc that was given no cost, and so costs 1; None if there is none.
        two_way: Whether an arc and its reverse are one edge even if their costs differ.
        layout: Where the user's edges lie, if that is known.
        edges: With a `layout`, `edges[arc]` is the position of that arc's edge in the user's order.
        guide: The hierarchy of a prepared graph of which this is a changed version. Its costs
            times `guide_scale` are no higher than those here, and so are a heuristic.
        places: If the nodes are a `TurnGraph`'s states, `places[state]` is the user's node.
        sampled: The costs that the kernels last sampled, and the bucket width that they chose.
        closed: True for each arc that a filter avoids; None if there is no such arc.
        turned: Whether the arcs run against those for which `hierarchy` or `guide` was built.
    """

    numbering: Numbering[Any]
    first: NDArray[np.int32]
    heads: NDArray[np.int32]
    costs: NDArray[np.float64]
    integral: bool
    symmetric: bool = False
    coordinates: NDArray[np.float64] | None = None
    keys: Any = None
    hierarchy: Any = None
    uncosted: NDArray[np.bool_] | None = None
    two_way: bool = False
    layout: EdgeLayout | None = None
    edges: NDArray[np.int32] | None = None
    guide: Any = None
    guide_scale: float = 1
    hidden: NDArray[np.bool_] | None = None

    is_grid = False
    closed = None  # type: NDArray[np.bool_] | None
    turned = False
    sampled = (None, 0.0)  # type: tuple[Any, float]
    places = None  # type: NDArray[np.int32] | None

    def __attrs_post_init__(self) -> None:
        self.workspaces = []
        require_rows(self.first, self.heads, len(self.numbering))
        self.first, self.heads = read_only(self.first), read_only(self.heads)
        self.costs = read_only(self.costs)
        if self.coordinates is not None:
            self.coordinates = read_only(self.coordinates)

    @property
    def shape(self) -> tuple[int, ...]:
        return (len(self.numbering),)

    @property
    def lists_walls(self) -> bool:  # type: ignore[override]
        return self.hidden is not None

    @property
    def counts_hops(self) -> bool:
        return self._counts_hops

    @cached_property
    def _counts_hops(self) -> bool:
        return self.integral and bool((self.costs == 1).all())

    def index(self, node: Any) -> int:
        return self.numbering.index(node)

    def labels(self, indices: NDArray[Any]) -> list[Any]:
        return self.numbering.take(indices)

    def tails(self) -> NDArray[np.int32]:
        """Return the node at which each arc starts."""
        return owners(self.first)

    def reverse(self) -> Self:
        if self.symmetric:
            return self
        return self._known_reverse() or self._reverse

    def _known_reverse(self) -> Self | None:
        """Return the reverse if it need not be built. An instance may replace this method."""
        return None

    @cached_property
    def _reverse(self) -> Self:
        first, order = group_by(self.heads, len(self.numbering))
        reverse = self._derived(
            first=first,
            heads=read_only(self.tails()[order]),
            costs=read_only(self.costs[order]),
            keys=None if self.keys is None else Picked(self.keys, order),
            uncosted=None if self.uncosted is None else self.uncosted[order],
            closed=None if self.closed is None else self.closed[order],
            edges=None if self.edges is None else self.edges[order],
            turned=not self.turned,
        )
        # A strong reference would form a cycle, and keep large arrays until Python collects it.
        vars(reverse).update(_known_reverse=weakref.ref(self))
        return reverse

    def path_sums(self, parents: NDArray[np.int32], backward: bool) -> PathSums:
        """Return the sums along a tree of paths, each of which takes the first of parallel arcs."""
        return PathSums(self, parents, backward)

    def with_edge_costs(self, costs: NDArray[np.float64], integral: bool) -> Self:
        """Return the graph with a new cost for each edge of its `layout`."""
        assert self.layout is not None
        fields = self.layout.priced(costs)
        fields |= {name: read_only(fields[name]) for name in ("first", "heads", "costs")}
        return self._derived(**fields, integral=integral, uncosted=None, hierarchy=None, guide=None)

    def at_unit_cost(self) -> Self:
        return self if self.counts_hops else self._at_unit_cost

    @cached_property
    def _at_unit_cost(self) -> Self:
        ones = np.ones(len(self.heads))
        return self._derived(costs=ones, integral=True, hierarchy=None, guide=None)

    def without(self, nodes: Collection[Any], edges: Iterable[Sequence[Any]]) -> Self:
        edges, hidden, closed = list(edges), hidden_with(self, nodes), self.closed
        if arcs := self._arcs_of(edges):
            closed = np.zeros(len(self.heads), bool) if closed is None else closed.copy()
            closed[arcs] = True
        guide = self.hierarchy or self.guide
        filtered = self._derived(hidden=hidden, closed=closed, hierarchy=None, guide=guide)
        # Filtering our own reverse, which is built once, saves sorting every arc for each filter.
        turned = [(head, tail, *key) for tail, head, *key in edges]
        reverse = cache(lambda: self.reverse().without(nodes, turned))
        vars(filtered).update(_known_reverse=reverse, _counts_hops=self.counts_hops)
        return filtered

    def without_parallel_arcs(self) -> Self:
        return self._without_parallel_arcs

    @cached_property
    def _without_parallel_arcs(self) -> Self:
        arcs = np.arange(len(self.heads)) if self.closed is None else np.flatnonzero(~self.closed)
        ends = self.tails()[arcs].astype(np.int64) << 32 | self.heads[arcs]
        closed = np.ones(len(self.heads), bool)
        closed[arcs[np.unique(ends, return_index=True)[1]]] = False
        return self._derived(closed=closed if closed.any() else None, hierarchy=None)

    def with_free_uncosted_arcs(self) -> Self:
        if self.uncosted is None:
            return self
        costs = np.where(self.uncosted, 0.0, self.costs)
        return self._derived(costs=costs, hierarchy=None, guide=None)

    def _arcs_of(self, edges: Iterable[Sequence[Any]]) -> list[int]:
        """Find the arcs that the edges name, with one pass over each tail's row."""
        wanted: dict[int, set[tuple[Any, ...]]] = {}
        for tail, head, *key in edges:
            wanted.setdefault(self.index(tail), set()).add((self.index(head), *key))
        arcs = []
        for tail, named in wanted.items():
            first, end = self.first[tail : tail + 2].tolist()
            for arc, head in enumerate(self.heads[first:end].tolist(), first):
                if (head,) in named or (self.keys is not None and (head, self.keys[arc]) in named):
                    arcs.append(arc)
        return arcs


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    """Return the array as kernels need it. After unpickling, it may not have been aligned."""
    array = np.require(array, None, ["C", "A"])
    array.flags.writeable = False
    return array


def owners(first: NDArray[np.int32]) -> NDArray[np.int32]:
    """Return the row to which each item belongs."""
    return np.repeat(np.arange(len(first) - 1, dtype=np.int32), np.diff(first))


def group_by(rows: NDArray[Any], count: int) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """Sort items by their row, stably; return where each row starts, and the order."""
    # Sorting row and position as one number is several times faster than a stable argsort.
    packed = np.left_shift(rows, 32, dtype=np.int64)
    packed |= np.arange(len(rows), dtype=np.int32)
    packed.sort()
    first = packed.searchsorted(np.arange(count + 1, dtype=np.int64) << 32).astype(np.int32)
    packed &= 0xFFFFFFFF
    return first, packed


def require_rows(first: NDArray[Any], items: Sequence[int] | NDArray[Any], count: int) -> None:
    """Raise unless `first` splits `items` into `count` rows of node numbers below `count`."""
    if len(first) != count + 1 or first[0] or first[-1] != len(items):
        raise InvalidGraphError("the row offsets do not cover the arcs")
    if (first[1:] < first[:-1]).any():
        raise InvalidGraphError("the row offsets are out of order")
    if len(items) and not (np.min(items) >= 0 and np.max(items) < count):
        raise InvalidGraphError(f"an arc ends outside the graph's {count} nodes")

"""The states of a graph with turns as compressed rows, which kernels search like any other.

The first states are the graph's nodes. The rest are the edges after which some turn has a cost,
each with a copy of the arcs out of the node at its end.
"""

from math import inf
from typing import Any, Final, Self

import numpy as np
from numpy.typing import NDArray

from graphsearch.adapters.array.graph import ArrayGraph
from graphsearch.adapters.graph_view import Turns
from graphsearch.adapters.states import States
from graphsearch.arrays.compressed_rows import CompressedRows
from graphsearch.arrays.costs import absolute_total, cost_array, floats_suffice
from graphsearch.arrays.edge_layout import Picked
from graphsearch.arrays.numbering import MAX_INDEX, Numbering
from graphsearch.core.adapter import Adapter
from graphsearch.core.storing.pickling import Stored

_MAX_COPIES: Final = 16  # arcs of states for each arc or turn; hubs would make them quadratic


class ArrayStates(States, Stored):
    """States that are numbers. Each has the coordinates of its node."""

    def __init__(self, base: Adapter, graph: ArrayGraph[int], places: NDArray[Any]) -> None:
        rows: Any = base._numbered_arrays()
        self.base, self.graph, self.places, self._numbering = base, graph, places, rows.numbering

    @classmethod
    def of(cls, base: Adapter, rows: CompressedRows, turns: Turns) -> Self | None:
        """Build the states, unless arrays cannot hold their costs, or the copies are too many."""
        count = len(rows.numbering)
        extra, integral = cost_array(list(turns.values()), str)
        if extra.dtype == object or rows.costs.min(initial=0) < 0:
            return None
        listed = np.array([rows.index(node) for turn in turns for node in turn], np.int64)
        before, at, after = listed.reshape(-1, 3).T
        vias, via_of_turn = np.unique(at << 32 | before, return_inverse=True)
        places = np.concatenate([np.arange(count), vias >> 32]).astype(np.int32)
        sizes = np.diff(rows.first)[places].astype(np.int64)
        if sizes.sum() > min(MAX_INDEX, _MAX_COPIES * (len(rows.heads) + len(turns) + 4096)):
            return None
        tails = np.repeat(np.arange(len(places)), sizes)
        arcs = np.arange(len(tails)) + (rows.first[places] - (np.cumsum(sizes) - sizes))[tails]
        heads, costs = rows.heads[arcs].astype(np.int64), rows.costs[arcs]
        copies = slice(len(rows.heads), None)
        turned = _places_in(
            (via_of_turn + count) << 32 | after, tails[copies] << 32 | heads[copies]
        )
        costs[copies] += np.append(extra, 0)[turned]
        kept = costs < inf
        if rows.closed is not None:
            kept &= ~rows.closed[arcs]
        if rows.hidden is not None:
            kept &= ~(rows.hidden[heads] | rows.hidden[places[tails]])
        if not floats_suffice(absolute_total(costs), integral := integral and rows.integral):
            return None
        via = _places_in(vias, heads << 32 | places[tails])
        states = CompressedRows(
            Numbering(range(len(places))),
            tails[kept].searchsorted(np.arange(len(places) + 1)).astype(np.int32),
            np.where(via < 0, heads, count + via)[kept].astype(np.int32),
            costs[kept],
            integral,
            coordinates=None if rows.coordinates is None else rows.coordinates[places],
            keys=None if rows.keys is None else Picked(rows.keys, arcs[kept]),
            guide=rows.hierarchy or rows.guide,
            guide_scale=rows.guide_scale,
        )
        states.places, states.turned = places, rows.turned
        return cls(base, ArrayGraph(states, True), places)

    def states_of(self, node: Any) -> list[int]:
        """List the states at a node, with the one for starting there first."""
        number, count = self._numbering.index(node), len(self._numbering)
        ends = self.places[count:].searchsorted(np.array([number, number + 1], np.int32))
        return [number, *range(*(ends + count).tolist())]

    def node_of(self, state: int) -> Any:
        """Return the node at which a state is."""
        return self._numbering.labels[self.places.item(state)]

    def nodes_of(self, states: list[int]) -> list[Any]:
        """Return the nodes along a path of states."""
        return self._numbering.take(self.places[states])  # type: ignore[no-any-return]


def _places_in(known: NDArray[np.int64], wanted: NDArray[np.int64]) -> NDArray[np.int64]:
    """Return where each wanted number stands among the known ones, or -1."""
    if not len(known):
        return np.full(len(wanted), -1)
    order = known.argsort()
    found = order[known[order].searchsorted(wanted).clip(max=len(known) - 1)]
    return np.where(known[found] == wanted, found, -1)

"""Sums along the tree of cheapest paths in compressed rows: totals for nodes, loads for edges."""

from collections.abc import Callable, Mapping
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphsearch.arrays.costs import cost_array
from graphsearch.arrays.row_order import in_order_of, require_ordered, require_same_rows
from graphsearch.core.errors import InvalidGraphError, show

Floats = NDArray[np.float64]


class PathTree:
    """Lists `(node, parent, edge)` for each node that has a parent, with children first."""

    def __init__(self, rows: Any, parent_array: NDArray[np.int32], backward: bool) -> None:
        tails, heads = (rows.heads, rows.tails()) if backward else (rows.tails(), rows.heads)
        is_used = parent_array[heads] == tails
        arcs = np.flatnonzero(is_used if rows.closed is None else is_used & ~rows.closed)[::-1]
        edge_of = dict(zip(heads[arcs].tolist(), rows.edges[arcs].tolist(), strict=True))
        parents = parent_array.tolist()
        children = np.bincount(parent_array[parent_array >= 0], minlength=len(parents)).tolist()
        self._branches: list[tuple[int, int, int]] = []
        for leaf in range(len(parents)):
            node = leaf  # climb from it for as long as each node was its parent's last child
            while node <= leaf and not children[node] and (parent := parents[node]) >= 0:
                self._branches.append((node, parent, edge_of[node]))
                children[parent] -= 1
                node = parent

    def add_down(self, values: Floats, totals: Floats) -> None:
        """Give each node its parent's total, plus the value of the edge between them."""
        for node, parent, edge in reversed(self._branches):
            totals[node] = totals.item(parent) + values.item(edge)

    def add_up(self, demands: Floats, loads: Floats) -> None:
        """Add each node's demand to its parent's, and to the load of the edge between them."""
        for node, parent, edge in self._branches:
            demands[parent] += demands[node]
            loads[edge] += demands[node]


class PathSums:
    """Checks the user's numbers, and has a `PathTree` or its compiled twin add them up."""

    def __init__(self, rows: Any, parents: NDArray[np.int32], backward: bool) -> None:
        kind = PathTree if rows.kernel_graph is None else rows.kernel_graph.path_tree
        self._rows, self._tree = rows, kind(rows, parents, backward)

    def total(self, values: Any, costs: Floats) -> Floats:
        """Add up a value of each edge along the path to each node that has a finite cost."""
        layout = self._rows.layout
        require_same_rows(values, "the values", layout.index_checksum, "the edges")
        totals = np.where(costs < inf, 0, inf)
        self._tree.add_down(_numbers(values, layout.count, "edge", "edge {}".format), totals)
        return totals

    def loads(self, demand: Any) -> Floats:
        """Give each edge the demand of the nodes whose paths use it."""
        nodes, loads = self._rows.numbering.labels, np.zeros(self._rows.layout.count)
        if isinstance(demand, Mapping):
            keys, demands = list(demand), np.zeros(len(nodes))
            given = _numbers(
                demand.values(), len(keys), "node", lambda at: f"node {show(keys[at])}"
            )
            np.add.at(demands, np.fromiter(map(self._rows.index, keys), np.intp), given)
        else:
            demand = in_order_of(nodes, demand, "the demand")
            demands = _numbers(demand, len(nodes), "node", lambda at: f"node {show(nodes[at])}")
        self._tree.add_up(demands, loads)
        return loads


def _numbers(values: Any, count: int, each: str, where: Callable[[int], str]) -> Floats:
    """Return a checked copy of one number for each edge or node."""
    require_ordered(values, f"the numbers of the {each}s")
    shape = np.shape(values) if hasattr(values, "__array__") else (len(values := list(values)),)
    if shape != (count,):
        raise InvalidGraphError(
            f"give a number for each of the {count} {each}s, not the shape {shape}"
        )
    return cost_array(values, where)[0].astype(np.float64, copy=False)

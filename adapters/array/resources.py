"""Resources in an array, in the order of an array graph's edges."""

from collections.abc import Iterator
from math import inf
from typing import Any, Final
from weakref import WeakKeyDictionary

from graphsearch.adapters.array.edges import column
from graphsearch.adapters.resources import Edge, StoredResources, bad_resource, under_views
from graphsearch.arrays.compressed_rows import CompressedRows, group_by
from graphsearch.arrays.costs import cost_array
from graphsearch.arrays.row_order import require_same_rows
from graphsearch.core.adapter import Adapter
from graphsearch.core.errors import InvalidGraphError, MissingCapabilityError
from graphsearch.core.problem import Problem

_EDGES_IN_REVERSE: Final = WeakKeyDictionary[CompressedRows, Any]()


class ArrayResources(StoredResources):
    """Checks the array as `with_costs` checks its own."""

    def __init__(self, graph: Adapter, problem: Problem[Any], given: Any) -> None:
        rows: Any = under_views(graph)._numbered_arrays()
        if (layout := rows.layout) is None:
            raise MissingCapabilityError(
                "an array as resource= needs the order of the edges, which this graph has not "
                "kept; build it with from_edges or from_table, or pass a function of (u, v)"
            )
        require_same_rows(given, "the resources", layout.index_checksum, "the edges")
        if len(given := column(given, "the resources")) != layout.count:
            raise InvalidGraphError(
                f"resource= needs a number for each of the {layout.count} edges, not {len(given)}"
            )
        amounts, self._integral = cost_array(given, "in resource=, edge {}".format)
        if len(amounts) and amounts[edge := amounts.argmin()] < 0:
            raise bad_resource(f"edge {edge}", given[edge])
        super().__init__(graph, problem, amounts)
        self._edge_of_arc = rows.edges, _edges_in_reverse(rows)
        searched = graph._arcs_out
        if getattr(searched, "heads", None) is rows.heads and amounts.dtype != object:
            self.source = searched, *self._edge_of_arc, amounts, self._integral

    def _stored(self, graph: Any, node: Any, backward: bool) -> Iterator[Edge]:
        rows = graph._arrays.reverse() if backward else graph._arrays
        first, end = rows.first[(number := rows.index(node)) : number + 2]
        amounts = self._resource[self._edge_of_arc[backward][first:end]].tolist()
        records = graph._edge_records(node, backward)
        for (other, cost, key), amount in zip(records, amounts, strict=True):
            yield other, cost, int(amount) if self._integral and amount < inf else amount, key


def _edges_in_reverse(rows: Any) -> Any:
    """Return the edge of each arc of `rows.reverse()`. The sort is done once for a graph."""
    if rows.symmetric:
        return rows.edges
    if rows not in _EDGES_IN_REVERSE:
        _EDGES_IN_REVERSE[rows] = rows.edges[group_by(rows.heads, len(rows.numbering))[1]]
    return _EDGES_IN_REVERSE[rows]

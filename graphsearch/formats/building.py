"""What the readers of graphs share: from columns of edges to a graph."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from graphsearch.adapters.adjacency_list import AdjacencyList
from graphsearch.adapters.array import edges as array_edges
from graphsearch.adapters.array.graph import ArrayGraph
from graphsearch.arrays.numbering import Numbering
from graphsearch.core.errors import InvalidCostError
from graphsearch.core.wording.text import counted, printable
from graphsearch.formats.files import FilePath, name_of


class Reading(NamedTuple):
    """A graph, and a line that says how its file was understood."""

    graph: Any
    summary: str

    def doubting(self, path: FilePath, possible_costs: list[Any]) -> "Reading":
        """Let the graph refuse searches for costs, if the file has numbers that could be those."""
        if possible_costs:  # it has no costs, so it is an `ArrayGraph`
            self.graph._doubt_costs(possible_costs, f"When reading {printable(name_of(path))}")
        return self


def build(
    tails: Any,
    heads: Any,
    costs: Any,
    one_way: Any,
    nodes: Sequence[Any] | None = None,
    keys: Sequence[Any] | None = None,
    detail: str = "",
) -> Reading:
    """Build an `ArrayGraph`, or an `AdjacencyList` if only that keeps the costs exact.

    `one_way` is a bool for all the edges, or an array with one for each. `detail` ends the summary.
    """
    numbering, tails, heads = array_edges.number_ends(tails, heads, nodes)
    return build_numbered(numbering, tails, heads, costs, one_way, keys, detail)


def build_numbered(
    numbering: Numbering[Any],
    tails: Any,
    heads: Any,
    costs: Any,
    one_way: Any,
    keys: Sequence[Any] | None = None,
    detail: str = "",
) -> Reading:
    """Do as `build` does, with the ends given by their places in the numbering."""
    directed, each = bool(np.any(one_way)), np.broadcast_to(one_way, len(tails))
    graph: Any
    try:
        graph = ArrayGraph(
            array_edges.compress(numbering, tails, heads, costs, one_way, keys), directed
        )
    except InvalidCostError:
        pairs: dict[Any, list[Any]] = {node: [] for node in numbering.labels}
        exact = costs if isinstance(costs, list) else costs.tolist()
        ends = numbering.take(tails), numbering.take(heads)
        for tail, head, cost, runs_one_way in zip(*ends, exact, each, strict=True):
            pairs[tail].append((head, cost))
            if directed and not runs_one_way and tail != head:
                pairs[head].append((tail, cost))
        graph = AdjacencyList(pairs, directed=directed, weighted=True)
    return Reading(graph, _count_edges(len(each), int(np.count_nonzero(each))) + detail)


def _count_edges(total: int, one_way: int) -> str:
    if 0 < one_way < total:
        return f"{one_way:,} one-way and {counted(total - one_way, 'two-way edge')}"
    return counted(total, "one-way edge" if one_way else "two-way edge")


def cost_detail(name: Any) -> str:
    """Say in a summary where the costs come from. None means hops."""
    return ", cost 1 each" if name is None else f", cost {name}"

"""What the readers of graphs share: from columns of edges to a graph."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Final

from graphsearch.adapters.adjacency_list import AdjacencyList
from graphsearch.adapters.array.graph import ArrayGraph
from graphsearch.core.errors import InvalidCostError, warn
from graphsearch.core.wording import printable
from graphsearch.formats.files import FilePath

COST_NAMES: Final = ("weight", "cost")


def build(
    tails: Any,
    heads: Any,
    costs: Any,
    directed: bool,
    nodes: Sequence[Any] | None = None,
    keys: Sequence[Any] | None = None,
) -> Any:
    """Return an `ArrayGraph`, or an `AdjacencyList` if only that keeps the costs exact."""
    try:
        return ArrayGraph.from_edges(tails, heads, costs, directed=directed, nodes=nodes, keys=keys)
    except InvalidCostError:
        pairs: dict[Any, list[Any]] = {node: [] for node in nodes or ()}
        columns = (one if isinstance(one, list) else one.tolist() for one in (tails, heads, costs))
        for tail, head, cost in zip(*columns, strict=True):
            pairs.setdefault(tail, []).append((head, cost))
        return AdjacencyList(pairs, directed=directed, weighted=True)


def warn_of_hops(path: FilePath, kind: str, names: Iterable[str]) -> None:
    """Say that numbers which might be costs are not being used."""
    warn(
        printable(
            f"{Path(path).name} names no weight or cost, so hops are counted; its numeric {kind} "
            f"are {', '.join(names)}. Name one as weight=, or pass weight=None"
        )
    )

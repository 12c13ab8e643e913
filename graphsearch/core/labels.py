"""The label of each step of a path: a multigraph's key, or a puzzle's move."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import pairwise
from operator import itemgetter
from typing import Any

from graphsearch.core.adapter import Adapter
from graphsearch.core.checked_edges import EdgeRecord
from graphsearch.core.errors import GraphChangedError, show_edge
from graphsearch.core.result import LazyList


def label_between(tail: Any, head: Any, edges: Iterable[EdgeRecord]) -> Any:
    """Return the label of the cheapest of the tail's edges that ends at the head."""
    if not (parallel := [edge for edge in edges if edge[0] is head or edge[0] == head]):
        raise GraphChangedError(f"{show_edge(tail, head)} vanished during the search")
    return min(parallel, key=itemgetter(1))[2]


def labels_along(graph: Adapter, path: Sequence[Any], known: Sequence[Any] = ()) -> LazyList:
    """Return the labels, of which the first are `known`.

    The user's code is asked for the rest only if somebody reads them.
    """
    rest = path[len(known) :]
    complete = partial(_completed, graph, known, rest)
    return complete if graph._is_fetched and len(rest) > 1 else complete()


def _completed(graph: Adapter, known: Sequence[Any], rest: Sequence[Any]) -> list[Any]:
    steps = pairwise(rest)
    return [*known, *(label_between(u, v, graph.labelled_successors(u)) for u, v in steps)]

"""Every edge of a graph as it was given, for the few jobs that need more than the cheapest.

A record is `(neighbour, cost, label)`. Each of parallel edges has its own. The cost is None
for an edge that was given none, to which `successors` gives a cost of 1. Our adapters list
their records in `_edge_records(node, backward)`; for other graphs they are worked out.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import inf
from operator import itemgetter
from typing import Any, Final, TypeAlias

from graphsearch.core.capabilities import (
    is_outdated,
    not_a_pair,
    predecessors_of,
    require_hashable,
)
from graphsearch.core.costs import checked_cost, not_a_cost
from graphsearch.core.errors import show, show_edge
from graphsearch.core.protocols import Graph, N

EdgeRecord: TypeAlias = tuple[Any, Any, Any]

_LISTINGS: Final = ("successors", "predecessors", "labelled_successors")


def records_of(graph: Graph[N], backward: bool = False) -> Callable[[N], Iterable[EdgeRecord]]:
    """Return a function from a node to the records of the edges out of it, or into it."""
    own = getattr(graph, "_edge_records", None)
    kind: type = type(graph)
    if own is None or is_outdated(kind, "_edge_records", *_LISTINGS):
        own = partial(derived_records, graph)
    return lambda node: own(node, backward)


def derived_records(graph: Any, node: Any, backward: bool) -> Iterator[EdgeRecord]:
    """Work the records out from the graph's public methods."""
    kind: type = type(graph)
    labelled = getattr(graph, "labelled", False)
    if backward and labelled:
        for tail in dict(predecessors_of(graph, "listing the edges into a node")(node)):
            for head, cost, label in derived_records(graph, tail, False):
                if head == node:
                    yield tail, cost, label
    elif labelled and not is_outdated(kind, "labelled_successors", "successors"):
        for head, cost, label in graph.labelled_successors(node):
            yield head, checked_cost(node, head, cost), label
    else:
        inherited = graph.labelled_successors(node) if labelled else ()
        labels = {head: label for head, _, label in sorted(inherited, key=itemgetter(1))[::-1]}
        for edge in (graph.predecessors if backward else graph.successors)(node):
            try:
                neighbour, cost = edge
            except (TypeError, ValueError):
                raise not_a_pair(node, edge) from None
            if cost is None:  # which in a record would mean something else
                raise not_a_cost(show_edge(node, neighbour), cost)
            yield neighbour, cost, labels.get(neighbour) if labels else None


def checked_records(node: Any, records: Iterable[EdgeRecord]) -> Iterator[EdgeRecord]:
    """Check the records of the edges out of a node, and leave out those that cost `inf`."""
    for head, cost, label in records:
        try:
            hash(head)
        except TypeError:
            require_hashable(head, f"from {show(node)}, the neighbour")
        is_plain = cost is None or type(cost) is int or (type(cost) is float and -inf < cost < inf)
        if is_plain or (cost := checked_cost(node, head, cost)) < inf:
            yield head, cost, label


def at_unit_cost(records: Iterable[EdgeRecord]) -> Iterator[EdgeRecord]:
    """Give each edge that has no cost of its own a cost of 1."""
    return ((other, 1 if cost is None else cost, label) for other, cost, label in records)

"""Check the edges that a graph gives, so that the loops need not."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from math import inf
from typing import Any, Generic, TypeAlias

from attrs import define

from graphsearch.core.adapter import EdgeRecord
from graphsearch.core.costs import PLAIN_NUMBERS, checked_cost
from graphsearch.core.errors import InvalidGraphError, show
from graphsearch.core.nodes import N, require_hashable

Listing: TypeAlias = Callable[[N], Iterable[tuple[N, float]]]
"""A graph's `successors` or `predecessors`."""

Edges: TypeAlias = Callable[[N], Mapping[N, float]]
"""A function from a node to `{neighbour: cost}`."""

Adjacency: TypeAlias = Mapping[N, Collection[N]]


def checked_pairs(
    node: N, edges: Iterable[Any], ordered_by: str | None = None, backward: bool = False
) -> Iterator[tuple[N, float]]:
    """Yield each of a node's edges that has a finite cost, and raise at any that is malformed.

    A negative cost is refused if `ordered_by` names a search that orders by cost.
    """
    if not (hasattr(edges, "__iter__") or hasattr(edges, "__getitem__")):
        raise InvalidGraphError(
            f"the edges of node {show(node)} are {show(edges)}, which is not iterable"
        )
    for edge in edges:
        try:
            neighbour, cost = edge
        except (TypeError, ValueError):
            raise InvalidGraphError(
                f"node {show(node)} has the successor {show(edge)}, "
                "which is not a (neighbour, cost) pair"
            ) from None
        if type(cost) not in PLAIN_NUMBERS or not cost >= 0:
            tail, head = (neighbour, node) if backward else (node, neighbour)
            cost = checked_cost(tail, head, cost, ordered_by)
        if type(neighbour) is not int:
            _require_hashable_neighbour(node, neighbour)
        if cost < inf:
            yield neighbour, cost


def _require_hashable_neighbour(node: object, neighbour: object) -> None:
    try:
        hash(neighbour)
    except TypeError:
        if type(neighbour).__hash__ is None or isinstance(neighbour, tuple):
            require_hashable(neighbour, f"from {show(node)}, the neighbour")
        raise


def cheapest_edges(
    node: N, edges: Iterable[Any], ordered_by: str | None = None, backward: bool = False
) -> dict[N, float]:
    """Check a node's edges, and keep the cheapest to each neighbour."""
    cheapest: dict[N, float] = {}
    for neighbour, cost in checked_pairs(node, edges, ordered_by, backward):
        if cost < cheapest.get(neighbour, inf):
            cheapest[neighbour] = cost
    return cheapest


def checked_records(node: Any, records: Iterable[EdgeRecord]) -> Iterator[EdgeRecord]:
    """Check the records of the edges out of a node, and leave out those that cost `inf`."""
    for head, cost, label in records:
        if type(head) is not int:
            _require_hashable_neighbour(node, head)
        is_plain = cost is None or type(cost) is int or (type(cost) is float and -inf < cost < inf)
        if is_plain or (cost := checked_cost(node, head, cost)) < inf:
            yield head, cost, label


@define
class CheckedGraph(Generic[N]):
    """A graph as textbooks assume it: each neighbour once, at a finite and valid cost.

    Attributes:
        listing: The graph's own `successors`, or with `backward` its `predecessors`.
        opposite: The other of the two, if the graph has it.
        ordered_by: The name of the search, if it refuses negative costs.
        lazy: Whether to take one edge at a time, and so let parallel edges through.
    """

    listing: Listing[N]
    opposite: Any = None
    ordered_by: str | None = None
    backward: bool = False
    lazy: bool = False

    def successors(self, node: N) -> Iterable[tuple[N, float]]:
        """Give the cheapest edge to each neighbour."""
        return self.check(node, self.listing(node))

    def edges(self, node: N) -> dict[N, float]:
        """Return the same as `{neighbour: cost}`."""
        return cheapest_edges(node, self.listing(node), self.ordered_by, self.backward)

    def check(self, node: N, edges: Iterable[Any]) -> Iterable[tuple[N, float]]:
        """Check edges that the graph has given already."""
        if self.lazy:
            return checked_pairs(node, edges, self.ordered_by, self.backward)
        return cheapest_edges(node, edges, self.ordered_by, self.backward).items()

    def reverse(self) -> "CheckedGraph[N]":
        """Return the graph with every edge turned round."""
        return CheckedGraph(
            self.opposite, self.listing, self.ordered_by, not self.backward, self.lazy
        )

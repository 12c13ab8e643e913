"""Check the edges that a graph gives, so that the loops need not."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from math import inf
from typing import Any, Generic, TypeAlias

from attrs import define, evolve

from graphsearch.core.costs.numbers import PLAIN_NUMBERS, checked_cost
from graphsearch.core.errors import InvalidGraphError, MissingCapabilityError, show
from graphsearch.core.nodes import N, require_hashable
from graphsearch.core.stopping import check_deadline, until

Listing: TypeAlias = Callable[[N], Iterable[tuple[N, float]]]
"""A graph's `successors` or `predecessors`."""

Edges: TypeAlias = Callable[[N], Mapping[N, float]]
"""A function from a node to `{neighbour: cost}`."""

EdgeRecord: TypeAlias = tuple[Any, Any, Any]
"""`(neighbour, cost, label)` for one edge as it was given. The cost is None if it had none."""

Adjacency: TypeAlias = Mapping[N, Collection[N]]


def checked_pairs(
    node: N, edges: Iterable[Any], ordered_by: str | None = None, backward: bool = False
) -> Iterator[tuple[N, float]]:
    """Yield each of a node's edges that has a finite cost, and raise at any that is malformed.

    A negative cost is refused if `ordered_by` names a search that orders by cost.
    """
    for edge in iterable_edges(node, edges):
        neighbour, cost = edge if type(edge) is tuple and len(edge) == 2 else as_pair(node, edge)
        if type(cost) not in PLAIN_NUMBERS or not cost >= 0:
            tail, head = (neighbour, node) if backward else (node, neighbour)
            cost = checked_cost(tail, head, cost, ordered_by)
        if type(neighbour) is not int:
            require_hashable_neighbour(node, neighbour)
        if cost < inf:
            yield neighbour, cost


def iterable_edges(node: object, edges: Any) -> Iterable[Any]:
    """Return what a graph gave as a node's edges, or raise if that is not iterable."""
    if not (hasattr(edges, "__iter__") or hasattr(edges, "__getitem__")):
        raise InvalidGraphError(
            f"the edges of node {show(node)} are {show(edges)}, which is not iterable"
        )
    return edges  # type: ignore[no-any-return]


def as_pair(node: object, edge: Any) -> tuple[Any, Any]:
    """Return one of a node's edges as `(neighbour, cost)`, or raise if it has another shape."""
    try:
        neighbour, cost = edge
    except (TypeError, ValueError):
        raise InvalidGraphError(
            f"node {show(node)} has the successor {show(edge)}, "
            "which is not a (neighbour, cost) pair"
        ) from None
    return neighbour, cost


def require_hashable_neighbour(node: object, neighbour: object) -> None:
    """Raise unless the neighbour can be a dict key."""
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
            require_hashable_neighbour(node, head)
        is_plain = cost is None or type(cost) is int or (type(cost) is float and -inf < cost < inf)
        if is_plain or (cost := checked_cost(node, head, cost)) < inf:
            yield head, cost, label


@define
class CheckedGraph(Generic[N]):
    """A graph as textbooks assume it: each neighbour once, at a finite and valid cost.

    Attributes:
        graph: The adapter.
        ordered_by: The name of the search, if it refuses negative costs.
        backward: Whether the edges are turned round.
        lazy: Whether to take one edge at a time, and so let parallel edges through.
        is_unread: If this is true of a node, the node's edges are left unread.
        labelled: If this is a dict, it gets each node's edges, with their labels, as they are read.
    """

    graph: Any
    ordered_by: str | None = None
    deadline: float = inf
    backward: bool = False
    lazy: bool = False
    is_unread: Callable[[N], bool] | None = None
    labelled: dict[N, list[EdgeRecord]] | None = None

    def successors(self, node: N) -> Iterable[tuple[N, float]]:
        """Give `(neighbour, cost)` for the cheapest edge to each neighbour."""
        if self.is_unread is not None and self.is_unread(node):
            return ()
        if self.lazy:
            return checked_pairs(node, self._read(node), self.ordered_by, self.backward)
        return cheapest_edges(node, self._read(node), self.ordered_by, self.backward).items()

    def predecessors(self, node: N) -> Iterable[tuple[N, float]]:
        """Give the same for the edges into the node."""
        return self.reverse().edges(node).items()

    def edges(self, node: N) -> dict[N, float]:
        """Return the successors as `{neighbour: cost}`."""
        return cheapest_edges(node, self._read(node), self.ordered_by, self.backward)

    def reverse(self) -> "CheckedGraph[N]":
        """Return the graph with every edge turned round."""
        if self.graph.predecessors is None:
            raise MissingCapabilityError("this search needs a graph that has `predecessors`")
        return evolve(self, backward=not self.backward, labelled=None)

    def _read(self, node: N) -> Any:
        if self.deadline < inf:
            check_deadline(self.deadline)
        if self.labelled is not None:
            edges = self._keeping_labels(node, self.labelled)
        else:
            edges = self.graph.predecessors(node) if self.backward else self.graph.successors(node)
        return until(self.deadline, edges) if self.deadline < inf and edges is not None else edges

    def _keeping_labels(self, node: N, labelled: dict[N, list[EdgeRecord]]) -> Iterator[Any]:
        labelled[node] = kept = []
        for head, cost, label in self.graph.labelled_successors(node):
            kept.append((head, cost, label))
            yield head, cost

"""A graph as the searches see it: with every optional member present, or None."""

from collections.abc import Collection, Container, Iterable, Iterator
from typing import Any, Final

from graphsearch.core.arc_sources import Arrays
from graphsearch.core.checked_edges import (
    EdgeRecord,
    Listing,
    as_pair,
    checked_pairs,
    iterable_edges,
)
from graphsearch.core.costs.numbers import checked_cost, plain_label
from graphsearch.core.errors import MissingCapabilityError
from graphsearch.core.nodes import Point, node_not_found, require_hashable
from graphsearch.core.protocols import Guided
from graphsearch.core.storing.pickling import Stored

ANY_NODE: Final[Container[Any]] = frozenset([...])
"""In place of `Adapter._plain_nodes`, where any value may be a node."""


class Adapter(Stored, Guided[Any]):
    """The base of our adapters. A user's own graph is wrapped in one, a `UserGraph`.

    The public members are those of `graphsearch.core.protocols`. The rest tell how to be quick.

    Attributes:
        unit_costs: Whether every edge surely costs the int 1.
        _arcs_out: The `ArcSource` in which kernels can read the edges, if there is one.
        _arcs_in: The same for the edges into each node.
        _plain_nodes: Holds an int, a string or a tuple only if `locate` would return that value
            and `is_blocked` would be false. With None, every start and goal is located.
        _has_quick_predecessors: Whether a search from both ends is worth it.
        _has_derived_predecessors: Whether `predecessors` is worked out from `successors`.
        _is_fetched: Whether the user's code gives each node's edges, which may be expensive.
        _is_searched_by_label: Whether searches read `labelled_successors` in place of
            `successors`, so that the path's labels need no second call.
        _has_states: Whether searches run on other states than the nodes, as with turns.
        _omits_infinite_edges: Whether it stores edges at the cost `inf` that `_edge_records` lacks.
        _key: The user's function that tells states apart. Such a graph is opened as a `KeyedGraph`.
        _is_keyed: Whether the nodes are `Keyed`, as in a `KeyedGraph` and the views of one.
        _takes_batches: Whether heuristics and goal tests take batches, as on a `BatchGraph`.
        _expansion: The `Expansion` that gives the edges of a whole batch, if there is one.
    """

    directed: Any = True
    labelled: Any = False
    unit_costs: Any = False
    revision: Any = None
    nodes: Any = None
    successors: Any
    predecessors: Any = None
    labelled_successors: Any = None
    heuristic: Any = None
    require_ordered_costs: Any = None

    _arcs_out: Any = None
    _arcs_in: Any = None
    _plain_nodes: Any = None
    _has_quick_predecessors: Any = False
    _has_derived_predecessors: Any = False
    _is_fetched: Any = False
    _is_searched_by_label: Any = False
    _has_states: Any = False
    _key: Any = None
    _is_keyed: Any = False
    _omits_infinite_edges: Any = False
    _takes_batches: Any = False
    _expansion: Any = None

    def locate(self, node: Any) -> Any:
        """Return a start or goal as the graph spells it, or raise `NodeNotFoundError`."""
        require_hashable(node)
        if (nodes := self.nodes) is not None and node not in nodes:
            raise node_not_found(node)
        return plain_label(node)

    def is_blocked(self, node: Any) -> bool:
        """Tell whether a located node is a wall, which reaches nothing, not even itself."""
        return False

    def position(self, node: Any) -> Point | None:
        """Return where the node lies, if the graph knows."""
        return None

    @property
    def _two_way(self) -> bool:
        """Whether each edge is one with its reverse, even if their costs differ, as on a grid."""
        return not self.directed

    def _numbered_arrays(self) -> Arrays | None:
        """Return arrays that number the nodes, whether or not they hold the same edges."""
        return None

    def _require_named_costs(self, search: str) -> None:
        """Refuse to count hops where the edges have numbers that may be meant as costs."""

    def _edge_records(self, node: Any, backward: bool) -> Iterable[EdgeRecord]:
        """Give a record for each edge out of the node, or into it. Parallel edges have one each."""
        if not self.labelled:
            for other, cost in checked_pairs(node, listing(self, backward)(node), None, backward):
                yield other, None if self.unit_costs else cost, None
        elif backward:
            for tail in dict(listing(self, backward)(node)):
                records = self._edge_records(tail, False)
                yield from ((tail, cost, label) for head, cost, label in records if head == node)
        else:
            for head, cost, label in self.labelled_successors(node):
                yield head, None if self.unit_costs else checked_cost(node, head, cost), label

    def _stored_edges(self, node: Any, backward: bool, with_infinite: bool) -> Iterable[Any]:
        """Give `(neighbour, cost, label)` for each edge, with its cost as stored and unchecked.

        A graph that has set aside its edges of infinite cost adds them only `with_infinite`.
        """
        if self.labelled and not backward:
            return self.labelled_successors(node)  # type: ignore[no-any-return]
        edges = iterable_edges(node, listing(self, backward)(node))
        pairs = (as_pair(node, edge) for edge in edges)
        if not self.labelled:
            return ((other, cost, None) for other, cost in pairs)
        rows = ((tail, self.labelled_successors(tail)) for tail in dict(pairs))
        return ((tail, *edge[1:]) for tail, row in rows for edge in row if edge[0] == node)


def with_default_cost(records: Iterable[EdgeRecord]) -> Iterator[EdgeRecord]:
    """Give each edge that has no cost of its own a cost of 1."""
    return ((other, 1 if cost is None else cost, label) for other, cost, label in records)


def name_of(graph: Adapter) -> str:
    """Name the class of the user's graph, for a message."""
    return type(getattr(graph, "_users_graph", graph)).__name__


def listing(graph: Adapter, backward: bool, needed_by: str = "this search") -> Listing[Any]:
    """Return `successors`; with `backward`, return `predecessors` or say who needs it."""
    method: Listing[Any] | None = graph.predecessors if backward else graph.successors
    if method is None:
        advice = "search a graph of the reverse moves" if graph._takes_batches else None
        raise MissingCapabilityError(
            f"{needed_by} searches backwards, and this {name_of(graph)} has no `predecessors`; "
            f"{advice or 'give it that function'}"
        )
    return method


def require_nodes(graph: Adapter, needed_by: str) -> Collection[Any]:
    """Return the graph's nodes, or say who needs them."""
    nodes: Collection[Any] | None = graph.nodes
    if nodes is None:
        raise MissingCapabilityError(
            f"{needed_by} needs a finite graph that lists its `nodes`, "
            f"and this {name_of(graph)} does not"
        )
    return nodes


def require_costs(graph: Adapter, search: str) -> None:
    """Refuse a graph with a cost that is known to be negative, or that would be a guess."""
    if graph.require_ordered_costs is not None:
        graph.require_ordered_costs(search)


def open_nodes(graph: Adapter, nodes: Iterable[Any]) -> tuple[Any, ...]:
    """Leave out the walls."""
    return tuple(node for node in nodes if not graph.is_blocked(node))

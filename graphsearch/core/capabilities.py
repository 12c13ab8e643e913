"""Ask a graph for what goes beyond `successors`, and say what is missing.

These test for attributes, since `isinstance` on a protocol takes longer than a short search.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from math import inf
from typing import Any, Generic

from attrs import frozen

from graphsearch.core.costs import PLAIN_NUMBERS, checked_cost, plain_label
from graphsearch.core.errors import (
    GraphChangedError,
    InvalidGraphError,
    InvalidNodeError,
    MissingCapabilityError,
    NodeNotFoundError,
    show,
    show_edge,
)
from graphsearch.core.protocols import Graph, N

Successors = Callable[[N], Iterable[tuple[N, float]]]


def require_hashable(node: object, role: str = "the node") -> None:
    """Raise unless the node can be a dict key."""
    try:
        hash(node)
    except TypeError:
        raise InvalidNodeError(
            f"{role} {show(node)} is unhashable, and nodes must be hashable; "
            "use a tuple or a frozenset"
        ) from None


def node_not_found(node: object) -> NodeNotFoundError:
    """Build the error for a start or goal that the graph does not have."""
    return NodeNotFoundError(f"node {show(node)} is not in the graph")


def nodes_or_none(graph: Graph[N]) -> Collection[N] | None:
    """Return the graph's nodes if it can list them."""
    nodes = getattr(graph, "nodes", None)
    return nodes if isinstance(nodes, Collection) else None


def nodes_of(graph: Graph[N], needed_by: str) -> Collection[N]:
    """Return the graph's nodes, or say who needs them."""
    nodes = nodes_or_none(graph)
    if nodes is None:
        raise MissingCapabilityError(
            f"{needed_by} needs a finite graph that lists its `nodes`, "
            f"and this {type(graph).__name__} does not"
        )
    return nodes


def predecessors_of(graph: Graph[N], needed_by: str) -> Successors[N]:
    """Return the graph's `predecessors` method, or say who needs it."""
    predecessors: Successors[N] | None = getattr(graph, "predecessors", None)
    if predecessors is None:
        raise MissingCapabilityError(
            f"{needed_by} searches backwards, and this {type(graph).__name__} has no "
            "`predecessors`; give it that function"
        )
    return predecessors


def attribute_rows(graph: Graph[N], backward: bool) -> tuple[Any, Any, Any, Callable[..., Any]]:
    """Return `(rows, key, default, read)` if costs lie in dicts, as in networkx; else no rows.

    An edge then costs `rows[node][neighbour].get(key, default)`, or `read(tail, head, edge)`
    where that is no plain number. Reading them in place saves Dijkstra's loop a fifth of its time.
    """
    offered = getattr(graph, "attribute_rows", None)
    return (offered and offered(backward)) or (None, None, None, lambda tail, head, cost: cost)


def locate(graph: Graph[N], node: Any) -> N:
    """Return a start or goal as the graph spells it, or raise if the graph lacks it."""
    if own_way := getattr(graph, "locate", None):
        return own_way(node)  # type: ignore[no-any-return]
    require_hashable(node)
    nodes = nodes_or_none(graph)
    if nodes is not None and node not in nodes:
        raise node_not_found(node)
    return plain_label(node)  # type: ignore[no-any-return]


def is_node(graph: Graph[N], value: Any) -> bool:
    """Tell whether the graph would take the value as a start or a goal."""
    try:
        locate(graph, value)
    except (NodeNotFoundError, InvalidNodeError):
        return False
    return True


def is_two_way(graph: Graph[N]) -> bool:
    """Tell whether each edge is one with its reverse, even if their costs differ, as on a grid."""
    return getattr(graph, "_two_way", False) or not getattr(graph, "directed", True)


@cache
def is_outdated(kind: type, shortcut: str, *sources: str) -> bool:
    """Tell whether a class inherits the shortcut, but overrides a method that it stands for."""
    nearest = (vars(base) for base in kind.__mro__ if {shortcut, *sources} & set(vars(base)))
    return shortcut not in next(nearest, [shortcut])


def add_hint(error: Exception, graph: Any) -> None:
    """Note on an error what the graph suspects of its cause, if anything."""
    hint = getattr(graph, "_hint", None)
    if isinstance(hint, str) and hint not in getattr(error, "__notes__", ()):
        error.add_note(hint)


@contextmanager
def with_hints(graph: Graph[N]) -> Iterator[None]:
    """Let any error through, with a note if the graph suspects its cause."""
    try:
        yield
    except Exception as error:
        add_hint(error, graph)
        raise


def is_blocked(graph: Graph[N], node: N) -> bool:
    """Tell whether a located node is a wall, from which nothing is reachable, not even itself."""
    return hasattr(graph, "is_blocked") and bool(graph.is_blocked(node))


def require_ordered_costs(graph: Graph[N], search: str, near: Iterable[N] = ()) -> None:
    """Refuse a graph that is known to hold a negative cost, and `warn_if_counting_hops`."""
    if check := getattr(graph, "require_ordered_costs", None):
        check(search)
    warn_if_counting_hops(graph, search, near)


def warn_if_counting_hops(graph: Graph[N], search: str, near: Iterable[N] = ()) -> None:
    """Let a networkx graph warn that its lengths are being ignored. `near` are the starts."""
    if check := getattr(graph, "warn_if_counting_hops", None):
        check(search, near)


def revision_of(graph: object) -> int:
    """Return the graph's count of edits, 0 if it keeps none."""
    return getattr(graph, "revision", 0)


def require_unchanged(graph: object, revision: int) -> None:
    """Raise if the graph was edited since `revision` was read."""
    if getattr(graph, "revision", 0) != revision:
        raise GraphChangedError(
            f"the {type(graph).__name__} was edited while a search of it was under way; "
            "start a new search"
        )


def labels_along(graph: Graph[N], path: Sequence[N]) -> list[Any] | None:
    """Return the label of the cheapest edge for each step, or None if edges have no labels."""
    if not getattr(graph, "labelled", False):
        return None
    labels = []
    for tail, head in pairwise(path):
        edges = graph.labelled_successors(tail)  # type: ignore[attr-defined]
        parallel = [edge for edge in edges if edge[0] is head or edge[0] == head]
        if not parallel:
            raise GraphChangedError(f"{show_edge(tail, head)} vanished during the search")
        labels.append(min(parallel, key=lambda edge: edge[1])[2])
    return labels


def not_a_pair(node: object, edge: object) -> InvalidGraphError:
    """Build the error for a successor of the wrong shape."""
    return InvalidGraphError(
        f"node {show(node)} has the successor {show(edge)}, which is not a (neighbour, cost) pair"
    )


def cheapest_edges(
    node: N, edges: Iterable[tuple[N, Any]], ordered_by: str | None = None
) -> dict[N, float]:
    """Check a node's edges, and keep the cheapest finite one to each neighbour."""
    cheapest: dict[N, float] = {}
    for edge in edges:
        try:
            neighbour, cost = edge
        except (TypeError, ValueError):
            raise not_a_pair(node, edge) from None
        if type(cost) not in PLAIN_NUMBERS or not cost >= 0:
            cost = checked_cost(node, neighbour, cost, ordered_by)
        try:
            if cost < cheapest.get(neighbour, inf):
                cheapest[neighbour] = cost
        except TypeError:
            require_hashable(neighbour, f"from {show(node)}, the neighbour")
            raise
    return cheapest


@frozen
class Checked(Generic[N]):
    """Any successor function as a simple graph: each neighbour once, at a finite, valid cost."""

    raw_successors: Successors[N]
    ordered_by: str | None = None

    def successors(self, node: N) -> Iterable[tuple[N, float]]:
        """Give the cheapest edge to each neighbour."""
        return cheapest_edges(node, self.raw_successors(node), self.ordered_by).items()


def checked(graph: Graph[N], ordered_by: str | None = None) -> Graph[N]:
    """Return the graph in the form that textbook loops assume; see `Checked`.

    A graph that is so already says `simple = True`, and is returned as it is.
    With `ordered_by`, the name of a search, a negative cost is refused when it is met;
    call `require_ordered_costs` first, for those that are already known.
    """
    if getattr(graph, "simple", False) is True:
        return graph
    return Checked(graph.successors, ordered_by)

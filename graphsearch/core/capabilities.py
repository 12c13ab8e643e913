"""The record of what a graph offers beyond `successors`. `probing.capabilities_of` builds it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import filterfalse, pairwise
from operator import itemgetter
from typing import Any, Generic

from attrs import define, evolve

from graphsearch.core import protocols
from graphsearch.core.adapter import Adapter
from graphsearch.core.arc_sources import ArcSource, Arrays
from graphsearch.core.checked_edges import CheckedGraph, Listing
from graphsearch.core.costs import plain_label
from graphsearch.core.edge_tables import explored
from graphsearch.core.errors import (
    GraphChangedError,
    InvalidCostError,
    InvalidNodeError,
    MissingCapabilityError,
    NodeNotFoundError,
    show_edge,
)
from graphsearch.core.estimate import Estimate
from graphsearch.core.nodes import UNSET, N, Point, Unset, node_not_found, require_hashable
from graphsearch.core.pickling import restore

_COLLECTIONS: Any = type({0: 0}.keys()), Collection  # the usual one first, as its test is quick


@define(eq=False, getstate_setstate=False)
class Capabilities(Generic[N]):
    """A graph, and for each protocol the object that implements it, or None.

    Attributes:
        adapter: The graph again, if it is one of our adapters or a subclass of one.
        overridden: Whether its class replaces the edges of such an adapter.
        outdated: The hooks that it inherits from a class whose `successors` it overrides.
        unit_costs: Whether it says that every edge costs 1.
        directed: False if it says that every edge leads back too, at the same cost.
    """

    graph: protocols.Graph[N]
    adapter: Adapter | None
    overridden: bool
    outdated: Collection[str]
    unit_costs: bool
    directed: bool
    reversible: protocols.Reversible[N] | None
    labelled: protocols.Labelled[N] | None
    finite: protocols.Finite[N] | None
    editable: protocols.Editable | None
    unweighted: protocols.Unweighted[N] | None
    guided: protocols.Guided[N] | None
    placed: protocols.Placed[N] | None
    locating: protocols.Gated[N] | None
    blocking: protocols.Gated[N] | None
    audited: protocols.Audited | None
    array_backed: protocols.ArrayBacked | None
    _forward_source: ArcSource | Unset | None = UNSET

    def __reduce__(self) -> tuple[Any, ...]:
        return restore, ("capabilities_of", self.graph)

    @property
    def kind(self) -> str:
        """The name of the graph's class, for messages."""
        return type(self.graph).__name__

    # Nodes

    def nodes(self) -> Collection[N] | None:
        """Return the graph's nodes if it can list them."""
        nodes = None if self.finite is None else self.finite.nodes
        return nodes if isinstance(nodes, _COLLECTIONS) else None

    def require_nodes(self, needed_by: str) -> Collection[N]:
        """Return the graph's nodes, or say who needs them."""
        if (nodes := self.nodes()) is None:
            raise MissingCapabilityError(
                f"{needed_by} needs a finite graph that lists its `nodes`, "
                f"and this {self.kind} does not"
            )
        return nodes

    def locate(self, node: Any) -> N:
        """Return a start or goal as the graph spells it, or raise if the graph lacks it."""
        if self.locating is not None:
            return self.locating.locate(node)
        is_plain = type(node) is int or type(node) is str
        if not is_plain:
            require_hashable(node)
        if (nodes := self.nodes()) is not None and node not in nodes:
            raise node_not_found(node)
        return node if is_plain else plain_label(node)  # type: ignore[no-any-return]

    def is_node(self, value: Any) -> bool:
        """Tell whether the graph would take the value as a start or a goal."""
        try:
            self.locate(value)
        except (NodeNotFoundError, InvalidNodeError):
            return False
        return True

    def is_blocked(self, node: N) -> bool:
        """Tell whether a located node is a wall, which reaches nothing, not even itself."""
        return self.blocking is not None and bool(self.blocking.is_blocked(node))

    def open_nodes(self, nodes: tuple[N, ...]) -> tuple[N, ...]:
        """Leave out the walls."""
        blocking = self.blocking
        return nodes if blocking is None else tuple(filterfalse(blocking.is_blocked, nodes))

    def position(self, node: N) -> Point | None:
        """Return where the node lies, if the graph knows."""
        return None if self.placed is None else self.placed.position(node)

    # Edges

    def listing(self, backward: bool, needed_by: str) -> Listing[N]:
        """Return `successors`, or with `backward` return `predecessors`."""
        return self.require_predecessors(needed_by) if backward else self.graph.successors

    def require_predecessors(self, needed_by: str) -> Listing[N]:
        """Return `predecessors`, or say who needs it."""
        if self.reversible is None:
            raise MissingCapabilityError(
                f"{needed_by} searches backwards, and this {self.kind} has no `predecessors`; "
                "give it that function"
            )
        return self.reversible.predecessors

    def checked(self, ordered_by: str | None = None) -> CheckedGraph[N]:
        """Return the graph with its edges checked as they are read."""
        predecessors = None if self.reversible is None else self.reversible.predecessors
        return CheckedGraph(self.graph.successors, predecessors, ordered_by)

    @property
    def has_labels(self) -> bool:
        """Whether edges have keys or labels."""
        return self.labelled is not None

    def labelled_successors(self, node: N) -> Iterable[tuple[N, float, Any]]:
        """Give `(neighbour, cost, label)` for each edge. One that a subclass adds has no label."""
        assert self.labelled is not None
        edges = self.labelled.labelled_successors(node)
        if "labelled_successors" not in self.outdated:
            return edges
        labels = {head: label for head, _, label in sorted(edges, key=itemgetter(1))[::-1]}
        return [(head, cost, labels.get(head)) for head, cost in self.checked().successors(node)]

    def labels_along(self, path: Sequence[N]) -> list[Any]:
        """Return the label of the cheapest edge for each step."""
        labels = []
        for tail, head in pairwise(path):
            edges = self.labelled_successors(tail)
            parallel = [edge for edge in edges if edge[0] is head or edge[0] == head]
            if not parallel:
                raise GraphChangedError(f"{show_edge(tail, head)} vanished during the search")
            labels.append(min(parallel, key=itemgetter(1))[2])
        return labels

    @property
    def is_two_way(self) -> bool:
        """Whether each edge is one with its reverse, even if their costs differ, as on a grid."""
        return not self.directed or (self.adapter is not None and bool(self.adapter._two_way))

    @property
    def is_fetched(self) -> bool:
        """Whether the user's code gives each node's edges, as from a database."""
        return self.adapter is None or bool(self.adapter._is_fetched)

    @property
    def has_turns(self) -> bool:
        """Whether the edges out of a node depend on how it was reached."""
        return self.adapter is not None and self.adapter._has_turns

    @property
    def has_derived_predecessors(self) -> bool:
        """Whether the predecessors had to be worked out, here or under a view."""
        wraps_override = self.adapter is not None and self.adapter._wraps_override
        return "predecessors" in self.outdated or bool(wraps_override)

    # Shortcuts, which a subclass with its own edges does not inherit

    @property
    def has_quick_predecessors(self) -> bool:
        """Whether a search from both ends is both safe and worth it."""
        adapter = None if self.overridden else self.adapter
        return adapter is not None and bool(adapter._has_quick_predecessors)

    @property
    def counts_hops(self) -> bool:
        """Whether every edge surely costs 1, so that breadth-first search finds a cheapest path."""
        return self.unit_costs and self.adapter is not None

    def neighbour_map(self) -> Mapping[N, Collection[N]] | None:
        """Return every node's neighbours, if the graph has them at hand."""
        return None if self.unweighted is None else self.unweighted.neighbour_map(False)

    def arc_source(self, backward: bool = False) -> ArcSource | None:
        """Say where a kernel can read the edges, if it need not call `successors`."""
        if backward:
            return self._find_source(True)
        if self._forward_source is UNSET:
            self._forward_source = self._find_source(False)
        return self._forward_source

    def _find_source(self, backward: bool) -> ArcSource | None:
        if self.adapter is not None and not self.overridden:
            return self.adapter._arc_source(backward)
        if "array_view" in self.outdated or self.array_backed is None:
            return None
        arrays = self.array_backed.array_view()
        if not isinstance(arrays, Arrays) or arrays.why_not_native():
            return None
        return arrays.reverse() if backward else arrays

    def numbered_arrays(self) -> Arrays | None:
        """Return arrays that number the graph's nodes. Their edges may not be the graph's."""
        if self.array_backed is None:
            return None if self.adapter is None else self.adapter._numbered_arrays()
        arrays = self.array_backed.array_view()
        return arrays if isinstance(arrays, Arrays) else None

    def heuristic(self, goals: Sequence[N]) -> Estimate[N] | None:
        """Return the graph's own estimate of the cost to the nearest goal, if it has one."""
        estimate: Any = self.guided.heuristic(goals) if self.guided is not None and goals else None
        if not callable(estimate):
            return None
        bound = estimate if isinstance(estimate, Estimate) else Estimate(estimate)
        if "heuristic" in self.outdated:
            return evolve(bound, admissible=False, consistent=False)
        return bound

    def admissible_heuristic(self, goals: Sequence[N]) -> Estimate[N] | None:
        """Return that estimate only if it was made for the edges that the graph has."""
        estimate = None if self.guided is None else self.heuristic(goals)
        return estimate if estimate is not None and estimate.admissible else None

    # Costs, errors and edits

    def require_ordered_costs(self, search: str) -> None:
        """Refuse a graph that is known to hold a negative cost."""
        try:
            if self.audited is not None:
                self.audited.require_ordered_costs(search)
        except InvalidCostError:
            if "require_ordered_costs" not in self.outdated:
                raise
            explored(self.checked(search).edges, self.nodes() or ())  # the subclass may hide it

    def warn_if_counting_hops(self, search: str, near: Iterable[N] = ()) -> None:
        """Let a networkx graph warn that its lengths are being ignored. `near` are the starts."""
        if self.adapter is not None:
            self.adapter._warn_if_counting_hops(search, near)

    @property
    def hint(self) -> str | None:
        """What the graph suspects of the cause of any error, if anything."""
        return None if self.adapter is None else self.adapter._hint

    def add_hint(self, error: BaseException) -> None:
        """Note that suspicion on the error."""
        if self.hint is not None and self.hint not in getattr(error, "__notes__", ()):
            error.add_note(self.hint)

    @contextmanager
    def adding_hints(self) -> Iterator[None]:
        """Let any error through, with that note."""
        try:
            yield
        except Exception as error:
            self.add_hint(error)
            raise

    def counting_edits(self) -> protocols.Editable | None:
        """Return the object that keeps the count of edits: under any views, the graph itself."""
        inner = None if self.adapter is None or self.overridden else self.adapter._underneath()
        return self.editable if inner is None else inner.counting_edits()

    def revision(self) -> int:
        """Return the graph's count of edits; 0 if it keeps none."""
        return 0 if self.editable is None else self.editable.revision

    def require_unchanged(self, revision: int) -> None:
        """Raise if the graph was edited since `revision` was read."""
        if self.editable is not None and self.editable.revision != revision:
            raise GraphChangedError(
                f"the {self.kind} was edited since this search of it began; start a new search"
            )


def locate(graph: protocols.Graph[N], node: Any) -> N:
    """Locate a node in a graph. Pickles of the first release refer to this function."""
    return restore("capabilities_of", graph).locate(node)  # type: ignore[no-any-return]

"""The adapter round a user's own class, or round a subclass of one of our adapters."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, partial
from operator import attrgetter, itemgetter
from typing import Any, Final

from attrs import evolve

from graphsearch.core.adapter import ANY_NODE, Adapter, name_of
from graphsearch.core.arc_sources import Arrays
from graphsearch.core.checked_edges import CheckedGraph
from graphsearch.core.edge_tables import explored, turned_round
from graphsearch.core.errors import InvalidCostError, MissingCapabilityError
from graphsearch.core.estimate import Estimate
from graphsearch.core.graph_kind import KINDS, METHODS, bound, kind_of
from graphsearch.core.storing.pickling import restore

_COLLECTIONS: Final[Any] = type({}.keys()), list, set, tuple, range, Collection  # the last is slow
# What a subclass of an adapter inherits while it keeps the adapter's edges, and in any case.
_OF_SAME_EDGES: Final = (
    "unit_costs",
    "_arcs_out",
    "_has_quick_predecessors",
    "_edge_records",
    "_stored_edges",
    "_omits_infinite_edges",
    "_expansion",
)
_OF_ANY_EDGES: Final = (
    *("_two_way", "_is_fetched", "_has_derived_predecessors", "_has_states", "_key", "_is_keyed"),
    *("_numbered_arrays", "_require_named_costs", "_takes_batches"),
)


class UserGraph(Adapter):
    """Passes on the hooks that count, for one call. `successors` is the truth about the edges."""

    _is_fetched = True
    _incoming: tuple[Any, dict[Any, dict[Any, float]]] | None = None  # with its revision
    revision = property(attrgetter("_edited.revision"))

    def __init__(self, graph: Any) -> None:
        owner = type(graph)
        kind = KINDS.get(owner)
        if (
            kind is None
            or not METHODS.isdisjoint(getattr(graph, "__dict__", ()))
            or kind.version != (getattr(owner, "successors", None), len(owner.__dict__))
        ):
            kind = kind_of(graph)
        self._users_graph, self._kind = graph, kind
        self._edited = graph if hasattr(graph, "revision") else Adapter
        self.successors = graph.successors
        self.directed = getattr(graph, "directed", None) is not False or "directed" in kind.outdated
        if len(kind.methods) > 1:
            self._take_hooks(graph)
        if "is_blocked" not in kind.methods and not isinstance(graph, Adapter):
            nodes = getattr(graph, "nodes", None)
            self.nodes = nodes if nodes is not None and isinstance(nodes, _COLLECTIONS) else None
            self._plain_nodes = ANY_NODE if self.nodes is None else nodes

    def _take_hooks(self, graph: Any) -> None:
        hooks, outdated = vars(self), self._kind.outdated
        for name, member in self._kind.methods.items():
            hooks[name] = getattr(graph, name) if member is None else bound(member, graph)
        if self.labelled_successors is not None:
            flag = getattr(graph, "labelled", None)
            self.labelled = self._is_searched_by_label = not callable(flag) and bool(flag)
        if isinstance(graph, Adapter):
            inherited = _OF_ANY_EDGES + (_OF_SAME_EDGES if self._kind.is_adapter else ())
            hooks.update((name, getattr(graph, name)) for name in inherited)
            self._is_searched_by_label &= graph._is_searched_by_label or not self._kind.is_adapter
        if "array_view" in hooks and isinstance(arrays := hooks["array_view"](), Arrays):
            hooks["_numbered_arrays"] = lambda: arrays
            if not (self._kind.is_adapter or "array_view" in outdated or arrays.why_not_native()):
                self._arcs_out = arrays
        if self.heuristic is not None:
            self.heuristic = partial(_estimate, self.heuristic, "heuristic" not in outdated)
        if "labelled_successors" in outdated:
            self._is_searched_by_label = False
            self.labelled_successors = partial(self._relabelled, self.labelled_successors)
        if "predecessors" in outdated and self.predecessors is not None:
            self.predecessors, self._has_derived_predecessors = self._derived_predecessors, True
        if "require_ordered_costs" in outdated:
            self.require_ordered_costs = partial(self._recheck, self.require_ordered_costs)

    def _reopened(self) -> Adapter:
        graph = self._users_graph
        can_reopen = isinstance(graph, Adapter) and hasattr(graph, "_reopened")
        return UserGraph(graph._reopened() if can_reopen else graph)

    def __reduce__(self) -> tuple[Any, ...]:
        return restore, ("capabilities_of", self._users_graph)  # its name in `HOMES`

    @cached_property
    def nodes(self) -> Collection[Any] | None:
        """The graph's nodes, if it lists them."""
        nodes = getattr(self._users_graph, "nodes", None)
        return nodes if isinstance(nodes, _COLLECTIONS) else None

    @property
    def _arcs_in(self) -> Any:
        if self._kind.is_adapter:
            return self._users_graph._arcs_in
        return self._arcs_out and self._arcs_out.reverse()

    @cached_property
    def _two_way(self) -> bool:
        return not self.directed

    def _relabelled(self, inherited: Any, node: Any) -> list[tuple[Any, float, Any]]:
        """Give the edges of `successors` the inherited labels. One that it adds has no label."""
        cheapest_last = sorted(inherited(node), key=itemgetter(1))[::-1]
        labels = {head: label for head, _, label in cheapest_last}
        edges = CheckedGraph[Any](self).successors(node)
        return [(head, cost, labels.get(head)) for head, cost in edges]

    def _derived_predecessors(self, node: Any) -> Iterable[tuple[Any, float]]:
        """Turn the edges of `successors` round, in one pass over the graph's `nodes`."""
        if self.nodes is None:
            raise MissingCapabilityError(
                f"{name_of(self)} overrides `successors`, so the `predecessors` that it inherits "
                "may miss edges; for a backward search, give it `predecessors` or `nodes`"
            )
        if self._incoming is None or self._incoming[0] != self.revision:
            edges = explored(CheckedGraph(self).edges, self.nodes)
            self._incoming = self.revision, turned_round(edges)
        return self._incoming[1].get(node, {}).items()

    def _recheck(self, inherited: Any, search: str) -> None:
        """Look at the graph's own edges, which may leave out the inherited negative one."""
        try:
            inherited(search)
        except InvalidCostError:
            explored(CheckedGraph(self, search).edges, self.nodes or ())


def _estimate(hook: Any, is_admissible: bool, goals: Sequence[Any]) -> Estimate[Any] | None:
    if not callable(answer := hook(goals)):
        return None
    estimate = answer if isinstance(answer, Estimate) else Estimate(answer)
    return estimate if is_admissible else evolve(estimate, admissible=False, consistent=False)

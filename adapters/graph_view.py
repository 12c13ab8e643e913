"""What every view of another graph has in common."""

import copy
from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from typing import Any, Generic, TypeAlias

from graphsearch.core.adapter import Adapter, EdgeRecord
from graphsearch.core.arc_sources import ArcSource, Arrays
from graphsearch.core.capabilities import Capabilities
from graphsearch.core.edge_records import with_default_cost
from graphsearch.core.probing import capabilities_of
from graphsearch.core.protocols import Graph, N, Point

Turns: TypeAlias = dict[tuple[Any, Any, Any], float]


class GraphView(Adapter, Generic[N]):
    """Passes on what the graph underneath can do. A subclass says how the edges differ."""

    _caches = ("_inner", "_derived_arrays", "_states")
    _derived_arrays: Any = None
    _states: Any = None  # of a graph with turns, for the engine that searches it

    def __init__(self, graph: Graph[N]) -> None:
        self.underlying: Any = graph
        self._inner = capabilities_of(graph)
        self.directed = self._inner.directed
        self.labelled = self._inner.has_labels

    @cached_property
    def _inner(self) -> Capabilities[N]:
        return capabilities_of(self.underlying)

    def _begin_call(self) -> None:
        self._inner = capabilities_of(self.underlying)
        self.directed = self._inner.directed

    def _underneath(self) -> Capabilities[N]:
        return self._inner

    def _edges(self, node: N, backward: bool) -> Iterable[tuple[N, float]]:
        raise NotImplementedError

    def _edge_records(self, node: N, backward: bool) -> Iterable[EdgeRecord]:
        raise NotImplementedError

    def _derive(self, arrays: Arrays, make: Callable[[], Arrays]) -> ArcSource:
        """Return the view's own variant of the arrays, made once for each state of the graph."""
        known = self._derived_arrays
        if known is None or known[0] is not arrays or known[1] != self.revision:
            known = self._derived_arrays = arrays, self.revision, make()
        return known[2]  # type: ignore[no-any-return]

    def _numbered_arrays(self) -> Arrays | None:
        return self._inner.numbered_arrays()

    @property
    def _two_way(self) -> bool:
        return self._inner.is_two_way

    @property
    def _hint(self) -> str | None:
        return self._inner.hint

    @property
    def _has_quick_predecessors(self) -> bool:
        return self._inner.has_quick_predecessors

    @property
    def _is_fetched(self) -> bool:
        return self._inner.is_fetched

    @property
    def _has_turns(self) -> bool:
        return self._inner.has_turns

    def _without_turns(self) -> tuple[Graph[N], Turns]:
        """Of a view of a `TurnGraph`, return the same view of its graph, and the turns."""
        graph, turns = self.underlying._without_turns()
        view = copy.copy(self)
        view.underlying = graph
        view._begin_call()
        return view, self._seen_turns(turns)

    def _seen_turns(self, turns: Turns) -> Turns:
        return turns

    @property
    def _wraps_override(self) -> bool:
        return self._inner.has_derived_predecessors

    @property
    def unit_costs(self) -> bool:
        """Whether every edge costs 1."""
        return self._inner.counts_hops

    def successors(self, node: N) -> Iterable[tuple[N, float]]:
        """Give `(neighbour, cost)` for each edge out of the node."""
        return self._edges(node, False)

    @property
    def predecessors(self) -> Callable[[N], Iterable[tuple[N, float]]] | None:
        """The counterpart of `successors`, if the graph underneath has one."""
        return None if self._inner.reversible is None else lambda n: list(self._edges(n, True))

    def labelled_successors(self, node: N) -> Iterable[tuple[N, float, Any]]:
        """Give `(neighbour, cost, label)` for each edge out of the node."""
        return with_default_cost(self._edge_records(node, False))

    @property
    def nodes(self) -> Collection[N] | None:
        """The nodes underneath, if that graph can list them."""
        return self._inner.nodes()

    @property
    def revision(self) -> int:
        """The count of edits underneath."""
        return self._inner.revision()

    def locate(self, node: Any) -> N:
        """Return the node as the graph underneath spells it, or raise `NodeNotFoundError`."""
        return self._inner.locate(node)

    def is_blocked(self, node: N) -> bool:
        """Tell whether the node is a wall underneath."""
        return self._inner.is_blocked(node)

    def position(self, node: N) -> Point | None:
        """Return where the node lies, if the graph underneath knows."""
        return self._inner.position(node)

    def require_ordered_costs(self, search: str) -> None:
        """Raise if the graph underneath is known to hold a negative cost."""
        self._inner.require_ordered_costs(search)

    def warn_if_counting_hops(self, search: str, near: Iterable[N] = ()) -> None:
        """Let a networkx graph underneath warn that its lengths are being ignored."""
        self._inner.warn_if_counting_hops(search, near)

    _warn_if_counting_hops = warn_if_counting_hops

"""Another look at any graph, with no copy: backwards, or without some nodes or edges."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, Generic

from graphsearch.adapters.networkx_graph import Weight
from graphsearch.adapters.wrapping import as_graph
from graphsearch.core import capabilities
from graphsearch.core.arguments import (
    locate_each,
    locate_pair,
    require_not_async,
    warn_of_dropped_numbers,
)
from graphsearch.core.edge_records import EdgeRecord, at_unit_cost, records_of
from graphsearch.core.errors import ArgumentError, show
from graphsearch.core.protocols import UNSET, GraphLike, N, Point


class _GraphView(Generic[N]):
    """Passes on whatever else the graph underneath can do, other than hand out its arrays."""

    def __init__(self, graph: GraphLike[N], weight: Weight) -> None:
        self.underlying: Any = as_graph(graph, weight)
        self.directed: bool = getattr(self.underlying, "directed", True)
        self.labelled: bool = getattr(self.underlying, "labelled", False)

    @property
    def _two_way(self) -> bool:
        return capabilities.is_two_way(self.underlying)

    @property
    def _hint(self) -> str | None:
        return getattr(self.underlying, "_hint", None)

    @property
    def nodes(self) -> Collection[N] | None:
        return capabilities.nodes_or_none(self.underlying)

    @property
    def revision(self) -> int:
        return capabilities.revision_of(self.underlying)

    def locate(self, node: Any) -> N:
        return capabilities.locate(self.underlying, node)  # type: ignore[no-any-return]

    def is_blocked(self, node: N) -> bool:
        return capabilities.is_blocked(self.underlying, node)

    def position(self, node: N) -> Point | None:
        return self.underlying.position(node) if hasattr(self.underlying, "position") else None

    def require_ordered_costs(self, search: str) -> None:
        if check := getattr(self.underlying, "require_ordered_costs", None):
            check(search)

    def warn_if_counting_hops(self, search: str, near: Iterable[N] = ()) -> None:
        capabilities.warn_if_counting_hops(self.underlying, search, near)


class ReversedGraph(_GraphView[N]):
    """A graph with every edge turned round. The graph needs predecessors.

    Examples:
        >>> import graphsearch as gs
        >>> from graphsearch.adapters import ReversedGraph
        >>> gs.bfs(ReversedGraph({"A": ["B"], "B": ["C"]}), "C", "A").path
        ['C', 'B', 'A']
    """

    def __init__(self, graph: GraphLike[N], *, weight: Weight = UNSET) -> None:
        super().__init__(graph, weight)
        capabilities.predecessors_of(self.underlying, "ReversedGraph")

    def successors(self, node: N) -> Iterable[tuple[N, float]]:
        """Give the edges into the node underneath."""
        return self.underlying.predecessors(node)  # type: ignore[no-any-return]

    def predecessors(self, node: N) -> Iterable[tuple[N, float]]:
        """Give the edges out of the node underneath."""
        return self.underlying.successors(node)  # type: ignore[no-any-return]

    def labelled_successors(self, node: N) -> Iterable[tuple[N, float, Any]]:
        """Give the edges into the node underneath, with their labels."""
        return at_unit_cost(self._edge_records(node, False))

    def _edge_records(self, node: N, backward: bool) -> Iterable[EdgeRecord]:
        return records_of(self.underlying, not backward)(node)


class FilteredGraph(_GraphView[N]):
    """A graph without some nodes or edges. An avoided node is like a wall: it is unreachable.

    Args:
        graph: A graph, a dict of neighbours or a networkx graph.
        avoid_nodes: Nodes, or a function that is true of them.
        avoid_edges: `(u, v)` pairs, `(u, v, key)` for one of parallel edges, or a function of
            `(u, v)`. On any grid, and in an undirected graph, an edge is avoided both ways.
        weight: For a bare networkx graph, as in `NetworkXGraph`.

    Examples:
        >>> import graphsearch as gs
        >>> from graphsearch.adapters import FilteredGraph
        >>> roads = {"A": {"B": 1, "C": 5}, "B": {"C": 2}}
        >>> gs.dijkstra(FilteredGraph(roads, avoid_nodes=["B"]), "A", "C").cost
        5
    """

    def __init__(
        self,
        graph: GraphLike[N],
        *,
        avoid_nodes: Iterable[N] | Callable[[N], Any] = (),
        avoid_edges: Iterable[Sequence[Any]] | Callable[[N, N], Any] = (),
        weight: Weight = UNSET,
    ) -> None:
        super().__init__(graph, weight)
        self._avoids_node: Callable[[N], Any]
        for name, avoided in (("avoid_nodes", avoid_nodes), ("avoid_edges", avoid_edges)):
            require_not_async(avoided, name)
            warn_of_dropped_numbers(avoided, name)
        if callable(avoid_nodes) and not isinstance(avoid_nodes, Iterable):
            self._avoids_node = avoid_nodes
        else:
            nodes = locate_each(self, avoid_nodes, "avoid_nodes")
            self._avoids_node = frozenset(nodes).__contains__
        self._edge_test: Any = None if isinstance(avoid_edges, Iterable) else avoid_edges
        listed = avoid_edges if isinstance(avoid_edges, Iterable) else ()
        self._edges = frozenset(map(self._located_edge, listed))

    def _located_edge(self, edge: Any) -> tuple[Any, ...]:
        if not isinstance(edge, tuple | list) or not 2 <= len(edge) <= 2 + self.labelled:
            shapes = "(u, v) or (u, v, key)" if self.labelled else "(u, v)"
            raise ArgumentError(f"avoid_edges holds {show(edge)}, which is not {shapes}")
        return locate_pair(self, edge, "avoid_edges")

    @cached_property
    def _ends_of_keyed_edges(self) -> frozenset[N]:
        """Only at these nodes do labels matter, which may take longer to list."""
        return frozenset(end for edge in self._edges if len(edge) == 3 for end in edge[:2])

    @cached_property
    def _ways(self) -> int:
        return 2 if capabilities.is_two_way(self) else 1

    def _avoids(self, tail: N, head: N, *key: Any) -> bool:
        return any(
            ends in self._edges
            or (*ends, *key) in self._edges
            or (self._edge_test and self._edge_test(*ends))
            for ends in ((tail, head), (head, tail))[: self._ways]
        )

    def _kept(self, node: N, edges: Iterable[Any], forward: bool) -> Iterator[Any]:
        any_edges = self._edges or self._edge_test
        for other, cost, *key in edges:
            ends = (node, other) if forward else (other, node)
            if not self._avoids_node(other) and not (any_edges and self._avoids(*ends, *key)):
                yield other, cost, *key

    @property
    def nodes(self) -> Collection[N] | None:
        """The nodes that are not avoided, if the graph underneath can list its own."""
        nodes = super().nodes
        return None if nodes is None else [node for node in nodes if not self._avoids_node(node)]

    def is_blocked(self, node: N) -> bool:
        """Tell whether the node is avoided, or a wall underneath."""
        return bool(self._avoids_node(node)) or super().is_blocked(node)

    def successors(self, node: N) -> Iterable[tuple[N, float]]:
        """Give `(neighbour, cost)` for each edge out of the node that is not avoided."""
        return self._pairs(node, False)

    def _pairs(self, node: N, backward: bool) -> Iterable[tuple[N, float]]:
        if node in self._ends_of_keyed_edges:
            return [edge[:2] for edge in at_unit_cost(self._edge_records(node, backward))]
        edges = self.underlying.predecessors if backward else self.underlying.successors
        return self._kept(node, edges(node), not backward)

    def _edge_records(self, node: N, backward: bool) -> Iterable[EdgeRecord]:
        return self._kept(node, records_of(self.underlying, backward)(node), not backward)

    def labelled_successors(self, node: N) -> Iterable[tuple[N, float, Any]]:
        """Give the same edges with their labels."""
        return self._kept(node, self.underlying.labelled_successors(node), True)

    @property
    def predecessors(self) -> Callable[[N], Iterable[tuple[N, float]]] | None:
        """The counterpart of `successors`, if the graph underneath has one."""
        own = getattr(self.underlying, "predecessors", None)
        return own and (lambda node: list(self._pairs(node, True)))

    def heuristic(self, goals: Sequence[N]) -> Any:
        """Return the heuristic underneath, which fewer edges leave admissible."""
        own = getattr(self.underlying, "heuristic", None)
        return own(goals) if callable(own) else None

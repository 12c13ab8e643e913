"""Large graphs in compressed rows, which the compiled kernels search."""

import copy
from collections.abc import Iterable, Sequence
from functools import cached_property
from math import inf
from typing import Any, Generic, Self

import numpy as np
from attrs import evolve

from graphsearch import heuristics
from graphsearch.adapters import array_edges
from graphsearch.adapters.coordinates import checked_coordinates, least_cost_per_distance
from graphsearch.adapters.wrapping import as_graph
from graphsearch.core.capabilities import checked, nodes_of, warn_if_counting_hops
from graphsearch.core.costs import negative_cost
from graphsearch.core.errors import InvalidGraphError, show_edge
from graphsearch.core.estimate import Estimate
from graphsearch.core.protocols import UNSET, GraphLike, N, Point
from graphsearch.core.views import SparseView


class ArrayGraph(Generic[N]):
    """An immutable snapshot of a graph, which keeps its node labels and edge keys.

    Build one with `from_graph`, `from_edges` or `from_scipy`. Parallel edges are never
    summed, and a cost of 0 is an edge. Costs are floats, or ints whose total is under 2**53.

    Examples:
        >>> import graphsearch as gs
        >>> from graphsearch.adapters import ArrayGraph
        >>> graph = ArrayGraph.from_edges(["a", "b", "a"], ["b", "c", "c"], [1, 2, 5])
        >>> gs.distances(graph, "a").array
        array([0., 1., 3.])
    """

    simple = True

    def __init__(
        self, view: SparseView, directed: bool, metric: heuristics.Metric | None = None
    ) -> None:
        self._view = view
        self.metric = metric
        self._cheapest_arc = int(view.costs.argmin()) if len(view.costs) else None
        self.directed = directed
        self.labelled = view.keys is not None

    @classmethod
    def from_edges(
        cls,
        sources: Iterable[N],
        targets: Iterable[N],
        costs: Iterable[Any] | None = None,
        *,
        directed: bool = True,
        nodes: Iterable[N] | None = None,
        keys: Iterable[Any] | None = None,
    ) -> "ArrayGraph[N]":
        """Build a graph from columns of equal length: lists, arrays or pandas series.

        Args:
            sources: Where each edge starts.
            targets: Where each edge ends.
            costs: What each edge costs; 1 if left out.
            directed: If false, every edge also runs the other way.
            nodes: Every node, in order, those without edges too. If left out, the edges'
                ends: ints in rising order, other labels as they first appear.
            keys: A key for each edge, which `Result.edges` then includes.
        """
        given = {"sources": sources, "targets": targets, "costs": costs, "keys": keys}
        columns = {
            name: array_edges.column(values, name)
            for name, values in given.items()
            if values is not None
        }
        if len({len(values) for values in columns.values()}) > 1:
            lengths = ", ".join(f"{len(values)} {name}" for name, values in columns.items())
            raise InvalidGraphError(f"the columns differ in length: {lengths}")
        ends = array_edges.number_ends(columns["sources"], columns["targets"], nodes)
        view, edges = array_edges.compress(*ends, columns.get("costs"), directed)
        if keys is None:
            return ArrayGraph(view, directed)
        by_edge = columns["keys"] if isinstance(columns["keys"], list) else columns["keys"].tolist()
        return ArrayGraph(evolve(view, keys=[by_edge[edge] for edge in edges.tolist()]), directed)

    @classmethod
    def from_graph(
        cls, graph: GraphLike[N], *, weight: Any = UNSET, nodes: Iterable[N] | None = None
    ) -> "ArrayGraph[N]":
        """Take a snapshot of any finite graph.

        `weight` is for a networkx graph. `nodes` lists every node, if the graph cannot.
        """
        source: Any = as_graph(graph, weight)
        if isinstance(source, ArrayGraph) and nodes is None:
            return source
        nodes = list(nodes_of(source, "ArrayGraph.from_graph") if nodes is None else nodes)
        warn_if_counting_hops(source, "the ArrayGraph")
        labelled = getattr(source, "labelled", False)
        edges_from = source.labelled_successors if labelled else checked(source).successors
        edges = [(tail, *edge) for tail in nodes for edge in edges_from(tail)]
        tails, heads, costs = ([edge[part] for edge in edges] for part in range(3))
        keys = [edge[3] for edge in edges] if labelled else None
        snapshot = cls.from_edges(tails, heads, costs, nodes=nodes, keys=keys)
        snapshot.directed = getattr(source, "directed", True)
        return snapshot

    @classmethod
    def from_scipy(cls, matrix: Any) -> "ArrayGraph[int]":
        """Build a graph from a square sparse matrix. Each stored entry is an edge, a zero too."""
        rows, columns, costs = array_edges.matrix_entries(matrix)
        return ArrayGraph.from_edges(rows, columns, costs, nodes=range(matrix.shape[0]))

    def with_coordinates(
        self, coordinates: Any, metric: heuristics.Metric = heuristics.euclidean
    ) -> Self:
        """Return the same graph with an `(x, y)` for each node, in the order of `nodes`.

        `astar` then has a heuristic: the metric, times the graph's least cost per distance.
        """
        placed = copy.copy(self)
        placed.__dict__.pop("_scale", None)
        points = checked_coordinates(coordinates, self.nodes, metric)
        placed._view = evolve(self._view, coordinates=points)
        placed.metric = metric
        return placed

    @property
    def nodes(self) -> Sequence[N]:
        """The labels, in the order of their numbers."""
        return self._view.numbering.labels

    @property
    def arc_count(self) -> int:
        """The number of stored arcs. An undirected edge is two."""
        return len(self._view.heads)

    def successors(self, node: N) -> Iterable[tuple[N, float]]:
        """Give `(neighbour, cost)` for the cheapest edge to each neighbour."""
        return _cheapest(self._view, node)

    def predecessors(self, node: N) -> Iterable[tuple[N, float]]:
        """Give `(neighbour, cost)` for the cheapest edge from each neighbour."""
        return _cheapest(self._view.reverse(), node)

    def labelled_successors(self, node: N) -> Iterable[tuple[N, float, Any]]:
        """Give `(neighbour, cost, key)` for every edge; the key is None if none was given."""
        arcs, heads, costs = _row(self._view, node)
        keys = [None] * len(heads) if self._view.keys is None else self._view.keys[arcs]
        return zip(heads, costs, keys, strict=True)

    def locate(self, node: Any) -> N:
        """Return the node's own label, or raise `NodeNotFoundError`."""
        numbering = self._view.numbering
        return numbering.labels[numbering.index(node)]  # type: ignore[no-any-return]

    def position(self, node: N) -> Point | None:
        """Return the node's coordinates, if the graph has them."""
        points = self._view.coordinates
        return None if points is None else tuple(points[self._view.index(node)].tolist())

    def heuristic(self, goals: Sequence[N]) -> Estimate[N] | None:
        """Return the scaled distance to the nearest goal, if the graph has coordinates."""
        if self.metric is None:
            return None
        position: Any = self.position
        return Estimate(
            self.metric.to_nearest(goals, position), self._scale, True, self.metric.name
        )

    @cached_property
    def _scale(self) -> float:
        assert self.metric is not None
        return least_cost_per_distance(self._view, self.metric)

    def require_ordered_costs(self, search: str) -> None:
        """Raise if any cost is negative."""
        view, arc = self._view, self._cheapest_arc
        if arc is not None and (cost := view.costs.item(arc)) < 0:
            edge = show_edge(self.nodes[view.tails()[arc]], self.nodes[view.heads[arc]])
            raise negative_cost(edge, int(cost) if view.integral else cost, search)

    def array_view(self) -> SparseView:
        """Return the arrays that kernels search."""
        return self._view

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self.nodes)} nodes and {self.arc_count} arcs>"


def _row(view: SparseView, node: Any) -> tuple[slice, list[Any], list[float]]:
    index = view.index(node)
    arcs = slice(view.first.item(index), view.first.item(index + 1))
    costs = view.costs[arcs].astype(np.int64) if view.integral else view.costs[arcs]
    return arcs, view.labels(view.heads[arcs]), costs.tolist()


def _cheapest(view: SparseView, node: Any) -> Iterable[tuple[Any, float]]:
    _, heads, costs = _row(view, node)
    cheapest: dict[Any, float] = {}
    for head, cost in zip(heads, costs, strict=True):
        if cost < cheapest.get(head, inf):
            cheapest[head] = cost
    return cheapest.items()

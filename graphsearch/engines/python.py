"""The engine that runs the loops of `graphsearch.algorithms`. It can answer any query."""

from collections.abc import Iterator
from itertools import count
from math import inf
from typing import Any, Final, Generic

from attrs import evolve

from graphsearch.algorithms.components import components
from graphsearch.algorithms.layers import count_paths, layers
from graphsearch.algorithms.longest_path import longest_paths
from graphsearch.algorithms.strong_components import strong_components
from graphsearch.algorithms.topological_order import topological_order
from graphsearch.core.algorithm import Algorithm, Expansions, Frontier, Route
from graphsearch.core.checked_edges import Adjacency
from graphsearch.core.distances import Distances
from graphsearch.core.edge_records import CostliestEdges
from graphsearch.core.edge_tables import explored
from graphsearch.core.nodes import UNSET, N
from graphsearch.core.query import Query
from graphsearch.core.stopping import stop_if_abandoned
from graphsearch.core.tree import SearchTree
from graphsearch.engines.engine import Ending, Engine, NodeCosts, costs_not_final

_NODES_BETWEEN_CHECKS: Final = 64


class PythonEngine(Engine):
    """The reference, and the fallback."""

    name = "python"
    is_exact = True

    def why_not(self, query: Query[N]) -> None:
        return None

    def start(self, query: Query[N], stepped: bool = False) -> "PythonRun[N]":
        return PythonRun(query.resolved(), stepped)

    def visit(self, query: Query[N]) -> Iterator[N]:
        query = query.resolved()
        graph, revision, tree = query.graph, query.graph.revision(), SearchTree[N]()
        # With no starts, the search begins again at each node that it has not reached.
        groups = zip(query.roots()) if query.starts_anywhere else [query.starts]

        def nodes() -> Iterator[N]:
            with graph.adding_hints():
                for starts in groups:
                    if starts and starts[0] not in tree:
                        for node in _loop(evolve(query, starts=starts), tree):
                            yield node
                            graph.require_unchanged(revision)

        return nodes()

    def distances(self, query: Query[N]) -> Distances[N]:
        tree, waiting, expanded = SearchTree[N](), set(query.goals), list[N]()
        for node in _loop(evolve(query.resolved(), goals={}), tree):
            if len(expanded) >= query.max_expansions:
                raise costs_not_final(query)
            if not len(expanded) % _NODES_BETWEEN_CHECKS:
                stop_if_abandoned()
            expanded.append(node)
            waiting.discard(node)
            if query.goals and not waiting:
                break
        cost = {node: tree.distance[node] for node in expanded if node in tree}
        return self._in_dicts(query, cost, tree.parent)

    def components(self, query: Query[N], strong: bool) -> list[set[N]]:
        if strong:
            return list(map(set, strong_components(_adjacency(query))))[::-1]
        return list(components(_adjacency(query)))

    def topological_order(self, query: Query[N]) -> list[N]:
        return topological_order(_adjacency(query))

    def layers(self, query: Query[N]) -> list[list[N]]:
        adjacency = _adjacency(query)
        return layers(adjacency, topological_order(adjacency))

    def count_paths(self, query: Query[N], goal: N) -> int:
        adjacency = _adjacency(query)
        return count_paths(adjacency, topological_order(adjacency), goal)

    def longest_path(self, query: Query[N], node_costs: NodeCosts[N] | None) -> Ending:
        costliest, roots = CostliestEdges(query.graph, 0 if node_costs else 1), query.roots()
        edges = explored(costliest.edges, roots)
        tree = SearchTree[N](distance=dict.fromkeys(roots, 0))
        longest_paths(edges, tree, node_costs(list(edges)) if node_costs else None)
        if not (ends := list(filter(query.is_goal, tree.distance))):
            return Ending(None, inf, len(edges))
        # Among equals a node with a parent, so that free edges at the end belong to the path.
        end = max(ends, key=lambda node: (tree.distance[node], node in tree.parent))
        path = tree.path_to(end)
        return Ending(path, tree.distance[end], len(edges), labels=costliest.labels_along(path))


def _loop(query: Query[N], tree: SearchTree[N]) -> Expansions[N]:
    assert query.search is not None
    return query.search.loop(query.checked_graph(), tree, query)


def _adjacency(query: Query[N]) -> Adjacency[N]:
    if query.starts_anywhere and (own := query.graph.neighbour_map()) is not None:
        return own
    return explored(query.checked_graph().edges, query.roots())


class PythonRun(Generic[N]):
    """Drives a loop. It is always one node ahead, so that the last one is expanded in full."""

    def __init__(self, query: Query[N], stepped: bool) -> None:
        self.expanded = 0
        self._query, self._log = query, _Log[N]()
        self._tree = SearchTree(query.watcher or (self._log if stepped else None))
        self._loop = _loop(query, self._tree)
        self._ending: Ending | None = None
        self._take_next()

    def advance(self, count: int) -> None:
        """Expand up to so many nodes."""
        while count and self._ending is None:
            if not self.expanded % _NODES_BETWEEN_CHECKS:
                stop_if_abandoned()
            self.expanded, count = self.expanded + 1, count - 1
            if self._tree.watcher is not None:
                self._tree.watcher.expanded(self._upcoming)
            self._take_next()

    def _take_next(self) -> None:
        try:
            self._upcoming: Any = next(self._loop)
        except StopIteration as stop:
            self._upcoming, route = UNSET, stop.value
        else:
            if self.expanded < self._query.max_expansions:
                return
            route = None
        self._ending = self._end(route)

    def _end(self, route: Route[N] | None) -> Ending:
        if route is not None:
            return Ending(route.path, route.cost, self.expanded)
        tree, estimate = self._tree, self._query.estimate
        cut_off = self._upcoming is not UNSET or tree.left_something_out()
        if tree.closest is None and estimate is not None and tree.distance:
            end = min(tree.distance, key=lambda n: (estimate.distance(n), tree.distance[n]))
            tree.closest = tree.path_to(end)
        return Ending(None, inf, self.expanded, cut_off, closest=tree.closest)

    def ending(self) -> Ending | None:
        """Return how it ended, once it has."""
        return self._ending

    def history(self, first: int) -> list[N]:
        """Return the nodes expanded, less the `first` so many."""
        return self._log.history[first:]

    def frontier(self) -> list[N]:
        """Return the queue or heap with the next node first, or the stack from its bottom."""
        search: Algorithm = self._query.search  # type: ignore[assignment]
        if search.frontier is Frontier.STACK:
            return list(self._log.entered)
        upcoming = [] if self._upcoming is UNSET else [self._upcoming]
        waiting = sorted(self._log.waiting, key=self._log.waiting.__getitem__)
        return list(dict.fromkeys(upcoming + waiting))


class _Log(Generic[N]):
    """Keeps what a stepped search has expanded, and its frontier.

    Attributes:
        waiting: The nodes that were reached and not yet expanded, with their places in line.
        entered: The nodes that were reached and not yet backed out of, which form a stack.
    """

    def __init__(self) -> None:
        self.history: list[N] = []
        self.waiting: dict[N, Any] = {}
        self.entered: dict[N, None] = {}
        self._arrivals = count()

    def reached(self, tree: SearchTree[N], node: N, rank: Any) -> None:
        self.waiting[node], self.entered[node] = (tree.backward, rank, next(self._arrivals)), None

    def expanded(self, node: N) -> None:
        self.history.append(node)
        self.waiting.pop(node, None)

    def abandoned(self, node: N) -> None:
        self.waiting.pop(node, None)
        self.entered.pop(node, None)

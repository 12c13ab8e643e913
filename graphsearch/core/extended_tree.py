"""The tree and the edges that a best-first loop gets when costs do not add."""

from collections.abc import Callable, Iterator, Sequence
from math import inf
from typing import Any, Generic

from attrs import frozen

from graphsearch.core.adapter import Adapter
from graphsearch.core.checked_edges import require_hashable_neighbour
from graphsearch.core.extension import Arrival, Extension, is_infinite
from graphsearch.core.nodes import UNSET, N, Unset
from graphsearch.core.problem import Problem
from graphsearch.core.stopping import until
from graphsearch.core.tree import Route, SearchTree, Watcher
from graphsearch.core.visit import links_to


class ExtendedTree(SearchTree[N]):
    """A tree in which each step is an `Arrival`, and a node's cost is that step's value."""

    def __init__(
        self, problem: Problem[N], watcher: Watcher[N] | None, notes: Sequence[dict[N, Any]]
    ) -> None:
        assert problem.extension is not None
        self.extension: Extension = problem.extension
        super().__init__(problem._replace(max_cost=inf), watcher, notes)

    def cost_via(self, parent: N, step: Any) -> Any:
        """Return the value at the end of the step."""
        return step.value

    def attach(self, node: N, parent: N | Unset, step: Any, rank: Any = None) -> bool:
        """Hang a node below a parent, or return false if its value is past the limit."""
        if parent is UNSET and rank is None:  # the loop gives each start its rank
            return super().attach(node, parent, step)
        if self.extension.admits(step if parent is UNSET else step.value):
            return super().attach(node, parent, step, rank)
        if parent is UNSET:
            self.remove(node)
        self.pruned.add(node)
        return False

    def step(self, node: N) -> Any:
        """Return the stored cost of the edge from the node's parent."""
        return 0 if self.depth(node) == 0 else self.links[node][4].cost

    def route_to(self, node: N) -> Route[N]:
        """Return the path that gave the node its value, and that value."""
        return Route([link[0] for link in links_to(self.links[node])], self.cost(node))

    def labels_to(self, node: N) -> list[Any]:
        """Return the labels of that path's edges."""
        return [link[4].label for link in links_to(self.links[node])[1:]]


@frozen
class ExtendedGraph(Generic[N]):
    """Offers each of a node's edges to the tree's extension, parallel ones too."""

    graph: Adapter
    tree: ExtendedTree[N]
    is_unread: Callable[[N], bool]

    def stored_edges(self, node: N) -> Iterator[tuple[N, Any, Any]]:
        """Yield `(neighbour, cost, label)` for each edge out of the node."""
        takes_infinite, deadline = self.tree.extension.takes_infinite, self.tree.problem.deadline
        edges = self.graph._stored_edges(node, False, takes_infinite)
        for edge in edges if deadline == inf else until(deadline, edges):
            require_hashable_neighbour(node, edge[0])
            if takes_infinite or not is_infinite(edge[1]):
                yield edge

    def successors(self, node: N) -> Iterator[tuple[N, Arrival]]:
        """Yield each neighbour with the value at which an edge from the node arrives there."""
        so_far, extension = self.tree.cost(node), self.tree.extension
        for head, cost, label in () if self.is_unread(node) else list(self.stored_edges(node)):
            value = extension.function(so_far, node, head, cost)
            if extension.is_open(value, so_far, node, head):
                yield head, Arrival(value, cost, label)

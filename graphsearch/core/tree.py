"""The nodes that a Python loop has reached, and the reports that it makes of them."""

from math import inf
from typing import Any, Generic, Protocol

from attrs import Factory, define

from graphsearch.core.algorithm import Route
from graphsearch.core.costs import path_cost
from graphsearch.core.nodes import UNSET, N, Unset


class Watcher(Protocol[N]):
    """Follows a search. `Search` and `trace` each have one."""

    def reached(self, tree: "SearchTree[N]", node: N, rank: Any) -> None:
        """Note that a node has joined the frontier, where the lowest rank is next."""

    def expanded(self, node: N) -> None:
        """Note that a node is being expanded."""

    def abandoned(self, node: N) -> None:
        """Note that the search has backed out of a node, or dropped it from its frontier."""


@define(eq=False)
class SearchTree(Generic[N]):
    """Every node reached so far, and how.

    Attributes:
        backward: Whether the tree grows from the goals, against the edges.
        distance: From the root: the cost, or the number of edges in a search that ignores costs.
        parent: The node from which each was reached. A root has none.
        step: The cost of the edge from the parent.
        closed: The nodes that a best-first search has expanded at their present cost.
        pruned: Nodes that a limit kept out. Some may have been reached another way since.
        cut_off: Whether a limit ended the search in some other way.
        closest: The path that came nearest the goal, in a search that forgets its nodes.
        bound: The highest score that the present round allows, in a search that has rounds.
    """

    watcher: Watcher[N] | None = None
    backward: bool = False
    distance: dict[N, float] = Factory(dict)
    parent: dict[N, N] = Factory(dict)
    step: dict[N, float] = Factory(dict)
    closed: set[N] = Factory(set)
    pruned: set[N] = Factory(set)
    cut_off: bool = False
    closest: list[N] | None = None
    bound: float | None = None

    def __contains__(self, node: object) -> bool:
        return node in self.distance

    def add_root(self, node: N, rank: Any = ()) -> None:
        """Put a start on the frontier."""
        self.attach(node, UNSET, 0, 0, rank)

    def attach(
        self, node: N, parent: N | Unset, step: float, distance: float, rank: Any = ()
    ) -> None:
        """Hang the node below its parent, or make it a root, and put it on the frontier.

        `rank` is what the frontier sorts it by. Nodes of equal rank keep their order of arrival.
        """
        self.distance[node], self.step[node] = distance, step
        if parent is UNSET:
            self.parent.pop(node, None)
        else:
            self.parent[node] = parent
        self.report(node, rank)

    def report(self, node: N, rank: Any = ()) -> None:
        """Tell the watcher that a node of the tree has joined the frontier."""
        if self.watcher is not None:
            self.watcher.reached(self, node, rank)

    def abandon(self, node: N) -> None:
        """Tell the watcher that the search backs out of the node, or drops it."""
        if self.watcher is not None:
            self.watcher.abandoned(node)

    def remove(self, node: N) -> None:
        """Abandon a leaf, and forget that it was reached."""
        self.abandon(node)
        del self.distance[node], self.step[node]
        self.parent.pop(node, None)

    def opposite(self) -> "SearchTree[N]":
        """Return an empty tree for the search from the other end."""
        return SearchTree(self.watcher, not self.backward)

    def path_to(self, node: N) -> list[N]:
        """Return the path from its root to the node."""
        path = [node]
        while path[-1] in self.parent:
            path.append(self.parent[path[-1]])
        return path[::-1]

    def route_to(self, node: N) -> Route[N]:
        """Return the same path with its cost."""
        path = self.path_to(node)
        return Route(path, path_cost(self.step[head] for head in path[1:]))

    def stops_at(self, depth: float, last_ring: float) -> bool:
        """Tell whether a node this deep is left unread, and note that a path may lie beyond."""
        stops = last_ring < inf and depth >= last_ring
        self.cut_off |= stops
        return stops

    def left_something_out(self) -> bool:
        """Tell whether a path may lie beyond a limit."""
        return self.cut_off or not self.pruned <= self.distance.keys()

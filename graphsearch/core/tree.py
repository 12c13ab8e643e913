"""The state of a search in Python, open for results, stepping and traces to read."""

from collections import deque
from collections.abc import Mapping
from typing import Any, Generic

from attrs import Factory, define

from graphsearch.core.protocols import N


def path_through(parent: Mapping[N, N], node: N) -> list[N]:
    """Follow parents back from the node, and return the path from its root."""
    path = [node]
    while node in parent:
        node = parent[node]
        path.append(node)
    path.reverse()
    return path


@define
class SearchTree(Generic[N]):
    """Every node reached so far, and how. A loop uses the one frontier that suits it.

    Attributes:
        parent: The node from which each was reached. A root has none.
        step: The cost of the edge from the parent. Dijkstra's search does without.
        depth: Edges from the root, in the breadth-first and depth-first searches.
        cost: Cost from the root, in the best-first searches.
        queue: The breadth-first frontier.
        stack: The depth-first frontier: the path from the root to the current node.
        tied: Dijkstra's frontier: the nodes reached at each cost, in order of discovery.
        heap: The best-first frontier, as `(score, tie, cost, node)`. An entry whose cost
            is above the node's is stale.
    """

    parent: dict[N, N] = Factory(dict)
    step: dict[N, float] = Factory(dict)
    depth: dict[N, int] = Factory(dict)
    cost: dict[N, float] = Factory(dict)
    queue: deque[N] = Factory(deque)
    stack: list[N] = Factory(list)
    tied: dict[float, list[N]] = Factory(dict)
    heap: list[tuple[Any, int, float, N]] = Factory(list)

    def attach(self, node: N, parent: N, step: float) -> None:
        """Hang the node one level below its parent."""
        self.parent[node] = parent
        self.step[node] = step
        self.depth[node] = self.depth[parent] + 1

    def path_to(self, node: N) -> list[N]:
        """Return the path from the root to the node."""
        return path_through(self.parent, node)

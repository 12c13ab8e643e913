"""The Python engine's answers about all that some starts reach."""

from collections.abc import Callable, Mapping, Sequence
from math import inf
from typing import Any, Generic

from graphsearch.algorithms.components import components, strong_components
from graphsearch.algorithms.layers import count_paths, layers
from graphsearch.algorithms.longest_path import longest_paths
from graphsearch.algorithms.topological_order import topological_order
from graphsearch.core.adapter import Adapter
from graphsearch.core.checked_edges import CheckedGraph, Edges
from graphsearch.core.edge_tables import explored
from graphsearch.core.nodes import N
from graphsearch.core.problem import Problem, roots_of
from graphsearch.core.stopping import until


class Structure(Generic[N]):
    """The twin of `kernels.Structure`."""

    def __init__(self, graph: Adapter, problem: Problem[N]) -> None:
        edges = CheckedGraph[N](graph, deadline=problem.deadline).edges
        self._problem, self._adjacency = problem, explored(edges, roots_of(graph, problem))

    def components(self, strong: bool) -> list[set[N]]:
        """Group the nodes."""
        if strong:
            return list(map(set, strong_components(self._adjacency)))[::-1]
        return list(components(self._adjacency))

    def topological_order(self) -> list[N]:
        """Order the nodes, or raise `CycleError`."""
        return topological_order(self._adjacency)

    def layers(self) -> list[list[N]]:
        """Group that order into generations."""
        return layers(self._adjacency, self.topological_order())

    def count_paths(self) -> int:
        """Count the paths from the one start, or raise `CycleError`."""
        problem = self._problem
        order = until(problem.deadline, self.topological_order())
        return count_paths(self._adjacency, order, problem.starts, problem.is_goal)


def longest_path(
    graph: Adapter,
    problem: Problem[N],
    edges: Edges[N],
    node_costs: Callable[[Sequence[N]], Mapping[N, float]] | None,
    is_goal: Callable[[N], Any] | None,
) -> tuple[Any, float, int]:
    """Return `(path, cost, expanded)`. With `is_goal` None, the path may end anywhere."""
    rows = explored(edges, roots := roots_of(graph, problem))
    highest, parent = longest_paths(rows, roots, node_costs(list(rows)) if node_costs else None)
    if not (ends := list(highest if is_goal is None else filter(is_goal, highest))):
        return None, inf, len(rows)
    # Among equals a node with a parent, so that free edges at the end belong to the path.
    path = [max(ends, key=lambda node: (highest[node], node in parent))]
    while path[-1] in parent:
        path.append(parent[path[-1]])
    return path[::-1], highest[path[0]], len(rows)

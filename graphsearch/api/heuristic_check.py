"""Test a heuristic against the true costs."""

import sys
from collections.abc import Collection, Iterable
from fractions import Fraction
from math import inf
from numbers import Rational
from typing import Any, Final, Generic, TypeVar

from attrs import frozen

from graphsearch.adapters.adjacency_list import AdjacencyList
from graphsearch.adapters.networkx_graph import Weight
from graphsearch.adapters.wrapping import as_graph
from graphsearch.algorithms.best_first import settled
from graphsearch.api.distances import distances
from graphsearch.api.guidance import Heuristic, estimate_for
from graphsearch.api.questions import count_limit, goal_nodes, open_starts
from graphsearch.core.adjacency import edges_of, explored, too_many_nodes
from graphsearch.core.capabilities import nodes_of, require_ordered_costs
from graphsearch.core.costs import add_estimate, multiply
from graphsearch.core.errors import InvalidHeuristicError, show, show_edge
from graphsearch.core.protocols import UNSET, Graph, GraphLike, N, Unset
from graphsearch.core.wording import counted

Culprit = TypeVar("Culprit")
_ROUNDING: Final = 1 + 1e-9


@frozen(repr=False)
class HeuristicReport(Generic[N]):
    """What `check_heuristic` found. It is true when the heuristic is admissible.

    Attributes:
        admissible: It never overestimates, so `astar` finds a cheapest path.
        consistent: It is admissible and falls along no edge by more than the edge costs,
            so `astar` expands no node twice.
        worst_node: The node at which it overestimates most; None if it is admissible.
        factor: The estimate there over the true cost; 1 if it is admissible.
        worst_edge: The edge along which it falls most steeply; None if none is too steep.
        edge_factor: Its fall there over the edge's cost; 1 if none is too steep.
        checked: The number of nodes checked.
    """

    admissible: bool
    consistent: bool
    worst_node: N | None
    factor: float
    worst_edge: tuple[N, N] | None
    edge_factor: float
    checked: int

    def __bool__(self) -> bool:
        return self.admissible

    def __str__(self) -> str:
        if not self.admissible:
            return (
                f"not admissible: at node {show(self.worst_node)} it overestimates "
                f"by a factor of {self.factor:.4g}"
            )
        if self.worst_edge:
            return (
                f"admissible, but not consistent: along {show_edge(*self.worst_edge)} it falls "
                f"by {self.edge_factor:.4g} times the cost"
            )
        return f"admissible and consistent on {counted(self.checked, 'node')}"

    def __repr__(self) -> str:
        return f"<HeuristicReport: {self}>"


def check_heuristic(
    graph: GraphLike[N],
    goal: N | Unset = UNSET,
    heuristic: Heuristic[N] | None = None,
    *,
    start: N | Unset = UNSET,
    goals: Iterable[N] | None = None,
    is_goal: Any = None,
    weight: Weight = UNSET,
    max_nodes: int | None = 1_000_000,
) -> HeuristicReport[N]:
    """Compare a heuristic with the true cost from every node, allowing for rounding.

    With `start`, which an implicit graph needs, only what it reaches is checked. Past
    `max_nodes` it raises `SizeLimitError`. The other arguments are those of `astar`.

    Examples:
        >>> import graphsearch as gs
        >>> print(gs.check_heuristic({"A": {"B": 60}}, "B", {"A": 900, "B": 0}.get))
        not admissible: at node 'A' it overestimates by a factor of 15
    """
    name, wrapped = "check_heuristic", as_graph(graph, weight)
    ends = goal_nodes(name, wrapped, goal, goals, is_goal, True)
    if (estimate := estimate_for(wrapped, ends, heuristic)) is None:
        raise InvalidHeuristicError(f"{name} needs a heuristic, as this graph supplies none")
    roots = (
        nodes_of(wrapped, f"{name} with no start=")
        if start is UNSET
        else open_starts(wrapped, [start])
    )
    require_ordered_costs(wrapped, name)
    limit = count_limit(max_nodes, "max_nodes")
    _require_within_limit(wrapped, roots, start is not UNSET, limit)
    edges = explored(wrapped, roots, edges_of(wrapped, name), limit)
    reached_goals = filter(is_goal or set(ends).__contains__, edges)
    to_go = settled(AdjacencyList(edges), reached_goals, name, backward=True).cost
    h = {node: estimate(node) for node in edges}
    over = [(node, _factor(h[node], 0, c)) for node, c in to_go.items() if _exceeds(h[node], c)]
    steep = [
        ((tail, head), _factor(h[tail], h[head], cost))
        for tail, row in edges.items()
        for head, cost in row.items()
        if _exceeds(h[tail], add_estimate(cost, h[head]))
    ]
    return HeuristicReport(not over, not over and not steep, *_worst(over), *_worst(steep), len(h))


def _require_within_limit(
    graph: Graph[N], roots: Collection[N], from_start: bool, max_nodes: float
) -> None:
    """Refuse a graph that is too large before reading its edges, if its size can be told."""
    count = len(roots)
    if from_start and hasattr(graph, "array_view") and len(nodes_of(graph, "")) > max_nodes:
        count = len(distances(graph, starts=roots))
    if count > max_nodes:
        raise too_many_nodes(max_nodes)


def _exceeds(claimed: float, true: float) -> bool:
    if claimed <= true:
        return False
    exact = isinstance(claimed, Rational) and isinstance(true, Rational)
    return exact or claimed > multiply(true, _ROUNDING)


def _factor(before: float, after: float, cost: float) -> float:
    """Return the estimate's fall over the true cost."""
    if before == inf or not cost:
        return inf
    factor = (Fraction(before) - Fraction(after)) / Fraction(cost)
    return float(factor) if factor < sys.float_info.max else inf


def _worst(faults: list[tuple[Culprit, float]]) -> tuple[Culprit | None, float]:
    return max(faults, key=lambda fault: fault[1]) if faults else (None, 1.0)

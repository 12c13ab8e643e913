"""Test a heuristic against the true costs."""

from collections.abc import Iterable
from math import inf
from typing import Any, Final, Generic, TypeVar

from attrs import frozen

from graphsearch.adapters.adjacency_list import AdjacencyList
from graphsearch.adapters.networkx_graph import Weight
from graphsearch.adapters.wrapping import as_graph
from graphsearch.algorithms.best_first import settled
from graphsearch.api.guidance import Heuristic, estimate_for
from graphsearch.api.questions import count_limit, goal_nodes, standing
from graphsearch.core.adjacency import explored
from graphsearch.core.capabilities import nodes_of, require_ordered_costs
from graphsearch.core.errors import InvalidHeuristicError, show, show_edge
from graphsearch.core.protocols import UNSET, GraphLike, N, Unset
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
    """Compare a heuristic with the true cost from every node, allowing 1e-9 for rounding.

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
        else standing(wrapped, [start])
    )
    require_ordered_costs(wrapped, name)
    edges = explored(wrapped, roots, name, count_limit(max_nodes, "max_nodes"))
    reached_goals = filter(is_goal or set(ends).__contains__, edges)
    to_go = settled(AdjacencyList(edges), reached_goals, name, backward=True).cost
    h = {node: float(estimate(node)) for node in edges}
    over = [(h[node], float(cost), node) for node, cost in to_go.items()]
    over = [entry for entry in over if entry[0] > entry[1] * _ROUNDING]
    steep = [
        (h[tail] - h[head], float(cost), (tail, head))
        for tail, row in edges.items()
        for head, cost in row.items()
        if h[tail] > (float(cost) + h[head]) * _ROUNDING
    ]
    return HeuristicReport(not over, not over and not steep, *_worst(over), *_worst(steep), len(h))


def _worst(faults: list[tuple[float, float, Culprit]]) -> tuple[Culprit | None, float]:
    rated = [(culprit, claimed / true if true else inf) for claimed, true, culprit in faults]
    return max(rated, key=lambda fault: fault[1]) if rated else (None, 1.0)

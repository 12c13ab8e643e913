"""The costliest path of an acyclic graph."""

from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise
from math import inf
from typing import Any, Generic, TypeAlias

from graphsearch.adapters.networkx_graph import Weight
from graphsearch.adapters.wrapping import as_graph
from graphsearch.algorithms.longest import longest_paths
from graphsearch.api.questions import goal_nodes
from graphsearch.api.structure import in_order, roots_of
from graphsearch.core.adjacency import explored
from graphsearch.core.arguments import require_not_async
from graphsearch.core.capabilities import warn_if_counting_hops
from graphsearch.core.costs import as_number
from graphsearch.core.edge_records import checked_records, records_of
from graphsearch.core.errors import ArgumentError, InvalidCostError, show
from graphsearch.core.protocols import UNSET, Graph, GraphLike, N, Unset
from graphsearch.core.result import Result, Stats, Status

NodeCost: TypeAlias = Mapping[N, Any] | Callable[[N], Any]


def longest_path(
    graph: GraphLike[N],
    start: N | Unset = UNSET,
    goal: N | Unset = UNSET,
    *,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    weight: Weight = UNSET,
    node_cost: NodeCost[N] | None = None,
) -> Result[N]:
    """Find the costliest path of an acyclic graph: the critical path.

    Of parallel edges the dearest counts. A cycle that the start reaches raises `CycleError`.

    Args:
        graph: A graph, a dict of neighbours or a networkx graph.
        start: Where the path begins; anywhere if left out.
        goal: Where it ends; anywhere if `goal`, `goals` and `is_goal` are all left out.
        goals: Several nodes, any of which will do.
        is_goal: A function that is true of a goal.
        weight: For a bare networkx graph, as in `NetworkXGraph`.
        node_cost: A mapping or a function that gives each node's own cost, such as a step's
            duration. Every node of the path counts, and an edge that was given no cost counts 0.

    Examples:
        >>> import graphsearch as gs
        >>> gs.longest_path({"A": {"B": 1, "C": 2}, "B": {"C": 4}})
        <Result found: cost=5, ['A', 'B', 'C']>
        >>> gs.longest_path({"a": ["b"], "c": ["d"]}, node_cost={"a": 5, "b": 1, "c": 1, "d": 100})
        <Result found: cost=101, ['c', 'd']>
    """
    name, wrapped = "longest_path", as_graph(graph, weight)
    open_ended = goal is UNSET and goals is None and is_goal is None
    ends = () if open_ended else goal_nodes(name, wrapped, goal, goals, is_goal, True)
    roots = list(roots_of(wrapped, None if start is UNSET else [start], name))
    if node_cost is None:
        warn_if_counting_hops(wrapped, name, roots[:1])
    dearest = _DearestEdges(wrapped, 1 if node_cost is None else 0)
    edges = explored(wrapped, roots, dearest.costs)
    node_costs = {} if node_cost is None else _checked_costs(node_cost, edges)
    tree = longest_paths(edges, in_order(wrapped, edges, name), roots, node_costs)
    reached = tree.cost if open_ended else filter(is_goal or set(ends).__contains__, tree.cost)
    # Among equals a node with a parent, so that free edges at the end belong to the path.
    end = max(reached, key=lambda node: (tree.cost[node], node in tree.parent), default=UNSET)
    stats = Stats(len(tree.cost))
    if end is UNSET:
        return Result(Status.UNREACHABLE, None, inf, stats, "python")
    path = tree.path_to(end)
    return Result(Status.FOUND, path, tree.cost[end], stats, "python", dearest.labels_along(path))


class _DearestEdges(Generic[N]):
    """Reads a graph with only the dearest of parallel edges, and remembers their labels."""

    def __init__(self, graph: Graph[N], usual_cost: int) -> None:
        self._records, self._usual_cost = records_of(graph), usual_cost
        self._labels: dict[tuple[N, N], Any] | None = (
            {} if getattr(graph, "labelled", False) else None
        )

    def costs(self, node: N) -> dict[N, float]:
        costs: dict[N, float] = {}
        for head, given, label in checked_records(node, self._records(node)):
            cost = self._usual_cost if given is None else given
            if head not in costs or cost > costs[head]:
                costs[head] = cost
                if self._labels is not None:
                    self._labels[node, head] = label
        return costs

    def labels_along(self, path: list[N]) -> list[Any] | None:
        return None if self._labels is None else [self._labels[step] for step in pairwise(path)]


def _checked_costs(node_cost: Any, nodes: Iterable[N]) -> dict[N, float]:
    # Not only a Mapping: a pandas Series is none, nor is networkx's G.nodes(data=name).
    is_table = hasattr(node_cost, "__getitem__")
    if not (is_table or callable(node_cost)):
        raise ArgumentError(f"node_cost takes a mapping or a function, not {show(node_cost)}")
    require_not_async(node_cost, "node_cost")
    costs = {}
    for node in nodes:
        try:
            value = node_cost[node] if is_table else node_cost(node)
        except LookupError:
            if not is_table:
                raise
            raise InvalidCostError(f"node_cost has no cost for node {show(node)}") from None
        cost = as_number(value)
        if cost is None or abs(cost) == inf:
            raise InvalidCostError(
                f"node_cost gives {show(value)} for node {show(node)}, which is not a finite number"
            )
        costs[node] = cost
    return costs

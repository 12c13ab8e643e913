"""The costliest path of an acyclic graph."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from math import inf
from typing import Any, TypeAlias

from graphsearch.adapters.networkx_graph import Weight
from graphsearch.api.dependencies import needing_no_cycle
from graphsearch.api.queries import build_reach_query, locate_goals
from graphsearch.core.arguments import require_not_async
from graphsearch.core.costs import as_number
from graphsearch.core.errors import ArgumentError, InvalidCostError, show
from graphsearch.core.protocols import UNSET, GraphLike, N, Unset
from graphsearch.core.result import Result
from graphsearch.engines.solving import result_of
from graphsearch.engines.table import EngineName, answer

NodeCost: TypeAlias = Mapping[N, Any] | Callable[[N], Any]


def longest_path(
    graph: GraphLike[N],
    start: N | Unset = UNSET,
    goal: N | Unset = UNSET,
    *,
    starts: Iterable[N] | None = None,
    goals: Iterable[N] | None = None,
    is_goal: Callable[[N], Any] | None = None,
    weight: Weight = UNSET,
    node_cost: NodeCost[N] | None = None,
    engine: EngineName = "auto",
) -> Result[N]:
    """Find the costliest path of an acyclic graph: the critical path.

    Pick it for the least time that a plan of dependent steps takes. Costs may be negative. Of
    parallel edges the costliest counts.

    Args:
        graph: A graph, a dict of neighbours or a networkx graph.
        start: Where the path begins; anywhere if `start` and `starts` are both left out.
        goal: Where the path ends; anywhere if `goal`, `goals` and `is_goal` are all left out.
        starts: Several nodes, at any of which the path may begin.
        goals: Several nodes, at any of which the path may end.
        is_goal: A function of a node that is true of a goal.
        weight: None makes every edge cost 1. For a networkx graph, the edge attribute that holds
            the cost, or a function of `(u, v, data)`; if left out, `"weight"`, or 1 without it.
        node_cost: A mapping or a function that gives each node's own cost, such as a step's
            duration. Every node of the path counts, and an edge that was given no cost counts 0.
        engine: `"auto"` takes a compiled kernel where one fits; `"python"` and `"native"` insist.

    Returns:
        A `Result` with `path` and `cost`. It is false if no goal can be reached.

    Raises:
        CycleError: The start reaches a cycle, which is the error's `cycle`. In an undirected graph,
            any edge is one.
        MissingCapabilityError: No start is given, and the graph does not list its `nodes`.
        NodeNotFoundError: A start or goal is not in the graph.
        InvalidCostError: A cost is missing or is not a number, or a node's cost is infinite.
        ArgumentError: An argument is missing, out of range or in conflict with another.
        EngineError: `engine="native"` was given, and no kernel fits.

    Examples:
        >>> import graphsearch as gs
        >>> gs.longest_path({"A": {"B": 1, "C": 2}, "B": {"C": 4}})
        <Result found: cost=5, ['A', 'B', 'C']>
        >>> gs.longest_path({"a": ["b"], "c": ["d"]}, node_cost={"a": 5, "b": 1, "c": 1, "d": 100})
        <Result found: cost=101, ['c', 'd']>
    """
    query = build_reach_query("longest_path", graph, weight, engine, start, starts)
    if goal is UNSET and goals is None and is_goal is None:
        query.ends_anywhere = True
    else:
        query.goals = locate_goals(query.name, query.graph, goal, goals, is_goal)
        query.predicate = is_goal
    if node_cost is None:
        query.graph.warn_if_counting_hops(query.name, query.starts)
    node_costs = None if node_cost is None else partial(_checked_costs, node_cost)
    with needing_no_cycle(query):
        used, ending = answer(query, lambda engine: engine.longest_path(query, node_costs))
    return result_of(query, used.name, ending)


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

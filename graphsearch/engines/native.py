"""The engine that runs the kernels. Those for a path, an order or a walk need nothing from it."""

from collections.abc import Callable, Mapping, Sequence
from math import inf
from typing import Any

from graphsearch import kernels
from graphsearch.core.adapter import Adapter
from graphsearch.core.arc_sources import Arrays, AttributeDicts, KeyDicts, NeighbourDicts
from graphsearch.core.costs.limit import CostLimit
from graphsearch.core.distances import Distances, TreeDistances
from graphsearch.core.errors import InexactError
from graphsearch.core.nodes import N
from graphsearch.core.problem import Problem
from graphsearch.core.stopping import stopping_at
from graphsearch.engines.plan import has_shortcuts_for, router_for


def sweep(graph: Adapter, problem: Problem[N]) -> "kernels.Sweep":
    """Find the cost of every node of a graph in arrays."""
    arrays = graph._arcs_in if problem.backward else graph._arcs_out
    max_cost = CostLimit.of(problem.max_cost).for_kernel(_is_integral(arrays, problem))
    with stopping_at(problem.deadline):
        return kernels.Sweep(arrays, problem.starts, problem.start_costs, max_cost)


def dense_distances(graph: Adapter, problem: Problem[N], finished: Any) -> Distances[N]:
    """Return what a finished search of arrays found, with no Python object for each node."""
    from graphsearch.arrays.costs import floats_suffice  # here, since these import numpy
    from graphsearch.arrays.dense_distances import DenseDistances

    integral, arrays = _is_integral(graph._arcs_out, problem), graph._numbered_arrays()
    assert arrays is not None
    costs, parents = finished.in_arrays()
    if problem.start_costs and not floats_suffice(
        costs.max(where=costs < inf, initial=0), integral
    ):
        raise InexactError("with the starts' costs, the sums do not fit a float exactly")
    return DenseDistances(costs, parents, integral, arrays, graph.locate, problem.backward)


def distances(graph: Adapter, problem: Problem[N], finished: Any, in_dicts: bool) -> Distances[N]:
    """Return what a finished search found; `in_dicts` asks for the nodes nearest first."""
    if isinstance(graph._arcs_out, Arrays) and (
        problem.start_costs or (not (in_dicts or problem.goals) and finished.is_worth_arrays())
    ):
        return dense_distances(graph, problem, finished)
    costs, parents = finished.in_dicts()
    arrays = graph._numbered_arrays()
    return TreeDistances(costs, parents, arrays, graph.locate, "native", problem.backward)


def _is_integral(arrays: Arrays, problem: Problem[Any]) -> bool:
    """Tell whether all the costs from the starts are ints."""
    return arrays.integral and all(isinstance(cost, int) for cost in problem.start_costs.values())


def matrix(graph: Adapter, starts: Sequence[N], goals: Sequence[N]) -> Any:
    """Return the lowest cost from each start to each goal of a graph in arrays."""
    arrays = graph._arcs_out
    if has_shortcuts_for(arrays, len(starts), len(goals)):
        costs = (arrays.router or router_for(arrays)).matrix(starts, goals)
    elif len(starts) <= len(goals):
        costs = kernels.sweep_matrix(arrays, starts, goals)
    else:
        costs = kernels.sweep_matrix(arrays.reverse(), goals, starts).T
    costs[list(map(graph.is_blocked, starts))] = inf
    costs[:, list(map(graph.is_blocked, goals))] = inf
    return costs


def component_labels(graph: Adapter, problem: Problem[Any], strong: bool) -> Any:
    """Return each node's component in a graph in arrays, with -1 on walls."""
    arrays = graph._arcs_out
    if arrays.is_grid and arrays.is_flat and not strong:
        return kernels.grid_labels(arrays).reshape(arrays.shape)
    labels = kernels.Structure(graph, problem).component_labels(strong)
    if arrays.is_grid:
        return labels.reshape(arrays.shape)
    if graph._numbered_arrays().lists_walls:  # type: ignore[union-attr]
        return labels[list(map(arrays.index, graph.nodes))]
    return labels if arrays.hidden is None else labels[~arrays.hidden]


def longest_path(
    graph: Adapter,
    problem: Problem[N],
    edges: Callable[[N], Mapping[N, float]],
    node_costs: Callable[[Sequence[N]], Mapping[N, float]] | None,
    is_goal: Callable[[N], Any] | None,
) -> tuple[Any, float, int]:
    """Return `(path, cost, expanded)`. `edges` is read if the graph's own source will not do."""
    source = graph._arcs_out
    if isinstance(source, Arrays):
        source = source.with_free_uncosted_arcs() if node_costs else source
    elif node_costs or not (
        isinstance(source, KeyDicts)
        or (isinstance(source, NeighbourDicts) and not source.omits_parallel_edges)
        or (isinstance(source, AttributeDicts) and not source.parallel)
    ):
        source = None
    listing = None if source else lambda node: edges(node).items()
    reached = kernels.Structure(graph, problem, (source, listing))
    costs = list(node_costs(reached.nodes()).values()) if node_costs else None
    path, cost, expanded = reached.longest_path(costs, is_goal)
    return path and path(), cost, expanded

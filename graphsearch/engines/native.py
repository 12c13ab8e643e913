"""The engine that runs the kernels. Those for a path, an order or a walk need nothing from it."""

from collections.abc import Callable, Mapping, Sequence
from math import inf
from sys import maxsize
from typing import Any, Final

from graphsearch import kernels
from graphsearch.core.adapter import Adapter
from graphsearch.core.arc_sources import Arrays, AttributeDicts, KeyDicts, NeighbourDicts
from graphsearch.core.costs.limit import CostLimit
from graphsearch.core.distances import Distances, TreeDistances
from graphsearch.core.errors import InexactError
from graphsearch.core.nodes import N
from graphsearch.core.problem import Problem
from graphsearch.core.stopping import stopping_at
from graphsearch.engines.many import sweep_work

_SHORT_SWEEP: Final = 256  # in the units of `sweep_work`


def sweep(graph: Adapter, problem: Problem[N], in_dicts: bool) -> Distances[N]:
    """Find the cost of every node of a graph in arrays."""
    arrays = graph._arcs_in if problem.backward else graph._arcs_out
    max_cost = CostLimit.of(problem.max_cost).for_kernel(_is_integral(arrays, problem))
    # A count of hops that goes far starts again in a kernel that passes over every node.
    may_restart = not (in_dicts or problem.start_costs or arrays.is_grid) and arrays.counts_hops
    max_work = _SHORT_SWEEP + sweep_work(arrays) // 256 if may_restart else maxsize
    with stopping_at(problem.deadline):
        swept = kernels.Sweep(arrays, problem.starts, problem.start_costs, max_cost, max_work)
        if swept.finished:
            return distances(graph, problem, swept, in_dicts)
        return dense_distances(graph, problem, *kernels.hop_tree(arrays, problem.starts, max_cost))


def dense_distances(graph: Adapter, problem: Problem[N], costs: Any, parents: Any) -> Distances[N]:
    """Wrap what a search of arrays found, with no Python object for each node."""
    from graphsearch.arrays.costs import floats_suffice  # here, since these import numpy
    from graphsearch.arrays.dense_distances import DenseDistances

    integral, arrays = _is_integral(graph._arcs_out, problem), graph._numbered_arrays()
    assert arrays is not None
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
        return dense_distances(graph, problem, *finished.in_arrays())
    costs, parents = finished.in_dicts()
    arrays = graph._numbered_arrays()
    return TreeDistances(costs, parents, arrays, graph.locate, "native", problem.backward)


def _is_integral(arrays: Arrays, problem: Problem[Any]) -> bool:
    """Tell whether all the costs from the starts are ints."""
    return arrays.integral and all(isinstance(cost, int) for cost in problem.start_costs.values())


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

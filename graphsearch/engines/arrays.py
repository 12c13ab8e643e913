"""The engine for graphs in arrays. It adds methods that promise only the cost, and are faster."""

from collections.abc import Sequence
from functools import cache
from math import inf, prod
from sys import maxsize
from typing import Any, Final

from graphsearch import kernels
from graphsearch.algorithms.best_first import dijkstra
from graphsearch.core.arc_sources import Arrays
from graphsearch.core.distances import Distances
from graphsearch.core.errors import InexactError, warn
from graphsearch.core.nodes import N
from graphsearch.core.probing import own_arrays
from graphsearch.core.query import Query
from graphsearch.engines.compiled import CompiledEngine
from graphsearch.engines.engine import Ending

# The jump point kernel counts in whole numbers, which rank paths rightly up to this length.
_MAX_JUMP_CELLS: Final = 2**28
_NODES_IN_A_CLIMB: Final = 200  # one search up a hierarchy takes as long as a sweep of so many


class ArrayEngine(CompiledEngine):
    """Searches without the GIL, unless the query holds a Python function."""

    uses_threads = True

    def why_not(self, query: Query[N]) -> str | None:
        if not isinstance(query.graph.arc_source(), Arrays):
            return "the graph does not lie in arrays"
        if kernels.WHY_MISSING and query.engine == "auto":
            _warn_once(kernels.WHY_MISSING)
        return CompiledEngine.why_not(self, query)

    def find_path(self, query: Query[N]) -> Ending:
        assert query.search is not None
        is_free = query.search.promises_only_cost and query.max_cost.given == inf
        if not (is_free and len(query.starts) == len(query.goals) == 1):
            return super().find_path(query)
        (ending,) = self.routes(query, [(*query.starts, *query.goals)])  # type: ignore[list-item]
        path, _, _, cut_off, _, _ = ending
        if cut_off and query.resolved().estimate is not None:  # A* may need fewer expansions
            path, *_ = guided = super().find_path(query)
            return ending if path is None else guided
        return ending

    def routes(self, query: Query[N], pairs: Sequence[tuple[N, N]]) -> list[Ending]:
        limit = maxsize if query.max_expansions == inf else int(query.max_expansions)
        is_blocked = None if query.graph.blocking is None else query.graph.blocking.is_blocked
        arrays: Any = query.graph.arc_source()
        router: kernels.Router = arrays.router or router_for(arrays)
        if own_arrays(query.graph.graph) is arrays:
            arrays.router = router
        return router.routes(pairs, is_blocked, limit)

    def distances(self, query: Query[N]) -> Distances[N]:
        assert query.search is not None
        if query.search.loop is not dijkstra or query.goals or query.max_expansions < inf:
            return super().distances(query)
        arrays: Any = query.graph.arc_source(query.backward)
        max_cost = query.max_cost.for_kernel(_is_integral(query))
        sweep = kernels.Sweep(arrays, query.starts, query.start_costs, max_cost)
        return self._distances_of(query, sweep)

    def _distances_of(self, query: Query[N], run: Any) -> Distances[N]:
        from graphsearch.arrays.costs import floats_suffice
        from graphsearch.arrays.dense_distances import DenseDistances

        if not query.start_costs and (
            query.wants_dicts or query.goals or not run.is_worth_arrays()
        ):
            return super()._distances_of(query, run)
        graph: Any = query.graph
        integral, arrays = _is_integral(query), graph.numbered_arrays()
        costs, parents = run.in_arrays()
        if query.start_costs and not floats_suffice(
            costs.max(where=costs < inf, initial=0), integral
        ):
            raise InexactError("with the starts' costs, the sums do not fit a float exactly")
        return DenseDistances(costs, parents, integral, arrays, graph.locate, query.backward)

    def matrix(self, query: Query[N], starts: Sequence[N], goals: Sequence[N]) -> Any:
        arrays: Any = query.graph.arc_source()
        if has_shortcuts_for(arrays, len(starts), len(goals)):
            costs = router_for(arrays).matrix(starts, goals)
        elif len(starts) <= len(goals):
            costs = kernels.sweep_matrix(arrays, starts, goals)
        else:
            costs = kernels.sweep_matrix(arrays.reverse(), goals, starts).T
        costs[list(map(query.graph.is_blocked, starts))] = inf
        costs[:, list(map(query.graph.is_blocked, goals))] = inf
        return costs

    def component_labels(self, query: Query[N], strong: bool) -> Any:
        arrays: Any = query.graph.arc_source()
        if arrays.is_grid and arrays.is_flat and not strong:
            return kernels.grid_labels(arrays).reshape(arrays.shape)
        labels = kernels.Structure(query).component_labels(strong)
        if arrays.is_grid:
            return labels.reshape(arrays.shape)
        return labels if arrays.hidden is None else labels[~arrays.hidden]


def _is_integral(query: Query[Any]) -> bool:
    """Tell whether all the costs from the starts are ints."""
    arrays: Any = query.graph.arc_source()
    return bool(arrays.integral) and all(isinstance(c, int) for c in query.start_costs.values())


def router_for(arrays: Any) -> Any:
    """Return the fastest kernel that finds a cheapest path in these arrays."""
    if arrays.hierarchy is not None:
        if not (arrays.is_grid and arrays.has_subgoals):
            return kernels.HierarchyRouter(arrays)
        return (kernels.LabelRouter if arrays.hierarchy.has_labels else kernels.SubgoalRouter)(
            arrays
        )
    if not arrays.is_grid:
        if has_useful_guide(arrays):
            return kernels.PotentialRouter(arrays)
        return (kernels.HopRouter if arrays.counts_hops else kernels.BidirectionalRouter)(arrays)
    if not arrays.is_flat:
        return kernels.LatticeRouter(arrays)
    can_jump = arrays.geometry.moves == 8 and arrays.is_uniform and not arrays.hops
    if can_jump and arrays.open.size <= _MAX_JUMP_CELLS:
        return kernels.JumpPointRouter(arrays)
    return kernels.GuidedRouter(arrays)


def has_useful_guide(rows: Any) -> bool:
    """Tell whether an old hierarchy can guide a search. Each would cross all of its core."""
    guide = rows.guide
    return guide is not None and guide.size - guide.core <= guide.size // 32


def has_shortcuts_for(arrays: Arrays, rows: int, columns: int) -> bool:
    """Tell whether a hierarchy fills a matrix faster than a sweep along its shorter side would."""
    sweeps = min(rows, columns) * prod(arrays.shape)
    return arrays.hierarchy is not None and (rows + columns) * _NODES_IN_A_CLIMB < sweeps


@cache
def _warn_once(reason: str) -> None:
    warn(f"searches run in Python, and are slow, because {reason}")

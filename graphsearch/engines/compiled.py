"""The engine that runs the compiled loops, which do just what the Python loops do, on any graph."""

from collections.abc import Iterator
from typing import Any, Final

from graphsearch import kernels
from graphsearch.algorithms import (
    bellman_ford,
    best_first,
    bidirectional,
    breadth_first,
    depth_first,
    iterative_deepening,
)
from graphsearch.algorithms.negative_cycles import is_surely_negative, negative_cycle
from graphsearch.core.arc_sources import (
    ArcSource,
    Arrays,
    AttributeDicts,
    KeyDicts,
    NeighbourDicts,
)
from graphsearch.core.checked_edges import CheckedGraph
from graphsearch.core.costs import PLAIN_NUMBERS
from graphsearch.core.distances import Distances
from graphsearch.core.edge_records import CostliestEdges
from graphsearch.core.errors import InexactError
from graphsearch.core.nodes import N
from graphsearch.core.query import Query
from graphsearch.engines.engine import Ending, Engine, NodeCosts, Run, costs_not_final

# The compiled twin of each Python loop, by its name in `kernels/searches/run.pyx`.
TWINS: Final[dict[Any, str]] = {
    breadth_first.breadth_first: "breadth_first",
    depth_first.depth_first: "depth_first",
    best_first.dijkstra: "best_first",
    best_first.a_star: "best_first",
    best_first.greedy: "greedy",
    iterative_deepening.iddfs: "iddfs",
    iterative_deepening.ida_star: "ida_star",
    bidirectional.bidirectional_dijkstra: "bidirectional_dijkstra",
    bidirectional.bidirectional_breadth_first: "bidirectional_breadth_first",
    bellman_ford.bellman_ford: "bellman_ford",
}
_LARGEST_SCALE: Final = 1e150  # times the distance between any two points, it is still a float


class CompiledEngine(Engine):
    """Reads arrays and dicts directly, and calls Python for anything else."""

    name = "native"

    def why_not(self, query: Query[N]) -> str | None:
        if query.watcher is not None:
            return "a replay records the Python loops"
        if query.recursive:
            return "the recursive form runs in Python; the stack form finds the same path"
        if query.search is not None and query.search.loop not in TWINS:
            return f"{query.name} has only a Python loop"
        return kernels.WHY_MISSING

    def start(self, query: Query[N], stepped: bool = False) -> Run[N]:
        return _begin(kernels.Run, query, stepped)  # type: ignore[no-any-return]

    def visit(self, query: Query[N]) -> Iterator[N]:
        return _begin(kernels.Visit, query, False)  # type: ignore[no-any-return]

    def distances(self, query: Query[N]) -> Distances[N]:
        run = _begin(kernels.Exploration, query, False)
        if not run.finish():
            raise costs_not_final(query)
        return self._distances_of(query, run)

    def _distances_of(self, query: Query[N], run: "kernels.Exploration") -> Distances[N]:
        return self._in_dicts(query, *run.in_dicts())

    def components(self, query: Query[N], strong: bool) -> list[set[N]]:
        return kernels.Structure(query).components(strong)

    def topological_order(self, query: Query[N]) -> list[N]:
        return kernels.Structure(query).topological_order()

    def layers(self, query: Query[N]) -> list[list[N]]:
        return kernels.Structure(query).layers()

    def count_paths(self, query: Query[N], goal: N) -> int:
        return kernels.Structure(query).count_paths(goal)

    def longest_path(self, query: Query[N], node_costs: NodeCosts[N] | None) -> Ending:
        costliest = CostliestEdges(query.graph, 0 if node_costs else 1)
        source = _source_for_longest_path(query.graph.arc_source(), node_costs is not None)
        edges = query.checked_graph() if source else CheckedGraph(costliest.successors)
        structure = kernels.Structure(query, (source, edges))
        costs = list(node_costs(structure.nodes()).values()) if node_costs else None
        path, cost, expanded = structure.longest_path(costs)
        labels = costliest.labels_along(path()) if path and query.graph.has_labels else None
        return Ending(path, cost, expanded, labels=labels)


def _begin(kind: Any, query: Query[N], stepped: bool) -> Any:
    query = query.resolved()
    assert query.search is not None
    if (estimate := query.estimate) is not None and (
        type(estimate.scale) not in PLAIN_NUMBERS or estimate.scale > _LARGEST_SCALE
    ):
        raise InexactError("the heuristic's values, like the costs behind them, do not fit a float")
    return kind(query, TWINS[query.search.loop], stepped, _refuse_cycle)


def _refuse_cycle(cycle: list[Any], steps: list[float]) -> None:
    if is_surely_negative(steps):
        raise negative_cycle(cycle, steps)


def _source_for_longest_path(source: ArcSource | None, uncosted_is_free: bool) -> ArcSource | None:
    """Return the source if it shows the costs that `longest_path` needs."""
    if isinstance(source, Arrays):
        return source.with_free_uncosted_arcs() if uncosted_is_free else source
    is_complete = (
        isinstance(source, KeyDicts)
        or (isinstance(source, NeighbourDicts) and not source.omits_dearer_edges)
        or (isinstance(source, AttributeDicts) and not source.parallel)
    )
    return source if is_complete and not uncosted_is_free else None

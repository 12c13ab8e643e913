"""Choose the quickest of the searches that find a cheapest path on a given graph."""

from math import inf
from typing import Final

from attrs import evolve

from graphsearch.algorithms.best_first import A_STAR
from graphsearch.algorithms.bidirectional import BIDIRECTIONAL, BIDIRECTIONAL_BFS
from graphsearch.algorithms.breadth_first import BFS
from graphsearch.core.algorithm import Guidance
from graphsearch.core.nodes import N
from graphsearch.core.query import Query

_GOALS_WORTH_ESTIMATING: Final = 8  # each node is measured against each goal


def _quickest(query: Query[N]) -> Query[N]:
    # The choice ignores max_expansions, so that a run's `stats.expanded` is enough to repeat it.
    graph, goals, chosen = query.graph, query.goals, query.copy()
    if graph.guided is not None and len(goals) <= _GOALS_WORTH_ESTIMATING:
        chosen.estimate = graph.admissible_heuristic(tuple(goals))
    is_limited = query.max_cost.given < inf
    counts_hops = graph.counts_hops and not is_limited  # breadth-first search takes no such limit
    if chosen.estimate is not None or (is_limited and not graph.is_fetched):
        chosen.search = A_STAR
    elif goals and graph.has_quick_predecessors:
        chosen.search = BIDIRECTIONAL_BFS if counts_hops else BIDIRECTIONAL
    else:
        chosen.search = BFS if counts_hops else A_STAR
    return chosen


SHORTEST_PATH = evolve(
    A_STAR, name="shortest_path", guidance=Guidance.NONE, choose=_quickest, promises_only_cost=True
)

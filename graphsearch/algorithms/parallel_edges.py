"""Every way to follow a path of nodes along parallel edges."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import inf

from graphsearch.core.checked_edges import EdgeRecord
from graphsearch.core.costs.limit import CostLimit
from graphsearch.core.costs.numbers import add_costs, path_cost
from graphsearch.core.nodes import N


def ways_along(
    path: list[N], edges_between: Callable[[N, N], Sequence[EdgeRecord]], limit: CostLimit
) -> Iterator[list[EdgeRecord]]:
    """Yield each choice of one edge for each step that is within the limit.

    An edge is taken only if the cheapest edges after it keep the whole within the limit, so no
    choice is a dead end.
    """
    is_limited = limit.given < inf
    steps = pairwise(path if is_limited else ())
    cheapest = [min(edge[1] for edge in edges_between(*step)) for step in steps]
    pending: list[tuple[list[EdgeRecord], float]] = [([], 0)]
    while pending:
        way, cost = pending.pop()
        if (reached := len(way) + 1) == len(path):
            yield way
            continue
        for edge in reversed(edges_between(way[-1][0] if way else path[0], path[reached])):
            total = add_costs(cost, edge[1]) if is_limited else 0
            if not is_limited or limit.admits(path_cost(cheapest[reached:], total)):
                pending.append(([*way, edge], total))

"""Dijkstra's search from both ends at once (Nicholson, 1966)."""

from itertools import pairwise
from math import inf

from graphsearch.algorithms.best_first import uniform_cost
from graphsearch.algorithms.diagnosis import explain
from graphsearch.core.capabilities import cheapest_edges, is_blocked, labels_along
from graphsearch.core.costs import add_costs, path_cost
from graphsearch.core.protocols import UNSET, Graph, N, Unset
from graphsearch.core.query import Query
from graphsearch.core.result import Result, Stats, Status
from graphsearch.core.stopping import stoppable
from graphsearch.core.tree import SearchTree


def bidirectional(graph: Graph[N], query: Query[N]) -> Result[N]:
    """Let the two searches take turns, until no unseen path can beat the best one seen."""
    starts = [] if query.start_is_blocked else [query.start]
    goals = [goal for goal in query.goals if not is_blocked(graph, goal)]
    forward: SearchTree[N] = SearchTree()
    backward: SearchTree[N] = SearchTree()
    loop = stoppable(uniform_cost(graph, forward, starts, name=query.search))
    other_loop = uniform_cost(graph, backward, goals, name=query.search, backward=True)
    cost, other_cost = forward.cost, backward.cost
    node: N | Unset = next(loop, UNSET)
    other_node: N | Unset = next(other_loop, UNSET)
    meeting: N | Unset = UNSET
    best, expanded, cut_off = inf, 0, False
    limited = min(query.max_cost.given, query.max_expansions) < inf
    while node is not UNSET and other_node is not UNSET:
        if meeting is not UNSET or limited:
            unseen = add_costs(cost[node], other_cost[other_node])  # the least such a path costs
            if meeting is not UNSET and unseen >= best:
                break
            if not query.max_cost.admits(unseen) or expanded >= query.max_expansions:
                cut_off = True
                break
        # Of two neighbours on the best path, the one expanded later has both its costs by now.
        if node in other_cost:
            through = add_costs(cost[node], other_cost[node])
            if meeting is UNSET or through < best:
                best, meeting = through, node
        expanded += 1
        try:
            node, other_node = other_node, next(loop, UNSET)
        except Exception as error:
            explain(error, graph, node, backward=cost is backward.cost)
        loop, other_loop, cost, other_cost = other_loop, loop, other_cost, cost
    if meeting is UNSET or cut_off or not query.max_cost.admits(best):
        return query.failure(cut_off or meeting is not UNSET, expanded, "python")
    head, tail = forward.path_to(meeting), backward.path_to(meeting)[::-1]
    # Rounding can make a round trip along free edges look like a gain. Cut it out.
    place = {node: at for at, node in enumerate(tail)}
    meeting = next(node for node in head if node in place)
    head, tail = head[: head.index(meeting) + 1], tail[place[meeting] :]
    if not isinstance(best, int):  # rounding depends on the order of the sum
        steps = (cheapest_edges(a, graph.successors(a))[b] for a, b in pairwise(tail))
        best = path_cost(steps, forward.cost[meeting])
    path = head + tail[1:]
    return Result(Status.FOUND, path, best, Stats(expanded), "python", labels_along(graph, path))

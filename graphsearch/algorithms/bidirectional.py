"""Searches from both ends at once: Dijkstra's (Nicholson, 1966), and breadth-first."""

from math import inf
from typing import Any

from attrs import evolve

from graphsearch.algorithms.best_first import DIJKSTRA, dijkstra
from graphsearch.core.algorithm import Algorithm, Expansions, Frontier, Route
from graphsearch.core.checked_edges import CheckedGraph
from graphsearch.core.cost_limit import NO_COST_LIMIT
from graphsearch.core.costs import add_costs, path_cost
from graphsearch.core.nodes import UNSET, N
from graphsearch.core.query import Query
from graphsearch.core.tree import SearchTree


def bidirectional_dijkstra(
    graph: CheckedGraph[N], tree: SearchTree[N], query: Query[N]
) -> Expansions[N]:
    """Expand a node from each end in turn, until no unseen path can beat the best one seen."""
    outward = evolve(query, goals={}, max_cost=NO_COST_LIMIT)
    this, other = tree, tree.opposite()
    search = dijkstra(graph, this, outward)
    other_search = dijkstra(graph.reverse(), other, evolve(outward, starts=query.open_goals()))
    node: Any = next(search, UNSET)
    other_node: Any = next(other_search, UNSET)
    best, meeting = inf, UNSET
    while node is not UNSET and other_node is not UNSET:
        least_unseen = add_costs(this.distance[node], other.distance[other_node])
        if meeting is not UNSET and least_unseen >= best:
            break
        if not query.max_cost.admits(least_unseen):
            tree.cut_off = True
            return None
        yield node
        # Of two neighbours on the best path, the one expanded later has both its costs by now.
        if node in other:
            through = add_costs(this.distance[node], other.distance[node])
            if meeting is UNSET or through < best:
                best, meeting = through, node
        node, other_node = other_node, next(search, UNSET)
        this, other, search, other_search = other, this, other_search, search
    tree.cut_off = meeting is not UNSET and not query.max_cost.admits(best)
    return None if meeting is UNSET or tree.cut_off else _joined(this, other, meeting)


def bidirectional_breadth_first(
    graph: CheckedGraph[N], tree: SearchTree[N], query: Query[N]
) -> Expansions[N]:
    """Expand a whole level of the smaller tree, again and again, until the two trees touch."""
    this, other, other_graph = tree, tree.opposite(), graph.reverse()
    level, other_level = list(query.starts), list(query.open_goals())
    for side, roots in ((this, level), (other, other_level)):
        for root in roots:
            side.add_root(root)
    for start in filter(other.__contains__, level):
        yield start
        return tree.route_to(start)
    while level and other_level:
        if len(other.distance) < len(this.distance):
            this, other = other, this
            graph, other_graph = other_graph, graph
            level, other_level = other_level, level
        expanding, level = level, []
        for node in expanding:
            yield node
            for neighbour, step in graph.successors(node):
                if neighbour not in this:
                    this.attach(neighbour, node, step, this.distance[node] + 1)
                    if neighbour in other:
                        return _joined(this, other, neighbour)
                    level.append(neighbour)
    return None


def _joined(one: SearchTree[N], other: SearchTree[N], meeting: Any) -> Route[N]:
    """Return the route from a start, through the meeting, to a goal."""
    forward, backward = (other, one) if one.backward else (one, other)
    # Rounding can make a round trip along free edges look like a gain. Cut it out.
    way_back = set(backward.path_to(meeting))
    meeting = next(node for node in forward.path_to(meeting) if node in way_back)
    head, tail = forward.route_to(meeting), backward.path_to(meeting)[::-1]
    cost = path_cost((backward.step[node] for node in tail[:-1]), head.cost)
    return Route(head.path + tail[1:], cost)


def _forwards_if_unsure(query: Query[N]) -> Query[N]:
    """Search from the start alone where the predecessors are not the graph's own."""
    return evolve(query, search=DIJKSTRA) if query.graph.has_derived_predecessors else query


BIDIRECTIONAL = evolve(
    DIJKSTRA,
    name="bidirectional",
    loop=bidirectional_dijkstra,
    needs_predecessors=True,
    choose=_forwards_if_unsure,
)
BIDIRECTIONAL_BFS = Algorithm(
    "bidirectional bfs", bidirectional_breadth_first, Frontier.QUEUE, needs_predecessors=True
)

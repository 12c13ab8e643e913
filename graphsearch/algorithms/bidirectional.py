"""Searches from both ends at once: Dijkstra's (Nicholson, 1966), and breadth-first."""

from math import inf
from typing import Any

from attrs import evolve

from graphsearch.algorithms.best_first import DIJKSTRA, dijkstra
from graphsearch.core.algorithm import Algorithm, Expansions, Frontier
from graphsearch.core.checked_edges import CheckedGraph
from graphsearch.core.costs.limit import NO_COST_LIMIT
from graphsearch.core.costs.numbers import add_costs, path_cost
from graphsearch.core.nodes import UNSET, N
from graphsearch.core.problem import Problem
from graphsearch.core.tree import Route, SearchTree


def bidirectional_dijkstra(
    graph: CheckedGraph[N], tree: SearchTree[N], problem: Problem[N]
) -> Expansions[N]:
    """Expand a node from each end in turn, until no unseen path can beat the best one seen."""
    limit, tree.max_cost = tree.max_cost, NO_COST_LIMIT  # it bounds the two halves together
    this, other = tree, _from_the_goals(tree, problem)
    search = dijkstra(graph, this, Problem(problem.name, problem.starts))
    other_search = dijkstra(graph.reverse(), other, other.problem)
    node: Any = next(search, UNSET)
    other_node: Any = next(other_search, UNSET)
    best, meeting = inf, UNSET
    while node is not UNSET and other_node is not UNSET:
        least_unseen = add_costs(this.cost(node), other.cost(other_node))
        if meeting is not UNSET and least_unseen >= best:
            break
        if not limit.admits(least_unseen):
            tree.cut_off = True
            return None
        tree.turn = this
        yield node
        # Of two neighbours on the best path, the one expanded later has both its costs by now.
        if node in other:
            through = add_costs(this.cost(node), other.cost(node))
            if meeting is UNSET or through < best:
                best, meeting = through, node
        node, other_node = other_node, next(search, UNSET)
        this, other, search, other_search = other, this, other_search, search
    tree.cut_off = meeting is not UNSET and not limit.admits(best)
    return None if meeting is UNSET or tree.cut_off else _joined(this, other, meeting)


def bidirectional_breadth_first(
    graph: CheckedGraph[N], tree: SearchTree[N], problem: Problem[N]
) -> Expansions[N]:
    """Expand a whole level of the smaller tree, again and again, until the two trees touch."""
    this, other, other_graph = tree, _from_the_goals(tree, problem), graph.reverse()
    level, other_level = list(this), list(other)
    for start in filter(other.__contains__, level):
        yield start
        return tree.route_to(start)
    while level and other_level:
        if len(other) < len(this):
            this, other = other, this
            graph, other_graph = other_graph, graph
            level, other_level = other_level, level
        expanding, level, tree.turn = level, [], this
        for node in expanding:
            yield node
            for neighbour, step in graph.successors(node):
                if neighbour not in this:
                    this.attach(neighbour, node, step)
                    if neighbour in other:
                        return _joined(this, other, neighbour)
                    level.append(neighbour)
    return None


def _from_the_goals(tree: SearchTree[N], problem: Problem[N]) -> SearchTree[N]:
    return SearchTree(Problem(problem.name, problem.open_goals), tree.watcher, backward=True)


def _joined(one: SearchTree[N], other: SearchTree[N], meeting: Any) -> Route[N]:
    """Return the route from a start, through the meeting, to a goal."""
    forward, backward = (other, one) if one.backward else (one, other)
    # Rounding can make a round trip along free edges look like a gain. Cut it out.
    way_back = set(backward.route_to(meeting).path)
    meeting = next(node for node in forward.route_to(meeting).path if node in way_back)
    head, tail = forward.route_to(meeting), backward.route_to(meeting).path[::-1]
    cost = path_cost(map(backward.step, tail[:-1]), head.cost)
    return Route(head.path + tail[1:], cost)


BIDIRECTIONAL = evolve(
    DIJKSTRA, name="bidirectional", loop=bidirectional_dijkstra, needs_predecessors=True
)
BIDIRECTIONAL_BFS = Algorithm(
    "bidirectional bfs", bidirectional_breadth_first, Frontier.QUEUE, needs_predecessors=True
)

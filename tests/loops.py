"""Searches as a user would write them, and one small town behind every kind of graph."""

from collections import deque
from heapq import heappop, heappush
from itertools import count

import networkx as nx

import graphsearch as gs
from graphsearch.adapters import (
    AdjacencyList,
    ArrayGraph,
    FilteredGraph,
    ImplicitGraph,
    ReversedGraph,
    TurnGraph,
)
from tests.graphs import UsersGraph
from tests.oracle import turned_round


@gs.algorithm
def fewest_edges(graph, tree, problem):
    """Search breadth first."""
    frontier = deque(problem.starts)
    while frontier:
        node = frontier.popleft()
        yield node
        if problem.is_goal(node):
            return node
        for neighbour, step in graph.successors(node):
            if neighbour not in tree and tree.attach(neighbour, node, step):
                frontier.append(neighbour)


@gs.algorithm(refuses_negative_costs=True, refuses_limits=["max_depth"], frontier="heap")
def cheapest_first(graph, tree, problem, trust=1):
    order = count()
    heap = sorted((trust * problem.estimate(one), next(order), 0, one) for one in problem.starts)
    while heap:
        *_, cost, node = heappop(heap)
        if cost > tree.cost(node):
            continue
        yield node
        if problem.is_goal(node):
            return node
        for neighbour, step in graph.successors(node):
            if neighbour not in tree or cost + step < tree.cost(neighbour):
                rank = cost + step + trust * problem.estimate(neighbour)
                if tree.attach(neighbour, node, step, rank=rank):
                    heappush(heap, (rank, next(order), cost + step, neighbour))


# From 0 to 4, the fewest edges cost 11 by way of 1, and the cheapest cost 3. Nothing leads to 5.
NODES = list(range(6))
EDGES = [(0, 1, 1), (0, 2, 1), (1, 4, 10), (2, 3, 1), (3, 4, 1), (5, 0, 1)]


def rows_of(edges=EDGES, nodes=NODES):
    return {node: {head: cost for tail, head, cost in edges if tail == node} for node in nodes}


def in_arrays():
    return ArrayGraph.from_edges(*zip(*EDGES, strict=True), nodes=range(6))


def in_networkx(kind=nx.DiGraph):
    G = kind()
    G.add_weighted_edges_from(EDGES)
    return G


TOWNS = {
    "dict": rows_of,
    "adjacency list": lambda: AdjacencyList(rows_of()),
    "networkx": in_networkx,
    "networkx multigraph": lambda: in_networkx(nx.MultiDiGraph),
    "networkx view": lambda: in_networkx().subgraph(NODES),
    "function": lambda: ImplicitGraph(rows_of().get, weighted=True),
    "user's class": lambda: UsersGraph(NODES, EDGES),
    "array": in_arrays,
    "prepared": lambda: gs.prepare(in_arrays()),
    "turns on a dict": lambda: TurnGraph(rows_of(), {(0, 2, 3): 0}),
    "turns on arrays": lambda: TurnGraph(in_arrays(), {(0, 2, 3): 0}),
    "reversed": lambda: ReversedGraph(rows_of(turned_round(EDGES))),
    "filtered": lambda: FilteredGraph(rows_of([*EDGES, (0, 4, 1)]), avoid_edges=[(0, 4)]),
}

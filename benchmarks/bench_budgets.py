"""The cheapest route within a budget, on 3,000 junctions of Moscow."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import islice
from random import Random
from time import perf_counter
from typing import Any

import networkx as nx
import numpy as np
from cspy import BiDirectional

import graphsearch as gs
from benchmarks.harness import Case, Timing, versus
from benchmarks.roads import moscow
from graphsearch.adapters import ArrayGraph

ROUNDS = 3
CSPY_SECONDS = 1  # without a limit, it fills the memory on some trips


@cache
def district() -> Any:
    """Return the junctions round one node. A road's charge is 0.5 to 2 times its cost."""
    city, choose = moscow(), Random(0)
    nodes = set(islice(gs.bfs_order(city.graph, city.pairs(1)[0][0]), 3000))
    roads: Any = nx.DiGraph()
    for tail in sorted(nodes):
        for head, cost in city.graph.successors(tail):
            if head in nodes and head != tail:
                roads.add_edge(tail, head, weight=cost, charge=round(cost * choose.uniform(0.5, 2)))
    return roads


def trips(roads: Any, count: int) -> Iterator[tuple[int, int, int]]:
    """Yield far pairs, with a budget halfway between the least charge and the cheapest route's."""
    choose, connected = Random(1), sorted(max(gs.strong_components(roads), key=len))
    while count:
        start, goal = choose.sample(connected, 2)
        cheapest = nx.dijkstra_path(roads, start, goal)
        least = nx.dijkstra_path_length(roads, start, goal, "charge")
        if len(cheapest) > 40 and (used := nx.path_weight(roads, cheapest, "charge")) > least:
            count -= 1
            yield start, goal, (least + used) // 2


def for_cspy(roads: Any, start: int, goal: int) -> Any:
    """Copy the roads, with the ends and the attributes that cspy asks for."""
    copy: Any = nx.DiGraph(n_res=1)
    for tail, head, data in roads.edges(data=True):
        if head != start and tail != goal:
            used = np.array([data["charge"]], float)
            copy.add_edge(tail, head, weight=data["weight"], res_cost=used)
    return nx.relabel_nodes(copy, {start: "Source", goal: "Sink"})


def solved_by_cspy(copy: Any, budget: int) -> float | None:
    """Return the cost, or None if cspy gave up. It edits the graph."""
    search = BiDirectional(copy, [budget], [0], preprocess=True, time_limit=CSPY_SECONDS)
    began = perf_counter()
    search.run()
    return search.total_cost if perf_counter() - began < CSPY_SECONDS else None


def within_a_budget(in_arrays: bool) -> Timing:
    """Race the first of `pareto_paths` against cspy, on the trips that cspy can finish."""
    roads = district()
    queries = [one for one in trips(roads, 5) if solved_by_cspy(for_cspy(roads, *one[:2]), one[2])]
    copies = {trip: [for_cspy(roads, *trip[:2]) for _ in range(1 + ROUNDS)] for trip in queries}
    graph = ArrayGraph.from_graph(roads) if in_arrays else roads
    charges = np.array([edge[2] for edge in roads.edges(data="charge")]) if in_arrays else "charge"

    def ours(start: int, goal: int, budget: int) -> float:
        return next(gs.pareto_paths(graph, start, goal, resource=charges, max_resource=budget)).cost

    def peer(start: int, goal: int, budget: int) -> Any:
        return solved_by_cspy(copies[start, goal, budget].pop(), budget)

    return versus(ours, {"cspy": peer}, queries, rounds=ROUNDS)


def cases() -> Iterator[Case]:
    """Yield the rows."""
    yield "A route within a budget, in arrays", partial(within_a_budget, True)
    yield "A route within a budget, in networkx", partial(within_a_budget, False)

"""Filtered and reversed views of a graph in arrays, beside the same call without the view."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from math import inf, isclose
from typing import Any

import numpy as np
from attrs import evolve, frozen
from scipy.sparse import csgraph

import graphsearch as gs
from benchmarks.data import cache
from benchmarks.harness import Call, Case, Timing, fastest, require, sampled
from benchmarks.roads import Network
from graphsearch.adapters import FilteredGraph, ReversedGraph

QUERIES = 4
AVOIDED = 100  # so few that a search does about the same work with the filter as without


@frozen(eq=False)
class Base:
    """A graph, its nodes in the order of their numbers, and its arcs for scipy to check with."""

    graph: Any
    nodes: Any
    network: Network
    two_way: bool = False  # whether an edge is avoided in both directions

    def pairs(self, count: int) -> list[tuple[Any, Any]]:
        """Draw pairs of nodes that have a path."""
        return [(self.nodes[start], self.nodes[goal]) for start, goal in self.network.pairs(count)]


def arcs_to_avoid(base: Base) -> list[tuple[int, int]]:
    """Draw arcs at random, and one from each query's path, so that the filter matters."""
    network = base.network
    drawn = random.Random(0).sample(range(len(network.tails)), AVOIDED - QUERIES)
    arcs = list(zip(network.tails[drawn].tolist(), network.heads[drawn].tolist(), strict=True))
    for pair in network.pairs(QUERIES):
        path = gs.shortest_path(network.graph, *pair).path
        arcs.append((path[len(path) // 2 - 1], path[len(path) // 2]))
    return arcs


def without(network: Network, dropped: Any) -> Network:
    """Return the network less the arcs that are marked."""
    columns = network.tails, network.heads, network.costs
    return Network(network.size, *(column[~dropped] for column in columns))


@cache
def avoiding_nodes(base: Base) -> tuple[Call, Network]:
    """Return a maker of the view, and the arcs that the view should have."""
    network = base.network
    ends = {node for pair in network.pairs(QUERIES) for node in pair}
    avoided = [tail for tail, _ in arcs_to_avoid(base) if tail not in ends]
    view = partial(FilteredGraph, base.graph, avoid_nodes={base.nodes[node] for node in avoided})
    return view, without(network, np.isin(network.heads, avoided))


@cache
def avoiding_edges(base: Base) -> tuple[Call, Network]:
    """Return a maker of the view, and the arcs that the view should have."""
    network, arcs = base.network, arcs_to_avoid(base)
    edges = {(base.nodes[tail], base.nodes[head]) for tail, head in arcs}
    if base.two_way:
        arcs += [arc[::-1] for arc in arcs]
    codes = network.tails.astype(np.int64) * network.size + network.heads
    dropped = np.isin(codes, [tail * network.size + head for tail, head in arcs])
    return partial(FilteredGraph, base.graph, avoid_edges=edges), without(network, dropped)


@cache
def reversing(base: Base) -> tuple[Call, Network]:
    """Return a maker of the view, and the arcs that the view should have."""
    network = base.network
    turned = evolve(network, tails=network.heads, heads=network.tails)
    return partial(ReversedGraph, base.graph), turned


@cache
def true_costs(network: Network, start: int) -> Any:
    """Ask scipy for the cost of every node."""
    return csgraph.dijkstra(network.matrix, indices=start)


def race_view(load: Callable[[], Base], change: Call, search: Call, fresh: bool = False) -> Timing:
    """Check a search of the view against scipy, and race it against the same without the view.

    With `fresh`, each query makes its own view, within the timing.
    """
    base = load()
    make_view, expected = change(base)
    view = make_view()

    def ask(graph: Any, start: Any, goal: Any) -> Any:
        if search is gs.distances:
            return search(graph, start).get(goal, inf)
        result = search(graph, start, goal)
        return result.cost if result and result.path else inf

    for start, goal in sampled(base.network.pairs(QUERIES)):
        cost = ask(view, base.nodes[start], base.nodes[goal])
        require(isclose(cost, true_costs(expected, start)[goal]), "scipy")
    ours = (lambda *pair: ask(make_view(), *pair)) if fresh else partial(ask, view)
    peers = {"ours without the view": partial(ask, base.graph)}
    return fastest(ours, peers, base.pairs(QUERIES), rounds=3)


def view_cases(name: str, load: Callable[[], Base]) -> Iterator[Case]:
    """Yield a row for each view and search."""
    for view, change in [
        (f"filtered by {AVOIDED} nodes", avoiding_nodes),
        (f"filtered by {AVOIDED} edges", avoiding_edges),
        ("reversed", reversing),
    ]:
        for search in (gs.dijkstra, gs.astar, gs.shortest_path, gs.distances):
            yield f"`{search.__name__}`, {name}, {view}", partial(race_view, load, change, search)
        title = f"`shortest_path`, {name}, {view}, a new view for each query"
        yield title, partial(race_view, load, change, gs.shortest_path, fresh=True)

"""Kahn's topological sort (1962)."""

from collections import Counter
from itertools import chain

from graphsearch.algorithms.cycles import cycle_among
from graphsearch.core.checked_edges import Adjacency
from graphsearch.core.errors import has_a_cycle
from graphsearch.core.nodes import N


def topological_order(adjacency: Adjacency[N]) -> list[N]:
    """Take a node as soon as everything that leads to it is taken."""
    waiting_for = Counter(chain.from_iterable(adjacency.values()))
    order = [node for node in adjacency if not waiting_for[node]]
    for node in order:  # which grows as we go
        for neighbour in adjacency[node]:
            waiting_for[neighbour] -= 1
            if not waiting_for[neighbour]:
                order.append(neighbour)
    if stuck := [node for node in adjacency if waiting_for[node]]:
        raise has_a_cycle(cycle_among({head: tail for tail in stuck for head in adjacency[tail]}))
    return order

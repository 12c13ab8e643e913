"""What a graph's shape says, whatever its costs: order, cycles and components."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, filterfalse

from graphsearch.core.adjacency import Adjacency
from graphsearch.core.errors import CycleError, show_walk
from graphsearch.core.protocols import N


def topological_order(adjacency: Adjacency[N]) -> list[N]:
    """Take a node as soon as everything that leads to it is taken (Kahn, 1962)."""
    waiting_for = dict(Counter(chain.from_iterable(adjacency.values())))
    order = [node for node in adjacency if node not in waiting_for]
    for node in order:  # which grows as we go
        for neighbour in adjacency[node]:
            left = waiting_for[neighbour] = waiting_for[neighbour] - 1
            if not left:
                order.append(neighbour)
    if len(order) < len(adjacency):
        stuck = [node for node in adjacency if waiting_for.get(node)]
        cycle = cycle_among({head: tail for tail in stuck for head in adjacency[tail]})
        raise CycleError(f"the graph has a cycle: {show_walk(cycle)}", cycle)
    return order


def cycle_among(parent: dict[N, N]) -> list[N]:
    """Return a cycle from parent to child, with its first node again at its end; or nothing."""
    walk_of: dict[N, int] = {}
    for walk, node in enumerate(parent):
        while node in parent and node not in walk_of:
            walk_of[node] = walk
            node = parent[node]
        if walk_of.get(node) == walk:
            cycle = [node, parent[node]]
            while cycle[-1] != node:
                cycle.append(parent[cycle[-1]])
            return cycle[::-1]
    return []


def components(outgoing: Adjacency[N], incoming: Adjacency[N] | None) -> Iterator[set[N]]:
    """Flood from each node not yet seen. An undirected graph needs no `incoming`."""
    seen: set[N] = set()
    for start in filterfalse(seen.__contains__, outgoing):
        members, queue = {start}, [start]
        for node in queue:  # which grows as we go
            for neighbour in (*outgoing[node], *incoming[node]) if incoming else outgoing[node]:
                if neighbour not in members:
                    members.add(neighbour)
                    queue.append(neighbour)
        yield members
        if len(seen) + len(members) == len(outgoing):
            return
        seen |= members


def strong_components(adjacency: Adjacency[N]) -> Iterator[list[N]]:
    """Yield each component before any that leads to it, by Gabow's path-based method (2000)."""
    unplaced: list[N] = []  # entered, and in no finished component
    place: dict[N, int] = {}  # in `unplaced`; -1 once finished
    boundaries: list[int] = []  # where in `unplaced` a component may begin
    path: list[int] = []
    untried: list[Iterable[N]] = [iter(adjacency)]
    while True:
        for node in untried[-1]:
            known = place.get(node)
            if known is None:
                place[node] = known = len(unplaced)
                unplaced.append(node)
                boundaries.append(known)
                path.append(known)
                untried.append(iter(adjacency[node]))
                break
            while 0 <= known < boundaries[-1]:  # a cycle: all on it is one component
                boundaries.pop()
        else:
            untried.pop()
            if not path:
                return
            if path.pop() == boundaries[-1]:
                members = unplaced[boundaries[-1] :]
                del unplaced[boundaries.pop() :]
                for member in members:
                    place[member] = -1
                yield members

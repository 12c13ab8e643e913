"""A graph's components; and its strong components, by Gabow's path-based method (2000)."""

from collections.abc import Iterable, Iterator

from graphsearch.core.checked_edges import Adjacency
from graphsearch.core.nodes import N


def components(adjacency: Adjacency[N]) -> Iterator[set[N]]:
    """Flood from each node not yet seen, along the edges and against them."""
    joined = {node: list(neighbours) for node, neighbours in adjacency.items()}
    for node, neighbours in adjacency.items():
        for neighbour in neighbours:
            joined[neighbour].append(node)
    seen: set[N] = set()
    for start in adjacency:
        if start not in seen:
            seen.add(start)
            for node in (members := [start]):  # which grows as we go
                for neighbour in joined[node]:
                    if neighbour not in seen:
                        seen.add(neighbour)
                        members.append(neighbour)
            yield set(members)


def strong_components(adjacency: Adjacency[N]) -> Iterator[list[N]]:
    """Yield each component before any that leads to it."""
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

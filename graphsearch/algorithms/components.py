"""Connected components, by flooding."""

from collections.abc import Iterator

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

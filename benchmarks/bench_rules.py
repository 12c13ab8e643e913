"""Rules of the user's own: `extend=` on Rome and `key=` on pancakes, beside hand-written loops."""

from collections import deque
from collections.abc import Iterator
from functools import partial
from heapq import heappop, heappush
from math import inf
from typing import Any

import graphsearch as gs
from benchmarks.harness import Call, Case, Timing, versus
from benchmarks.roads import rome
from graphsearch.adapters import ImplicitGraph


def rush_hour(now: float, u: int, v: int, cost: float) -> float:
    """Drive at half the speed until the time 10,000."""
    slowly = now + 2 * cost
    return slowly if slowly <= 10_000 else now + cost + max(10_000 - now, 0) / 2


def earliest_arrival(edges: Call, start: int, goal: int) -> tuple[float, list[int]]:
    """Run Dijkstra's search as a user would write it round `rush_hour`."""
    best, parent, heap = {start: 0.0}, {start: start}, [(0.0, start)]
    while heap:
        now, node = heappop(heap)
        if node == goal:
            break
        if now <= best[node]:
            for head, cost in edges(node):
                then = rush_hour(now, node, head, cost)
                if then < best.get(head, inf):
                    best[head], parent[head] = then, node
                    heappush(heap, (then, head))
    path = [goal]
    while path[-1] != start:
        path.append(parent[path[-1]])
    return best[goal], path[::-1]


def with_extend(kind: str) -> Timing:
    """Race `dijkstra(extend=)`. Whatever our graph, the loop has a dict, which is its quickest."""
    city = rome()
    rows: dict[int, dict[int, float]] = {node: {} for node in range(city.size)}
    for tail, head, cost in city.arcs():
        rows[tail][head] = cost
    graph: Any = {"dict": rows, "networkx": city.networkx, "arrays": city.graph}[kind]
    items = {node: row.items() for node, row in rows.items()}

    def ours(start: int, goal: int) -> tuple[float, list[int]]:
        result = gs.dijkstra(graph, start, goal, extend=rush_hour)
        return result.cost, result.path

    peer = {"a hand-written loop": partial(earliest_arrival, items.__getitem__)}
    return versus(ours, peer, city.pairs(20), lambda mine, theirs: mine[0] == theirs[0])


def flips(stack: list[int]) -> list[list[int]]:
    """Turn over the top two pancakes, the top three, and so on."""
    return [stack[:size][::-1] + stack[size:] for size in range(2, len(stack) + 1)]


def fewest_flips(start: list[int], goal: list[int]) -> list[list[int]]:
    """Run a breadth-first search as a user would write it for states in lists."""
    before: dict[Any, Any] = {tuple(start): None}
    queue = deque([start])
    while (stack := queue.popleft()) != goal:
        for onward in flips(stack):
            if (key := tuple(onward)) not in before:
                before[key] = stack
                queue.append(onward)
    path = [stack]
    while (stack := before[tuple(stack)]) is not None:
        path.append(stack)
    return path[::-1]


def with_key() -> Timing:
    """Race `bfs` on stacks of 8 pancakes that are held in lists."""
    graph = ImplicitGraph(flips, key=tuple)
    ends = [([2, 4, 6, 8, 1, 3, 5, 7], list(range(1, 9)))]
    return versus(
        lambda *two: gs.bfs(graph, *two).path, {"a hand-written loop": fewest_flips}, ends
    )


def cases() -> Iterator[Case]:
    """Yield the rows."""
    for kind in ("dict", "networkx", "arrays"):
        yield f"`dijkstra(extend=)`, Rome, {kind}", partial(with_extend, kind)
    yield "`bfs` with `key=tuple`, 8 pancakes", with_key

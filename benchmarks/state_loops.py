"""State spaces as successor functions, and the loops that a user would write to search them."""

from collections import deque
from collections.abc import Iterator
from functools import reduce
from heapq import heappop, heappush
from math import inf
from operator import xor
from typing import Any

from benchmarks.harness import Call
from benchmarks.survey.loops import walk_back

PRESSES = [(0b111 << light >> 1) % 2**16 for light in range(16)]


def flips(stack: tuple[int, ...]) -> list[tuple[int, ...]]:
    """Turn over the top of a stack of pancakes."""
    return [stack[:size][::-1] + stack[size:] for size in range(2, len(stack) + 1)]


def costed_flips(stack: tuple[int, ...]) -> list[tuple[tuple[int, ...], int]]:
    """Do the same, at a cost of one for each pancake."""
    return [(stack[:size][::-1] + stack[size:], size) for size in range(2, len(stack) + 1)]


def presses(lights: int) -> list[int]:
    """Switch one of a row of lights, and those beside it."""
    return [lights ^ press for press in PRESSES]


def costed_presses(lights: int) -> list[tuple[int, int]]:
    """Do the same, at costs from 1 to 7."""
    return [(lights ^ press, press.bit_length() % 7 + 1) for press in PRESSES]


# A name, the function without costs and with them, a start and a goal.
SPACES: list[tuple[str, Call, Call, Any, Any]] = [
    ("8 pancakes in tuples", flips, costed_flips, tuple(range(8)), (0, 2, 4, 6, 1, 7, 5, 3)),
    ("16 lights in bit masks", presses, costed_presses, 0, reduce(xor, PRESSES[::2])),
]


def bfs(successors: Call, start: Any, goal: Any) -> list[Any]:
    """Return a path with the fewest steps."""
    parents, frontier = {start: start}, deque([start])
    while (state := frontier.popleft()) != goal:
        for child in successors(state):
            if child not in parents:
                parents[child] = state
                frontier.append(child)
    return walk_back(parents, start, goal)


def depths(successors: Call, start: Any) -> dict[Any, int]:
    """Return the fewest steps to each state."""
    found, frontier = {start: 0}, deque([start])
    while frontier:
        depth = found[state := frontier.popleft()] + 1
        for child in successors(state):
            if child not in found:
                found[child] = depth
                frontier.append(child)
    return found


def dijkstra(successors: Call, start: Any, goal: Any) -> list[Any]:
    """Return a cheapest path."""
    costs, parents, heap = {start: 0}, {start: start}, [(0, start)]
    while True:
        so_far, state = heappop(heap)
        if state == goal:
            return walk_back(parents, start, goal)
        if so_far == costs[state]:
            for child, cost in successors(state):
                if (total := so_far + cost) < costs.get(child, inf):
                    costs[child], parents[child] = total, state
                    heappush(heap, (total, child))


def lowest_costs(successors: Call, start: Any) -> dict[Any, int]:
    """Return the lowest cost of each state."""
    costs, heap = {start: 0}, [(0, start)]
    while heap:
        so_far, state = heappop(heap)
        if so_far == costs[state]:
            for child, cost in successors(state):
                if (total := so_far + cost) < costs.get(child, inf):
                    costs[child] = total
                    heappush(heap, (total, child))
    return costs


def shortest_paths(successors: Call, start: Any, goal: Any) -> Iterator[list[Any]]:
    """Yield every path with the fewest steps, having searched a layer at a time."""
    parents: dict[Any, list[Any]] = {start: []}
    layer = dict(parents)
    while goal not in layer:
        previous, layer = layer, {}
        for state in previous:
            for child in successors(state):
                if child not in parents:
                    layer.setdefault(child, []).append(state)
        parents.update(layer)
    return _paths_to(goal, parents)


def cheapest_paths(successors: Call, start: Any, goal: Any) -> Iterator[list[Any]]:
    """Yield every cheapest path. No step may be free."""
    costs, heap = {start: 0}, [(0, start)]
    parents: dict[Any, list[Any]] = {start: []}
    while True:
        so_far, state = heappop(heap)
        if state == goal:
            return _paths_to(goal, parents)
        if so_far == costs[state]:
            for child, cost in successors(state):
                if (total := so_far + cost) < (known := costs.get(child, inf)):
                    costs[child], parents[child] = total, [state]
                    heappush(heap, (total, child))
                elif total == known:
                    parents[child].append(state)


def _paths_to(goal: Any, parents: dict[Any, list[Any]]) -> Iterator[list[Any]]:
    pending = [[goal]]
    while pending:
        path = pending.pop()
        if not (before := parents[path[0]]):
            yield path
        for parent in before:
            pending.append([parent, *path])

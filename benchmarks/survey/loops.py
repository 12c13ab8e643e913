"""What a user would write in plain Python, for the searches that no peer library offers."""

from heapq import heappop, heappush, nsmallest
from math import inf
from typing import Any

from benchmarks.harness import Call


def walk_back(parents: Any, start: Any, goal: Any) -> list[Any]:
    """Follow parents from the goal to the start, and return the path forwards."""
    path = [goal]
    while path[-1] != start:
        path.append(parents[path[-1]])
    return path[::-1]


def greedy(successors: Call, heuristic: Call, start: Any, goal: Any) -> list[Any]:
    """Always expand the node that looks nearest to the goal."""
    parents, heap = {start: start}, [(0.0, 0, start)]
    while (node := heappop(heap)[2]) != goal:
        for neighbour, _ in successors(node):
            if neighbour not in parents:
                parents[neighbour] = node
                heappush(heap, (heuristic(neighbour, goal), len(parents), neighbour))
    return walk_back(parents, start, goal)


def beam(successors: Call, heuristic: Call, start: Any, goal: Any, width: int) -> list[Any]:
    """Keep the `width` most promising nodes at each depth."""
    parents, layer = {start: start}, [(start, 0)]
    while layer and goal not in parents:
        reached = []
        for node, so_far in layer:
            for neighbour, cost in successors(node):
                if neighbour not in parents:
                    parents[neighbour] = node
                    reached.append((neighbour, so_far + cost))
        layer = nsmallest(width, reached, key=lambda entry: entry[1] + heuristic(entry[0], goal))
    return walk_back(parents, start, goal)


def iddfs(successors: Call, start: Any, goal: Any) -> list[Any]:
    """Search depth first, one edge deeper each time."""
    path = [start]

    def descend(node: Any, depth: int) -> bool:
        if depth and node != goal:
            for neighbour, _ in successors(node):
                if neighbour not in path:
                    path.append(neighbour)
                    if descend(neighbour, depth - 1):
                        return True
                    path.pop()
        return node == goal

    depth = 0
    while not descend(start, depth):
        depth += 1
    return path


def ida_star(successors: Call, heuristic: Call, start: Any, goal: Any) -> list[Any]:
    """Search depth first under a bound, which rises to the least score that exceeded it."""
    path = [start]

    def descend(node: Any, so_far: float, bound: float) -> float | None:
        """Return the next bound, or None once the goal is found."""
        if (score := so_far + heuristic(node, goal)) > bound:
            return score
        if node == goal:
            return None
        least = inf
        for neighbour, cost in successors(node):
            if neighbour not in path:
                path.append(neighbour)
                if (exceeded := descend(neighbour, so_far + cost, bound)) is None:
                    return None
                least = min(least, exceeded)
                path.pop()
        return least

    bound = heuristic(start, goal)
    while bound is not None:
        bound = descend(start, 0, bound)
    return path

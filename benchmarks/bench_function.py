"""A successor function: beside nographs and hand-written loops, and Korf's 15-puzzles."""

import random
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from time import perf_counter
from typing import Any

import nographs

import graphsearch as gs
from benchmarks import state_loops as loops
from benchmarks.data import DATA, noted
from benchmarks.harness import Call, Case, Timing, duration, require, versus
from graphsearch.adapters import ImplicitGraph

GAPS = [[abs(a // 4 - b // 4) + abs(a % 4 - b % 4) for b in range(16)] for a in range(16)]
NEIGHBOURS = [[b for b in range(16) if GAPS[a][b] == 1] for a in range(16)]
TILE_GAPS = [[0, *row[1:]] for row in GAPS]  # by place and tile; the blank counts nothing


def moves(cell: tuple[int, int], _: object = None) -> Iterator[tuple[tuple[int, int], int]]:
    """Walk an endless plane of uneven ground. nographs passes a second argument."""
    x, y = cell
    for to in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)):
        yield to, 1 + (to[0] * 7 + to[1] * 13) % 9


def steps(cell: tuple[int, int], _: object = None) -> Iterator[tuple[int, int]]:
    """Walk an endless level plane."""
    x, y = cell
    yield from ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1))


def cost_of(path: Any) -> int:
    """Add up the costs of a walk over the uneven ground."""
    return sum(dict(moves(cell))[onward] for cell, onward in pairwise(path))


def on_plane(search: Call, traversal: Any, function: Call, measure: Call) -> Timing:
    """Race a search across the plane. The two paths must be equal by the measure."""
    graph = ImplicitGraph(function, weighted=function is moves)

    def peer(start: Any, goal: Any) -> Any:
        walk = traversal(function).start_from(start, build_paths=True)
        return walk.paths[walk.go_to(goal)]

    return versus(
        lambda start, goal: search(graph, start, goal).path,
        {"nographs": peer},
        [((0, 0), (90, 90))],
        lambda ours, theirs: ours[-1] == theirs[-1] and measure(ours) == measure(theirs),
        rounds=9,
    )


def beside_a_loop(search: Call, loop: Call, function: Call, *ends: Any) -> Timing:
    """Race a search of a state space against the loop that a user would write."""
    is_weighted = function in (loops.costed_flips, loops.costed_presses)
    graph = ImplicitGraph(function, weighted=is_weighted)

    def cost(path: list[Any]) -> Any:
        return sum(dict(function(u))[v] if is_weighted else 1 for u, v in pairwise(path))

    def ours() -> Any:
        found = search(graph, *ends)
        return list(found) if search is gs.all_shortest_paths else found

    def peer() -> Any:
        found = loop(function, *ends)
        return list(found) if search is gs.all_shortest_paths else found

    def agree(found: Any, theirs: Any) -> Any:
        if search is gs.distances:
            return dict(found.items()) == theirs
        if search is gs.all_shortest_paths:
            return sorted(found) == sorted(theirs)
        return found.cost == cost(theirs)

    return versus(ours, {"a hand-written loop": peer}, agree=agree)


def slides(board: bytes) -> Iterator[bytes]:
    """Swap the blank with each tile beside it."""
    for place in NEIGHBOURS[board.index(0)]:
        tile = board[place]
        yield board.translate(bytes.maketrans(bytes([0, tile]), bytes([tile, 0])))


def tiles_to_go(board: bytes) -> int:
    """Add up each tile's distance from its home."""
    return sum(map(list.__getitem__, TILE_GAPS, board))


def puzzle_and_length(board: int) -> tuple[list[int], int]:
    """Return one of Korf's boards; without his file, a shuffled one that nographs solves."""
    if (path := DATA / "puzzles" / "korf100.txt").is_file():
        _, length, _, *tiles = list(map(int, path.read_text().split()))[19 * (board - 1) :][:19]
        return tiles, length
    walk, choose = [bytes(range(16))], random.Random(board).choice
    for _ in range(30):
        walk.append(choose([one for one in slides(walk[-1]) if one not in walk[-2:]]))
    search = nographs.BSearchBreadthFirst((lambda tiles, _: slides(tiles),) * 2)
    return noted((list(walk[-1]), search.start_from((walk[-1], walk[0]))[0]), True)


def puzzle(board: int) -> str:
    """Solve a board, and check its length."""
    tiles, length = puzzle_and_length(board)
    began = perf_counter()
    result = gs.ida_star(
        ImplicitGraph(slides), bytes(tiles), bytes(range(16)), heuristic=tiles_to_go
    )
    require(result.cost == length, f"board {board}")
    return f"{result.cost} moves in {duration(perf_counter() - began)}."


def cases() -> Iterator[Case]:
    """Yield the rows, and a remark for each board."""
    for search, *rest in [
        (gs.dijkstra, nographs.TraversalShortestPaths, moves, cost_of),
        (gs.bfs, nographs.TraversalBreadthFirst, steps, len),
    ]:
        yield f"`{search.__name__}`, tuple states", partial(on_plane, search, *rest)
    for states, level, costed, start, goal in loops.SPACES:
        for search, loop, function in [
            (gs.bfs, loops.bfs, level),
            (gs.dijkstra, loops.dijkstra, costed),
            (gs.distances, loops.depths, level),
            (gs.distances, loops.lowest_costs, costed),
            (gs.all_shortest_paths, loops.shortest_paths, level),
            (gs.all_shortest_paths, loops.cheapest_paths, costed),
        ]:
            ends = (start,) if search is gs.distances else (start, goal)
            title = f"`{search.__name__}`, {states}{' with costs' * (function is costed)}"
            yield title, partial(beside_a_loop, search, loop, function, *ends)
    for board in (12, 42, 55, 79):
        yield f"`ida_star`, 15-puzzle {board}", partial(puzzle, board)

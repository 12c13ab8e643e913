"""States in batches: pancakes, the 2×2×2 cube and Korf's 15-puzzles. Memory needs Linux."""

from collections import Counter, deque
from collections.abc import Callable, Iterator
from functools import partial
from heapq import heappop, heappush
from importlib.util import find_spec
from itertools import product
from math import inf
from operator import itemgetter
from typing import Any

import numpy as np

import graphsearch as gs
from benchmarks.bench_function import NEIGHBOURS, TILE_GAPS, puzzle_and_length, slides, tiles_to_go
from benchmarks.bench_limits import forget_peak, in_new_process, resident
from benchmarks.harness import Call, Case, Timing, require, versus
from graphsearch.adapters import BatchGraph, ImplicitGraph

Puzzle = tuple[list[int], list[list[int]]]  # the solved state, and the permutation of each move

SIZE = 1024
SOLVED = np.arange(16, dtype=np.uint8)
BESIDE = np.array([[*places, -1, -1][:4] for places in NEIGHBOURS])
GAPS = np.array(TILE_GAPS, np.uint8).ravel()  # at 16 * place + tile
OFFSETS = 16 * SOLVED


def pancakes() -> Puzzle:
    """Return a stack of nine, whose top two or more can be flipped."""
    stack = list(range(9))
    return stack, [stack[:count][::-1] + stack[count:] for count in range(2, 10)]


def cube() -> Puzzle:
    """Return the colours of the 24 stickers, and the quarter turns that leave one corner still."""
    stickers = [(corner, axis) for corner in product((-1, 1), repeat=3) for axis in range(3)]

    def turned(corner: tuple[int, ...], facing: int, axis: int) -> int:
        if corner[axis] > 0:
            one, other, moved = (axis + 1) % 3, (axis + 2) % 3, list(corner)
            moved[one], moved[other] = -corner[other], corner[one]
            corner, facing = tuple(moved), {one: other, other: one}.get(facing, facing)
        return stickers.index((corner, facing))

    turns = [[turned(*sticker, axis) for sticker in stickers] for axis in range(3)]
    colours = [2 * axis + (corner[axis] > 0) for corner, axis in stickers]
    return colours, turns + [np.argsort(turn).tolist() for turn in turns]


def in_batches(solved: list[int], moves: list[list[int]]) -> Any:
    """Find the distance of every state."""
    places, parents = np.ravel(moves), np.arange(SIZE).repeat(len(moves))

    def expand(states: Any) -> tuple[Any, Any]:
        children = states.take(places, axis=1).reshape(-1, len(solved))
        return children, parents[: len(children)]

    return gs.distances(BatchGraph(expand, SIZE), np.array(solved, np.uint8))


def over_tuples(solved: list[int], moves: list[list[int]]) -> dict[Any, int]:
    """Do the same in a hand-written loop."""
    movers = [itemgetter(*move) for move in moves]
    depths, queue = {tuple(solved): 0}, deque([tuple(solved)])
    while queue:
        depth = depths[state := queue.popleft()] + 1
        for move in movers:
            if (child := move(state)) not in depths:
                depths[child] = depth
                queue.append(child)
    return depths


def with_cayleypy(solved: list[int], moves: list[list[int]]) -> list[int]:
    """Count the states at each distance. It keeps only the last layers, and no parents."""
    import cayleypy

    definition = cayleypy.CayleyGraphDef.create(moves, central_state=solved)
    return cayleypy.CayleyGraph(definition, device="cpu").bfs().layer_sizes


def whole_space(puzzle: Callable[[], Puzzle], peer: str, call: Call, rounds: int) -> Timing:
    """Race `distances` over every state. Both sides must find as many at each distance."""

    def layers(found: Any) -> list[int]:
        return found if isinstance(found, list) else list(Counter(found.values()).values())

    return versus(in_batches, {peer: call}, [puzzle()], lambda a, b: layers(a) == layers(b), rounds)


def peak_memory(puzzle: Callable[[], Puzzle]) -> str:
    """Measure the most memory that `distances` takes."""
    in_batches([0, 1], [[1, 0]])  # loads the kernels
    solved, moves = puzzle()
    before = resident()
    forget_peak()
    count = len(in_batches(solved, moves))
    beyond = (resident("VmHWM") - before) / count - len(solved)
    return f"{count:,} states of {len(solved)} bytes, and {beyond:.0f} more for each at the peak."


def slide_all(boards: Any) -> tuple[Any, Any]:
    """Swap the blank of each board with each tile beside it."""
    blanks = boards.argmin(axis=1)
    parents, sides = np.nonzero(BESIDE.take(blanks, axis=0) >= 0)
    children, blanks = boards.take(parents, axis=0), blanks[parents]
    tiles, rows = children.ravel(), np.arange(0, children.size, 16)
    moved = rows + BESIDE[blanks, sides]
    tiles[rows + blanks], tiles[moved] = tiles[moved], 0
    return children, parents


def all_tiles_to_go(boards: Any) -> Any:
    """Add up each tile's distance from its home, for each board."""
    return np.einsum("ij->i", GAPS.take(boards + OFFSETS))


def network() -> Call:
    """Return a network of 256, 64 and 1 units. Its weights make it `all_tiles_to_go`."""
    hidden = np.random.default_rng(0).normal(size=(256, 64)).astype(np.float32)
    output = np.zeros(64, np.float32)
    hidden[:, 0], output[0] = GAPS, 1

    def estimate(boards: Any) -> Any:
        inputs = np.zeros((len(boards), 256), np.float32)
        np.put_along_axis(inputs, boards + OFFSETS, 1, axis=1)
        return np.maximum(inputs @ hidden, 0) @ output

    return estimate


def unpacked(boards: list[bytes]) -> Any:
    """Turn a list of boards into an array."""
    return np.frombuffer(b"".join(boards), np.uint8).reshape(-1, 16)


def packed(boards: Any) -> list[bytes]:
    """Turn an array of boards into a list."""
    return boards.view("V16").ravel().tolist()


def hand_written_a_star(heuristic: Call, start: bytes) -> float:
    """Search in batches with a dict and a heap, until no open board could do better."""
    goal, costs, parents, heap = SOLVED.tobytes(), {start: 0}, {}, [(0.0, 0, start)]
    while heap and heap[0][0] < (best := costs.get(goal, inf)):
        batch, reached = [], []
        while heap and len(batch) < SIZE and heap[0][0] < best:
            _, negated, board = heappop(heap)
            if costs[board] == -negated:
                batch.append(board)
        children, places = slide_all(unpacked(batch))
        for child, place in zip(packed(children), places.tolist(), strict=True):
            if (cost := costs[batch[place]] + 1) < costs.get(child, inf):
                costs[child], parents[child] = cost, batch[place]
                reached.append(child)
        for child, to_go in zip(reached, heuristic(unpacked(reached)).tolist(), strict=True):
            heappush(heap, (costs[child] + to_go, -costs[child], child))
    return costs[goal]


def hand_written_beam(heuristic: Call, start: bytes) -> float:
    """Keep the best boards of each level, with a dict of those that were kept."""
    goal, level, parents, depth = SOLVED.tobytes(), [start], {start: start}, 0
    while True:
        children, places = slide_all(unpacked(level))
        pairs = zip(packed(children), places.tolist(), strict=True)
        new = {child: level[place] for child, place in pairs if child not in parents}
        depth += 1
        if goal in new:
            return depth
        boards = list(new)
        best = heuristic(unpacked(boards)).argsort(kind="stable")[:SIZE]
        level = [boards[place] for place in best.tolist()]
        parents.update({board: new[board] for board in level})


def one_at_a_time(_: Call, start: bytes) -> float:
    """Run our own `astar` on boards that are bytes."""
    return gs.astar(ImplicitGraph(slides), start, SOLVED.tobytes(), heuristic=tiles_to_go).cost


def korf(search: Call, heuristic: Call, peer: str, call: Call) -> Timing:
    """Race a search on four of Korf's boards. Only a beam may miss the least number of moves."""
    lengths = {bytes(tiles): n for tiles, n in map(puzzle_and_length, (12, 42, 55, 79))}

    def ours(start: bytes) -> float:
        board = np.frombuffer(start, np.uint8)
        cost = search(BatchGraph(slide_all, SIZE), board, SOLVED, heuristic=heuristic).cost
        require(search is not gs.astar or cost == lengths[start], "the number of moves")
        return cost

    return versus(ours, {peer: partial(call, heuristic)}, [(one,) for one in lengths], rounds=3)


def cases() -> Iterator[Case]:
    """Yield the rows, and a remark on memory for each whole space. CayleyPy is optional."""
    spaces = [("9 pancakes", pancakes, 5), ("the 2×2×2 cube", cube, 1)]
    for name, puzzle, rounds in spaces:
        row = partial(whole_space, puzzle, rounds=rounds)
        yield f"`distances`, {name}", partial(row, "a loop over tuples", over_tuples)
        if find_spec("cayleypy"):
            yield f"`distances`, {name}, beside CayleyPy", partial(row, "CayleyPy", with_cayleypy)
    by_hand, beam = "a loop in batches", partial(gs.beam, width=SIZE)
    for title, *job in [
        ("`astar`, 15-puzzles", gs.astar, all_tiles_to_go, "a state at a time", one_at_a_time),
        ("`astar`, 15-puzzles, a network", gs.astar, network(), by_hand, hand_written_a_star),
        ("`beam`, 15-puzzles, a network", beam, network(), by_hand, hand_written_beam),
    ]:
        yield title, partial(korf, *job)
    for name, puzzle, _ in spaces:
        yield f"Memory, {name}", partial(in_new_process, peak_memory, puzzle)

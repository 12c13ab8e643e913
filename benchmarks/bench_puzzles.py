"""`ida_star` on four of Korf's 15-puzzle boards, against their published lengths."""

from collections.abc import Iterator
from time import perf_counter

import graphsearch as gs
from benchmarks.harness import DATA, duration, require
from graphsearch.adapters import ImplicitGraph

GAPS = [[abs(a // 4 - b // 4) + abs(a % 4 - b % 4) for b in range(16)] for a in range(16)]
NEIGHBOURS = [[b for b in range(16) if GAPS[a][b] == 1] for a in range(16)]
TILE_GAPS = [[0, *row[1:]] for row in GAPS]  # by place and tile; the blank counts nothing


def slides(board: bytes) -> Iterator[bytes]:
    """Swap the blank with each tile beside it."""
    for place in NEIGHBOURS[board.index(0)]:
        tile = board[place]
        yield board.translate(bytes.maketrans(bytes([0, tile]), bytes([tile, 0])))


def tiles_to_go(board: bytes) -> int:
    """Add up each tile's distance from its home."""
    return sum(map(list.__getitem__, TILE_GAPS, board))


def run() -> Iterator[str]:
    """Yield a remark for each board."""
    numbers = list(map(int, (DATA / "puzzles" / "korf100.txt").read_text().split()))
    for board in (12, 42, 55, 79):
        _, moves, _, *tiles = numbers[19 * (board - 1) : 19 * board]
        began = perf_counter()
        result = gs.ida_star(
            ImplicitGraph(slides), bytes(tiles), bytes(range(16)), heuristic=tiles_to_go
        )
        require(result.cost == moves, f"board {board}")
        yield f"Board {board}: {result.cost} moves in {duration(perf_counter() - began)}."

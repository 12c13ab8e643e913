"""Seeded graphs that stand in for absent public files, written in those files' formats."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
from scipy.sparse import csgraph, csr_array

MOSCOW = ("roads/moscow.gr.gz", "roads/moscow.co.gz")


def city(side: int, bends: int) -> tuple[Any, Any]:
    """Return the points and the two-way roads of a ragged lattice whose streets have bends."""
    random = np.random.default_rng(side)
    number = np.arange(side * side).reshape(side, side)
    points = np.indices((side, side)).reshape(2, -1).T * 200 + random.normal(0, 30, (side**2, 2))
    starts = np.concatenate([number[:, :-1].ravel(), number[:-1].ravel()])
    ends = np.concatenate([number[:, 1:].ravel(), number[1:].ravel()])
    kept = random.random(len(starts)) < 0.7
    starts, ends = starts[kept], ends[kept]
    stops, places = [starts], [points]
    for share in np.arange(1, bends + 1) / (bends + 1):
        stops.append(sum(map(len, places)) + np.arange(len(starts)))
        line = points[starts] * (1 - share) + points[ends] * share
        places.append(line + random.normal(0, 8, line.shape))
    stops.append(ends)
    roads = np.column_stack([np.concatenate(stops[:-1]), np.concatenate(stops[1:])])
    return np.concatenate(places).round(), roads


def write_roads(side: int, bends: int, path: Path) -> None:
    """Write a city's arcs for DIMACS. A cost is ten times the distance, rounded up."""
    points, roads = city(side, bends)
    arcs = np.concatenate([roads, roads[:, ::-1]])
    costs = np.ceil(10 * np.hypot(*(points[arcs[:, 0]] - points[arcs[:, 1]]).T)).clip(1)
    header = f"c A generated city.\nc Every road is two-way.\np sp {len(points)} {len(arcs)}"
    np.savetxt(path, np.column_stack([arcs + 1, costs]), "a %d %d %d", header=header, comments="")


def write_places(side: int, bends: int, path: Path) -> None:
    """Write a city's coordinates for DIMACS."""
    points, _ = city(side, bends)
    rows = np.column_stack([np.arange(len(points)) + 1, points])
    np.savetxt(path, rows, "v %d %d %d", header=f"p aux sp co {len(points)}", comments="")


def write_social_network(path: Path) -> None:
    """Write 4,039 people with about 88,000 friendships."""
    np.savetxt(path, list(nx.powerlaw_cluster_graph(4039, 22, 0.5, seed=0).edges), "%d")


def blocks(side: int = 512) -> Any:
    """Return the open cells between scattered buildings."""
    random, ground = np.random.default_rng(0), np.ones((side, side), bool)
    for row, column in random.integers(0, side, (500, 2)):
        ground[row : row + random.integers(4, 24), column : column + random.integers(4, 24)] = False
    return ground


def rooms(side: int = 512, size: int = 16) -> Any:
    """Return the open cells of square rooms, most of whose walls have a door."""
    random, ground = np.random.default_rng(0), np.ones((side, side), bool)
    ground[::size] = ground[:, ::size] = False
    for walls in (ground[::size], ground[:, ::size].T):
        walls[:, size // 2 :: size] = random.random((side // size,) * 2) < 0.8
    return ground


def rubble(side: int = 512) -> Any:
    """Return the open cells of a map whose every tenth cell, at random, is a wall."""
    return np.random.default_rng(0).random((side, side)) > 0.1


MAPS = {"blocks": blocks, "rooms": rooms, "rubble": rubble}


def write_map(draw: Callable[[], Any], path: Path) -> None:
    """Write a Moving AI map."""
    ground = draw()
    rows = "\n".join(map("".join, np.where(ground, ".", "@")))
    path.write_text("type octile\nheight {}\nwidth {}\nmap\n{}\n".format(*ground.shape, rows))


def write_scenarios(path: Path) -> None:
    """Write one of `MAPS`, and beside it 80 scenarios whose lengths scipy works out."""
    draw = MAPS[path.name.split(".")[0]]
    write_map(draw, map_path := path.with_suffix(""))
    ground, random = draw(), np.random.default_rng(0)
    (height, width), moves, lines = ground.shape, _octile_moves(ground), ["version 1"]
    _, parts = csgraph.connected_components(moves, directed=False)
    cells = np.flatnonzero(parts == np.bincount(parts).argmax())
    for start in random.choice(cells, 10):
        lengths = csgraph.dijkstra(moves, directed=False, indices=start)
        for goal in random.choice(cells, 8):
            ends = f"{start % width} {start // width} {goal % width} {goal // width}"
            lines.append(f"0 {map_path.name} {width} {height} {ends} {lengths[goal]:.8f}")
    path.write_text("\n".join(lines))


def _octile_moves(ground: Any) -> Any:
    """Return each of the eight moves one way, with no corner cut."""
    number = np.arange(ground.size).reshape(ground.shape)
    square = ground[:-1, :-1] & ground[:-1, 1:] & ground[1:, :-1] & ground[1:, 1:]
    kinds = [
        (number[:, :-1], number[:, 1:], ground[:, :-1] & ground[:, 1:], 1),
        (number[:-1], number[1:], ground[:-1] & ground[1:], 1),
        (number[:-1, :-1], number[1:, 1:], square, 2**0.5),
        (number[:-1, 1:], number[1:, :-1], square, 2**0.5),
    ]
    columns = [(u[free], v[free], np.full(free.sum(), cost)) for u, v, free, cost in kinds]
    tails, heads, costs = map(np.concatenate, zip(*columns, strict=True))
    return csr_array((costs, (tails.astype(np.int32), heads.astype(np.int32))), (ground.size,) * 2)


WRITERS: dict[str, Callable[[Path], None]] = {
    "roads/rome99.gr": partial(write_roads, 58, 0),
    MOSCOW[0]: partial(write_roads, 282, 3),
    MOSCOW[1]: partial(write_places, 282, 3),
    "edgelists/facebook_combined.txt.gz": write_social_network,
    "movingai/Paris_1_512.map": partial(write_map, blocks),
    "movingai/brc202d.map": partial(write_map, rooms),
}

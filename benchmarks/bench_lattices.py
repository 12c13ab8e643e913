"""Volumes, rasters, hexagons, wrapping worlds and linked floors, beside a specialist in each."""

from collections.abc import Callable, Iterator
from functools import partial
from math import inf, sqrt
from typing import Any

import dijkstra3d
import numpy as np
import tcod.path
from skimage.graph import MCP_Geometric
from w9_pathfinding import envs, pf

import graphsearch as gs
from benchmarks.data import cache
from benchmarks.harness import Case, Timing, fastest, require, versus
from graphsearch.adapters import Grid

SIDE = 512
ON_ONE_FLOOR = [(0, 0, 1), (0, 1, 0), (0, 0, -1), (0, -1, 0)]


@cache
def voxels() -> tuple[Any, Grid]:
    """Return 128³ costs from 1 to 9, in the order that the peer likes, and their grid."""
    costs = np.random.default_rng(0).uniform(1, 9, (128,) * 3).astype(np.float32)
    return np.asfortranarray(costs), Grid.from_costs(costs, moves=26)


def voxel_distances() -> Timing:
    """Race all distances. The peer charges 1 for a diagonal, so its costs only bound ours."""
    costs, grid = voxels()
    return versus(
        lambda: gs.distances(grid, (0, 0, 0)).array,
        {"dijkstra3d": lambda: dijkstra3d.distance_field(costs, (0, 0, 0), connectivity=26)},
        agree=lambda a, b: ((b <= a * 1.0001) & (a <= b * sqrt(3) * 1.0001)).all(),
        rounds=3,
    )


def voxel_path(across: bool) -> Timing:
    """Race one path. The peer charges 1 for a diagonal, which is the easier problem."""
    costs, grid = voxels()
    peer = partial(dijkstra3d.dijkstra, costs)
    ends = np.random.default_rng(1).integers(0, 128, (6, 2, 3)).tolist()
    return versus(
        lambda start, goal: gs.shortest_path(grid, start, goal).path,
        {"dijkstra3d": peer},
        [((0, 0, 0), (127, 127, 127))] if across else [tuple(map(tuple, pair)) for pair in ends],
        agree=lambda ours, theirs: cost_along(costs, ours) <= cost_along(costs, theirs),
        rounds=3,
    )


def cost_along(costs: Any, path: Any) -> float:
    """Add up each step's length times the cost of the cell that it enters."""
    cells = np.array(path, int)
    return float(costs[tuple(cells[1:].T)] @ np.linalg.norm(np.diff(cells, axis=0), axis=1))


def raster() -> Timing:
    """Race all distances over 2000² cells of 30 by 20, with the build."""
    costs = np.random.default_rng(0).uniform(1, 9, (2000, 2000))
    build = partial(Grid.from_costs, costs, moves=8, spacing=(30, 20), step_cost="mean")
    return versus(
        lambda: gs.distances(build(), (0, 0)).array,
        {"scikit-image": lambda: MCP_Geometric(costs, sampling=(30, 20)).find_costs([(0, 0)])[0]},
        agree=np.allclose,
        rounds=2,
    )


def ground(shape: tuple[int, ...], is_weighted: bool) -> Any:
    """Return costs of 1, or from 1 to 9, with a wall on a fifth of the cells."""
    random = np.random.default_rng(0)
    costs = random.integers(1, 10 if is_weighted else 2, shape)
    return np.where(random.random(shape) < 0.2, inf, costs)


def joined_pairs(grid: Grid) -> list[Any]:
    """Draw pairs of cells from the grid's largest region."""
    labels = gs.component_labels(grid)
    cells = np.argwhere(labels == np.bincount(labels[labels >= 0]).argmax())
    return [
        tuple(map(tuple, pair)) for pair in np.random.default_rng(1).choice(cells, (20, 2)).tolist()
    ]


def beside_w9(world: Callable[..., Any], options: dict[str, Any], is_weighted: bool) -> Timing:
    """Race `shortest_path` against the quickest of w9's searches. Its cells are `(x, y)`."""
    costs = ground((SIDE, SIDE), is_weighted)
    grid, theirs = (
        Grid.from_costs(costs, **options),
        world(np.where(costs < inf, costs, -1).tolist()),
    )
    peers = {
        f"w9-pathfinding {kind.__name__}": partial(flipped, kind(theirs).find_path)
        for kind in (pf.AStar, pf.BiAStar, pf.BiDijkstra)
    }
    pairs = joined_pairs(grid)
    for pair in pairs:
        cost = gs.shortest_path(grid, *pair).cost
        require(
            all(np.isclose(theirs.calculate_cost(p(*pair)), cost) for p in peers.values()), "w9"
        )
    return fastest(lambda start, goal: gs.shortest_path(grid, start, goal).path, peers, pairs, 3)


def flipped(find: Callable[..., Any], start: Any, goal: Any) -> Any:
    """Ask a peer whose cells are `(x, y)`."""
    return find(start[::-1], goal[::-1])


def floors(is_weighted: bool) -> Timing:
    """Race three floors, with four stairs between each two."""
    costs = ground((3, SIDE, SIDE), is_weighted)
    stairs = np.random.default_rng(2).integers(SIDE, size=(2, 4, 2)).tolist()
    down, up = np.zeros((2, *costs.shape), np.int32)
    for floor, places in enumerate(stairs):
        for row, column in places:
            costs[floor : floor + 2, row - 1 : row + 2, column - 1 : column + 2] = 1
            up[floor, row, column] = down[floor + 1, row, column] = 1
    grid = Grid.from_costs(costs, moves=ON_ONE_FLOOR)
    for floor, row, column in np.argwhere(up).tolist():
        grid.link((floor, row, column), (floor + 1, row, column), 5)
    whole, theirs = (
        np.where(costs < inf, costs, 0).astype(np.int32),
        tcod.path.CustomGraph(costs.shape),
    )
    theirs.add_edges(edge_map=[[0, 1, 0], [1, 0, 1], [0, 1, 0]], cost=whole)
    theirs.add_edge((1, 0, 0), 5, cost=whole, condition=up)
    theirs.add_edge((-1, 0, 0), 5, cost=whole, condition=down)
    theirs.set_heuristic(cardinal=1, z=5)

    def by_tcod(start: Any, goal: Any) -> Any:
        finder = tcod.path.Pathfinder(theirs)
        finder.add_root(start)
        finder.path_to(goal)
        return finder.distance[goal]

    def ours(start: Any, goal: Any) -> Any:
        result = gs.shortest_path(grid, start, goal)
        return result.path and result.cost

    return versus(ours, {"tcod": by_tcod}, joined_pairs(grid), rounds=3)


def cases() -> Iterator[Case]:
    """Yield the rows."""
    yield "`distances`, 128³ voxels, 26 moves", voxel_distances
    yield "`shortest_path`, 128³ voxels, corner to corner", partial(voxel_path, True)
    yield "`shortest_path`, 128³ voxels, random pairs", partial(voxel_path, False)
    yield "`distances`, 2000² raster, build included", raster
    torus = partial(envs.Grid, passable_left_right_border=True, passable_up_down_border=True)
    for is_weighted, kind in enumerate(("walls", "costs")):
        yield f"Hexagons, {kind}", partial(beside_w9, envs.HexGrid, {"moves": "hex"}, is_weighted)
        yield f"Wrap-around, {kind}", partial(beside_w9, torus, {"wrap": True}, is_weighted)
        yield f"Three linked floors, {kind}", partial(floors, is_weighted)

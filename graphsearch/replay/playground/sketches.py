"""The map that is being drawn, as it travels between the page and the server."""

from math import inf
from typing import Any, Final, Self

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from graphsearch.adapters.grid.graph import Grid
from graphsearch.core.errors import ArgumentError, SizeLimitError, show
from graphsearch.core.nodes import Cell
from graphsearch.replay.page import asset

MAX_SIDE: Final = 256  # cells
MAX_COST: Final = 10**9
_WALL: Final = 0  # in the page's costs, since JSON has no infinity


@frozen
class Sketch:
    """The cost of entering each cell, with `inf` on walls, and the two ends."""

    costs: NDArray[np.float64]
    start: Cell
    goal: Cell

    @classmethod
    def of_grid(cls, grid: Any) -> Self:
        """Copy a grid. An end that it does not mark is put on its first or last open cell."""
        if not isinstance(grid, Grid) or grid.moves not in (4, 8) or len(grid.shape) != 2:
            raise ArgumentError("the playground draws a maze or a map, and this file holds neither")
        _require_size(*grid.shape)
        costs = np.array(grid.costs)
        _require_costs(costs[costs != inf])
        goal = next(iter(grid.goals), None)
        cells = [cell for cell in grid.nodes if cell not in (grid.start, goal)]
        if len(cells) < (grid.start is None) + (goal is None):
            raise ArgumentError("the playground needs two open cells, for the start and the goal")
        return cls(costs, grid.start or cells[0], goal or cells[-1])

    @classmethod
    def from_page(cls, data: Any) -> Self:
        """Check and read what `for_page` writes."""
        height, width, start, goal = (data[key] for key in ("height", "width", "start", "goal"))
        if {type(number) for number in (height, width, start, goal)} != {int}:
            raise ArgumentError("a map's height, width, start and goal are whole numbers")
        _require_size(height, width)
        costs = np.array(data["costs"], np.float64).reshape(height, width)
        _require_costs(costs[costs != _WALL])
        return cls(np.where(costs == _WALL, inf, costs), divmod(start, width), divmod(goal, width))

    def for_page(self) -> dict[str, Any]:
        """Return plain data, with the cells numbered row by row."""
        height, width = self.costs.shape
        costs = np.where(self.costs == inf, _WALL, self.costs).ravel().tolist()
        start, goal = self.numbers([self.start, self.goal])
        return {"height": height, "width": width, "costs": costs, "start": start, "goal": goal}

    def numbers(self, cells: list[Cell]) -> list[int]:
        """Number the cells row by row."""
        width = self.costs.shape[1]
        return [row * width + column for row, column in cells]

    @property
    def has_terrain(self) -> bool:
        """Whether any open cell costs other than 1."""
        return not np.isin(self.costs, (1, inf)).all()

    def grid(self, **rules: Any) -> Grid:
        """Return the map to search."""
        if self.has_terrain:
            return Grid.from_costs(self.costs, **rules)
        return Grid(self.costs, wall=inf, **rules)


def _require_size(height: int, width: int) -> None:
    if not (2 <= height <= MAX_SIDE and 2 <= width <= MAX_SIDE):
        raise SizeLimitError(
            f"the playground takes 2 to {MAX_SIDE} rows and columns, "
            f"and this map has {height} by {width}"
        )


def _require_costs(costs: NDArray[np.float64]) -> None:
    if len(unfit := costs[~((costs > 0) & (costs <= MAX_COST))]):
        raise ArgumentError(
            f"the playground takes costs above 0 and up to {MAX_COST:,}, not {unfit[0]:g}"
        )


def princess_drawing() -> str:
    """Return the map of the founding example, as text."""
    return asset("princess.txt")


def example(name: str, side: int) -> Sketch:
    """Return a map to start from. The princess's has only one size."""
    _require_size(side, side)
    if name == "maze":  # as dense as the founding one, which has 70 walls on 18 by 18 cells
        return Sketch.of_grid(Grid.random_maze(side, 70 * (side - 2) ** 2 // 18**2))
    if name == "princess":
        return Sketch.of_grid(Grid.from_text(princess_drawing()))
    if name == "empty":
        middle, margin = side // 2, side // 5
        return Sketch(np.ones((side, side)), (middle, margin), (middle, side - 1 - margin))
    raise ArgumentError(f"the maps are maze, princess and empty, not {show(name)}")

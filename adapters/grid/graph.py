"""Two-dimensional maps of open cells and walls."""

import operator
from collections.abc import Collection, Iterator, Sequence
from math import inf
from typing import Any, Final, Self

import numpy as np
from numpy.typing import NDArray

import graphsearch.adapters.grid.cells as grid_cells
from graphsearch import heuristics
from graphsearch.adapters.grid.moves import (
    CORNER_RULES,
    MOVES_IN_MASK,
    CornerCutting,
    diagonal_cost,
    legal_moves,
)
from graphsearch.adapters.grid.terrain import Terrain
from graphsearch.arrays.costs import cost_array
from graphsearch.arrays.lattice import Lattice
from graphsearch.core.adapter import Adapter
from graphsearch.core.costs import NO_DATA_FROM, as_number, negative_cost, not_a_cost
from graphsearch.core.errors import ArgumentError, NodeNotFoundError, show
from graphsearch.core.estimate import Estimate
from graphsearch.core.nodes import Cell

# Sums of 1 and √2 that should tie differ by rounding, and A* then floods open ground.
# This factor breaks such ties towards the goal. Unequal sums of n steps differ by more
# than 1/(3n), so it cannot change which path is shortest below half a million steps.
_TIE_BREAK: Final = 1 + 2**-40


class Grid(Adapter):
    """A map whose nodes are `(row, column)` cells. It copies what it is given.

    Four moves go east, south, west and north, in that order. Eight add the diagonals after
    them, at √2 times the cost.

    Args:
        cells: Nested lists or any 2-D array.
        wall: The value that blocks, or a set of them.
        moves: 4 or 8.
        corner_cutting: Whether a diagonal move may pass a wall: `"never"`, `"one_wall"`
            (but not between two) or `"always"`.

    Attributes:
        start: The cell marked as the start, if any.
        goal: The cell marked as the goal, if any.

    Raises:
        InvalidGraphError: The cells are empty, ragged, or not in two dimensions.
        ArgumentError: `moves` or `corner_cutting` has another value.

    Examples:
        >>> import graphsearch as gs
        >>> from graphsearch.adapters import Grid
        >>> gs.astar(Grid([[0, 1, 0], [0, 0, 0]], wall=1), (0, 0), (0, 2)).path
        [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)]
    """

    simple = True
    revision = 0
    _two_way = True  # whatever the costs, to avoid a move is to avoid it both ways

    def __init__(
        self, cells: Any, *, wall: Any, moves: int = 4, corner_cutting: CornerCutting = "never"
    ) -> None:
        table, masked = grid_cells.as_table(cells)
        self._build(~(grid_cells.walls_in(table, wall) | masked), None, True, moves, corner_cutting)

    @classmethod
    def from_costs(
        cls, costs: Any, *, moves: int = 4, corner_cutting: CornerCutting = "never"
    ) -> Self:
        """Build a grid from the cost of entering each cell.

        Args:
            costs: Nested lists or any 2-D array. `inf` or a masked cell is a wall.
            moves: 4 or 8.
            corner_cutting: `"never"`, `"one_wall"` or `"always"`.

        Raises:
            InvalidCostError: A cell is not a number.

        Examples:
            >>> from graphsearch.adapters import Grid
            >>> Grid.from_costs([[1, 9], [1, 1]]).successors((0, 0))
            [((0, 1), 9), ((1, 0), 1)]
        """
        table, masked = grid_cells.as_table(costs)
        flat, integral = cost_array(table, lambda at: f"cell {divmod(at, table.shape[1])}")
        values = flat.reshape(table.shape)
        open_cells = ~((values == inf) | masked)
        values[~open_cells] = 1
        grid = cls.__new__(cls)
        grid._build(open_cells, values, integral, moves, corner_cutting)
        return grid

    @classmethod
    def from_text(
        cls,
        text: str,
        *,
        wall: str | Collection[str] = "#",
        moves: int = 4,
        corner_cutting: CornerCutting = "never",
    ) -> Self:
        """Build a grid from a drawing. `S` or `A` marks `.start`; `G`, `E`, `B` or `F` `.goal`.

        Lines are right-stripped, then padded with open cells to the widest.
        Blank lines before and after the drawing are left out.

        Args:
            text: One character a cell.
            wall: The characters that block.
            moves: 4 or 8.
            corner_cutting: `"never"`, `"one_wall"` or `"always"`.

        Raises:
            InvalidGraphError: The drawing is empty, holds a tab, or marks two starts or goals.

        Examples:
            >>> from graphsearch.adapters import Grid
            >>> Grid.from_text("S#G").goal
            (0, 2)
        """
        table = grid_cells.text_table(text)
        grid = cls(table, wall=wall, moves=moves, corner_cutting=corner_cutting)
        open_cells = grid._terrain.lattice.open
        grid.start = grid_cells.marked_cell(table, open_cells, grid_cells.START_MARKS, "start")
        grid.goal = grid_cells.marked_cell(table, open_cells, grid_cells.GOAL_MARKS, "goal")
        return grid

    @classmethod
    def random_maze(cls, size: int = 20, walls: int = 70, seed: int | None = None) -> Self:
        """Build a walled square with more walls at random inside. It may have no way through.

        `.start` and `.goal` are its top left and bottom right cells, which are never walls.

        Args:
            size: The number of rows and of columns, the outer wall included.
            walls: How many walls to scatter.
            seed: The same seed gives the same maze.

        Raises:
            ArgumentError: The size is under 3, or the walls do not fit.

        Examples:
            >>> from graphsearch.adapters import Grid
            >>> Grid.random_maze(10, 5, seed=1).goal
            (8, 8)
        """
        grid = cls(grid_cells.random_walls(size, walls, seed), wall=True)
        grid.start, grid.goal = (1, 1), (size - 2, size - 2)
        return grid

    def _build(
        self,
        open_cells: NDArray[np.bool_],
        costs: NDArray[Any] | None,
        integral: bool,
        moves: int,
        corner_cutting: CornerCutting,
    ) -> None:
        if moves not in (4, 8):
            raise ArgumentError(f"moves must be 4 or 8, not {show(moves)}")
        if corner_cutting not in CORNER_RULES:
            raise ArgumentError(
                f"corner_cutting must be one of {CORNER_RULES}, not {show(corner_cutting)}"
            )
        diagonals = moves == 8
        open_cells = np.ascontiguousarray(open_cells)
        masks = legal_moves(open_cells, diagonals, corner_cutting)
        integral = integral and not diagonals
        lattice = Lattice(open_cells, masks, costs, diagonals, corner_cutting, 1, 1, integral)
        self._terrain = Terrain(lattice)
        self._height, self._width = open_cells.shape
        self.start: Cell | Any = None
        self.goal: Cell | Any = None  # None where no cell is marked

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows and of columns."""
        return self._height, self._width

    @property
    def moves(self) -> int:
        """4 or 8."""
        return 8 if self._terrain.lattice.diagonals else 4

    @property
    def corner_cutting(self) -> str:
        """The rule for diagonal moves past a wall."""
        return self._terrain.lattice.corner_cutting

    @property
    def directed(self) -> bool:
        """Whether a move may cost more one way than the other."""
        return self._terrain.lattice.least != self._terrain.lattice.greatest

    @property
    def nodes(self) -> Collection[Cell]:
        """The open cells, row by row."""
        return _OpenCells(self)

    def cost(self, cell: Cell) -> float:
        """Return the cost of entering the cell; `inf` for a wall."""
        cell = Grid.locate(self, cell)
        return self._terrain.cost(cell) if self._terrain.lattice.open.item(cell) else inf

    def block(self, cell: Cell) -> None:
        """Make the cell a wall. The next search sees the edit."""
        self._terrain.block(Grid.locate(self, cell))
        self.revision += 1

    def open(self, cell: Cell, cost: float | None = None) -> None:
        """Open the cell at the given cost, or else at its earlier cost, or else at 1."""
        cell, number = Grid.locate(self, cell), as_number(cost)
        if cost is not None and (number is None or number == -inf):
            raise not_a_cost(f"cell {cell}", cost)
        if number == inf:
            self._terrain.block(cell)
        else:
            self._terrain.open(cell, number)
        self.revision += 1

    def successors(self, cell: Cell) -> list[tuple[Cell, float]]:
        """Give `(neighbour, cost)` for each legal move from the cell."""
        return self._steps(cell, True)

    def predecessors(self, cell: Cell) -> list[tuple[Cell, float]]:
        """Give `(neighbour, cost)` for each legal move to the cell."""
        return self._steps(cell, False)

    def _steps(self, cell: Cell, forward: bool) -> list[tuple[Cell, float]]:
        row, column = cell
        cost_of, steps = self._terrain.cost, []
        for down, right in MOVES_IN_MASK[self._terrain.lattice.moves.item(cell)]:
            neighbour = row + down, column + right
            cost = cost_of(neighbour if forward else cell)
            if down and right:
                cost = diagonal_cost(cost)
            steps.append((neighbour, cost))
        return steps

    def locate(self, cell: Any) -> Cell:
        """Return the cell as a pair of ints, or raise `NodeNotFoundError`."""
        try:
            row, column = cell
            if type(row) is not int or type(column) is not int:
                row, column = operator.index(row), operator.index(column)
        except (TypeError, ValueError):
            raise NodeNotFoundError(
                f"{show(cell)} is not a cell; a cell is a (row, column) pair of ints"
            ) from None
        if 0 <= row < self._height and 0 <= column < self._width:
            return row, column
        raise NodeNotFoundError(
            f"cell {(row, column)} is outside the grid, whose cells are (row, column) "
            f"from (0, 0) to {(self._height - 1, self._width - 1)}"
        )

    def is_blocked(self, cell: Cell) -> bool:
        """Tell whether a cell of the grid is a wall."""
        return not self._terrain.lattice.open.item(cell)

    def heuristic(self, goals: Sequence[Cell]) -> Estimate[Cell]:
        """Return the distance over open ground to the nearest goal, at the least cost of a cell."""
        lattice = self._terrain.lattice
        metric = heuristics.octile if lattice.diagonals else heuristics.manhattan
        scale = max(lattice.least, 0)
        if lattice.diagonals and lattice.least == lattice.greatest and not lattice.why_not_native():
            scale *= _TIE_BREAK
        return Estimate(metric.to_nearest(goals), scale, True, metric.name)

    def require_ordered_costs(self, search: str) -> None:
        """Raise if any open cell's cost is negative."""
        if cell := self._terrain.first_negative():
            cost = self.cost(cell)
            other_way = "" if cost <= NO_DATA_FROM else ", and else use bellman_ford"
            advice = (
                "if that marks missing data, mask the cell or make it inf "
                f"(in a file, give wall={cost} costs=True){other_way}"
            )
            raise negative_cost(f"cell {cell}", cost, search, advice)

    def array_view(self) -> Lattice:
        """Return the arrays that kernels search. They are read-only; use `block` and `open`."""
        return self._terrain.lattice

    def _arc_source(self, backward: bool) -> Lattice | None:
        lattice = self._terrain.lattice
        if lattice.costs is not None and lattice.why_not_native():
            return None
        return lattice.reverse() if backward else lattice

    def __copy__(self) -> Self:
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self), _terrain=self._terrain.copy())
        return twin

    def __repr__(self) -> str:
        return f"<Grid of {self._height} by {self._width} cells, {self.moves} moves>"


class _OpenCells(Collection[Cell]):
    def __init__(self, grid: Grid) -> None:
        self._grid = grid

    def __contains__(self, cell: object) -> bool:
        try:
            return self._grid._terrain.lattice.open.item(Grid.locate(self._grid, cell))
        except NodeNotFoundError:
            return False

    def __iter__(self) -> Iterator[Cell]:
        for row, cells in enumerate(self._grid._terrain.lattice.open):
            for column in np.flatnonzero(cells).tolist():
                yield row, column

    def __len__(self) -> int:
        return int(np.count_nonzero(self._grid._terrain.lattice.open))

"""The cost of each cell of a grid, kept in step with its edits."""

import copy
from math import inf
from typing import Any

import numpy as np
from attrs import evolve

from graphsearch.adapters.grid.moves import set_open
from graphsearch.arrays.costs import absolute_total, floats_suffice
from graphsearch.arrays.lattice import Lattice
from graphsearch.core.costs import PLAIN_NUMBERS, plain
from graphsearch.core.nodes import Cell
from graphsearch.core.pickling import Stored


class Terrain(Stored):
    """Owns a grid's lattice, and keeps its bounds on the costs true in constant time an edit."""

    def __init__(self, lattice: Lattice) -> None:
        self.lattice = lattice
        self._usual: float = 1
        self._unusual = 0  # open cells that cost anything else; none means a uniform grid
        self._measure()

    def copy(self) -> "Terrain":
        """Return a terrain that shares no array with this one."""
        twin = copy.copy(self)
        twin.lattice = evolve(self.lattice)
        return twin

    def cost(self, cell: Cell) -> Any:
        """Return what the cell costs to enter, or would cost if it were open."""
        lattice = self.lattice
        if lattice.costs is None:
            return 1 if lattice.integral else 1.0
        cost = lattice.costs.item(cell)
        return int(cost) if lattice.integral else cost

    def block(self, cell: Cell) -> None:
        """Make the cell a wall. Its cost stays stored for when it is opened again."""
        if self.lattice.open[cell]:
            set_open(self.lattice, cell, False)
            self._count(self.cost(cell), -1)

    def open(self, cell: Cell, cost: float | None) -> None:
        """Open the cell, at a new cost if one is given."""
        self.block(cell)
        if cost is not None and cost != self.cost(cell):
            self._make_room_for(cost)[cell] = cost
        set_open(self.lattice, cell, True)
        self._count(self.cost(cell), +1)

    def _make_room_for(self, cost: float) -> Any:
        """Return an array of costs that can hold this one exactly."""
        lattice = self.lattice
        integral = lattice.integral and isinstance(cost, int)
        costs = np.ones(lattice.shape) if lattice.costs is None else lattice.costs
        self._total += abs(cost) if type(cost) in PLAIN_NUMBERS and abs(cost) < 1e300 else inf
        if costs.dtype != object and not floats_suffice(self._total, integral):
            costs = (costs.astype(np.int64) if lattice.integral else costs).astype(object)
        if costs is lattice.costs:
            lattice.integral = integral
        else:  # a new lattice, since kernels hold on to the old one's arrays
            self.lattice = evolve(lattice, costs=costs, integral=integral)
        return self.lattice.editable["costs"]

    def _count(self, cost: float, change: int) -> None:
        lattice = self.lattice
        if cost != self._usual:
            self._unusual += change
        if change > 0:
            lattice.least, lattice.greatest = min(lattice.least, cost), max(lattice.greatest, cost)
        if not self._unusual:
            lattice.least = lattice.greatest = self._usual

    def first_negative(self) -> Cell | None:
        """Return an open cell that costs less than 0, if there is one."""
        lattice = self.lattice
        if lattice.least < 0:
            self._measure()  # the bound may date from a cell that has since changed
        if lattice.costs is None or lattice.least >= 0:
            return None
        row, column = np.argwhere((lattice.costs < 0) & lattice.open)[0].tolist()
        return row, column

    def _measure(self) -> None:
        lattice = self.lattice
        least, greatest, unusual = 1.0, 1.0, 0
        if lattice.costs is not None and lattice.open.any():
            some = lattice.costs.item(lattice.open.argmax())
            least = plain(lattice.costs.min(where=lattice.open, initial=some))
            greatest = plain(lattice.costs.max(where=lattice.open, initial=some))
            differs = lattice.costs != least
            unusual = int(np.count_nonzero(np.logical_and(differs, lattice.open, out=differs)))
        lattice.least, lattice.greatest = (
            (int(least), int(greatest)) if lattice.integral else (least, greatest)
        )
        self._usual = lattice.least
        self._unusual = unusual
        self._total: float = lattice.open.size  # bounds the cost of any path
        if lattice.costs is not None and lattice.costs.dtype != object:
            self._total = absolute_total(lattice.costs)

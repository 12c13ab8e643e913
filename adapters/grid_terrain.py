"""The cost of each cell of a grid, kept in step with its edits."""

import copy
from math import inf
from typing import Any

import numpy as np
from attrs import evolve

from graphsearch.adapters.grid_moves import set_open
from graphsearch.core.cost_arrays import absolute_total, floats_suffice
from graphsearch.core.costs import PLAIN_NUMBERS, plain
from graphsearch.core.protocols import Cell
from graphsearch.core.views import GridView


class Terrain:
    """Owns a grid's view, and keeps its bounds on the costs true in constant time an edit."""

    def __init__(self, view: GridView) -> None:
        self.view = view
        self._usual: float = 1
        self._unusual = 0  # open cells that cost anything else; none means a uniform grid
        self._measure()

    def copy(self) -> "Terrain":
        """Return a terrain that shares no array with this one."""
        twin = copy.copy(self)
        twin.view = evolve(self.view)
        return twin

    def cost(self, cell: Cell) -> Any:
        """Return what the cell costs to enter, or would cost if it were open."""
        view = self.view
        if view.costs is None:
            return 1 if view.integral else 1.0
        cost = view.costs.item(cell)
        return int(cost) if view.integral else cost

    def block(self, cell: Cell) -> None:
        """Make the cell a wall. Its cost stays stored for when it is opened again."""
        if self.view.open[cell]:
            set_open(self.view, cell, False)
            self._count(self.cost(cell), -1)

    def open(self, cell: Cell, cost: float | None) -> None:
        """Open the cell, at a new cost if one is given."""
        self.block(cell)
        if cost is not None and cost != self.cost(cell):
            self._make_room_for(cost)[cell] = cost
        set_open(self.view, cell, True)
        self._count(self.cost(cell), +1)

    def _make_room_for(self, cost: float) -> Any:
        """Return an array of costs that can hold this one exactly."""
        view = self.view
        integral = view.integral and isinstance(cost, int)
        costs = np.ones(view.shape) if view.costs is None else view.costs
        self._total += abs(cost) if type(cost) in PLAIN_NUMBERS and abs(cost) < 1e300 else inf
        if costs.dtype != object and not floats_suffice(self._total, integral):
            costs = (costs.astype(np.int64) if view.integral else costs).astype(object)
        if costs is view.costs:
            view.integral = integral
        else:  # a new view, since kernels hold on to the old one's arrays
            self.view = evolve(view, costs=costs, integral=integral)
        return self.view.editable["costs"]

    def _count(self, cost: float, change: int) -> None:
        view = self.view
        if cost != self._usual:
            self._unusual += change
        if change > 0:
            view.least, view.greatest = min(view.least, cost), max(view.greatest, cost)
        if not self._unusual:
            view.least = view.greatest = self._usual

    def first_negative(self) -> Cell | None:
        """Return an open cell that costs less than 0, if there is one."""
        view = self.view
        if view.least < 0:
            self._measure()  # the bound may date from a cell that has since changed
        if view.costs is None or view.least >= 0:
            return None
        row, column = np.argwhere((view.costs < 0) & view.open)[0].tolist()
        return row, column

    def _measure(self) -> None:
        view = self.view
        least, greatest, unusual = 1.0, 1.0, 0
        if view.costs is not None and view.open.any():
            some = view.costs.item(view.open.argmax())
            least = plain(view.costs.min(where=view.open, initial=some))
            greatest = plain(view.costs.max(where=view.open, initial=some))
            differs = view.costs != least
            unusual = int(np.count_nonzero(np.logical_and(differs, view.open, out=differs)))
        view.least, view.greatest = (
            (int(least), int(greatest)) if view.integral else (least, greatest)
        )
        self._usual = view.least
        self._unusual = unusual
        self._total: float = view.open.size  # bounds the cost of any path
        if view.costs is not None and view.costs.dtype != object:
            self._total = absolute_total(view.costs)

"""The walls, costs and links of a grid, kept in step with its edits."""

import copy
from math import inf
from typing import Any

import numpy as np
from attrs import evolve
from numpy.typing import NDArray

from graphsearch.arrays.costs import absolute_total, floats_suffice
from graphsearch.arrays.lattice import Lattice
from graphsearch.core.costs.numbers import PLAIN_NUMBERS, plain
from graphsearch.core.storing.pickling import Stored


class Terrain(Stored):
    """Owns a grid's lattice, and keeps its bounds on the costs true in constant time an edit.

    Cells go by their numbers. Each edit returns whether it changed anything.
    """

    _stretch: float = 1  # the maximum by which a move multiplies the cost of a cell
    _has_whole_moves = True  # false if the move costs are not ints

    def __init__(self, lattice: Lattice) -> None:
        """`lattice.integral` must tell whether the costs of its cells and moves are ints."""
        self.lattice = lattice
        self._usual: float = 1
        self._unusual = 0  # open cells that cost anything else; none means a uniform grid
        geometry, move_costs = lattice.geometry, lattice.move_costs
        self._has_whole_moves = move_costs is None or lattice.integral
        if move_costs is None:
            # `floats_suffice` leaves room for a diagonal. Links are counted with the cells.
            self._stretch = max(1, *geometry.spacing if geometry.is_flat else geometry.lengths)
        elif move_costs.dtype == object:
            self._stretch = inf
        else:
            self._stretch = plain(abs(move_costs).max(where=move_costs < inf, initial=1))
        self._measure()
        is_whole = move_costs is not None or type(geometry.lengths[0]) is int
        self._make_room(0, is_whole and geometry.step_cost == "enter")

    def copy(self) -> "Terrain":
        """Return a terrain that shares nothing editable with this one."""
        twin = copy.copy(self)
        twin.lattice = evolve(self.lattice)
        return twin

    def with_cells(
        self, open_cells: NDArray[Any], costs: NDArray[Any], integral: bool
    ) -> "Terrain":
        """Return a terrain with the same moves and links, and these cells."""
        lattice = self.lattice
        integral &= self._has_whole_moves
        twin = Terrain(
            Lattice(lattice.geometry, open_cells, costs, 1, 1, integral, lattice.move_costs)
        )
        twin._has_whole_moves = self._has_whole_moves
        for link in lattice.links:
            twin.link(*link)
        return twin

    def block(self, number: int) -> bool:
        """Make the cell a wall. Its cost stays stored for when it is opened again."""
        lattice = self.lattice
        if not lattice.is_open[number]:
            return False
        lattice.is_open[number] = False
        lattice.report_walls((number,))
        if lattice.costs is not None:
            self._count(lattice.cost_at(number), -1)
        return True

    def open(self, number: int, cost: float | None) -> bool:
        """Open the cell, at a new cost if one is given."""
        lattice = self.lattice
        was_open = lattice.is_open[number]
        if cost is not None and cost != lattice.cost_at(number):
            if was_open:
                self._count(lattice.cost_at(number), -1)
            self._make_room(_size_of(cost), isinstance(cost, int))
            self._editable_costs()[number] = cost
            lattice = self.lattice
        elif was_open:
            return False
        if not was_open:
            lattice.is_open[number] = True
            lattice.report_walls((number,))
        if lattice.costs is not None:
            self._count(lattice.cost_at(number), +1)
        return True

    def set_costs(self, numbers: NDArray[Any], costs: NDArray[Any], integral: bool) -> bool:
        """Give each cell its cost, or block it for `inf`. The last of two costs counts."""
        lattice = self.lattice
        if not (numbers[1:] > numbers[:-1]).all():
            numbers, costs = _in_order(numbers, costs)
        was_open, opens = lattice.editable["open"][numbers], costs != inf
        earlier = np.ones(len(numbers)) if lattice.costs is None else lattice.costs.take(numbers)
        repriced = opens & (costs != earlier)
        if is_repriced := bool(repriced.any()):
            new = costs[repriced]
            self._make_room(inf if new.dtype == object else absolute_total(new), integral)
            if integral and new.dtype != object and self.lattice.has_exact_costs:
                new = new.astype(np.int64)
            self._editable_costs()[numbers[repriced]] = new
            lattice = self.lattice
        if len(flipped := numbers[was_open != opens]):
            lattice.editable["open"][numbers] = opens
            lattice.report_walls(flipped.tolist())
        if not (is_repriced or len(flipped)):
            return False
        if 16 * len(numbers) > lattice.open.size:
            self._measure()
            lattice.forget_tables()
        elif lattice.costs is not None:
            now = lattice.costs.take(numbers[opens])
            self._unusual += int(
                (now != self._usual).sum() - (earlier[was_open] != self._usual).sum()
            )
            self._widen(
                plain(now.min(initial=lattice.least)), plain(now.max(initial=lattice.least))
            )
        return True

    def link(self, tail: int, head: int, cost: float | None) -> bool:
        """Set the cost of the link from one cell to another. None removes it."""
        if self.lattice.links.cost(tail, head) == cost:
            return False
        if cost is not None:
            self._make_room(_size_of(cost), isinstance(cost, int))
        self.lattice.links.put(tail, head, cost)
        self.lattice.forget_tables()
        return True

    def _make_room(self, size: float, is_whole: bool) -> None:
        """Let the lattice hold further costs that add up to this size, exactly."""
        lattice = self.lattice
        integral = lattice.integral and is_whole
        self._total += size
        if not (lattice.has_exact_costs or floats_suffice(self._total * self._stretch, integral)):
            costs = np.ones(lattice.shape) if lattice.costs is None else lattice.costs
            exact = (costs.astype(np.int64) if lattice.integral else costs).astype(object)
            # A new lattice, since kernels hold on to the old one's arrays.
            self.lattice = evolve(lattice, costs=exact)
        self.lattice.integral, self.lattice.router = integral, None

    def _editable_costs(self) -> NDArray[Any]:
        if self.lattice.costs is None:
            self.lattice = evolve(self.lattice, costs=np.ones(self.lattice.shape))
        return self.lattice.editable["costs"]

    def _count(self, cost: float, change: int) -> None:
        if cost != self._usual:
            self._unusual += change
        if not (self._unusual and self.lattice.least <= cost <= self.lattice.greatest):
            self._widen(cost, cost)

    def _widen(self, least: float, greatest: float) -> None:
        lattice = self.lattice
        if self._unusual:
            self._set_bounds(min(lattice.least, least), max(lattice.greatest, greatest))
        else:
            lattice.least = lattice.greatest = self._usual

    def _set_bounds(self, least: float, greatest: float) -> None:
        lattice = self.lattice
        lattice.least, lattice.greatest = (
            (int(least), int(greatest)) if lattice.integral else (least, greatest)
        )

    def first_negative(self) -> int | None:
        """Return an open cell that costs less than 0, if there is one."""
        lattice = self.lattice
        if lattice.least < 0:
            self._measure()  # the bound may date from a cell that has since changed
        if lattice.costs is None or lattice.least >= 0:
            return None
        return int(((lattice.costs < 0) & lattice.open).argmax())

    def first_negative_move(self) -> tuple[int, int] | None:
        """Return the cell and the column of a move that costs less than 0, if there is one."""
        lattice = self.lattice
        if lattice.move_costs is None:
            return None
        if (places := lattice.tables.get("negative moves")) is None:
            places = lattice.tables["negative moves"] = np.flatnonzero(lattice.move_costs < 0)
        moves = (divmod(int(place), len(lattice.geometry.offsets)) for place in places)
        return next((move for move in moves if self._can_make(*move)), None)

    def _can_make(self, number: int, column: int) -> bool:
        lattice = self.lattice
        return bool(lattice.is_open[number]) and any(
            move.column == column and lattice.is_open[number + move.jump]
            for move in lattice.geometry.moves_at(lattice.geometry.cell(number), False)
        )

    def _measure(self) -> None:
        lattice = self.lattice
        least, greatest, unusual = 1.0, 1.0, 0
        if lattice.costs is not None and lattice.open.any():
            # Without `where`, numpy is several times as fast.
            where = True if lattice.open.all() else lattice.open
            some = lattice.costs.item(lattice.open.argmax())
            least = plain(lattice.costs.min(where=where, initial=some))
            greatest = plain(lattice.costs.max(where=where, initial=some))
            differs = lattice.costs != least
            unusual = int(np.count_nonzero(np.logical_and(differs, lattice.open, out=differs)))
        self._set_bounds(least, greatest)
        self._usual = lattice.least
        self._unusual = unusual
        self._total: float = lattice.open.size  # times `_stretch`, it bounds the cost of any path
        if lattice.costs is not None and not lattice.has_exact_costs:
            self._total = absolute_total(lattice.costs)
        self._total += sum(_size_of(cost) for _, _, cost in lattice.links)


def _size_of(cost: float) -> float:
    """Return what a cost adds to a total of floats; `inf` if no float can stand for it."""
    return abs(cost) if type(cost) in PLAIN_NUMBERS and abs(cost) < 1e300 else inf


def _in_order(numbers: NDArray[Any], costs: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Sort the cells, and keep only the last cost of each."""
    packed = np.sort(numbers << 32 | np.arange(len(numbers)))
    numbers = packed >> 32
    is_last = np.append(numbers[1:] != numbers[:-1], True)
    return numbers[is_last], costs[packed[is_last] & 0xFFFFFFFF]

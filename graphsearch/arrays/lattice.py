"""A grid as arrays: its walls and costs, beside a table of moves."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, Final, Self

import numpy as np
from attrs import Factory, define
from numpy.typing import NDArray

from graphsearch.arrays.geometry import Geometry, Move, checked_geometry
from graphsearch.arrays.links import Links
from graphsearch.arrays.node_mask import hidden_with
from graphsearch.core.arc_sources import Arrays
from graphsearch.core.nodes import Cell

# What the kernels' tables can hold.
_MAX_AXES: Final = 16
_MAX_KINDS: Final = 2**16 - 1
_MAX_LISTED_MOVES: Final = 2**21


@define(eq=False, slots=False)
class Lattice(Arrays):
    """A grid, numbered row by row. Its arrays are read-only, except through `editable`.

    Attributes:
        open: True for each cell that is no wall.
        costs: The cost of each cell; None when every cell costs 1.
        least: A lower bound on the open cells' costs.
        greatest: An upper bound on them.
        move_costs: What each move out of each cell has in place of its length, if anything.
        backward: Whether the arcs are those of the grid's reverse.
        hops: Whether every arc counts 1.
        closed: The pairs of cells, by number, between which a filter avoids the arc.
        hierarchy: The shortcuts of a prepared map: between its subgoals, if it `has_subgoals`.
        editable: `open` and `costs` again, flat, for the owner, who must then report the edit.
        edited: The cells that were opened or blocked since the kernels last looked.
        tables: What has been worked out from the arcs, by name.
        original: The grid's own lattice, if this is a variant of it.
    """

    geometry: Geometry
    open: NDArray[np.bool_]
    costs: NDArray[Any] | None
    least: float
    greatest: float
    integral: bool
    move_costs: NDArray[Any] | None = None
    links: Links = Factory(Links)
    backward: bool = False
    hops: bool = False
    hidden: NDArray[np.bool_] | None = None
    closed: frozenset[tuple[int, int]] = frozenset()
    hierarchy: Any = None
    lists_walls: bool = False

    is_grid = True
    original = None  # type: Any

    def __attrs_post_init__(self) -> None:
        self.workspaces = []
        self.editable: dict[str, NDArray[Any]] = {}
        for name in ("open", "costs"):
            if (array := getattr(self, name)) is not None:
                # Another lattice's array is read-only, so this copies it, and no two share one.
                own = np.require(array, None, ["C", "W", "A"])
                self.editable[name] = own.reshape(-1)
                setattr(self, name, own.view())
                getattr(self, name).flags.writeable = False
        for name in ("move_costs", "hidden"):  # which nothing edits
            if (array := getattr(self, name)) is not None:
                setattr(self, name, np.require(array, None, ["C", "A"]))
                getattr(self, name).flags.writeable = False
        self.is_open = self.editable["open"].data  # quicker than numpy for one cell
        self.links = Links(self.links)
        self.forget_tables()

    # Edits

    def forget_tables(self) -> None:
        """Drop all that was worked out from the arcs."""
        self.edited: list[int] = []
        self.tables: dict[Any, Any] = {}
        self.kernel_graph = self.router = None

    def report_walls(self, numbers: Sequence[int]) -> None:
        """Note that these cells were opened or blocked."""
        self.router = None
        if self.tables:
            self.edited += numbers
            if 16 * len(self.edited) > len(self.is_open) + 1024:  # starting over is quicker
                self.forget_tables()

    # Cells

    @property
    def shape(self) -> tuple[int, ...]:
        return self.geometry.shape

    def index(self, node: Cell) -> int:
        return self.geometry.number(node)

    def labels(self, indices: NDArray[Any]) -> list[Any]:
        shape = self.shape
        parts = (
            np.divmod(indices, shape[1]) if len(shape) == 2 else np.unravel_index(indices, shape)
        )
        return list(zip(*(part.tolist() for part in parts), strict=True))

    def cost_at(self, number: int) -> Any:
        """Return what a cell costs, or would cost if it were open."""
        if self.costs is None:
            return 1 if self.integral else 1.0
        cost = self.costs.item(number)
        return int(cost) if self.integral else cost

    # Arcs

    @property
    def is_flat(self) -> bool:
        """Whether this is a plane of squares with no other arcs."""
        return self.geometry.is_flat and self.move_costs is None and not self.links

    @property
    def is_uniform(self) -> bool:
        """Whether a move costs the same from every cell."""
        return self.hops or (self.least == self.greatest and self.move_costs is None)

    @property
    def has_subgoals(self) -> bool:
        """Whether shortest paths need turn only at the corners of walls."""
        is_filtered = self.hidden is not None or self.closed
        has_short_diagonals = self.hops and self.geometry.moves == 8
        return self.is_flat and self.is_uniform and not (is_filtered or has_short_diagonals)

    @property
    def leads_back(self) -> bool:
        """Whether every arc is known to have a reverse, at any cost."""
        has_opposites = self.geometry.opposites is not None
        return has_opposites and self.move_costs is None and not self.links.unmatched

    @property
    def is_symmetric(self) -> bool:
        """Whether every arc is known to have a reverse at the same cost."""
        return self.leads_back and (self.is_uniform or self.geometry.step_cost == "mean")

    @property
    def counts_hops(self) -> bool:
        is_plain = self.integral and self.is_uniform and not self.links
        return self.hops or (is_plain and self.least == max(self.geometry.lengths) == 1)

    @property
    def turned(self) -> bool:
        """Whether the arcs run against those for which `hierarchy` was built."""
        return self.original is not None and self.backward != self.original.backward

    def moves_at(self, cell: Cell, backward: bool) -> list[Move]:
        """List the moves and links out of a cell, or into it, with no look at walls."""
        moves = self.geometry.moves_at(cell, backward)
        number = self.geometry.number(cell)
        if number in self.links.ends:
            moves = moves + self.links.moves_at(number, backward)
        if self.closed:
            moves = [move for move in moves if (number, number + move.jump) not in self.closed]
        return moves

    @property
    def has_exact_costs(self) -> bool:
        """Whether the costs are Python's own numbers, since floats would not do."""
        return self.costs is not None and self.costs.dtype == object

    def why_not_native(self) -> str | None:
        if self.has_exact_costs:
            return "the grid's costs or their total do not fit a float exactly"
        geometry = self.geometry
        if not geometry.is_flat and (
            len(geometry.shape) > _MAX_AXES
            or geometry.kind_count > min(_MAX_KINDS, _MAX_LISTED_MOVES // len(geometry.offsets))
        ):
            return "the grid's moves meet its borders in too many ways"
        return None

    # Variants

    def _derived(self, **changes: Any) -> Self:
        return super()._derived(original=self.original or self, **changes)

    def reverse(self) -> Self:
        return self if self.is_symmetric else self._derived(backward=not self.backward)

    def at_unit_cost(self) -> Self:
        if self.counts_hops:
            return self
        return self._derived(
            hops=True, costs=None, least=1, greatest=1, integral=True, hierarchy=None
        )

    def without(self, nodes: Collection[Cell], edges: Iterable[Sequence[Cell]]) -> Self:
        """Return the grid less those cells and arcs. Name each edge in both directions."""
        closed = self.closed.union((self.index(tail), self.index(head)) for tail, head in edges)
        hidden = hidden_with(self, nodes)
        return self._derived(hidden=hidden, closed=closed, hierarchy=None, tables={})


def first_lattice(
    open_cells: NDArray[np.bool_], _: Any, costs: Any, diagonals: bool, corners: str, *facts: Any
) -> Lattice:
    """Build a lattice from the parts that the first release pickled."""
    geometry = checked_geometry(open_cells.shape, 8 if diagonals else 4, corners)
    return Lattice(geometry, open_cells, costs, *facts)

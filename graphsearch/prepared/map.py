"""A prepared grid, which stays a lattice and stores no edges, and its form in a `.gsx` file."""

import operator
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product
from math import inf, prod
from os import PathLike
from typing import Any, Final, NoReturn

import numpy as np
from attrs import asdict, evolve

from graphsearch import heuristics, kernels
from graphsearch.adapters.array.graph import ArrayGraph
from graphsearch.adapters.grid.steps import lattice_estimate, steps
from graphsearch.adapters.grid.terrain import Terrain
from graphsearch.arrays.compressed_rows import CompressedRows
from graphsearch.arrays.geometry import Geometry, checked_geometry
from graphsearch.arrays.lattice import Lattice
from graphsearch.core.checked_edges import EdgeRecord
from graphsearch.core.errors import MissingCapabilityError, NodeNotFoundError
from graphsearch.core.estimate import Estimate
from graphsearch.core.nodes import Cell
from graphsearch.prepared import container
from graphsearch.prepared.graph import PreparedGraph

_FLAGS: Final = ("backward", "hops")
_ARRAYS: Final = ("open", "hidden", "costs", "move_costs")


class PreparedMap(PreparedGraph[Cell]):
    """The `PreparedGraph` of a grid. Its `nodes` are all the cells, walls too, row by row."""

    _caches = ("_arrays",)
    _two_way = True
    _has_quick_predecessors = False  # as in a grid, so that both choose the same searches
    _arcs_out = property(operator.attrgetter("_lattice"))
    _plain_nodes = property(operator.attrgetter("_lattice.kernel_graph"))
    metric = require_ordered_costs = None  # type: ignore[assignment]  # `prepare` has checked the costs

    def __init__(self, lattice: Lattice) -> None:
        self._lattice, self.directed = lattice, not lattice.is_symmetric

    @property
    def nodes(self) -> Sequence[Cell]:
        """Every cell."""
        return _AllCells(self._lattice.geometry)

    def successors(self, node: Cell) -> list[tuple[Cell, float]]:
        """Give `(neighbour, cost)` for each legal move from the cell."""
        return steps(self._lattice, node, False)

    def predecessors(self, node: Cell) -> list[tuple[Cell, float]]:
        """Give `(neighbour, cost)` for each legal move to the cell."""
        return steps(self._lattice, node, True)

    def labelled_successors(self, node: Cell) -> Iterable[tuple[Cell, float, Any]]:
        """Give `(neighbour, cost, None)` for each legal move from the cell."""
        return self._edge_records(node, False)

    def _edge_records(self, node: Cell, backward: bool) -> Iterable[EdgeRecord]:
        return [(other, cost, None) for other, cost in steps(self._lattice, node, backward)]

    def locate(self, node: Any) -> Cell:
        """Return the cell as a tuple of ints, or raise `NodeNotFoundError`."""
        return self._lattice.geometry.locate(node)

    def is_blocked(self, node: Cell) -> bool:
        """Tell whether the cell was a wall, or avoided, in the grid that was prepared."""
        hidden = self._lattice.hidden
        return not self._lattice.open.item(node) or (hidden is not None and hidden.item(node))

    def position(self, node: Cell) -> None:
        """Return None, since a cell is its own point."""

    def heuristic(self, goals: Sequence[Cell]) -> Estimate[Cell]:
        """Return the grid's own heuristic."""
        return lattice_estimate(self._lattice, goals)

    def array_view(self) -> Any:
        """Return the arrays that kernels search."""
        return self._lattice

    _numbered_arrays = array_view

    @cached_property
    def _arrays(self) -> CompressedRows:  # type: ignore[override]
        """The map as stored edges, for the few members of an `ArrayGraph` that are about those."""
        return ArrayGraph.from_graph(self, nodes=self.nodes)._arrays

    def with_coordinates(
        self, coordinates: Any, metric: heuristics.Metric = heuristics.euclidean
    ) -> Any:
        """Return the map as stored edges, with an `(x, y)` for each node and no shortcuts."""
        walls = np.flatnonzero(list(map(self.is_blocked, self.nodes)))
        graph: PreparedGraph[Cell] = PreparedGraph(self._arrays, self.directed, None, walls)
        return graph.with_coordinates(coordinates, metric)

    def with_costs(self, costs: Iterable[Any]) -> NoReturn:
        """Refuse, since a map has no list of edges."""
        raise MissingCapabilityError("a prepared map has no list of edges; use Grid.with_costs")

    def save(self, path: str | PathLike[str]) -> None:
        """Write a `.gsx` file for `graphsearch.read`, as any prepared graph does."""
        lattice = self._lattice
        header: container.Header = {n: bool(getattr(lattice, n)) for n in ("integral", *_FLAGS)}
        header["geometry"] = asdict(lattice.geometry)
        header |= {"links": list(lattice.links), "closed": sorted(lattice.closed)}
        container.write(path, header, {n: getattr(lattice, n) for n in _ARRAYS}, lattice.hierarchy)

    def __repr__(self) -> str:
        return f"<PreparedGraph of {self._lattice.geometry}>"


class _AllCells(Sequence[Cell]):
    def __init__(self, geometry: Geometry) -> None:
        self._geometry = geometry

    def __len__(self) -> int:
        return prod(self._geometry.shape)

    def __getitem__(self, place: Any) -> Any:
        numbers, cell = range(len(self))[place], self._geometry.cell
        return tuple(map(cell, numbers)) if isinstance(numbers, range) else cell(numbers)

    def __iter__(self) -> Iterator[Cell]:
        return product(*map(range, self._geometry.shape))

    def __contains__(self, cell: object) -> bool:
        try:
            return self._geometry.locate(cell) == cell
        except NodeNotFoundError:
            return False

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple | _AllCells) and tuple(self) == tuple(other)


def stored_map(
    header: container.Header, arrays: container.NamedArrays, hierarchy: container.Shortcuts
) -> PreparedMap:
    """Return the map that a file's parts describe."""
    shape = tuple(map(operator.index, header["geometry"]["shape"]))
    container.require_fit(shape and min(shape) > 0 and (size := prod(shape)) == len(arrays["open"]))
    geometry = checked_geometry(**header["geometry"] | {"shape": shape})
    hidden, costs = (
        arrays[name].reshape(shape) if name in arrays else None for name in _ARRAYS[1:3]
    )
    is_open = arrays["open"].reshape(shape) != 0
    move_costs = arrays.get("move_costs")
    if move_costs is not None:
        move_costs = move_costs.reshape(*shape, len(geometry.offsets))
    container.require_fit(
        (costs is None or np.isfinite(costs).all())
        and (move_costs is None or (move_costs > -inf).all())
    )
    terrain = Terrain(Lattice(geometry, is_open, costs, 1, 1, bool(header["integral"]), move_costs))
    links = [(*map(operator.index, ends), cost) for *ends, cost in header["links"]]
    closed = frozenset((operator.index(a), operator.index(b)) for a, b in header["closed"])
    container.require_fit(
        all(0 <= end < size for arc in (*links, *closed) for end in arc[:2])
        and all(tail != head and 0 <= cost < inf for tail, head, cost in links)
    )
    for link in links:
        terrain.link(*link)
    flags: dict[str, Any] = {name: bool(header[name]) for name in _FLAGS}
    lattice = evolve(
        terrain.lattice,
        integral=terrain.lattice.integral or flags["hops"],
        hidden=None if hidden is None else hidden != 0,
        closed=closed,
        hierarchy=hierarchy,
        lists_walls=True,
        **flags,
    )
    is_ordered = flags["hops"] or (
        terrain.first_negative() is None and terrain.first_negative_move() is None
    )
    container.require_fit(is_ordered and not lattice.why_not_native() and _fits(lattice, hierarchy))
    return PreparedMap(lattice)


def _fits(lattice: Lattice, hierarchy: container.Shortcuts) -> bool:
    if hierarchy is None or not lattice.has_subgoals:
        return hierarchy is None or (
            hierarchy.size == lattice.open.size and not hierarchy.has_labels
        )
    if kernels.WHY_MISSING:  # then nothing reads the hierarchy
        return True
    return hierarchy.size == kernels.subgoal_count(lattice)

"""Read which cells an edit is for, and what they are to cost."""

import struct
from collections.abc import Iterable
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphsearch.adapters.grid.cells import refuse_booleans
from graphsearch.arrays.costs import cost_array
from graphsearch.arrays.geometry import Geometry
from graphsearch.arrays.node_mask import as_mask
from graphsearch.arrays.row_order import require_ordered
from graphsearch.core.costs.numbers import plain
from graphsearch.core.errors import ArgumentError, NodeNotFoundError, show


def selected(geometry: Geometry, where: Any) -> NDArray[np.int64]:
    """Return the numbers of the cells in a mask, row by row, or in a list."""
    shape = geometry.shape
    if (mask := as_mask(where, shape, "where")) is not None:
        return np.flatnonzero(mask)
    if isinstance(where, str) or not isinstance(plain(where), Iterable):
        raise ArgumentError(f"where takes a boolean mask or a list of cells, not {show(where)}")
    if isinstance(where, tuple) and len(where) == len(shape) and isinstance(where[0], np.ndarray):
        raise ArgumentError(
            "where is a tuple of arrays, as numpy.nonzero gives; pass the mask, or a list of cells"
        )
    is_table = isinstance(where, np.ndarray) and where.dtype.kind in "iu" and where.ndim == 2
    cells: Any = where if is_table else list(where)
    try:
        table = cells if is_table else _as_table(cells, len(shape))
        return np.ravel_multi_index(tuple(table.T), shape)  # type: ignore[no-any-return]
    except (TypeError, ValueError, struct.error):
        pass  # one at a time, to name the cell at fault
    try:
        return np.array([geometry.number(geometry.locate(cell)) for cell in cells], np.int64)
    except NodeNotFoundError as error:
        if not isinstance(cells[0], Iterable):
            error.add_note(f"where takes a list of cells, such as [{show(where)}]")
        raise


def _as_table(cells: list[Any], axes: int) -> NDArray[np.int64]:
    """Copy cells of ints into an array, five times as fast as numpy would."""
    if set(map(len, cells)) - {axes}:
        raise ValueError
    packed = struct.pack(f"{axes * len(cells)}q", *chain.from_iterable(cells))
    return np.frombuffer(packed, np.int64).reshape(-1, axes)


def costs_for(geometry: Geometry, numbers: NDArray[Any], costs: Any) -> tuple[NDArray[Any], bool]:
    """Return a checked cost for each selected cell, and whether they are ints."""
    if isinstance(costs, str) or not isinstance(plain(costs), Iterable):
        refuse_booleans([costs])
        one, integral = cost_array([costs], lambda _: "each cell")
        return one.repeat(len(numbers)), integral
    require_ordered(costs, "the costs")
    if not hasattr(costs, "__array__"):
        costs = list(costs)
        if costs and isinstance(costs[0], list | tuple | np.ndarray):
            costs = np.array(costs, object)
    shape = (len(costs),) if isinstance(costs, list) else np.shape(costs)
    if shape != numbers.shape:
        if shape != geometry.shape:
            raise ArgumentError(
                f"costs has the shape {shape}; give one number, one for each of the "
                f"{len(numbers)} cells, or an array of the grid's shape"
            )
        costs = np.asanyarray(costs).take(numbers)
    refuse_booleans(costs)
    return cost_array(costs, lambda at: f"cell {geometry.cell(int(numbers[at]))}")

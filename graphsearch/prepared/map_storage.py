"""The `.gsx` layout of a lattice, from version 2 on."""

import operator
from math import inf, prod
from os import PathLike
from typing import Any, Final

import numpy as np
from attrs import asdict, evolve

from graphsearch import kernels
from graphsearch.adapters.grid.terrain import Terrain
from graphsearch.arrays.geometry import checked_geometry
from graphsearch.arrays.lattice import Lattice
from graphsearch.prepared import container

_FLAGS: Final = ("backward", "hops")
_ARRAYS: Final = ("open", "hidden", "costs", "move_costs")


def save(path: str | PathLike[str], lattice: Lattice) -> None:
    """Write the lattice of a prepared map."""
    header = {name: bool(getattr(lattice, name)) for name in ("integral", *_FLAGS)} | {
        "geometry": asdict(lattice.geometry),
        "links": list(lattice.links),
        "closed": sorted(lattice.closed),
    }
    arrays = {name: getattr(lattice, name) for name in _ARRAYS}
    container.write(path, header, arrays, lattice.hierarchy)


def assemble(
    header: container.Header, arrays: container.NamedArrays, hierarchy: container.Shortcuts
) -> Lattice:
    """Return the argument of `PreparedMap`."""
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
    return lattice


def _fits(lattice: Lattice, hierarchy: container.Shortcuts) -> bool:
    if hierarchy is None or not lattice.has_subgoals:
        return hierarchy is None or (
            hierarchy.size == lattice.open.size and not hierarchy.has_labels
        )
    if kernels.WHY_MISSING:  # then nothing reads the hierarchy
        return True
    return hierarchy.size == kernels.subgoal_count(lattice)

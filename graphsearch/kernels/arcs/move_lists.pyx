"""Copy a lattice's lists of moves into the arrays that `lattice_moves.pxd` reads."""

from libc.stdint cimport int32_t, uint8_t, uint16_t

from graphsearch.kernels.arcs.sources cimport MAX_AXES, OWN_LIST, Move
from graphsearch.kernels.support.memory cimport address

MOVE = [
    ("length", "f8"), ("least_length", "f8"), ("jump", "i4"), ("column", "i4"),
    ("first_side", "i4"), ("side_count", "i4"), ("twins", "i4"), ("is_plain", "i4"),
]


cdef tuple bind_lattice(LatticeArcs* arcs, object lattice):
    """Fill in the arcs, and return the arrays that they point into."""
    geometry, tables, is_open = lattice.geometry, lattice.tables, lattice.open
    cdef Py_ssize_t size = is_open.size
    if lattice.why_not_native() or is_open.shape != geometry.shape or is_open.ndim > MAX_AXES:
        raise ValueError("no kernel can read this lattice")
    if "kinds" not in tables:
        tables["kinds"] = sort_cells(lattice)
    kinds, own_cells, samples = tables["kinds"]
    if (name := ("lists", lattice.backward)) not in tables:
        tables[name] = packed(list_moves(lattice, own_cells.tolist(), samples), len(own_cells))
    first, moves, sides = tables[name]
    enterable = is_open if lattice.hidden is None else is_open & ~lattice.hidden
    costs, move_costs = lattice.costs, lattice.move_costs

    arcs.kinds = <const uint16_t*>address(kinds, "uint16", size)
    arcs.own_count, arcs.move_count = len(own_cells), len(geometry.offsets)
    arcs.own_cells = <const int32_t*>address(own_cells, "int32", arcs.own_count)
    arcs.first = <const int32_t*>address(first, "int32", arcs.own_count + len(samples) + 1)
    arcs.moves = <const Move*>address(moves, "uint8", first[-1].item() * sizeof(Move))
    arcs.sides = <const int32_t*>address(sides, "int32", len(sides))
    arcs.open = <const uint8_t*>address(is_open, "bool", size)
    arcs.enterable = <const uint8_t*>address(enterable, "bool", size)
    if costs is not None:
        arcs.costs = <const double*>address(costs, "float64", size)
    if move_costs is not None:
        arcs.move_costs = <const double*>address(move_costs, "float64", size * arcs.move_count)
    arcs.backward, arcs.hops = lattice.backward, lattice.hops
    arcs.walls_allowed, arcs.mean = geometry.walls_allowed, geometry.step_cost == "mean"
    arcs.axes, arcs.has_sides = is_open.ndim, len(sides) > 0
    for axis, side in enumerate(geometry.shape):
        arcs.shape[axis] = side
    lines = {geometry.number((*offset[:-1], 0)) for offset in geometry.offsets}
    lines = sorted([line for line in lines if abs(line) < size], key=abs)[:9]
    arcs.line_count = len(lines)
    for place, line in enumerate(lines):
        arcs.lines[place] = line
    return kinds, own_cells, first, moves, sides, is_open, enterable, costs, move_costs


def sort_cells(lattice):
    """Return each cell's kind, the cells that have lists of their own, and a cell of each kind."""
    import numpy

    kinds, samples = lattice.geometry.kinds()
    own_cells = numpy.array(sorted({*lattice.links.ends, *[a for a, _ in lattice.closed]}), "int32")
    kinds.put(own_cells, OWN_LIST)
    return kinds, own_cells, samples


def list_moves(lattice, own_cells, samples):
    for number in own_cells:
        yield lattice.moves_at(lattice.geometry.cell(number), lattice.backward)
    for cell in samples:
        yield lattice.geometry.moves_at(cell, lattice.backward)


def packed(lists, own_count):
    """Return `first`, `moves` as bytes, and `sides`. Moves to one cell stand together."""
    import numpy

    first, records, sides = [0], [], []
    for moves in lists:
        by_end = {}
        for move in moves:
            by_end.setdefault(move.jump, []).append(move)
        for twins in by_end.values():
            for place, (jump, length, column, own_sides) in enumerate(twins, 1):
                is_plain = len(twins) == 1 and len(first) > own_count
                records.append((
                    length, length * is_plain, jump, column, len(sides), len(own_sides),
                    len(twins) - place, is_plain,
                ))
                sides += own_sides
        first.append(len(records))
    moves = numpy.array(records, MOVE).view("uint8")
    return numpy.array(first, "int32"), moves, numpy.array(sides, "int32")

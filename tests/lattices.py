"""Random lattices, and their edges listed straight from the manual's rules."""

from itertools import product
from math import hypot, inf, sqrt

import numpy as np
from attrs import Factory, define

from graphsearch.adapters import Grid

EVEN_ROW = [(0, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0)]
ODD_ROW = [(0, 1), (1, 1), (1, 0), (0, -1), (-1, 0), (-1, 1)]
COUNTS = {1: [2], 2: [4, 8], 3: [6, 18, 26], 4: [8, 32]}


@define
class Model:
    """What a grid should be. `costs` has inf on walls."""

    costs: np.ndarray
    options: dict
    move_costs: dict | None = None  # by cell and the offset as given
    links: dict = Factory(dict)

    def offsets_at(self, cell):
        """Pair each offset as the user names it with the one that applies at this cell."""
        moves, axes = self.options["moves"], self.costs.ndim
        if moves == "hex":
            return zip(EVEN_ROW, ODD_ROW if cell[0] % 2 else EVEN_ROW, strict=True)
        if isinstance(moves, int):
            reach = COUNTS[axes].index(moves) + 1
            near = product((-1, 0, 1), repeat=axes)
            moves = [offset for offset in near if 0 < np.count_nonzero(offset) <= reach]
        return zip(moves, moves, strict=True)

    def moved(self, cell, offset):
        parts = zip(cell, offset, self.costs.shape, self.options["wrap"], strict=True)
        end = [((at + step) % side if wraps else at + step) for at, step, side, wraps in parts]
        inside = all(0 <= at < side for at, side in zip(end, self.costs.shape, strict=True))
        return tuple(end) if inside else None

    def passes_corners(self, cell, offset):
        if not isinstance(self.options["moves"], int):
            return True
        sides = set(product(*[(0, step) for step in offset])) - {offset, (0,) * len(offset)}
        walls = sum(self.costs[self.moved(cell, side)] == inf for side in sides)
        return walls <= {"never": 0, "one_wall": 1, "always": inf}[self.options["corner_cutting"]]

    def length(self, cell, name, offset):
        if self.move_costs is not None:
            return self.move_costs[cell, name]
        if self.options["moves"] == "hex":
            offset = (sqrt(3) / 2, 0.5) if offset[0] else offset
        return hypot(*np.multiply(offset, self.options["spacing"]))

    def edges(self):
        cheapest = dict(self.links)
        for cell in self.cells():
            for name, offset in self.offsets_at(cell):
                end, length = self.moved(cell, offset), self.length(cell, name, offset)
                if end in (None, cell) or length == inf or not self.passes_corners(cell, offset):
                    continue
                ground = float(self.costs[end])
                if self.options["step_cost"] == "mean":
                    ground = (ground + float(self.costs[cell])) / 2
                if ground < inf:
                    cheapest[cell, end] = min(cheapest.get((cell, end), inf), length * ground)
        return [
            (tail, head, cost)
            for (tail, head), cost in cheapest.items()
            if self.costs[tail] < inf and self.costs[head] < inf
        ]

    def cells(self):
        return list(map(tuple, np.argwhere(self.costs < inf).tolist()))


def pick(random, choices):
    return choices[random.integers(len(choices))]


def any_cell(random, shape):
    return tuple(random.integers(shape).tolist())


def random_options(random, shape):
    axes = len(shape)
    offsets = {tuple(row) for row in random.integers(-2, 4, (5, axes)).tolist() if any(row)}
    offsets = offsets or {(1,) * axes}
    if random.random() < 0.4:
        offsets |= {tuple(-step for step in offset) for offset in offsets}
    moves = pick(random, [*COUNTS[axes], sorted(offsets), *["hex"] * (axes == 2)])
    wrap = (random.random(axes) < pick(random, [0, 0.6])).tolist()
    wrap[0] &= not (moves == "hex" and shape[0] % 2)
    sizes = random.choice([0.5, 1.25, 30], axes).tolist(), random.integers(1, 4, axes).tolist()
    return {
        "moves": moves,
        "corner_cutting": pick(random, ["never", "one_wall", "always"]),
        "wrap": tuple(wrap),
        "spacing": tuple(pick(random, [[1] * axes, [1] * axes, [3] * axes, *sizes])),
        "step_cost": pick(random, ["enter", "enter", "mean"]),
    }


def random_lattice(random, side=6):
    """Return a grid with any options, and its model."""
    axes = pick(random, [1, 2, 2, 2, 2, 3, 3, 4])
    shape = tuple(random.integers(1, 2 + round(side ** (2 / axes)), axes).tolist())
    options, walls = random_options(random, shape), random.random(shape) < pick(random, [0, 0.25])
    kind = pick(random, ["walls", "ints", "reals", "move costs"])
    if kind == "walls":
        return Grid(walls, wall=True, **options), Model(np.where(walls, inf, 1), options)
    if kind == "move costs":
        offsets = Grid(walls, wall=True, **options).offsets
        values = np.ma.array(
            random.integers(0, 9, (*shape, len(offsets))) + pick(random, [1, 0.5, 0])
        )
        values[random.random(values.shape) < 0.3] = np.ma.masked
        by_move = {
            (cell, offset): inf if cost is None else cost
            for cell in np.ndindex(shape)
            for offset, cost in zip(offsets, values[cell].tolist(), strict=True)
        }
        return Grid.from_move_costs(values, **options), Model(np.ones(shape), options, by_move)
    costs = random.integers(0, 5, shape) if kind == "ints" else random.uniform(1, 9, shape)
    grid = Grid.from_costs(np.ma.array(costs, mask=walls), **options)
    return grid, Model(np.where(walls, inf, costs), options)


def random_edit(random, grid, model):
    """Make one edit of any kind to both."""
    shape = grid.shape
    a, b, cost = any_cell(random, shape), any_cell(random, shape), pick(random, [1, 1, 0, 0.25, 7])
    edit = pick(random, ["block", "open", "mask", "list", "link", "link", "unlink"])
    if edit == "block":
        grid.block(a)
        model.costs[a] = inf
    elif edit == "open":
        grid.open(a, cost)
        model.costs[a] = cost
    elif edit == "mask":
        mask = random.random(shape) < 0.2
        model.costs[mask] = costs = random.choice([1, 2, inf], mask.sum())
        grid.set_costs(mask, costs)
    elif edit == "list":
        grid.set_costs([a, b, a], [3, inf, cost])
        model.costs[b], model.costs[a] = inf, cost
    elif edit == "link" and a != b:
        directed = random.random() < 0.5
        grid.link(a, b, cost, directed=directed)
        model.links |= {(a, b): cost} if directed else {(a, b): cost, (b, a): cost}
    elif model.links:
        a, b = pick(random, list(model.links))
        grid.unlink(b, a)
        model.links = {ends: cost for ends, cost in model.links.items() if {*ends} != {a, b}}

"""What a replay is drawn on: the cells of a grid, or nodes and arrows."""

from collections.abc import Sequence
from math import ceil, prod, sqrt
from typing import Any, Final, TypeAlias

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from graphsearch.adapters.graph_view import GraphView
from graphsearch.adapters.grid.graph import Grid
from graphsearch.core.capabilities import Capabilities
from graphsearch.core.errors import SizeLimitError
from graphsearch.core.nodes import UNSET, Cell
from graphsearch.core.pickling import Stored
from graphsearch.core.wording import label_text, number_text
from graphsearch.replay import layouts
from graphsearch.replay.recording import Recording

MAX_CELLS: Final = 2048 * 2048
# Past these sizes, only the part of a graph that was explored is drawn.
MAX_PLACED_NODES: Final = 20_000
MAX_LAID_OUT_NODES: Final = 300
_DEAREST_SHADE: Final = 1e300  # so that the range of the costs fits a float


@frozen
class GridScene(Stored):
    """A shade for each cell: 0 for a wall, then from 1 for the cheapest ground to 255."""

    shades: NDArray[np.uint8]
    cost_range: tuple[str, str] | None

    @property
    def size(self) -> int:
        """The number of cells."""
        return self.shades.size

    def number(self, cell: Cell) -> int:
        """Count the cells row by row."""
        return cell[0] * self.shades.shape[1] + cell[1]  # type: ignore[no-any-return]


@frozen
class LatticeScene(GridScene):
    """The cells of a lattice that is not flat. With more than two axes, its layers are tiled.

    Attributes:
        shape: The lattice's own.
        across: How many layers lie in a row.
        reach: How far apart two cells of a layer may lie for a line to join them.
    """

    shape: tuple[int, ...]
    across: int
    reach: int
    is_hex: bool

    def number(self, cell: Cell) -> int:
        """Count the picture's cells row by row."""
        *layers, height, width = 1, 1, *self.shape
        *layer, row, column = 0, 0, *cell
        down, right = divmod(int(np.ravel_multi_index(layer, layers)), self.across)
        return GridScene.number(self, (down * (height + 1) + row, right * (width + 1) + column))

    @property
    def note(self) -> str:
        """What a reader must know of the picture."""
        return "The layers lie side by side, in reading order." if len(self.shape) > 2 else ""

    def joins(self, a: int, b: int) -> bool:
        """Tell whether a step between two of the picture's cells is drawn as a line."""
        height, width = (1, *self.shape)[-2:]
        (row, column), (to_row, to_column) = (divmod(at, self.shades.shape[1]) for at in (a, b))
        same_layer = (row // (height + 1), column // (width + 1)) == (
            to_row // (height + 1),
            to_column // (width + 1),
        )
        return same_layer and max(abs(row - to_row), abs(column - to_column)) <= self.reach


@frozen
class GraphScene(Stored):
    """Nodes at points, with y downwards and the longer side from 0 to 1.

    Attributes:
        edges: `(tail, head, cost as text, one way)`. An edge and its equal reverse are one.
        spacing: The usual distance between a node and the next, which sets their size.
    """

    numbers: dict[Any, int]
    labels: list[str]
    points: NDArray[np.float64]
    edges: list[tuple[int, int, str, bool]]
    spacing: float

    @property
    def size(self) -> int:
        """The number of nodes."""
        return len(self.labels)

    def number(self, node: Any) -> int:
        """Return the node's place in `labels`, or -1 for a goal that is not drawn."""
        return self.numbers.get(node, -1)


Scene: TypeAlias = GridScene | GraphScene


def scene_for(recordings: Sequence[Recording[Any]]) -> Scene:
    """Return the scene on which all the recordings play."""
    graph = recordings[0].query.graph
    grid = grid_under(graph.graph)
    return _graph_scene(graph, recordings) if grid is None else _grid_scene(grid, graph)


def grid_under(graph: Any) -> Grid | None:
    """Return the grid that the graph is, or is a view of, if it is small enough to draw."""
    while isinstance(graph, GraphView):
        graph = graph.underlying
    if not isinstance(graph, Grid):
        return None
    if prod(graph.shape) > MAX_CELLS:
        raise SizeLimitError(f"a replay holds {MAX_CELLS:,} cells, and this grid is {graph.shape}")
    return graph


def _grid_scene(grid: Grid, seen_as: Capabilities[Any]) -> GridScene:
    lattice = Grid.array_view(grid)
    is_open = lattice.open.copy()
    if seen_as.graph is not grid:  # a view may avoid cells
        is_open[lattice.open] = [not seen_as.is_blocked(cell) for cell in grid.nodes]
    shades = is_open.astype(np.uint8)
    costs = np.ones(0) if lattice.costs is None else lattice.costs[is_open]
    cost_range = None
    if len(costs) and costs.min() != costs.max():
        drawn = costs.clip(-_DEAREST_SHADE, _DEAREST_SHADE).astype(float)
        shades[is_open] = 1 + 254 * ((drawn - drawn.min()) / (np.ptp(drawn) or 1))
        cost_range = number_text(costs.min()), number_text(costs.max())
    if lattice.is_flat:
        return GridScene(shades, cost_range)
    tiled, across = _tiled(shades)
    reach = max(abs(step) for offset in lattice.geometry.offsets for step in offset[-2:])
    return LatticeScene(tiled, cost_range, lattice.shape, across, reach, grid.moves == "hex")


def _tiled(shades: NDArray[np.uint8]) -> tuple[NDArray[np.uint8], int]:
    """Lay the layers out in rows, with a wall between them. Return how many a row has."""
    height, width = (1, *shades.shape)[-2:]
    count = shades.size // (height * width)
    across = min(ceil(sqrt(2 * count * height / width)), count)
    down = ceil(count / across)
    spare = (0, down * across - count), (0, 1), (0, 1)
    layers = np.pad(shades.reshape(count, height, width), spare)
    rows = layers.reshape(down, across, height + 1, width + 1).swapaxes(1, 2)
    return rows.reshape(down * (height + 1), across * (width + 1))[:-1, :-1].copy(), across


def _graph_scene(graph: Capabilities[Any], recordings: Sequence[Recording[Any]]) -> GraphScene:
    known = graph.nodes()
    nodes = list(known) if known is not None and len(known) <= MAX_PLACED_NODES else []
    points = layouts.own_points(graph, nodes)
    if nodes and (points is not None or len(nodes) <= MAX_LAID_OUT_NODES):
        numbers = {node: number for number, node in enumerate(nodes)}
        edges_from = graph.checked().successors
        costs = {(numbers[u], numbers[v]): cost for u in nodes for v, cost in edges_from(u)}
        points = layouts.spring(len(nodes), list(costs)) if points is None else points
    else:
        entries = [entry for recording in recordings for entry in recording.entries]
        starts = recordings[0].query.given_starts
        first_parent = {entry.node: entry.parent for entry in reversed(entries)}
        nodes = list(dict.fromkeys([*starts, *(entry.node for entry in entries)]))
        numbers = {node: number for number, node in enumerate(nodes)}
        costs = {
            (numbers[e.node], numbers[e.parent])
            if e.backward
            else (numbers[e.parent], numbers[e.node]): e.step
            for e in entries
            if e.parent is not UNSET
        }
        parents = [-1 if n in starts else numbers.get(first_parent[n], -1) for n in nodes]
        points = None if known is None else layouts.own_points(graph, nodes)
        points = layouts.forest(parents) if points is None else points
    weighted, edges = any(cost != 1 for cost in costs.values()), []
    for (tail, head), cost in costs.items():
        one_way = costs.get((head, tail)) != cost
        if one_way or tail < head:
            edges.append((tail, head, number_text(cost) if weighted else "", one_way))
    points = layouts.normalised(points)
    return GraphScene(numbers, list(map(label_text, nodes)), points, edges, layouts.spacing(points))

"""Draw one search at one moment on a canvas, in the page's light colours."""

import re
from itertools import pairwise
from math import sqrt
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from graphsearch.replay.canvases import Canvas, Spot
from graphsearch.replay.page import asset
from graphsearch.replay.scenes import GraphScene, GridScene, LatticeScene, Scene
from graphsearch.replay.tracks import Track

COLOURS: Final = dict(reversed(re.findall(r"--([a-z-]+): (#\w{6});", asset("page.css"))))
STATE_COLOURS: Final = [COLOURS[name] for name in ("ground", "frontier", "visited", "dead-end")]
_SIDE: Final = 440  # pixels
_MARGIN: Final = 32  # round a graph's nodes
_LABELLED_RADIUS: Final = 6
_HEX_RADIUS: Final = 1 / sqrt(3)  # in widths of a cell; rows lie 1.5 times that apart
_HEX_CORNERS: Final = [(0, -1), (0.5, -0.5), (0.5, 0.5), (0, 1), (-0.5, 0.5), (-0.5, -0.5)]
_SMALLEST_HEXAGON: Final = 6  # pixels; smaller ones are drawn as bricks


def picture_size(scene: Scene) -> tuple[int, int]:
    """Return the width and height of one search's picture."""
    if isinstance(scene, GridScene):
        height, width = _extent(scene)
        cell = min(_SIDE // max(height, width), 48) or min(1024 / max(height, width), 1)
        return round(width * cell) or 1, round(height * cell) or 1
    width, height = scene.points.max(axis=0) * _graph_side(scene) + 2 * _MARGIN
    return round(width), round(height)


def _is_hex(scene: GridScene) -> bool:
    return isinstance(scene, LatticeScene) and scene.is_hex


def _extent(scene: GridScene) -> tuple[float, float]:
    """Return a grid's height and width, in widths of a cell."""
    rows, columns = scene.shades.shape
    return ((1.5 * rows + 0.5) * _HEX_RADIUS, columns + 0.5) if _is_hex(scene) else (rows, columns)


def _graph_side(scene: GraphScene) -> float:
    return min(max(_SIDE, 40 / scene.spacing), 1000)


def draw(canvas: Canvas, scene: Scene, track: Track, corner: Spot, time: int, share: float) -> None:
    """Draw the search after `time` expansions, with a share of its path unrolled."""
    states = track.states_at(time, scene.size)
    path = track.path[: round(share * len(track.path))]
    if isinstance(scene, GridScene):
        _draw_grid(canvas, scene, track, corner, states, path)
    else:
        _draw_graph(canvas, scene, track, corner, states, path)


def _draw_grid(
    canvas: Canvas, scene: GridScene, track: Track, corner: Spot, states: Any, path: Any
) -> None:
    wall, terrain, *fills = (
        np.array(ImageColor.getrgb(colour), np.float32)
        for colour in (COLOURS["wall"], COLOURS["terrain"], *STATE_COLOURS)
    )
    shades, states = scene.shades[..., None], states.reshape(scene.shades.shape)
    weight = (shades - np.float32(1)) / 254 * np.where(states, 0.45, 1)[..., None]
    pixels = np.where(shades, np.array(fills)[states] * (1 - weight) + terrain * weight, wall)
    size, width = picture_size(scene), scene.shades.shape[1]
    cell, pixels = size[0] / _extent(scene)[1], pixels.astype(np.uint8)

    def centre(number: int) -> Spot:
        row, column = divmod(number, width)
        x, y = column + 0.5, row + 0.5
        if _is_hex(scene):
            x, y = x + row % 2 / 2, (1.5 * row + 1) * _HEX_RADIUS
        return corner[0] + x * cell, corner[1] + y * cell

    if _is_hex(scene) and cell >= _SMALLEST_HEXAGON:
        for number, colour in enumerate(pixels.reshape(-1, 3)):
            canvas.polygon(_hexagon(centre(number), cell + 0.5), COLOURS["rule"])
            canvas.polygon(_hexagon(centre(number), cell - 1), f"#{colour.tobytes().hex()}")
    else:
        canvas.cells(
            Image.fromarray(_as_bricks(pixels) if _is_hex(scene) else pixels), corner, size
        )
    stretches = _unbroken(scene, path.tolist())
    for stretch in stretches:
        if len(stretch) > 1:
            canvas.line(list(map(centre, stretch)), COLOURS["path"], max(2, 0.28 * cell))
    for before, after in pairwise(stretches):
        for number in (before[-1], after[0]):
            canvas.disc(centre(number), max(3, 0.33 * cell), COLOURS["path"])
    radius = max(7, 0.42 * cell)
    for role, number in [
        *(("start", at) for at in track.starts),
        *(("goal", at) for at in track.goals),
    ]:
        canvas.disc(centre(number), radius, COLOURS[role])
        canvas.text(centre(number), role[0].upper(), COLOURS["ground"], round(1.2 * radius), True)


def _hexagon(centre: Spot, width: float) -> list[Spot]:
    return [(centre[0] + x * width, centre[1] + y * width * _HEX_RADIUS) for x, y in _HEX_CORNERS]


def _as_bricks(pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Make each cell two pixels wide, and shift the odd rows by one."""
    bricks = np.pad(pixels.repeat(2, axis=1), ((0, 0), (1, 1), (0, 0)), "edge")
    return np.where(np.arange(len(pixels))[:, None, None] % 2, bricks[:, :-1], bricks[:, 1:])


def _unbroken(scene: GridScene, path: list[int]) -> list[list[int]]:
    """Split a path where it takes a link, wraps round or changes its layer."""
    stretches = [path[:1]]
    for before, number in pairwise(path):
        if isinstance(scene, LatticeScene) and not scene.joins(before, number):
            stretches.append([])
        stretches[-1].append(number)
    return stretches


def _draw_graph(
    canvas: Canvas, scene: GraphScene, track: Track, corner: Spot, states: Any, path: Any
) -> None:
    side = _graph_side(scene)
    points = scene.points * side + corner + _MARGIN
    spots: list[Spot] = [(x, y) for x, y in points.tolist()]
    radius = min(max(0.3 * scene.spacing * side, 1), 17)
    roomy = radius >= _LABELLED_RADIUS
    for tail, head, _, one_way in scene.edges:
        canvas.line([spots[tail], spots[head]], COLOURS["edge"], 1.2 if roomy else 0.6)
        if roomy and one_way and spots[tail] != spots[head]:
            canvas.polygon(_arrowhead(points[tail], points[head], radius), COLOURS["edge"])
    if len(path) > 1:
        canvas.line([spots[number] for number in path.tolist()], COLOURS["path"], 4)
    for tail, head, cost, one_way in scene.edges if roomy else ():
        if cost:
            x, y = points[tail] + (points[head] - points[tail]) * (0.62 if one_way else 0.5)
            canvas.disc((x, y), 8, COLOURS["page"])
            canvas.text((x, y), cost, COLOURS["ink"], 11, True)
    rims = dict.fromkeys(path.tolist(), "path")
    rims |= dict.fromkeys(track.goals, "goal") | dict.fromkeys(track.starts, "start")
    for number, state in enumerate(states.tolist()):
        if roomy and number not in rims:
            canvas.disc(spots[number], radius + 1, COLOURS["edge"])
        if state or roomy:
            canvas.disc(spots[number], radius, STATE_COLOURS[state])
    for number, role in rims.items():
        if roomy or role != "path":
            canvas.disc(spots[number], max(radius, 3) + 3, COLOURS[role])
            canvas.disc(spots[number], radius, STATE_COLOURS[states[number]])
    for (x, y), label in zip(spots, scene.labels, strict=True) if roomy else ():
        below = 0 if 7 * len(label) <= 2 * radius else radius + 10
        canvas.text((x, y + below), label[:40], COLOURS["ink"], 12, True)


def _arrowhead(tail: NDArray[Any], head: NDArray[Any], radius: float) -> list[Spot]:
    along = (head - tail) / np.hypot(*(head - tail))
    tip, across = head - along * (radius + 2), along[::-1] * (4, -4)
    return [(x, y) for x, y in (tip, tip - 10 * along + across, tip - 10 * along - across)]

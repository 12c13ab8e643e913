"""Stills and animations: the searches side by side, with captions and a legend."""

import textwrap
from collections.abc import Sequence
from typing import IO, Any, Final, TypeVar

from PIL import Image

from graphsearch.core.wording.text import counted, outcome
from graphsearch.replay import graph_drawing, grid_drawing
from graphsearch.replay.canvases import COLOURS, Raster, Vector
from graphsearch.replay.scenes import GraphScene, GridScene, LatticeScene, Scene
from graphsearch.replay.tracks import Track

Surface = TypeVar("Surface", Raster, Vector)
_GAP: Final = 16
_CAPTION: Final = 44
_ORDER: Final = 18  # the caption's further line, above a small graph
_MAX_ORDERED: Final = 30  # nodes
_NARROWEST: Final = 400  # a caption's width
_SEARCH_FRAMES: Final = 48
_PATH_FRAMES: Final = 12


def _sheet(
    kind: type[Surface], scene: Scene, tracks: Sequence[Track], time: int, share: float
) -> Surface:
    drawing: Any = grid_drawing if isinstance(scene, GridScene) else graph_drawing
    width, height = drawing.picture_size(scene)
    labels = scene.labels if isinstance(scene, GraphScene) and scene.size <= _MAX_ORDERED else []
    caption = _CAPTION + (_ORDER if labels else 0)
    longest = max(len(track.name) for track in tracks)
    across = max(width, _NARROWEST, min(9 * longest, 2 * _NARROWEST)) + _GAP
    down = height + caption + _GAP
    columns = len(tracks) if len(tracks) < 4 else 2 if len(tracks) == 4 else 3
    note = scene.note if isinstance(scene, LatticeScene) else ""
    size = _GAP + columns * across, _GAP + -(-len(tracks) // columns) * down + (40 if note else 20)
    canvas = kind(size, COLOURS["page"])
    for place, track in enumerate(tracks):
        left, top = _GAP + place % columns * across, _GAP + place // columns * down
        ended, order = time >= track.length, track.order_at(time)
        status = outcome(track.result) if ended else f"{counted(len(order), 'node')} expanded"
        canvas.text((left, top + 8), track.name, COLOURS["ink"], 16)
        canvas.text((left, top + 29), status, COLOURS["faint"], 12)
        if labels:
            joiner = ", " if any(" " in label for label in labels) else " "
            names = joiner.join(labels[node] for node in order[: 4 * _MAX_ORDERED])
            line = textwrap.shorten(f"order: {names}", across // 7, placeholder=" …")
            canvas.text((left, top + 29 + _ORDER), line, COLOURS["faint"], 12)
        path = track.path[: round(share * len(track.path))].tolist()
        drawing.draw(canvas, scene, track, (left, top + caption), time, path)
    shown: list[str] = ["wall"] * isinstance(scene, GridScene) + ["frontier"]
    shown += sorted({"dead-end" if one.container == "stack" else "visited" for one in tracks})
    shown += ["back-visited"] * any(track.backward.any() for track in tracks)
    left = _GAP + 5
    for name in [*shown, "path"]:
        canvas.disc((left, size[1] - 18), 5, COLOURS[name])
        meaning = "from the goal" if name == "back-visited" else name.replace("-", " ")
        canvas.text((left + 10, size[1] - 18), meaning, COLOURS["faint"], 12)
        left += 28 + 7 * len(meaning)
    if note:
        canvas.text((_GAP, size[1] - 38), note, COLOURS["faint"], 12)
    return canvas


def _end(tracks: Sequence[Track]) -> int:
    return max(track.length for track in tracks)


def save_svg(file: IO[bytes], scene: Scene, tracks: Sequence[Track]) -> None:
    """Write the last moment as SVG."""
    file.write(_sheet(Vector, scene, tracks, _end(tracks), 1).document().encode())


def save_png(file: IO[bytes], scene: Scene, tracks: Sequence[Track]) -> None:
    """Write the last moment as PNG."""
    _sheet(Raster, scene, tracks, _end(tracks), 1).image().save(file, "PNG")


def save_gif(file: IO[bytes], scene: Scene, tracks: Sequence[Track]) -> None:
    """Write an animation of a few seconds, however long the search."""
    end = _end(tracks)
    times = sorted({end * frame // _SEARCH_FRAMES for frame in range(_SEARCH_FRAMES + 1)})
    moments = [(time, 0.0) for time in times]
    moments += [(end, (frame + 1) / _PATH_FRAMES) for frame in range(_PATH_FRAMES)]
    # One palette for every frame, so that the file holds only what changes.
    palette = _sheet(Raster, scene, tracks, end, 1).image().quantize(64, Image.Quantize.MAXCOVERAGE)
    swatches = [int(colour[at : at + 2], 16) for colour in COLOURS.values() for at in (1, 3, 5)]
    palette.putpalette(swatches + (palette.getpalette() or [])[: 3 * 64])
    first, *rest = (
        _sheet(Raster, scene, tracks, *moment)
        .image()
        .quantize(palette=palette, dither=Image.Dither.NONE)
        for moment in moments
    )
    durations = [max(80, 2000 // len(times))] * len(times) + [80] * (_PATH_FRAMES - 1) + [2500]
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)


WRITERS: Final = {".gif": save_gif, ".png": save_png, ".svg": save_svg}

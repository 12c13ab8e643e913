"""The replay page: one file with its styles, script and data inside."""

import base64
import html
import json
import zlib
from collections.abc import Sequence
from importlib.resources import files
from string import Template
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphsearch.core.wording import number_text, outcome, verdict
from graphsearch.replay.recording import State
from graphsearch.replay.scenes import GridScene, LatticeScene, Scene
from graphsearch.replay.tracks import Track

SCRIPTS = ("data.js", "timeline.js", "painters.js", "grid-painters.js", "panel.js", "player.js")


def asset(name: str) -> str:
    """Return one of the page's own files."""
    return (files("graphsearch.replay") / "assets" / name).read_text(encoding="utf-8")


def script() -> str:
    """Return the page's script, whose files share one scope."""
    return "\n".join(map(asset, SCRIPTS))


def page(title: str, scene: Scene, tracks: Sequence[Track]) -> str:
    """Return the page. The data travels as base64, so no label can be read as markup."""
    data = {"scene": _scene_data(scene), "tracks": list(map(_track_data, tracks))}
    return Template(asset("page.html")).substitute(
        title=html.escape(title),
        style=asset("page.css"),
        script=script(),
        data=_packed(json.dumps(data, separators=(",", ":")).encode()),
    )


def frame(document: str, title: str) -> str:
    """Wrap a page for a notebook. A frame keeps each replay's styles and keys to itself."""
    return (
        f'<iframe title="{html.escape(title)}" style="width:100%;height:720px;border:0" '
        f'srcdoc="{html.escape(document)}"></iframe>'
    )


def _packed(data: bytes) -> str:
    return base64.b64encode(zlib.compress(data)).decode()


def _column(values: NDArray[Any] | Sequence[int]) -> str:
    """Pack 32-bit values as differences, byte plane by byte plane, which compresses them best."""
    array = np.asarray(values)
    words = array.astype("<f4").view("<i4") if array.dtype.kind == "f" else array.astype("<i4")
    steps = np.diff(words.ravel(), prepend=np.int32(0))
    folded = (steps << 1) ^ (steps >> 31)  # so that a small fall has zero high bytes too
    return _packed(folded.astype("<i4").view(np.uint8).reshape(-1, 4).T.tobytes())


def _scene_data(scene: Scene) -> dict[str, Any]:
    if isinstance(scene, GridScene):
        height, width = scene.shades.shape
        shades = _packed(scene.shades.tobytes())
        data = {"height": height, "width": width, "shades": shades, "costRange": scene.cost_range}
        if isinstance(scene, LatticeScene):
            data |= {name: getattr(scene, name) for name in ("shape", "across", "reach", "note")}
            data["isHex"] = scene.is_hex
        return data
    tails, heads, costs, one_way = zip(*scene.edges, strict=True) if scene.edges else [()] * 4
    return {
        "labels": scene.labels,
        "x": _column(scene.points[:, 0]),
        "y": _column(scene.points[:, 1]),
        "spacing": scene.spacing,
        "tails": _column(np.array(tails, int)),
        "heads": _column(np.array(heads, int)),
        "oneWay": _packed(bytes(one_way)),
        "costs": costs,
    }


def _track_data(track: Track) -> dict[str, Any]:
    result = track.result
    return {
        "name": track.name,
        "container": track.container,
        "scored": track.scored,
        "verdict": verdict(result),
        "outcome": outcome(result),
        "cost": number_text(result.cost) if result else None,
        "expanded": result.stats.expanded,
        "starts": track.starts,
        "goals": track.goals,
        "states": _packed(track.states.tobytes()),
        "parentGaps": _column(track.parents - track.nodes[track.states == State.FRONTIER]),
    } | {
        name: _column(getattr(track, name))
        for name in ("path", "times", "nodes", "costs", "ranks", "estimates")
    }

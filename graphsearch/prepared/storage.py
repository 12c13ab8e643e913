"""The `.gsx` file, which docs/formats.md lays out. Nothing in it is ever executed."""

import hashlib
import json
import struct
from os import PathLike
from pathlib import Path
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from graphsearch.arrays.compressed_rows import CompressedRows
from graphsearch.arrays.costs import floats_suffice
from graphsearch.arrays.numbering import Numbering
from graphsearch.core.costs import plain_label
from graphsearch.core.errors import ArgumentError, FormatError, InvalidGraphError, show
from graphsearch.core.saving import replacing
from graphsearch.heuristics import Metric, euclidean, great_circle
from graphsearch.prepared.hierarchy import Hierarchy

MAGIC: Final = b"\x89GSX\r\n\x1a\n"  # as in PNG, a transfer as text spoils it
VERSION: Final = 1

_PREFIX: Final = struct.Struct("<8sQQ")  # the magic, the version, the header's length
_DIGEST_SIZE: Final = 32
_METRICS: Final = {None: None, "euclidean": euclidean, "great_circle": great_circle}
_GRAPH: Final = {"first": "<i4", "heads": "<i4", "costs": "<f8", "coordinates": "<f8"}
_HIERARCHY: Final = {
    "order": "<i4",
    "first": "<i4",
    "heads": "<i4",
    "costs": "<f8",
    "middles": "<i4",
}
_TYPES: Final = _GRAPH | {"walls": "<i4"} | {f"hierarchy.{n}": t for n, t in _HIERARCHY.items()}

Parts = tuple[CompressedRows, bool, Metric | None, NDArray[Any]]


def save(
    path: str | PathLike[str],
    rows: CompressedRows,
    directed: bool,
    metric: Metric | None,
    walls: NDArray[Any],
) -> None:
    """Write the parts of a prepared graph."""
    arrays = {name: getattr(rows, name) for name in _GRAPH} | {"walls": walls}
    if rows.hierarchy:
        arrays |= {f"hierarchy.{name}": getattr(rows.hierarchy, name) for name in _HIERARCHY}
    arrays = {n: np.asarray(a, _TYPES[n]).ravel() for n, a in arrays.items() if a is not None}
    labels = rows.numbering.labels
    counted = isinstance(labels, range)
    header = {
        "directed": bool(directed),
        "symmetric": bool(rows.symmetric),
        "integral": bool(rows.integral),
        "metric": metric and metric.name,
        "core": rows.hierarchy and rows.hierarchy.core,
        "first_label": labels.start if isinstance(labels, range) else None,
        "labels": None if counted else [_storable(label, "node") for label in labels],
        "keys": None if rows.keys is None else [_storable(key, "edge key") for key in rows.keys],
        "two_way": bool(rows.two_way),
        "uncosted": _listed(rows.uncosted),
        "arrays": [[name, len(array)] for name, array in arrays.items()],
    }
    text = json.dumps(header, separators=(",", ":")).encode()
    pieces = [_PREFIX.pack(MAGIC, VERSION, len(text)), text, *(a.data for a in arrays.values())]
    digest = hashlib.sha256()
    with replacing(Path(path)) as file:
        for piece in pieces:
            digest.update(piece)
            file.write(piece)
        file.write(digest.digest())


def _listed(marked: NDArray[np.bool_] | None) -> bool | list[int]:
    """Return the places that are marked, or just True for all and False for none."""
    if marked is None or marked.all():
        return marked is not None
    return np.flatnonzero(marked).tolist()


def _storable(value: Any, role: str, whole: Any = None) -> Any:
    value = plain_label(value)
    if type(value) is tuple:
        return [_storable(part, role, whole or value) for part in value]
    if type(value) not in (int, float, str) or value != value:
        raise ArgumentError(
            f"the {role} {show(whole or value)} cannot be saved, because of the "
            f"{type(value).__name__} {show(value)}; a .gsx file holds ints, floats, strings "
            "and tuples of them"
        )
    return value


def load(data: bytes) -> Parts:
    """Return the arguments of `PreparedGraph`, or raise `FormatError` with the reason."""
    if not MAGIC.startswith(data[: len(MAGIC)]):
        raise FormatError("it is not a .gsx file, or was damaged by a transfer as text")
    if len(data) < _PREFIX.size + _DIGEST_SIZE:
        raise FormatError("it is truncated")
    _, version, header_size = _PREFIX.unpack_from(data)
    if version > VERSION:
        raise FormatError(
            f"it has format version {version}, which is newer than this release's {VERSION}; "
            "upgrade graphsearch"
        )
    body = memoryview(data)[:-_DIGEST_SIZE]
    if hashlib.sha256(body).digest() != data[-_DIGEST_SIZE:]:
        raise FormatError("it is damaged or truncated: the checksum does not match")
    try:
        offset, arrays = _PREFIX.size + header_size, {}
        header = json.loads(bytes(body[_PREFIX.size : offset]))
        for name, count in header["arrays"]:
            stored = np.frombuffer(body, _TYPES[name], count, offset)
            arrays[name] = stored.astype(_TYPES[name][1:])  # aligned, in this machine's order
            offset += stored.nbytes
        return _assemble(header, arrays)
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
        raise FormatError(f"it is damaged: {error}") from None


def _assemble(header: dict[str, Any], arrays: dict[str, NDArray[Any]]) -> Parts:
    first, heads, costs, walls = (arrays[name] for name in ("first", "heads", "costs", "walls"))
    count, start = len(first) - 1, header["first_label"]
    labels = map(_restored, header["labels"]) if start is None else range(start, start + count)
    keys = None if header["keys"] is None else list(map(_restored, header["keys"]))
    points = arrays["coordinates"].reshape(count, 2) if "coordinates" in arrays else None
    metric, hierarchy = _METRICS[header["metric"]], None
    if header["core"] is not None:
        parts = {name: arrays[f"hierarchy.{name}"] for name in _HIERARCHY}
        hierarchy = Hierarchy(core=header["core"], **parts)
    integral = bool(header["integral"])
    if not (
        len(costs) == len(heads) == len(heads if keys is None else keys)
        and ((costs >= 0) & floats_suffice(float(costs.max(initial=0)), integral)).all()
        and ((walls >= 0) & (walls < count)).all()
        and (metric is None if points is None else np.isfinite(points).all())
        and (hierarchy is None or len(hierarchy.order) == count)
    ):
        raise InvalidGraphError("its parts do not fit each other")
    symmetric = bool(header["symmetric"])
    rows = CompressedRows(
        Numbering(labels), first, heads, costs, integral, symmetric, points, keys, hierarchy
    )
    rows.two_way = bool(header.get("two_way"))
    if uncosted := header.get("uncosted"):
        rows.uncosted = np.zeros(len(heads), bool)
        rows.uncosted[uncosted] = True
    return rows, bool(header["directed"]), metric, walls


def _restored(value: Any) -> Any:
    return tuple(map(_restored, value)) if isinstance(value, list) else value

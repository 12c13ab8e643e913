"""The `.gsx` file, which docs/formats.md lays out. Nothing in it is ever executed."""

import hashlib
import json
import struct
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from graphsearch.core.errors import FormatError, InvalidGraphError
from graphsearch.core.storing.saving import replacing
from graphsearch.prepared.hierarchy import Hierarchy, HubLabels

MAGIC: Final = b"\x89GSX\r\n\x1a\n"  # as in PNG, a transfer as text spoils it
VERSION: Final = 2

Header: TypeAlias = dict[str, Any]
NamedArrays: TypeAlias = dict[str, NDArray[Any]]
Shortcuts: TypeAlias = Hierarchy | HubLabels | None

_PREFIX: Final = struct.Struct("<8sQQ")  # the magic, the version, the header's length
_DIGEST_SIZE: Final = 32
_TYPES: Final = {
    "<i4": ("first", "heads", "walls", "order", "middles", "hubs", "onward", "edges"),
    "<f8": ("costs", "coordinates", "move_costs"),
    "<u1": ("open", "hidden"),
}
_TYPE_OF: Final = {name: kind for kind, names in _TYPES.items() for name in names}


def write(
    path: str | PathLike[str],
    header: Header,
    arrays: Mapping[str, Any],
    hierarchy: Shortcuts,
) -> None:
    """Write a file, with those of the arrays that are not None."""
    if hierarchy is not None:
        prefix = "labels" if hierarchy.has_labels else "hierarchy"
        arrays = {**arrays, **{f"{prefix}.{n}": getattr(hierarchy, n) for n in hierarchy.PARTS}}
    flat = {n: np.asarray(a, _type_of(n)).ravel() for n, a in arrays.items() if a is not None}
    sizes = [[name, len(array)] for name, array in flat.items()]
    header = header | {"core": getattr(hierarchy, "core", None), "arrays": sizes}
    text = json.dumps(header, separators=(",", ":")).encode()
    opening, digest = _PREFIX.pack(MAGIC, VERSION, len(text)) + text, hashlib.sha256()
    with replacing(Path(path)) as file:
        for piece in (memoryview(opening), *(array.data for array in flat.values())):
            digest.update(piece)
            file.write(piece)
        file.write(digest.digest())


@contextmanager
def opened(data: bytes) -> Iterator[tuple[Header, NamedArrays, Shortcuts]]:
    """Give the file's parts. If they make no graph, raise `FormatError` with the reason."""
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
            stored = np.frombuffer(body, _type_of(name), count, offset)
            arrays[name] = stored.astype(_type_of(name)[1:])  # aligned, in this machine's order
            offset += stored.nbytes
        yield header, arrays, _shortcuts_in(header, arrays)
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
        raise FormatError(f"it is damaged: {error}") from None


def _shortcuts_in(header: Header, arrays: NamedArrays) -> Shortcuts:
    if "labels.first" in arrays:
        labels = HubLabels(**{name: arrays[f"labels.{name}"] for name in HubLabels.PARTS})
        labels.followers()  # so that damage shows now, and not in the first search
        return labels
    if header["core"] is None:
        return None
    return Hierarchy(core=header["core"], **{n: arrays[f"hierarchy.{n}"] for n in Hierarchy.PARTS})


def require_fit(holds: object) -> None:
    """Refuse a file whose parts contradict each other."""
    if not holds:
        raise InvalidGraphError("its parts do not fit each other")


def _type_of(name: str) -> str:
    return _TYPE_OF[name.rpartition(".")[2]]

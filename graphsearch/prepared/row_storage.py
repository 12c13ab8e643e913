"""The `.gsx` layout of a graph in compressed rows. Version 2 adds the order of its edges."""

import operator
from os import PathLike
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from graphsearch.arrays.compressed_rows import CompressedRows, require_rows
from graphsearch.arrays.costs import floats_suffice
from graphsearch.arrays.edge_layout import EdgeLayout, Picked
from graphsearch.arrays.numbering import Numbering
from graphsearch.core.costs.numbers import plain_label
from graphsearch.core.errors import ArgumentError, show
from graphsearch.heuristics import Metric, euclidean, great_circle
from graphsearch.prepared import container

_METRICS: Final = {None: None, "euclidean": euclidean, "great_circle": great_circle}
_ARRAYS: Final = ("first", "heads", "costs", "coordinates")
_LAYOUT: Final = ("first", "heads", "edges")

Parts = tuple[CompressedRows, bool, Metric | None, NDArray[Any]]


def save(
    path: str | PathLike[str], rows: CompressedRows, directed: bool, metric: Metric | None
) -> None:
    """Write the parts of a prepared graph."""
    walls = np.flatnonzero(False if rows.hidden is None else rows.hidden)
    arrays = {name: getattr(rows, name) for name in _ARRAYS} | {"walls": walls}
    labels = rows.numbering.labels
    counted = isinstance(labels, range)
    header: container.Header = {
        "directed": bool(directed),
        "symmetric": bool(rows.symmetric),
        "integral": bool(rows.integral),
        "metric": metric and metric.name,
        "first_label": labels.start if isinstance(labels, range) else None,
        "labels": None if counted else [_storable(label, "node") for label in labels],
        "keys": _storable_keys(rows.keys),
        "two_way": bool(rows.two_way),
        "uncosted": _listed(rows.uncosted),
    }
    if (layout := rows.layout) is not None:
        arrays["edges"] = rows.edges
        header |= {"edge_count": layout.count, "index_checksum": layout.index_checksum}
        if len(layout.heads) > len(rows.heads):  # some edges cost `inf`
            arrays |= {f"all.{name}": getattr(layout, name) for name in _LAYOUT}
            header["all_keys"] = _storable_keys(layout.keys)
    container.write(path, header, arrays, rows.hierarchy)


def _storable_keys(keys: Any) -> list[Any] | None:
    return None if keys is None else [_storable(key, "edge key") for key in keys]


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


def assemble(
    header: container.Header, arrays: container.NamedArrays, hierarchy: container.Shortcuts
) -> Parts:
    """Return the arguments of `PreparedGraph`."""
    first, heads, costs, walls = (arrays[name] for name in ("first", "heads", "costs", "walls"))
    count, start = len(first) - 1, header["first_label"]
    labels = map(_restored, header["labels"]) if start is None else range(start, start + count)
    keys = None if header["keys"] is None else list(map(_restored, header["keys"]))
    points = arrays["coordinates"].reshape(count, 2) if "coordinates" in arrays else None
    metric, integral = _METRICS[header["metric"]], bool(header["integral"])
    container.require_fit(
        len(costs) == len(heads) == len(heads if keys is None else keys)
        and ((costs >= 0) & floats_suffice(float(costs.max(initial=0)), integral)).all()
        and ((walls >= 0) & (walls < count)).all()
        and (metric is None if points is None else np.isfinite(points).all())
        and (hierarchy is None or (hierarchy.size == count and not hierarchy.has_labels))
    )
    symmetric = bool(header["symmetric"])
    rows = CompressedRows(
        Numbering(labels), first, heads, costs, integral, symmetric, points, keys, hierarchy
    )
    rows.two_way = bool(header.get("two_way"))
    if uncosted := header.get("uncosted"):
        rows.uncosted = np.zeros(len(heads), bool)
        rows.uncosted[uncosted] = True
    if "edges" in arrays:
        rows.edges, rows.layout = arrays["edges"], _layout_of(rows, header, arrays)
    return rows, bool(header["directed"]), metric, walls


def _layout_of(
    rows: CompressedRows, header: container.Header, arrays: container.NamedArrays
) -> EdgeLayout:
    first, heads, edges = (arrays.get(f"all.{name}", arrays[name]) for name in _LAYOUT)
    count = operator.index(header["edge_count"])
    require_rows(first, heads, len(rows.numbering))
    container.require_fit(
        (len(edges), len(arrays["edges"])) == (len(heads), len(rows.heads))
        and 0 <= count <= len(edges)
        and all(((some >= 0) & (some < count)).all() for some in (edges, arrays["edges"]))
    )
    keys: Any = None
    if rows.keys is not None and "all_keys" in header:
        keys = list(map(_restored, header["all_keys"]))
        container.require_fit(len(keys) == count)
    elif rows.keys is not None:
        some_arc = np.zeros(count, np.int32)
        some_arc[edges] = np.arange(len(edges))
        keys = Picked(rows.keys, some_arc)
    layout = EdgeLayout(first, heads, edges, count, keys)
    layout.index_checksum = operator.index(header.get("index_checksum", 0))
    return layout


def _restored(value: Any) -> Any:
    return tuple(map(_restored, value)) if isinstance(value, list) else value

"""Turn columns of edges and scipy matrices into numbered, compressed rows."""

import re
from collections.abc import Callable, Iterable, Sized
from math import inf
from typing import Any, TypeGuard

import numpy as np
from numpy.typing import NDArray

from graphsearch.arrays.compressed_rows import CompressedRows, group_by
from graphsearch.arrays.costs import cost_array, without_mask
from graphsearch.arrays.edge_layout import EdgeLayout, Picked
from graphsearch.arrays.numbering import MAX_INDEX, Numbering
from graphsearch.arrays.row_order import require_ordered
from graphsearch.core.arguments import is_missing
from graphsearch.core.costs.numbers import plain_label
from graphsearch.core.errors import (
    InvalidCostError,
    InvalidGraphError,
    NodeNotFoundError,
    SizeLimitError,
    show,
    show_edge,
)
from graphsearch.core.nodes import require_hashable

Numbers = NDArray[np.integer[Any]]


def require_room(edges: Any, both_ways: bool) -> None:
    """Refuse a column of too many edges, before anything is made of it."""
    if isinstance(edges, Sized) and len(edges) * (1 + both_ways) > MAX_INDEX:
        raise SizeLimitError(f"an ArrayGraph holds at most {MAX_INDEX:,} arcs")


def column(values: Any, name: str) -> Any:
    """Return a column as a 1-D array if it is one of numbers, and else as a list."""
    require_ordered(values, name)
    if not hasattr(values, "__array__"):
        return list(values)
    # numpy has no time zones or ints of 128 bits, and Arrow would give it a category for a null.
    if hasattr(values, "to_pylist") and (values.null_count or getattr(values.type, "tz", None)):
        return values.to_pylist()
    if hasattr(values, "to_list") and re.search("Int128|time_zone='", str(values.dtype)):
        return values.to_list()
    array = np.asanyarray(values)
    if array.ndim != 1:
        raise InvalidGraphError(f"{name} must have 1 dimension, not {array.ndim}")
    if array.dtype.kind in "biuf":
        return array
    # tolist() would turn a datetime64 into an int or a date, and a masked item into None.
    return list(array) if array.dtype.kind in "mM" or hasattr(array, "mask") else array.tolist()


def node_column(values: Any, name: str) -> Any:
    """Return a `column` of nodes, in which nothing may be missing.

    `None` is a node like any other, except in a table's column, where it is a null.
    """
    nodes, masked = without_mask(column(values, name))
    if masked is not None:
        missing: Any = masked
    elif isinstance(nodes, np.ndarray):
        missing = np.isnan(nodes) if nodes.dtype.kind == "f" else ()
    elif set(map(type, nodes)) <= {int, str, tuple}:
        missing = ()
    else:
        from_table = hasattr(values, "__array__") and not isinstance(values, np.ndarray)
        for node in nodes:
            require_hashable(node)
        missing = [is_missing(node) or (node is None and from_table) for node in nodes]
    if np.any(missing):
        raise InvalidGraphError(
            f"row {np.argmax(missing)} of {name} is null, masked or NaN, which names no node; "
            "drop or fill that row"
        )
    return np.asarray(nodes) if isinstance(nodes, np.ndarray) else nodes


def number_ends(
    sources: Any, targets: Any, nodes: Iterable[Any] | None
) -> tuple[Numbering[Any], Numbers, Numbers]:
    """Number the ends of the edges: ints in rising order, other labels as they first appear."""
    tails, heads = _as_ints(sources), _as_ints(targets)
    if nodes is None and tails is not None and heads is not None:
        return _number_ints(tails, heads)
    if isinstance(nodes, range) and len(nodes) > MAX_INDEX:
        raise SizeLimitError(f"an ArrayGraph holds at most {MAX_INDEX:,} nodes")
    if isinstance(nodes, range) and _within(tails, nodes) and _within(heads, nodes):
        low = nodes.start
        return Numbering(nodes), _counted_from(low, tails), _counted_from(low, heads)
    ends = [plain_label(end) for pair in zip(sources, targets, strict=True) for end in pair]
    if nodes is None:
        for end in ends:
            require_hashable(end)
        nodes = dict.fromkeys(ends)
    numbering = Numbering(nodes if isinstance(nodes, range) else map(plain_label, nodes))
    try:
        numbers = np.fromiter(map(numbering.index, ends), np.int64, len(ends))
    except NodeNotFoundError as error:
        raise InvalidGraphError(f"an edge ends outside `nodes`: {error}") from None
    return numbering, numbers[::2], numbers[1::2]


def _number_ints(tails: Numbers, heads: Numbers) -> tuple[Numbering[Any], Numbers, Numbers]:
    low, high = int(min(tails.min(), heads.min())), int(max(tails.max(), heads.max()))
    if high - low > min(8 * len(tails), MAX_INDEX):
        (starts, tails), (ends, heads) = _distinct(tails), _distinct(heads)
        labels, numbers = _distinct(np.concatenate([starts, ends]))
        return Numbering(labels.tolist()), numbers[tails], numbers[len(starts) :][heads]
    tails, heads = _counted_from(low, tails), _counted_from(low, heads)
    present = np.zeros(high - low + 1, bool)  # for dense labels, a mask is faster than sorting
    present[tails] = present[heads] = True
    if present.all():
        return Numbering(range(low, high + 1)), tails, heads
    number = np.cumsum(present, dtype=np.int32) - 1
    return Numbering((np.flatnonzero(present) + low).tolist()), number[tails], number[heads]


def _counted_from(low: int, values: Numbers) -> Numbers:
    if not low and values.dtype == np.int32:
        return values
    return np.subtract(values, low, np.empty(len(values), np.int32), dtype=np.int64)


def _distinct(values: Numbers) -> tuple[Numbers, Numbers]:
    """Return the distinct values in rising order, and the place of each value among them."""
    low, bits = int(values.min()), len(values).bit_length()
    if (int(values.max()) - low).bit_length() + bits > 63:
        return np.unique(values, return_inverse=True)
    # Sorting value and position as one number is several times faster than `np.unique`.
    packed = np.subtract(values, low, dtype=np.int64)
    packed <<= bits
    packed |= np.arange(len(values), dtype=np.uint32)
    packed.sort()
    order = packed & (1 << bits) - 1
    packed >>= bits
    is_new = np.concatenate([[True], packed[1:] != packed[:-1]])
    places = np.empty(len(values), np.int32)
    places[order] = np.cumsum(is_new, dtype=np.int32) - 1
    return packed[is_new] + low, places


def _within(ends: Numbers | None, nodes: range) -> TypeGuard[Numbers]:
    if ends is None or nodes.step != 1:
        return False
    return int(ends.min()) in nodes and int(ends.max()) in nodes


def _as_ints(values: Any) -> Numbers | None:
    if not len(values):
        return None
    if isinstance(values, list):
        kinds = set(map(type, values))
        if np.timedelta64 in kinds or not all(k is int or issubclass(k, np.integer) for k in kinds):
            return None
    elif values.dtype in (np.int32, np.int64):
        return np.asarray(values)
    elif values.dtype.kind not in "iu" or int(values.max()) >= 2**63:
        return None
    try:
        return np.asarray(values, np.int64)
    except OverflowError:
        return None


def compress(
    numbering: Numbering[Any],
    tails: Numbers,
    heads: Numbers,
    costs: Any,
    directed: bool | NDArray[np.bool_],
    keys: Any = None,
    index_checksum: int = 0,
) -> CompressedRows:
    """Build the rows. `directed` holds for all the edges, or is given for each."""

    def where(edge: int) -> str:
        return show_edge(numbering.labels[tails[edge]], numbering.labels[heads[edge]])

    count, both_ways = len(tails), not np.all(directed)
    require_room(tails, both_ways)
    hops = np.broadcast_to(1.0, count), True
    values, integral = hops if costs is None else float_costs(costs, where)
    edges, arc_tails, arc_heads = None, tails, heads
    if both_ways:
        ends = np.column_stack([tails, heads])
        leads_back = np.logical_not(directed) & (tails != heads)  # a loop is one arc
        keep = np.column_stack([np.ones(count, bool), leads_back])
        edges = np.arange(count, dtype=np.int32).repeat(2)[keep.ravel()]
        arc_tails, arc_heads = ends[keep], ends[:, ::-1][keep]
    first, order = group_by(arc_tails, len(numbering))
    edges = order.astype(np.int32) if edges is None else edges[order]
    layout = EdgeLayout(first, arc_heads[order].astype(np.int32, copy=False), edges, count, keys)
    layout.index_checksum = index_checksum
    del order, arc_tails, arc_heads  # before the costs need their memory
    is_symmetric = both_ways and not np.any(directed)
    rows = CompressedRows(
        numbering, integral=integral, symmetric=is_symmetric, layout=layout, **layout.priced(values)
    )
    if rows.heads is layout.heads and rows.edges is not None:
        layout.edges = rows.edges  # saves memory; a layout's parallel arcs may be in any order
    rows.uncosted = np.ones(len(rows.heads), bool) if costs is None else None
    return rows


def float_costs(costs: Any, where: Callable[[int], str]) -> tuple[NDArray[np.float64], bool]:
    """Check the costs, refuse any that floats cannot hold, and tell whether they are ints."""
    values, integral = cost_array(costs, where)
    if values.dtype == object:
        raise _does_not_fit(values.tolist(), where)
    return values, integral


def merge_directions(rows: CompressedRows, tails: Numbers, heads: Numbers) -> None:
    """Count an edge that was listed in both directions once, where it was first listed."""
    assert rows.layout is not None
    assert rows.edges is not None
    onward, back = np.flatnonzero(tails < heads), np.flatnonzero(tails > heads)
    onward = onward[np.lexsort((heads[onward], tails[onward]))]
    back = back[np.lexsort((tails[back], heads[back]))]
    if not np.array_equal((tails[onward], heads[onward]), (heads[back], tails[back])):
        rows.layout = rows.edges = None
        return
    is_first, layout = tails <= heads, rows.layout
    merged = np.cumsum(is_first, dtype=np.int32) - 1
    merged[back] = merged[onward]
    keys = None if layout.keys is None else Picked(layout.keys, np.flatnonzero(is_first))
    edges, count = merged[layout.edges], int(is_first.sum())
    rows.layout = EdgeLayout(layout.first, layout.heads, edges, count, keys)
    rows.edges = edges if rows.edges is layout.edges else merged[rows.edges]


def _does_not_fit(costs: list[Any], where: Any) -> InvalidCostError:
    finite = [edge for edge, cost in enumerate(costs) if cost != inf]
    worst = max(finite, key=lambda e: (not isinstance(costs[e], int | float), abs(costs[e])))
    return InvalidCostError(
        f"{where(worst)} costs {show(costs[worst])}, and an ArrayGraph holds only floats, or ints "
        "whose total is under 2**53; use an AdjacencyList, which keeps any cost exact"
    )


def matrix_entries(matrix: Any) -> tuple[Numbers, Numbers, NDArray[Any]]:
    """Return the row, column and value of each entry stored in a scipy sparse matrix."""
    if not hasattr(matrix, "tocoo"):
        raise InvalidGraphError(
            f"from_scipy takes a scipy sparse matrix, not a {type(matrix).__name__}; "
            "in a dense one a 0 could be a free edge or none"
        )
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InvalidGraphError(f"an adjacency matrix is square, and this one is {matrix.shape}")
    if matrix.format in ("bsr", "dia"):
        raise InvalidGraphError(
            f"a {matrix.format.upper()} matrix pads with zeros, which would become free edges; "
            "convert it with tocsr(), and call eliminate_zeros() on that"
        )
    try:
        if matrix.format in ("csr", "csc"):  # scipy converts these without checking them
            matrix.copy().check_format(full_check=True)
        entries = matrix.tocoo()
    except ValueError as error:
        raise InvalidGraphError(f"the matrix is damaged: {error}") from None
    if entries.dtype != bool and not getattr(matrix, "has_canonical_format", True):
        places = np.sort(entries.row.astype(np.int64) << 32 | entries.col)
        if len(repeated := places[1:][places[1:] == places[:-1]]):
            raise InvalidGraphError(
                f"the matrix has several entries at {divmod(int(repeated[0]), 2**32)}; to add them "
                "as scipy does, call its sum_duplicates(), and to keep them as parallel edges, "
                "pass its rows, columns and data to ArrayGraph.from_edges"
            )
    kept = entries.data if entries.dtype == bool else slice(None)  # False is no edge, and no cost
    return entries.row[kept], entries.col[kept], entries.data[kept]


def mirrored_entries(rows: Numbers, columns: Numbers, entries: NDArray[Any]) -> NDArray[np.bool_]:
    """Mark each entry whose mirror image is cheaper, or is as cheap and above the diagonal."""
    pairs = np.minimum(rows, columns).astype(np.int64) << 32 | np.maximum(rows, columns)
    order, below = np.lexsort((rows > columns, entries, pairs)), rows > columns
    cheapest = order[pairs[order].searchsorted(pairs)]
    return (below != below[cheapest]) & ~np.isnan(entries)  # type: ignore[no-any-return]

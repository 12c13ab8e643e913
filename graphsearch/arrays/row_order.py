"""Refuse values that would be matched with the wrong rows if they were taken by position."""

import sys
import zlib
from collections.abc import Mapping, Sequence
from typing import Any

from graphsearch.core.errors import ArgumentError


def index_of(values: Any) -> Any:
    """Return the index of a pandas Series or DataFrame, and None for anything else."""
    return values.index if hasattr(type(values), "iloc") else None


def is_rising(index: Any) -> bool:
    """Tell whether a pandas index numbers the rows in their order, perhaps with gaps."""
    return bool(index.dtype.kind in "iu" and index.is_monotonic_increasing and index.is_unique)


def index_checksum(values: Any) -> int:
    """Return a checksum of the values' pandas index; 0 if they have none, or 0, 1, 2 and so on."""
    index, pandas = index_of(values), sys.modules.get("pandas")
    if index is None or pandas is None or index.equals(pandas.RangeIndex(len(index))):
        return 0
    return 1 + zlib.crc32(pandas.util.hash_pandas_object(index).to_numpy().astype("<u8").tobytes())


def require_ordered(values: Any, name: str) -> None:
    """Refuse a mapping, whose keys would be read in place of its values, and a set."""
    if isinstance(values, Mapping | set | frozenset):
        raise ArgumentError(
            f"{name} are matched by position, so they cannot be a {type(values).__name__}; "
            "pass a list in the right order"
        )


def require_same_rows(values: Any, name: str, checksum: int, rows: str) -> None:
    """Refuse a Series that is indexed otherwise than the rows with this `index_checksum`."""
    index = index_of(values)
    if index is None or (not checksum and is_rising(index)) or index_checksum(values) == checksum:
        return
    raise ArgumentError(
        f"the index of {name} is not that of {rows}, so their order may differ; put {name} in "
        "that order, as with reindex, and pass their to_numpy()"
    )


def in_order_of(nodes: Sequence[Any], values: Any, name: str) -> Any:
    """Put the rows of a pandas table that is indexed by node in the order of the nodes."""
    if (index := index_of(values)) is None or (labels := index.tolist()) == list(nodes):
        return values
    row_of = {label: row for row, label in enumerate(labels)}
    has_nodes = len(row_of) == len(labels) and all(node in row_of for node in nodes)
    # Rows are numbered from 0 by default, so such an index stands for nodes only if it is named.
    if has_nodes and (index.name is not None or row_of.keys() != set(range(len(labels)))):
        return values.iloc[[row_of[node] for node in nodes]]
    if not has_nodes and index.name is None and is_rising(index):
        return values
    problem = "may hold nodes or row numbers" if has_nodes else "does not hold each node once"
    raise ArgumentError(
        f"the index of {name} {problem}; if it holds nodes, pass "
        "table.loc[list(graph.nodes)], and if the rows are in the order of nodes, table.to_numpy()"
    )

"""Refuse values that would be matched with the wrong rows if they were taken by position."""

import sys
import zlib
from collections.abc import Mapping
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

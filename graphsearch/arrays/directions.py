"""Apply a table's column that says which edges run one way."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from graphsearch.core.column_names import is_backward, is_one_way, simplified
from graphsearch.core.errors import show


def directed_edges(
    title: Any,
    texts: Sequence[str],
    codes: Any,
    ends: tuple[Any, Any],
    usual: bool,
    report: Callable[[str], None],
) -> tuple[Any, Any, Any]:
    """Return the tails, the heads, and whether each edge runs one way.

    Row `i` holds `texts[codes[i]]`. If that is unclear, it is reported, and `usual` applies.
    """
    backward = np.array([is_backward(title, text) for text in texts], bool)[codes]
    tails, heads = np.where(backward, ends[::-1], ends)
    said = [is_backward(title, text) or is_one_way(title, text) for text in texts]
    if unclear := [text for text, one in zip(texts, said, strict=True) if text and one is None]:
        report(f"holds {show(unclear)}, which is read as {'one-way' if usual else 'two-way'}")
    one_way = np.array([usual if one is None else one for one in said], bool)[codes]
    if "oneway" in simplified(title) and not one_way.all():
        # A street network may list a two-way street once for each direction, at its own cost.
        u, v = tails.astype(np.int64), heads.astype(np.int64)
        if np.isin((v << 32 | u)[~one_way], u << 32 | v).all():
            return tails, heads, True
    return tails, heads, one_way

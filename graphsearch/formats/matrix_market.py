"""Sparse matrices in the Matrix Market format. scipy parses them."""

import io
from typing import Any

from graphsearch.core.errors import show
from graphsearch.formats.building import COST_NAMES, build
from graphsearch.formats.files import MAX_NODES, FilePath, fault, parsed_as, read_text


def read_matrix(
    path: FilePath, *, weight: Any = "weight", directed: bool = True, encoding: str = "utf-8"
) -> Any:
    """Read a `.mtx` file. Its nodes count from 1, and each stored entry is an edge."""
    try:
        import scipy.io
    except ImportError:
        raise fault(path, "reading it needs scipy: pip install 'graphsearch[scipy]'") from None
    if weight not in (None, *COST_NAMES):
        raise fault(path, f"weight={show(weight)} names nothing; the entries are called 'weight'")
    lines = filter(None, map(str.strip, read_text(path, encoding).split("\n")))
    data = "".join(line + "\n" for line in lines).encode()
    with parsed_as(path, "Matrix Market"):
        height, width, entries, layout, field, symmetry = scipy.io.mminfo(io.BytesIO(data))
        if layout != "coordinate" or field == "complex" or height != width:
            found = f"a {height} by {width} {field} {layout} matrix"
            raise fault(path, f"it is {found}; a graph is a square coordinate matrix of reals")
        if height > MAX_NODES:
            raise fault(path, f"the header claims {height:,} nodes; the limit is {MAX_NODES:,}")
        if entries > len(data) // 4:
            raise fault(path, f"the header claims {entries:,} entries; is it truncated?")
        matrix: Any = scipy.io.mmread(io.BytesIO(data), spmatrix=False)
    mirrored = symmetry == "symmetric"  # scipy has added the other half
    kept = matrix.row >= matrix.col if mirrored else slice(None)
    costs = None if field == "pattern" or weight is None else matrix.data[kept]
    ends = matrix.row[kept] + 1, matrix.col[kept] + 1
    return build(*ends, costs, directed and not mirrored, range(1, height + 1))

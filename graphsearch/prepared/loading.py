"""Open a `.gsx` file of any version."""

from typing import Any

from graphsearch.prepared import container, map_storage, row_storage
from graphsearch.prepared.graph import PreparedGraph
from graphsearch.prepared.map import PreparedMap


def load(data: bytes) -> PreparedGraph[Any]:
    """Return the graph that the bytes hold, or raise `FormatError` with the reason."""
    return container.read(data, _assemble)


def _assemble(header: container.Header, *parts: Any) -> PreparedGraph[Any]:
    if "geometry" in header:
        return PreparedMap(map_storage.assemble(header, *parts))
    return PreparedGraph(*row_storage.assemble(header, *parts))

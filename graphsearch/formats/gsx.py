"""Prepared graphs, as `PreparedGraph.save` writes them."""

from typing import Any

from graphsearch.core.errors import FormatError
from graphsearch.formats.files import FilePath, fault, read_bytes
from graphsearch.prepared import container
from graphsearch.prepared.graph import PreparedGraph, stored_graph
from graphsearch.prepared.map import stored_map


def read_prepared(path: FilePath) -> PreparedGraph[Any]:
    """Read a `.gsx` file of any version."""
    data = read_bytes(path)
    try:
        return load(data)
    except FormatError as error:
        raise fault(path, str(error)) from None


def load(data: bytes) -> PreparedGraph[Any]:
    """Return the graph that the bytes hold, or raise `FormatError` with the reason."""
    with container.opened(data) as (header, arrays, shortcuts):
        return (stored_map if "geometry" in header else stored_graph)(header, arrays, shortcuts)

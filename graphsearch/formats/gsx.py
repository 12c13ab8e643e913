"""Prepared graphs, as `PreparedGraph.save` writes them."""

from typing import Any

from graphsearch.core.errors import FormatError
from graphsearch.formats.files import FilePath, fault, read_bytes
from graphsearch.prepared import storage
from graphsearch.prepared.graph import PreparedGraph


def read_prepared(path: FilePath) -> PreparedGraph[Any]:
    """Read a `.gsx` file."""
    data = read_bytes(path)
    try:
        return PreparedGraph(*storage.load(data))
    except FormatError as error:
        raise fault(path, str(error)) from None

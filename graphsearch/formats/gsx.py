"""Prepared graphs, as `PreparedGraph.save` writes them."""

from typing import Any

from graphsearch.core.errors import FormatError
from graphsearch.formats.files import FilePath, fault, read_bytes
from graphsearch.prepared.graph import PreparedGraph
from graphsearch.prepared.loading import load


def read_prepared(path: FilePath) -> PreparedGraph[Any]:
    """Read a `.gsx` file."""
    data = read_bytes(path)
    try:
        return load(data)
    except FormatError as error:
        raise fault(path, str(error)) from None

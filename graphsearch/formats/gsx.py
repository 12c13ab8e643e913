"""Prepared graphs, as `PreparedGraph.save` writes them."""

from pathlib import Path
from typing import Any

from graphsearch.core.errors import FormatError
from graphsearch.formats.files import FilePath, fault
from graphsearch.prepared import storage
from graphsearch.prepared.graph import PreparedGraph


def read_prepared(path: FilePath) -> PreparedGraph[Any]:
    """Read a `.gsx` file."""
    try:
        return PreparedGraph(*storage.load(Path(path).read_bytes()))
    except FormatError as error:
        raise fault(path, str(error)) from None

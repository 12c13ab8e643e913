"""Pick the reader for a file."""

from pathlib import Path
from typing import Any

from graphsearch.formats import dimacs, gsx, movingai
from graphsearch.formats.files import FilePath, fault

READERS = {".map": movingai.read_map, ".gr": dimacs.read_graph, ".gsx": gsx.read_prepared}


def read(path: FilePath) -> Any:
    """Open a Moving AI map or a DIMACS graph, gzipped or not."""
    suffix = Path(Path(path).name.lower().removesuffix(".gz")).suffix
    if suffix not in READERS:
        raise fault(path, f"the suffix is none of {', '.join(READERS)}")
    return READERS[suffix](path)

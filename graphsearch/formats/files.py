"""Get a file's text, within the size limits that every reader shares."""

import gzip
import zlib
from os import PathLike
from pathlib import Path
from typing import Final, TypeAlias

from graphsearch.core.errors import FormatError

FilePath: TypeAlias = str | PathLike[str]

MAX_BYTES: Final = 4 * 2**30  # the road network of the USA takes 1.3 GB as text
MAX_NODES: Final = 2**28  # nodes or cells


def fault(path: FilePath, problem: str, line: int | None = None) -> FormatError:
    """Build an error that names the file and, if known, the line."""
    return FormatError(f"{Path(path).name}{f', line {line}' if line else ''}: {problem}")


def read_text(path: FilePath) -> str:
    """Return the text of a file, gzipped or not, with newlines as `\\n`."""
    opener = gzip.open if Path(path).suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            pieces, size = [], 0
            while piece := file.read(2**24):
                pieces.append(piece)
                if (size := size + len(piece)) > MAX_BYTES:
                    raise fault(path, f"it holds more than the limit of {MAX_BYTES:,} bytes")
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise fault(path, f"the gzip data is truncated or damaged ({error})") from None
    except UnicodeError as error:
        raise fault(path, f"it is not UTF-8 text ({error})") from None
    return "".join(pieces)

"""Get a file's bytes or text, within the size limits that every reader shares."""

import gzip
import io
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Final, TypeAlias

from graphsearch.core.errors import ArgumentError, FormatError, GraphSearchError, show
from graphsearch.core.wording import printable

FilePath: TypeAlias = str | PathLike[str]

MAX_BYTES: Final = 4 * 2**30  # the road network of the USA takes 1.3 GB as text
MAX_NODES: Final = 10**8
MAX_CELLS: Final = 8192**2
# Real files shrink by less than this factor, unless they are small anyway.
MAX_EXPANSION: Final = 100
ALWAYS_EXPANDED: Final = 80 * 2**20


def fault(path: FilePath, problem: str, line: int | None = None) -> FormatError:
    """Build an error that names the file and, if known, the line."""
    return FormatError(printable(f"{Path(path).name}{f', line {line}' if line else ''}: {problem}"))


def suffix_of(path: FilePath) -> str:
    """Return the suffix that tells the format, in lower case and without `.gz`."""
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix


def require_size(path: FilePath, size: int, packed_size: int | None = None) -> None:
    """Refuse so many bytes, if they are too many in all or for a compressed file of its size."""
    if size > MAX_BYTES:
        raise fault(path, f"it holds more than the limit of {MAX_BYTES:,} bytes")
    if packed_size is not None and size > max(ALWAYS_EXPANDED, MAX_EXPANSION * packed_size):
        raise fault(
            path,
            f"it expands past the limit of {MAX_EXPANSION} times its size; "
            "if that is intended, unpack it first",
        )


def require_cells(path: FilePath, height: int, width: int) -> None:
    """Refuse a grid of this shape, if it is empty or too large."""
    if min(height, width) < 1 or height * width > MAX_CELLS:
        raise fault(path, f"it claims {height} by {width} cells; the limit is 1 to {MAX_CELLS:,}")


def read_bytes(path: FilePath) -> bytes:
    """Return the contents of a file, unpacked if its name ends in `.gz`."""
    require_size(path, Path(path).stat().st_size)
    if Path(path).suffix.lower() != ".gz":
        return Path(path).read_bytes()
    pieces, size = [], 0
    try:
        with Path(path).open("rb") as packed, gzip.open(packed) as file:
            while piece := file.read(2**22):
                pieces.append(piece)
                require_size(path, size := size + len(piece), packed.tell())
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise fault(path, f"the gzip data is truncated or damaged ({error})") from None
    return b"".join(pieces)


def read_text(path: FilePath, encoding: str = "utf-8") -> str:
    """Return a file's text, with newlines as `\\n`, accents composed and no byte-order mark."""
    data, advice = read_bytes(path), "name its encoding=, such as cp1252 or utf-16"
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding).read()
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise fault(path, f"it is not {encoding} text; {advice}", line) from None
    except LookupError:
        raise ArgumentError(f"encoding={show(encoding)} is no text encoding") from None
    if "\0" in text:
        raise fault(path, f"it holds zero bytes, so it is not {encoding} text; {advice}")
    return unicodedata.normalize("NFC", text.removeprefix("\ufeff"))


@contextmanager
def parsed_as(path: FilePath, kind: str) -> Iterator[None]:
    """Blame the file for whatever another library's parser raises, which none of them lists."""
    try:
        yield
    except (GraphSearchError, MemoryError):
        raise
    except Exception as error:
        reason = " ".join(str(error).split())[:300] or type(error).__name__
        raise fault(path, f"it cannot be read as {kind}: {reason}") from None

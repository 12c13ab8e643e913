"""Write a file so that an older one is replaced whole or not at all."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any


@contextmanager
def replacing(path: Path, encoding: str | None = None) -> Iterator[IO[Any]]:
    """Give a draft to write to, as text if it has an encoding. On success it becomes the file."""
    kind = "t" if encoding else "b"
    target = Path(os.path.realpath(path))  # a link stays a link
    # Not tempfile, whose files only their owner may read.
    draft = target.with_name(f".{secrets.token_hex(8)}.draft")
    try:
        if target.exists() and not target.is_file():  # a pipe or a device has nothing to lose
            with path.open(f"w{kind}", encoding=encoding) as file:
                yield file
            return
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        try:
            with draft.open(f"x{kind}", encoding=encoding) as file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None

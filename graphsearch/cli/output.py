"""What the commands print: messages, tables and progress. No label can steer the terminal."""

import functools
import re
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Final

import typer

from graphsearch.core.errors import GraphSearchError, GraphSearchWarning
from graphsearch.core.wording import printable

NO_PATH: Final = 1
BAD_INPUT: Final = 2

_FLAG_FOR: Final = {
    "weight=None": "--hops",
    "header=True": "--header",
    "header=False": "--no-header",
    "costs=True": "--costs",
    "costs=False": "--no-costs",
    "coordinates=False": "--no-coordinates",
    "directed=": "--directed or --undirected",
}
_OPTIONS: Final = (
    "format|source|target|weight|default|header|delimiter|decimal|comment|sheet|encoding|wall|"
    "costs|moves|corner_cutting|unknown|coordinates|max_expansions"
)


def _with_flags(message: str) -> str:
    """Reword the library's advice, such as `wall=1`, for the command line."""
    for option, flag in _FLAG_FOR.items():
        message = message.replace(option, flag)

    def flagged(match: re.Match[str]) -> str:
        return f"--{match[1].replace('_', '-')}{' ' if match[2] else ''}"

    return printable(re.sub(rf"(?<![\w'])({_OPTIONS})=(?=([-\w\"'])?)", flagged, message))


def reported(command: Callable[..., None]) -> Callable[..., None]:
    """Turn the library's errors and warnings into one line each, with no traceback."""

    def tell(kind: str, message: object) -> None:
        typer.echo(f"{kind}: {_with_flags(str(message))}", err=True)

    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        if hasattr(sys.stdout, "reconfigure"):  # a label may be outside the terminal's encoding
            sys.stdout.reconfigure(errors="backslashreplace")
        with warnings.catch_warnings():
            warnings.simplefilter("default", GraphSearchWarning)
            warnings.showwarning = lambda message, *_, **__: tell("warning", message)
            try:
                return command(**arguments)
            except BrokenPipeError:
                raise
            except OSError as error:
                tell("error", f"{error.filename}: {error.strerror}" if error.filename else error)
            except (GraphSearchError, MemoryError) as error:
                tell("error", str(error) or "there is not enough memory")
        raise typer.Exit(BAD_INPUT)

    return run


@contextmanager
def working(description: str) -> Iterator[None]:
    """Show a spinner on a terminal, for work that cannot say how far it has come."""
    if not sys.stderr.isatty():
        yield
        return
    from rich.console import Console

    with Console(stderr=True).status(description):
        yield


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """Print columns that line up."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        typer.echo("  ".join(map(str.ljust, row, widths)).rstrip())


def spreadsheet_text(node: object) -> object:
    """Return a label as a CSV cell that no spreadsheet runs as a formula."""
    if isinstance(node, int | float):
        return node
    text = printable(str(node))
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text

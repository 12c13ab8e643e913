"""What the commands print: messages, tables and progress. No label can steer the terminal."""

import functools
import shlex
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, Final

import typer

from graphsearch.core.errors import GraphSearchError, GraphSearchWarning
from graphsearch.core.nodes import UNSET
from graphsearch.core.wording.options import spelling
from graphsearch.core.wording.text import label_text, printable

NO_PATH: Final = 1
BAD_INPUT: Final = 2
_SHOWN_AT_EACH_END: Final = 10

_FLAG_FOR_VALUE: Final = {("weight", None): "--hops", ("directed", False): "--undirected"}


def _as_flag(name: str, value: Any) -> str:
    """Spell one of the library's options as it is typed in a shell."""
    flag = name.replace("_", "-")
    if value is UNSET or value is True:
        return f"--{flag}"
    if value is None or value is False:
        return _FLAG_FOR_VALUE.get((name, value), f"--no-{flag}")
    text = str(value).replace("\t", "\\t")
    is_name = name in ("source", "target", "weight") and text.isidentifier()
    return f"--{flag} '{text}'" if is_name else f"--{flag} {shlex.quote(text)}"


def tell(kind: str, message: object) -> None:
    """Print one line on standard error."""
    typer.echo(f"{kind}: {printable(str(message))}", err=True)


def reported(command: Callable[..., None]) -> Callable[..., None]:
    """Turn the library's errors and warnings into one line each, with no traceback."""

    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        if hasattr(sys.stdout, "reconfigure"):  # a label may be outside the terminal's encoding
            sys.stdout.reconfigure(errors="backslashreplace")
        with warnings.catch_warnings(), ExitStack() as stack:
            stack.callback(spelling.reset, spelling.set(_as_flag))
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


def print_path(path: Sequence[object]) -> None:
    """Print a path. On a terminal, leave out the middle of a long one."""
    names, hidden = list(map(label_text, path)), len(path) - 2 * _SHOWN_AT_EACH_END
    if is_cut := hidden > _SHOWN_AT_EACH_END and sys.stdout.isatty():
        names[_SHOWN_AT_EACH_END:-_SHOWN_AT_EACH_END] = [f"... {hidden:,} more ..."]
    typer.echo(" -> ".join(names))
    if is_cut:
        typer.echo("For the whole path, pipe the output or give --json.")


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

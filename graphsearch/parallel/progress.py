"""Report long work: on a terminal, or to the user's own function."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import Any, Final, TypeAlias

from graphsearch.core.arguments import require_not_async
from graphsearch.core.errors import ArgumentError, show

Progress: TypeAlias = bool | Callable[[int, int], Any] | None
"""None draws a bar if the work is long and stderr is a terminal. A function gets (done, total)."""

_SECONDS_BEFORE_SHOWING: Final = 0.5  # shorter work shows nothing, and does not import rich


@contextmanager
def reporting(description: str, total: int, progress: Progress) -> Iterator[Callable[[int], None]]:
    """Give a function to call with each further amount done."""
    if not (progress is None or isinstance(progress, bool) or callable(progress)):
        raise ArgumentError(f"progress is True, False or a function, not {show(progress)}")
    require_not_async(progress, "progress")
    on_terminal = sys.stderr is not None and sys.stderr.isatty()
    drawn = progress is True or (progress is None and on_terminal)
    due = monotonic() + (0 if progress else _SECONDS_BEFORE_SHOWING)
    listener = progress if callable(progress) else None
    done = 0
    with ExitStack() as stack:

        def advance(amount: int) -> None:
            nonlocal done, listener
            done += amount
            if listener is None and drawn and monotonic() >= due:
                listener = stack.enter_context(_bar(description, transient=progress is None))
            if listener is not None:
                listener(done, total)

        yield advance


@contextmanager
def _bar(description: str, transient: bool) -> Iterator[Callable[[int, int], None]]:
    import rich.console
    import rich.progress

    console = rich.console.Console(stderr=True)
    if console.is_jupyter:  # where rich's own bar needs ipywidgets
        with _percentage(description) as show_percentage:
            yield show_percentage
        return
    with rich.progress.Progress(console=console, transient=transient, redirect_stdout=False) as bar:
        task = bar.add_task(description)
        yield lambda done, total: bar.update(task, completed=done, total=total)


@contextmanager
def _percentage(description: str) -> Iterator[Callable[[int, int], None]]:
    """Rewrite one line of plain text, which any notebook can show."""
    shown = ""

    def update(done: int, total: int) -> None:
        nonlocal shown
        if (line := f"\r{description} {100 * done // max(total, 1)}%") != shown:
            print(shown := line, end="", flush=True)

    try:
        yield update
    finally:
        print()

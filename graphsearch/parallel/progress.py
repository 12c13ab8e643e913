"""Report long work: on a terminal, or to the user's own function."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import Any, Final, TypeAlias

from graphsearch.core.errors import ArgumentError, show
from graphsearch.core.signatures import require_not_async

Progress: TypeAlias = bool | Callable[[int, int], Any] | None
"""None draws a bar if the work is long and stderr is a terminal. A function gets (done, total)."""

_SECONDS_BEFORE_SHOWING: Final = 0.5  # shorter work shows nothing, and does not import rich
_SECONDS_BETWEEN_REPORTS: Final = 0.05


@contextmanager
def reporting(description: str, total: Any, progress: Progress) -> Iterator[Callable[[int], None]]:
    """Give a function to call with each further amount done. An unknown total is None."""
    if not (progress is None or isinstance(progress, bool) or callable(progress)):
        raise ArgumentError(f"progress is True, False or a function, not {show(progress)}")
    require_not_async(progress, "progress")
    on_terminal = sys.stderr is not None and sys.stderr.isatty()
    drawn = progress is True or (progress is None and on_terminal)
    began = monotonic()
    due = began + (0 if progress and total is not None else _SECONDS_BEFORE_SHOWING)
    listener = progress if callable(progress) else None
    done = 0
    with ExitStack() as stack:

        def advance(amount: int) -> None:
            nonlocal done, listener
            done += amount
            if listener is None and drawn and monotonic() >= due:
                display = (
                    _bar(description, progress is None) if total else _count(description, began)
                )
                listener = stack.enter_context(display)
            if listener is not None:
                listener(done, total)

        yield advance


@contextmanager
def counting(description: str, progress: Progress) -> Iterator[Callable[[int], int]]:
    """Give a function to call with a search's count so far. It returns how many more to expand."""
    last_count, last_time, stride = 0, monotonic(), 1

    def report(count: int) -> int:
        nonlocal last_count, last_time, stride
        is_quick = monotonic() - last_time < _SECONDS_BETWEEN_REPORTS
        advance(count - last_count)
        last_count, last_time = count, monotonic()
        stride = 2 * stride if is_quick else max(stride // 2, 1)
        return stride

    with reporting(description, None, progress) as advance:
        yield report


@contextmanager
def _bar(description: str, transient: bool) -> Iterator[Callable[[int, int], None]]:
    import rich.console
    import rich.progress

    console = rich.console.Console(stderr=True)
    if console.is_jupyter:  # where rich's own bar needs ipywidgets
        with _one_line(sys.stdout) as write:
            yield lambda done, total: write(f"{description} {100 * done // total}%")
        return
    with rich.progress.Progress(console=console, transient=transient, redirect_stdout=False) as bar:
        task = bar.add_task(description)
        yield lambda done, total: bar.update(task, completed=done, total=total)


@contextmanager
def _count(description: str, began: float) -> Iterator[Callable[[int, Any], None]]:
    with _one_line(sys.stderr) as write:
        yield lambda done, _: write(
            f"{description}: {done:,} nodes expanded, {done / (monotonic() - began):,.0f} a second"
        )


@contextmanager
def _one_line(stream: Any) -> Iterator[Callable[[str], None]]:
    """Rewrite one line of plain text, which any terminal or notebook can show."""
    shown = ""

    def write(line: str) -> None:
        nonlocal shown
        if line != shown:
            print(f"\r{line.ljust(len(shown))}", end="", flush=True, file=stream)
            shown = line

    try:
        yield write
    finally:
        print(file=stream)

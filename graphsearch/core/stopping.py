"""Stop a search at its timeout, or in a worker once its caller has given up."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from time import monotonic
from typing import Any, Final, TypeVar

from graphsearch.core.errors import SearchTimeoutError

Item = TypeVar("Item")

_is_abandoned: Final[ContextVar[Callable[[], bool] | None]] = ContextVar("abandoned", default=None)
current_deadline: Final = ContextVar("deadline", default=inf)
"""For kernels that run without the GIL, and call `stop_if_due` now and then."""


class AbandonedError(Exception):
    """Ends a task whose answer nobody waits for. No user sees it."""


def run_unless(is_abandoned: Callable[[], bool], function: Callable[..., Item], *args: Any) -> Item:
    """Call the function, and let its searches end early once `is_abandoned` is true."""
    token = _is_abandoned.set(is_abandoned)
    try:
        stop_if_due()
        return function(*args)
    finally:
        _is_abandoned.reset(token)


@contextmanager
def stopping_at(deadline: float) -> Iterator[None]:
    """Let kernels raise `SearchTimeoutError` past the deadline."""
    token = current_deadline.set(min(deadline, current_deadline.get()))
    try:
        yield
    finally:
        current_deadline.reset(token)


def stop_if_due() -> None:
    """Raise if the work was abandoned, or has passed its deadline."""
    is_abandoned = _is_abandoned.get()
    if is_abandoned and is_abandoned():
        raise AbandonedError
    check_deadline(current_deadline.get())


def check_deadline(deadline: float) -> None:
    """Raise `SearchTimeoutError` past the deadline."""
    if monotonic() >= deadline:
        raise SearchTimeoutError("the timeout ran out before the answer was complete")


def until(deadline: float, items: Iterable[Item]) -> Iterator[Item]:
    """Yield the items, which may be endless, and raise past the deadline."""
    for item in items:
        check_deadline(deadline)
        yield item

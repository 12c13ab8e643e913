"""Stop a search in a worker, which Ctrl-C does not reach, once its caller has given up."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, Final, TypeVar

Item = TypeVar("Item")

_is_abandoned: Final[ContextVar[Callable[[], bool] | None]] = ContextVar("abandoned", default=None)


class AbandonedError(Exception):
    """Ends a task whose answer nobody waits for. No user sees it."""


def run_unless(is_abandoned: Callable[[], bool], function: Callable[..., Item], *args: Any) -> Item:
    """Call the function, and let its searches end early once `is_abandoned` is true."""
    token = _is_abandoned.set(is_abandoned)
    try:
        stop_if_abandoned()
        return function(*args)
    finally:
        _is_abandoned.reset(token)


def stop_if_abandoned() -> None:
    """Raise `AbandonedError` inside `run_unless`, once its `is_abandoned` is true."""
    is_abandoned = _is_abandoned.get()
    if is_abandoned and is_abandoned():
        raise AbandonedError

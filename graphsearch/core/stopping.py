"""Stop a search in a worker, which Ctrl-C does not reach, once its caller has given up."""

from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import Any, Final, TypeVar

Item = TypeVar("Item")

_NODES_BETWEEN_CHECKS: Final = 64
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


def stoppable(nodes: Iterator[Item]) -> Iterator[Item]:
    """Return the nodes of a Python loop, with checks among them if it runs in such a task."""
    return nodes if _is_abandoned.get() is None else _with_checks(nodes)


def _with_checks(nodes: Iterator[Item]) -> Iterator[Item]:
    for count, node in enumerate(nodes):
        if not count % _NODES_BETWEEN_CHECKS:
            stop_if_abandoned()
        yield node

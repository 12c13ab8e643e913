"""Tell how a user's function may be called."""

import inspect
from types import FunctionType, MethodType
from typing import Any, Final

from graphsearch.core.errors import ArgumentError

_ASYNC: Final = inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


def accepts(function: Any, count: int) -> bool:
    """Tell whether the function takes so many positional arguments. True if it does not tell."""
    if type(function) is MethodType:
        return accepts(function.__func__, count + 1)
    if type(function) is FunctionType and not function.__dict__:  # `inspect` takes 10 µs
        code = function.__code__
        if not code.co_kwonlyargcount and not code.co_flags & inspect.CO_VARARGS:
            return 0 <= code.co_argcount - count <= len(function.__defaults__ or ())
    if not callable(function):
        return False
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):  # as for many built-ins
        return True
    try:
        signature.bind(*[None] * count)
    except TypeError:
        return False
    return True


def require_not_async(function: Any, name: str) -> None:
    """Refuse an `async` function, whose unawaited answer would pass for true or for a list."""
    if type(function) is FunctionType:
        is_async = bool(function.__code__.co_flags & _ASYNC)
    else:
        is_async = callable(function) and any(
            inspect.iscoroutinefunction(one) or inspect.isasyncgenfunction(one)
            for one in (function, type(function).__call__)
        )
    if is_async:
        raise async_function(name)


def async_function(name: str) -> ArgumentError:
    """Build the error for an `async` function."""
    return ArgumentError(
        f"{name} must be a plain function, not an async one; a search cannot await. "
        "Wrap the call in asyncio.run, and run the search in a thread"
    )

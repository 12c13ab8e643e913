"""Name an option in a message as its reader would type it: as a keyword, or as a flag."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, Final

from graphsearch.core.errors import show
from graphsearch.core.nodes import UNSET


def _as_keyword(name: str, value: Any) -> str:
    if value is UNSET:
        return f"{name}="
    is_plain_text = isinstance(value, str) and show(value) == f"'{value}'" and '"' not in value
    return f'{name}="{value}"' if is_plain_text else f"{name}={show(value)}"


spelling: Final[ContextVar[Callable[[str, Any], str]]] = ContextVar("spelling", default=_as_keyword)
"""The command line sets this to a function that spells flags."""


def option(name: str, value: Any = UNSET) -> str:
    """Spell an option, with a value if one is given."""
    return spelling.get()(name, value)


def either(name: str, *values: Any) -> str:
    """Spell an option with each of the values that it may take."""
    return " or ".join(option(name, value) for value in values)

"""Which columns and attributes speak of a cost or a direction, and what they say."""

import re
from collections.abc import Iterable
from typing import Any, Final

from graphsearch.core.errors import show, warn
from graphsearch.core.options import either, option
from graphsearch.core.wording import printable
from graphsearch.formats.files import FilePath, caution, fault, name_of
from graphsearch.formats.values import is_number, simplified

COST_NAMES: Final = ("weight", "cost")
_COST_WORD: Final = re.compile(
    "weight|cost|length|distance|duration|traveltime|"
    r"\b(dist|len|time|km|miles?|met(er|re)s|minutes|mins|hours|seconds|price|fare)\b"
)
_COST_IN_TEXT: Final = re.compile(
    r"^[$€£]\s?\d|^[\d.,]+\s?(k?m|mi|miles|s|min|h|[$€£])$|(weight|cost)\W*[:=]", re.IGNORECASE
)
_ONE_WAY_FLAGS: Final = ("oneway", "directed", "direct")
_TWO_WAY_FLAGS: Final = ("twoway", "undirected", "bidirectional", "bothways")
_YES: Final = ("true", "t", "yes", "y", "1", "1.0")
_NO: Final = ("false", "f", "no", "n", "0", "0.0", "")
_IS_ONE_WAY: Final = {"directed": True, "oneway": True} | dict.fromkeys(
    (*_TWO_WAY_FLAGS, "mutual", "both"), False
)


def cost_name(path: FilePath, names: Iterable[Any]) -> Any:
    """Return the one name that plainly means the cost, or None."""
    found = [name for name in names if simplified(name) in COST_NAMES]
    if len(found) > 1:
        raise fault(path, f"both {show(found)} could be the cost; name one with {option('weight')}")
    return found[0] if found else None


def looks_like_cost(name: Any) -> bool:
    """Tell a name such as `length_km` from one such as `colour`."""
    words = re.sub(r"[\W\d_]+", " ", str(name).casefold())
    return bool(_COST_WORD.search(words))


def may_hold_cost(text: str) -> bool:
    """Tell whether a cell is a number, a number with a unit, or a setting such as `weight=3`."""
    return is_number(text) or bool(_COST_IN_TEXT.search(text))


def warn_of_unused_costs(path: FilePath, kind: str, used: str | None, unused: list[str]) -> None:
    """Say which columns or attributes might be the cost, and are not being used."""
    if not unused:
        return
    names, advice = ", ".join(unused), f"Name one with {option('weight')}"
    if used is not None:
        caution(path, f"the cost is {used}, and {kind} {names} could be one too. {advice}")
    else:
        opening = f"{name_of(path)} names no weight or cost, so hops are counted"
        advice += f", or give {option('weight', None)}"
        warn(printable(f"{opening}; the cost could be {kind} {names}. {advice}"))


def _flag(name: Any) -> str:
    return simplified(name).removeprefix("is")


def speaks_of_direction(name: Any, values: Iterable[Any]) -> bool:
    """Tell by its name, or by some of its values, whether a column gives the edges' direction."""
    if _flag(name) in (*_ONE_WAY_FLAGS, *_TWO_WAY_FLAGS, "direction", "dir"):
        return True
    return any(str(value).lower() in ("directed", "undirected") for value in values)


def is_one_way(name: Any, value: Any) -> bool | None:
    """Read a value such as `Undirected`, or `yes` under `oneway`. None means that it is unclear."""
    text = str(value).strip().lower()
    if _flag(name) in _ONE_WAY_FLAGS + _TWO_WAY_FLAGS and text in _YES + _NO:
        return (text in _YES) == (_flag(name) in _ONE_WAY_FLAGS)
    return _IS_ONE_WAY.get(simplified(text))


def warn_of_direction(path: FilePath, problem: str, line: int | None = None) -> None:
    """Say that the file may mean another direction than the one that was read."""
    caution(path, f"{problem}; settle it with {either('directed', True, False)}", line)

"""Which columns and attributes speak of a cost or a direction, and what they say."""

import re
from collections.abc import Iterable, Mapping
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
_ONE_WAY_FLAG: Final = re.compile(r"oneway|^(is)?directed$")
_TWO_WAY_FLAG: Final = re.compile(r"twoway|undirected|bidirectional|both(ways|directions)")
_DIRECTION: Final = re.compile(r"\b(dir|direction|reverse cost|cost reverse)\b")
_YES: Final = ("true", "t", "yes", "y", "1", "1.0")
_NO: Final = ("false", "f", "no", "n", "0", "0.0", "")
_BACKWARD: Final = ("-1", "-1.0", "reverse", "reversed", "backward")  # as in OpenStreetMap
_PLAIN_KINDS: Final = {"directed": True, "oneway": True, "undirected": False, "twoway": False}
_KINDS: Final = _PLAIN_KINDS | {
    "forward": True,
    "both": False,
    "mutual": False,
    "bidirectional": False,
}
# The banners of Matrix Market, KONECT and SNAP.
_TWO_WAY_BANNER: Final = re.compile(
    r"%+\s*(matrixmarket .* symmetric|sym\b)|#\s*undirected graph\b"
)
_TWO_WAY_HINT: Final = re.compile(r"\b(undirected|symmetric|bidirectional|two.way)\b")


def cost_name(path: FilePath, names: Iterable[Any]) -> Any:
    """Return the one name that plainly means the cost, or None."""
    found = [name for name in names if simplified(name) in COST_NAMES]
    if len(found) > 1:
        raise fault(path, f"both {show(found)} could be the cost; name one with {option('weight')}")
    return found[0] if found else None


def _words(name: Any) -> str:
    return re.sub(r"[\W\d_]+", " ", str(name).casefold())


def looks_like_cost(name: Any, values: Iterable[Any]) -> bool:
    """Tell by its name whether a column could be a cost, unless it holds only words."""
    if not _COST_WORD.search(_words(name)):
        return False
    texts = list(filter(None, map(str, values)))
    return not texts or any(re.search(r"\d", text) for text in texts)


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


def speaks_of_direction(name: Any, values: Iterable[Any]) -> bool:
    """Tell by its name, or by some of its values, whether a column gives the edges' direction."""
    key = simplified(name)
    if _ONE_WAY_FLAG.search(key) or _TWO_WAY_FLAG.search(key) or _DIRECTION.search(_words(name)):
        return True
    return any(
        isinstance(one, str) and len(one) < 12 and simplified(one) in _PLAIN_KINDS for one in values
    )


def is_one_way(name: Any, value: Any) -> bool | None:
    """Read a value such as `Undirected`, or `yes` under `oneway`. None means that it is unclear."""
    key, text = simplified(name), str(value).strip().lower()
    if value in ("F", "T"):  # in GIS tables, these may stand for "from" and "to"
        return None
    if text in _YES + _NO and (_ONE_WAY_FLAG.search(key) or _TWO_WAY_FLAG.search(key)):
        return (text in _YES) == bool(_ONE_WAY_FLAG.search(key))
    return _KINDS.get(simplified(text))


def is_backward(name: Any, value: Any) -> bool:
    """Tell whether the value says that an edge runs only from its target to its source."""
    return "oneway" in simplified(name) and str(value).strip().lower() in _BACKWARD


def banner_says_two_way(path: FilePath, lines: Mapping[int, str]) -> bool:
    """Tell whether the lines above a graph say that edges run both ways. Warn of a mere hint."""
    if any(_TWO_WAY_BANNER.match(text.lower()) for text in lines.values()):
        return True
    for line, text in lines.items():
        if re.match(r"%\s*bip\b", text):
            problem = "the graph is bipartite, and a number in both columns is read as one node"
            warn_of_direction(path, f"{problem}, with one-way edges", line)
        elif _TWO_WAY_HINT.search(text.lower()):
            warn_of_direction(path, f"it says {show(text)}, and is read as one-way", line)
    return False


def warn_of_direction(path: FilePath, problem: str, line: int | None = None) -> None:
    """Say that the file may mean another direction than the one that was read."""
    caution(path, f"{problem}; settle it with {either('directed', True, False)}", line)

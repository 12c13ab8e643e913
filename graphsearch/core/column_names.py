"""Which columns speak of an edge's ends or its direction. Tables and files share these rules."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, Final

_END_NAMES: Final = [
    ("source", "target"),
    ("from", "to"),
    ("src", "dst"),
    ("src", "dest"),
    ("src", "tgt"),
    ("source", "destination"),
    ("source", "dest"),
    ("origin", "destination"),
    ("origin", "dest"),
    ("start", "end"),
    ("parent", "child"),
    ("tail", "head"),
    ("node1", "node2"),
    ("init", "term"),
    ("u", "v"),
]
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


def simplified(name: object) -> str:
    """Reduce a column's or an attribute's name to its letters and digits, in lower case."""
    return re.sub(r"[\W_]+", "", str(name).casefold())


def words_in(name: Any) -> str:
    """Split a name such as `edgeId` or `travel_time` into words in lower case."""
    return re.sub(r"[\W\d_]+", " ", re.sub("(?<=[a-z])(?=[A-Z])", " ", str(name)).casefold())


def columns_called(wanted: Any, names: Sequence[Any]) -> list[int]:
    """Return the places of the columns with this name, or else with another spelling of it."""
    found = [at for at, name in enumerate(names) if name == wanted]
    if found or not isinstance(wanted, str):
        return found
    return [at for at, name in enumerate(names) if simplified(name) == simplified(wanted)]


def named_ends(names: Iterable[Any]) -> tuple[int, int] | None:
    """Return the places of a pair of names such as `from` and `to`."""
    keys = list(map(simplified, names))
    for ending in ("", "id", "node", "nodeid", "name", "label", "vertex", "city", "stopid"):
        for one, other in _END_NAMES:
            if one + ending in keys and other + ending in keys:
                return keys.index(one + ending), keys.index(other + ending)
    return None


def speaks_of_direction(name: Any, values: Iterable[Any]) -> bool:
    """Tell by its name, or by some of its values, whether a column gives the edges' direction."""
    key = simplified(name)
    if _ONE_WAY_FLAG.search(key) or _TWO_WAY_FLAG.search(key) or _DIRECTION.search(words_in(name)):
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

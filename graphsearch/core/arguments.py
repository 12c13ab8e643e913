"""Checks of the arguments that adapters and searches share."""

from collections.abc import Iterable, Mapping, Set
from numbers import Number
from typing import Any, Final

from graphsearch.core.adapter import Adapter
from graphsearch.core.costs.numbers import as_number, plain, plain_label
from graphsearch.core.errors import ArgumentError, InvalidNodeError, NodeNotFoundError, show, warn

TABLE_ADVICE: Final = (
    "to turn a table into a graph, call "
    'graphsearch.adapters.ArrayGraph.from_table(table, source="from", target="to", weight="cost")'
)


def require_flag(value: Any, name: str) -> bool:
    """Return a flag as a bool. Refuse what is true only for not being empty, such as `"False"`."""
    if value is None or type(value) is bool or isinstance(plain(value), Number):
        return bool(value)
    raise ArgumentError(f"{name} must be True or False, not {show(value)}")


def is_table(value: object) -> bool:
    """Tell whether the value is a table of pandas, polars or Arrow."""
    return hasattr(type(value), "columns")


def is_missing(value: Any) -> bool:
    """Tell whether a value from a table stands for an empty cell, as NaN, NaT and NA do."""
    try:
        return not value == value  # noqa: SIM201 - a masked value is neither equal nor unequal
    except TypeError:  # pandas.NA is neither true nor false
        return True


def is_node(graph: Adapter, value: Any) -> bool:
    """Tell whether the graph would take the value as a start or a goal."""
    try:
        graph.locate(value)
    except (NodeNotFoundError, InvalidNodeError):
        return False
    return True


def locate_each(graph: Adapter, nodes: Iterable[Any], name: str) -> list[Any]:
    """Locate the nodes. If they are really a mask, or the parts of one node, say so."""
    if isinstance(nodes, str | bytes) or not isinstance(nodes, Iterable):
        raise ArgumentError(f"{name} takes a collection of nodes, such as [{show(nodes)}]")
    listed = list(nodes)
    if not graph._is_keyed and _is_mask(graph, nodes, listed):
        raise ArgumentError(
            f"{name} takes nodes, and this looks like a mask of booleans; pass the nodes for "
            "which it is true, or a set if True and False are nodes"
        )
    try:
        return list(map(graph.locate, listed))
    except NodeNotFoundError:
        if not is_node(graph, nodes):
            raise
    one = show(graph.locate(nodes))
    raise NodeNotFoundError(f"{name}={one} is one node; pass a list of {name}, such as [{one}]")


def _is_mask(graph: Adapter, given: Any, items: list[Any]) -> bool:
    if isinstance(given, Mapping):
        return any(plain(value) is False for value in given.values())
    first = items[0] if items and not isinstance(given, Set) else None
    while (isinstance(first, list) or getattr(first, "ndim", 0)) and len(first):  # type: ignore[arg-type]
        first = first[0]  # type: ignore[index]
    return type(plain(first)) is bool and bool not in map(type, graph.nodes or ())


def locate_pair(graph: Adapter, pair: Any, name: str) -> tuple[Any, ...]:
    """Locate the first two items of a pair or an edge, one of several in the argument `name`."""
    try:
        return graph.locate(pair[0]), graph.locate(pair[1]), *map(plain_label, pair[2:])
    except NodeNotFoundError:
        if not is_node(graph, pair):
            raise
    raise NodeNotFoundError(
        f"{name} holds {show(pair)}, which is one node; pass a list of pairs, such as [(a, b)]"
    )


def warn_of_dropped_numbers(given: Any, name: str, instead: str | None = None) -> None:
    """Warn if a mapping to numbers was passed where only its keys count."""
    if isinstance(given, Mapping) and any(
        as_number(value) and not isinstance(plain(value), bool) for value in given.values()
    ):
        warn(
            f"{name}= uses only the keys of this mapping, and its numbers change no cost; "
            f"pass a list of the keys{f', or pass it as {instead}=' if instead else ''}"
        )

"""Checks of the arguments that adapters and searches share."""

from collections.abc import Iterable, Mapping
from numbers import Number
from typing import Any, Final

from graphsearch.core.capabilities import Capabilities
from graphsearch.core.costs import as_number, plain, plain_label
from graphsearch.core.errors import ArgumentError, NodeNotFoundError, show, warn
from graphsearch.core.nodes import N
from graphsearch.core.signatures import is_async

TABLE_ADVICE: Final = (
    "to turn a table into a graph, call "
    'graphsearch.adapters.ArrayGraph.from_table(table, source="from", target="to", weight="cost")'
)


def require_flag(value: Any, name: str) -> bool:
    """Return a flag as a bool. Refuse what is true only for not being empty, such as `"False"`."""
    if value is None or type(value) is bool or isinstance(plain(value), Number):
        return bool(value)
    raise ArgumentError(f"{name} must be True or False, not {show(value)}")


def require_not_async(function: Any, name: str) -> None:
    """Refuse an `async` function, whose unawaited answer would pass for true or for a list."""
    if is_async(function):
        raise async_function(name)


def async_function(name: str) -> ArgumentError:
    """Build the error for an `async` function."""
    return ArgumentError(
        f"{name} must be a plain function, not an async one; a search cannot await. "
        "Wrap the call in asyncio.run, and run the search in a thread"
    )


def is_table(value: object) -> bool:
    """Tell whether the value is a table of pandas, polars or Arrow."""
    return hasattr(type(value), "columns")


def is_missing(value: Any) -> bool:
    """Tell whether a value from a table stands for an empty cell, as NaN, NaT and NA do."""
    try:
        return not value == value  # noqa: SIM201 - a masked value is neither equal nor unequal
    except TypeError:  # pandas.NA is neither true nor false
        return True


def require_collection(nodes: Iterable[N], name: str) -> Iterable[N]:
    """Return the nodes, unless a single one was passed where a collection belongs."""
    if isinstance(nodes, str | bytes) or not isinstance(nodes, Iterable):
        raise ArgumentError(f"{name} takes a collection of nodes, such as [{show(nodes)}]")
    return nodes


def locate_each(graph: Capabilities[N], nodes: Iterable[Any], name: str) -> list[N]:
    """Locate the nodes. If they are really the parts of one node, such as a cell, say so."""
    try:
        return [graph.locate(node) for node in require_collection(nodes, name)]
    except NodeNotFoundError:
        if not graph.is_node(nodes):
            raise
    one = show(graph.locate(nodes))
    raise NodeNotFoundError(f"{name}={one} is one node; pass a list of {name}, such as [{one}]")


def locate_pair(graph: Capabilities[N], pair: Any, name: str) -> tuple[Any, ...]:
    """Locate the first two items of a pair or an edge, one of several in the argument `name`."""
    try:
        return graph.locate(pair[0]), graph.locate(pair[1]), *map(plain_label, pair[2:])
    except NodeNotFoundError:
        if not graph.is_node(pair):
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

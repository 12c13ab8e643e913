"""What a node is, and the value that stands for none."""

import enum
from collections.abc import Hashable, Sequence
from typing import Any, Final, TypeAlias, TypeVar

from graphsearch.core.errors import InvalidNodeError, NodeNotFoundError, show
from graphsearch.core.storing.pickling import restore

N = TypeVar("N", bound=Hashable)

Point: TypeAlias = Sequence[float]
Cell: TypeAlias = tuple[Any, ...]  # an int for each axis; `Any` lets it pass for a pair of ints


class Unset(enum.Enum):
    """Marks an argument that was left out. `None` cannot, since it is a valid node."""

    UNSET = enum.auto()

    def __repr__(self) -> str:
        return "..."

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        return restore, ("UNSET",)


UNSET: Final = Unset.UNSET
"""Stands for no node, where `None` could be one. `Distances.parent` gives it for a start."""


def require_hashable(node: object, role: str = "the node") -> None:
    """Raise unless the node can be a dict key."""
    try:
        hash(node)
    except TypeError:
        raise InvalidNodeError(
            f"{role} {show(node)} is unhashable, and nodes must be hashable; "
            "use a tuple or a frozenset, or give an ImplicitGraph a key=, such as key=tuple"
        ) from None


def node_not_found(node: object) -> NodeNotFoundError:
    """Build the error for a start or goal that the graph does not have."""
    return NodeNotFoundError(f"node {show(node)} is not in the graph")

"""A set of nodes, given as a boolean array with an entry for each."""

from collections.abc import Collection, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphsearch.core.arc_sources import Arrays
from graphsearch.core.errors import ArgumentError, NodeNotFoundError
from graphsearch.core.storing.pickling import Stored


def as_mask(given: Any, shape: tuple[int, ...], name: str) -> NDArray[np.bool_] | None:
    """Return an array or nested lists of booleans as an array. Anything else gives None."""
    first = given
    while isinstance(first, list) and first:
        first = first[0]
    if not (type(first) is bool or getattr(first, "dtype", None) == np.bool_):
        if len(shape) > 1 and getattr(given, "shape", None) == shape and shape[1:] != (2,):
            raise ArgumentError(f"{name} has the grid's shape, so as a mask it must hold booleans")
        return None
    try:
        mask = np.ma.filled(given, False) if hasattr(given, "mask") else np.asarray(given)
    except ValueError:
        raise ArgumentError(f"{name} is a ragged mask; it needs the shape {shape}") from None
    if mask.dtype != bool:
        return None
    if mask.shape != shape:
        raise ArgumentError(f"{name} is a mask of shape {mask.shape}, and the graph's is {shape}")
    return mask


class NodeMask(Stored, Collection[Any]):
    """The nodes of `arrays` for which a mask is true. It keeps its own copy."""

    def __init__(self, arrays: Arrays, mask: NDArray[np.bool_]) -> None:
        self._arrays = arrays
        self.mask: NDArray[np.bool_] = np.ascontiguousarray(mask != 0)
        self.mask.flags.writeable = False

    def __contains__(self, node: Any) -> bool:
        arrays: Any = self._arrays
        try:
            return self.mask.item(
                arrays.index(arrays.geometry.locate(node) if arrays.is_grid else node)
            )
        except NodeNotFoundError:  # a subclass may add nodes of its own
            return False

    def __iter__(self) -> Iterator[Any]:
        return iter(self._arrays.labels(np.flatnonzero(self.mask)))

    def __len__(self) -> int:
        return int(np.count_nonzero(self.mask))


def hidden_with(arrays: Arrays, nodes: Collection[Any]) -> NDArray[np.bool_] | None:
    """Return the graph's mask of hidden nodes with these added; None if there are none."""
    if isinstance(nodes, NodeMask):
        mask = nodes.mask
    elif nodes:
        mask = np.zeros(arrays.shape, bool)
        mask.put(list(map(arrays.index, nodes)), True)
    else:
        return arrays.hidden
    return mask if arrays.hidden is None else mask | arrays.hidden

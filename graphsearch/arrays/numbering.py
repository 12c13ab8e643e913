"""The user's node labels, numbered from 0."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import count
from typing import Any, Final, Generic

import numpy as np
from numpy.typing import NDArray

from graphsearch.core.costs.numbers import as_number, is_numpy_time, plain
from graphsearch.core.errors import InvalidGraphError, NodeNotFoundError, show
from graphsearch.core.nodes import N, node_not_found, require_hashable
from graphsearch.core.storing.pickling import Stored

MAX_INDEX: Final = 2**31 - 2  # kernels number nodes and arcs in 32 bits


class Numbering(Stored, Generic[N]):
    """Distinct labels in a fixed order. A `range` of them takes no memory."""

    def __init__(self, labels: Iterable[N]) -> None:
        self.labels: Sequence[Any]
        self._numbers: dict[N, int] = {}
        self._offset: int | None = None
        if isinstance(labels, range) and labels.step == 1:
            self.labels, self._offset = labels, labels.start
        else:
            self.labels = tuple(labels)
            with suppress(TypeError):
                self._numbers = dict(zip(self.labels, count()))
            if len(self._numbers) < len(self.labels):
                _require_distinct(self.labels)
        self._count = len(self.labels)

    def __len__(self) -> int:
        return self._count

    def index(self, node: Any) -> int:
        """Return the node's number, or raise `NodeNotFoundError`."""
        if self._offset is None:
            try:
                return self._numbers[node]
            except (KeyError, TypeError):
                if (number := self._by_python_time(node)) is not None:
                    return number
        else:
            value = node if type(node) is int else as_number(node)
            if value is not None and 0 <= value - self._offset < self._count and value % 1 == 0:
                return int(value) - self._offset
        require_hashable(node)
        if self._offset == 0 and isinstance(node, str):  # such as the name of an igraph vertex
            raise NodeNotFoundError(
                f"{node_not_found(node)}, whose nodes are indices from 0; pass the node's index"
            )
        raise node_not_found(node)

    def _by_python_time(self, node: Any) -> int | None:
        """Find a `datetime64` or `timedelta64` by the value of its `item()`, or the reverse."""
        require_hashable(node)
        return self._python_times.get(node, self._numbers.get(plain(node)))

    @cached_property
    def _python_times(self) -> dict[Any, int]:
        return {plain(label): at for at, label in enumerate(self.labels) if is_numpy_time(label)}

    def take(self, indices: NDArray[np.integer[Any]]) -> list[N]:
        """Return the labels with these numbers."""
        if self._offset is None or abs(self._offset) > 2**62:
            return list(map(self.labels.__getitem__, indices.tolist()))
        return (indices.astype(np.int64) + self._offset).tolist()  # type: ignore[no-any-return]


def _require_distinct(labels: Iterable[Any]) -> None:
    seen = set()
    for label in labels:
        require_hashable(label)
        if label in seen:
            raise InvalidGraphError(f"node {show(label)} is listed twice")
        seen.add(label)

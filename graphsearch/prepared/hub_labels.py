"""Hub labels as plain arrays, which check themselves before a kernel sees them."""

from typing import Any, ClassVar

import numpy as np
from attrs import define, field
from numpy.typing import NDArray

from graphsearch.arrays.compressed_rows import owners, read_only, require_rows
from graphsearch.core.errors import InvalidGraphError
from graphsearch.core.storing.pickling import restore


@define(eq=False, getstate_setstate=False)
class HubLabels:
    """For each node of an undirected graph, its costs to some hubs.

    The labels of any two nodes share a hub on a cheapest path between them. Node `i` owns the
    entries from `first[i]` up to `first[i + 1]`, in rising order of their hubs.

    Attributes:
        onward: The next node on the way to each entry's hub; -1 at the hub itself.
        trails: The kernels' own layout of those ways, once they have made one.
    """

    PARTS: ClassVar = ("first", "hubs", "costs", "onward")
    has_labels: ClassVar = True

    first: NDArray[np.int32]
    hubs: NDArray[np.int32]
    costs: NDArray[np.float64]
    onward: NDArray[np.int32]
    trails: Any = field(default=None, init=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return restore, ("HubLabels", *(getattr(self, name) for name in self.PARTS))

    @property
    def size(self) -> int:
        """The number of nodes."""
        return len(self.first) - 1

    def __attrs_post_init__(self) -> None:
        for name in self.PARTS:
            setattr(self, name, read_only(getattr(self, name)))
        require_rows(self.first, self.hubs, self.size)
        _require(len(self.hubs) == len(self.costs) == len(self.onward) < 2**30)
        _require(np.diff(self.first).all() and np.isfinite(self.costs).all())

    def owners(self) -> NDArray[np.int32]:
        """Return the node of each entry."""
        return owners(self.first)

    def followers(self) -> NDArray[np.int32]:
        """Return the onward node's entry for the same hub, which must cost less; -1 at a hub."""
        entries = np.left_shift(self.owners(), 32, dtype=np.int64) + self.hubs
        wanted = np.left_shift(self.onward, 32, dtype=np.int64) + self.hubs
        found = entries.searchsorted(wanted).clip(max=len(entries) - 1)
        leads_on = (entries[found] == wanted) & (self.costs[found] < self.costs)
        _require((entries[1:] > entries[:-1]).all() and (leads_on | (self.onward == -1)).all())
        return np.where(leads_on, found, -1).astype(np.int32)


def _require(holds: object) -> None:
    if not holds:
        raise InvalidGraphError("the hub labels do not fit each other")

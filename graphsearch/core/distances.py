"""What `distances` returns: a mapping from each reached node to its cost."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, Any

from graphsearch.core.costs import as_float, overflowing_sum
from graphsearch.core.errors import (
    MissingCapabilityError,
    NodeNotFoundError,
    NoPathError,
    show,
    show_walk,
)
from graphsearch.core.protocols import UNSET, N, Unset

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from graphsearch.core.views import ArrayView


class Distances(Mapping[N, float]):
    """The lowest cost to each node that was reached, in no particular order.

    Attributes:
        engine: `"python"` or `"native"`.
        reverse: Whether the costs are to the starts rather than from them.
    """

    def __init__(self, locate: Callable[[Any], N], engine: str, reverse: bool) -> None:
        self._locate = locate
        self.engine = engine
        self.reverse = reverse

    @abstractmethod
    def parent(self, node: N) -> N | Unset:
        """Return the node's neighbour on the way to its start.

        A start has none, nor has a node that was not reached. Both give `graphsearch.UNSET`,
        since `None` can be a node.
        """

    @property
    @abstractmethod
    def array(self) -> "NDArray[np.float64]":
        """The costs in the order of `graph.nodes` or in the grid's shape; `inf` if unreached."""

    def path_to(self, node: N) -> list[N]:
        """Return a cheapest path from a start to the node.

        With `reverse=True` it runs from the node to a start, the way the edges point.
        """
        if node.__hash__ is None or node not in self:
            node = self._locate(node)
            if node not in self:
                raise NoPathError(f"node {show(node)} was not reached")
        path = [self._locate(node) if self.engine == "native" else node]
        while (parent := self.parent(path[-1])) is not UNSET:
            path.append(parent)
        return path if self.reverse else path[::-1]

    def __repr__(self) -> str:
        return f"<Distances to {len(self)} nodes>"


class TreeDistances(Distances[N]):
    """Distances held in dicts."""

    def __init__(
        self,
        cost: dict[N, float],
        parent: dict[N, N],
        view: "ArrayView | None",
        locate: Callable[[Any], N],
        engine: str,
        reverse: bool,
    ) -> None:
        super().__init__(locate, engine, reverse)
        self._cost, self._parent, self._view = cost, parent, view
        if engine == "python" and not {inf, -inf}.isdisjoint(cost.values()):
            node = next(node for node in cost if abs(cost[node]) == inf)
            raise overflowing_sum(f"along {show_walk(self.path_to(node))}")

    def __getitem__(self, node: N) -> float:
        cost = self._cost.get(node)
        return self._cost[self._respelt(node)] if cost is None else cost

    def _respelt(self, node: N) -> N:
        """Return the node as an array graph spells it, such as a `datetime64` for a `date`."""
        try:
            return node if self._view is None else self._locate(node)
        except NodeNotFoundError:
            return node

    def __iter__(self) -> Iterator[N]:
        return iter(self._cost)

    def __len__(self) -> int:
        return len(self._cost)

    def parent(self, node: N) -> N | Unset:
        node = node if node in self._cost else self._respelt(node)
        return self._parent.get(node, UNSET) if node in self._cost else UNSET

    @cached_property
    def array(self) -> "NDArray[np.float64]":
        if self._view is None:
            raise MissingCapabilityError(
                "`.array` needs a Grid or an ArrayGraph; see ArrayGraph.from_graph"
            )
        import numpy as np

        nodes: Any = self._cost
        array = np.full(self._view.shape, inf)
        costs = list(map(as_float, self._cost.values(), nodes))
        array.put(list(map(self._view.index, nodes)), costs)
        return array

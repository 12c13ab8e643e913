"""Graphs that exist only as a function, and may be infinite."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import repeat
from typing import Any, Generic

from graphsearch.core.errors import ArgumentError, InvalidGraphError, show
from graphsearch.core.protocols import N


class ImplicitGraph(Generic[N]):
    """A graph given by a function from a node to what follows it.

    Costs are checked as a search meets them, so a negative edge that it never meets
    goes unnoticed.

    Args:
        successors: Gives a node's neighbours, each at cost 1.
        weighted: If true, the function gives `(neighbour, cost)` pairs.
        predecessors: The same for the edges into a node. Only backward searches need it.
        labelled: If true, each item ends with a label, such as the move made:
            `(neighbour, label)` or `(neighbour, cost, label)`. See `Result.labels`.

    Examples:
        >>> import graphsearch as gs
        >>> from graphsearch.adapters import ImplicitGraph
        >>> gs.bfs(ImplicitGraph(lambda n: [n + 1, n * 2]), 1, 10).path
        [1, 2, 4, 5, 10]
    """

    directed = True

    def __init__(
        self,
        successors: Callable[[N], Iterable[Any]],
        *,
        weighted: bool = False,
        predecessors: Callable[[N], Iterable[Any]] | None = None,
        labelled: bool = False,
    ) -> None:
        if not callable(successors) or not (predecessors is None or callable(predecessors)):
            raise ArgumentError("ImplicitGraph takes functions from a node to its neighbours")
        self._forward, self._backward = successors, predecessors
        self.unit_costs = not weighted
        self.labelled = labelled

    def successors(self, node: N) -> Iterable[tuple[N, float]]:
        """Give `(neighbour, cost)` for each edge out of the node."""
        return self._pairs(node, self._forward(node))

    @property
    def predecessors(self) -> Callable[[N], Iterable[tuple[N, float]]] | None:
        """The counterpart of `successors` for edges into a node, if a function was given."""
        backward = self._backward
        return None if backward is None else lambda node: self._pairs(node, backward(node))

    def labelled_successors(self, node: N) -> Iterable[tuple[N, float, Any]]:
        """Give `(neighbour, cost, label)` for each edge out of the node."""
        return self._triples(node, self._forward(node))

    def _pairs(self, node: N, items: Iterable[Any]) -> Iterable[tuple[N, float]]:
        if items is None:
            raise InvalidGraphError(
                f"the function returned None for node {show(node)}; return its neighbours, "
                "or an empty list"
            )
        if self.labelled:
            return ((neighbour, cost) for neighbour, cost, _ in self._triples(node, items))
        if self.unit_costs:
            return zip(items, repeat(1))
        return items.items() if isinstance(items, dict) else items

    def _triples(self, node: N, items: Iterable[Any]) -> Iterator[tuple[N, float, Any]]:
        length = 2 if self.unit_costs else 3
        for item in items.items() if isinstance(items, Mapping) else items:
            if not isinstance(item, tuple | list) or len(item) != length:
                shape = "(neighbour, label)" if self.unit_costs else "(neighbour, cost, label)"
                raise InvalidGraphError(
                    f"node {show(node)} has the successor {show(item)}, which is not {shape}"
                )
            yield item[0], 1 if self.unit_costs else item[1], item[-1]

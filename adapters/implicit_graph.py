"""Graphs that exist only as a function, and may be infinite."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, islice, repeat
from typing import Any, Generic

from graphsearch.core.adapter import Adapter
from graphsearch.core.arc_sources import NeighbourFunction
from graphsearch.core.arguments import async_function, require_flag, require_not_async
from graphsearch.core.costs import as_number
from graphsearch.core.errors import ArgumentError, InvalidGraphError, show, warn
from graphsearch.core.nodes import N


class ImplicitGraph(Adapter, Generic[N]):
    """A graph given by a function from a node to what follows it.

    Costs are checked as a search meets them, so a negative edge that it never meets
    goes unnoticed.

    Args:
        successors: Gives a node's neighbours, each at cost 1.
        weighted: If true, the function gives `(neighbour, cost)` pairs.
        predecessors: The same for the edges into a node. Backward searches need it, and with it
            `shortest_path` works from both ends.
        labelled: If true, each item ends with a label, such as the move made:
            `(neighbour, label)` or `(neighbour, cost, label)`. See `Result.labels`.

    Raises:
        ArgumentError: `successors` or `predecessors` is not a plain function.

    Examples:
        >>> import graphsearch as gs
        >>> from graphsearch.adapters import ImplicitGraph
        >>> gs.bfs(ImplicitGraph(lambda n: [n + 1, n * 2]), 1, 10).path
        [1, 2, 4, 5, 10]
    """

    directed = True
    _is_fetched = True
    _first_answer_seen = False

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
        require_not_async(successors, "the successor function")
        require_not_async(predecessors, "predecessors")
        self._forward, self._backward = successors, predecessors
        self.unit_costs = not require_flag(weighted, "weighted")
        self.labelled = require_flag(labelled, "labelled")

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
        if not self._first_answer_seen:
            items = self._inspected(node, items)
        if self.labelled:
            return ((neighbour, cost) for neighbour, cost, _ in self._triples(node, items))
        if self.unit_costs:
            return zip(items, repeat(1))
        return items.items() if isinstance(items, dict) else items

    @property
    def _has_quick_predecessors(self) -> bool:
        return self._backward is not None

    def _gives_costs(self, tail: N) -> bool:
        return not self.unit_costs

    def _arc_source(self, backward: bool) -> NeighbourFunction | None:
        function = self._backward if backward else self._forward
        if function is None:
            return None
        return NeighbourFunction(function, not self.unit_costs, self.labelled, self._pairs)

    def _inspected(self, node: N, items: Any) -> Iterable[Any]:
        """Look for the usual slips in the function's first answer, and return that answer."""
        if inspect.isawaitable(items) or inspect.isasyncgen(items):
            if inspect.iscoroutine(items):
                items.close()  # or Python would warn that it was never awaited
            raise async_function("the successor function")
        if self.labelled or not self.unit_costs:
            self._first_answer_seen = True
            return items  # type: ignore[no-any-return]
        if isinstance(items, dict) and any(as_number(c) not in (None, 1) for c in items.values()):
            warn(
                f"the function maps the neighbours of {show(node)} to numbers, but each edge "
                "counts 1; pass weighted=True, or return the keys alone"
            )
        rest = iter(items)
        first = list(islice(rest, 1))
        self._first_answer_seen = bool(first)
        self._hint = _missing_flag(node, *first) if first else None
        return chain(first, rest)

    def _triples(self, node: N, items: Iterable[Any]) -> Iterator[tuple[N, float, Any]]:
        length = 2 if self.unit_costs else 3
        for item in items.items() if isinstance(items, Mapping) else items:
            if not isinstance(item, tuple | list) or len(item) != length:
                shape = "(neighbour, label)" if self.unit_costs else "(neighbour, cost, label)"
                raise InvalidGraphError(
                    f"node {show(node)} has the successor {show(item)}, which is not {shape}"
                )
            yield item[0], 1 if self.unit_costs else item[1], item[-1]


def _missing_flag(node: object, item: Any) -> str | None:
    """Name the flag that would fit, if the item is a neighbour with something after it."""
    if not isinstance(item, tuple | list) or len(item) != 2 or _shape(item[0]) != _shape(node):
        return None
    kind, flag = ("label", "labelled") if as_number(item[1]) is None else ("cost", "weighted")
    return (
        f"graphsearch: {show(item)}, a successor of {show(node)}, was taken for a node. "
        f"If it is a (neighbour, {kind}) pair, give ImplicitGraph {flag}=True"
    )


def _shape(node: object) -> object:
    return set(map(type, node)) if isinstance(node, tuple) else type(node)

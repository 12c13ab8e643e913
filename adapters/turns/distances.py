"""The distances of a graph with turns, read from those of its states."""

from collections.abc import Callable, Iterator
from functools import cached_property
from math import inf
from typing import Any, NoReturn

from graphsearch.core.distances import Distances
from graphsearch.core.errors import MissingCapabilityError, NodeNotFoundError
from graphsearch.core.nodes import N


class TurnDistances(Distances[N]):
    """A node costs what its cheapest state does. In reverse, that is the one for starting there.

    The best way to a node need not begin the best way past it, so a node has no `parent`.
    """

    def __init__(self, found: Distances[Any], states: Any, locate: Callable[[Any], N]) -> None:
        super().__init__(locate, found.engine, found.reverse)
        self._found, self._states, self._arrays = found, states, states.base._numbered_arrays()

    def _best_state(self, node: N) -> Any:
        try:
            states = self._states.states_of(node if self._arrays is None else self._locate(node))
        except NodeNotFoundError:
            states = []
        if not (reached := [state for state in states if state in self._found]):
            raise KeyError(node)
        return reached[0] if self.reverse else min(reached, key=self._found.__getitem__)

    def __getitem__(self, node: N) -> float:
        return self._found[self._best_state(node)]

    @cached_property
    def _nodes(self) -> list[N]:
        return list(dict.fromkeys(self._states.nodes_of(list(self._found))))

    def __iter__(self) -> Iterator[N]:
        return iter(self._nodes)

    def __len__(self) -> int:
        return len(self._nodes)

    def parent(self, node: N) -> NoReturn:
        raise MissingCapabilityError(
            "with turns, the next step depends on the one before, so a chain of single steps may "
            "take a banned turn; read the whole path with path_to"
        )

    def origin(self, node: N) -> N:
        return self._states.node_of(self._found.origin(self._best_state(self._reached(node))))  # type: ignore[no-any-return]

    def path_to(self, node: N) -> list[N]:
        return self._states.nodes_of(self._found.path_to(self._best_state(self._reached(node))))  # type: ignore[no-any-return]

    @cached_property
    def array(self) -> Any:
        import numpy as np

        if not hasattr(self._states, "places"):
            return self._as_array(self)
        costs = np.full(self._numbered().result_shape, inf)
        np.minimum.at(costs, self._states.places, self._found.array)
        return costs

    @cached_property
    def origin_array(self) -> Any:
        import numpy as np

        origins, index = np.full(self.array.shape, -1, np.int32), self._numbered().index
        origins.put(list(map(index, self)), [index(self.origin(node)) for node in self])
        return origins

"""Distances that stay in the arrays a kernel wrote, with no Python object for each node."""

from collections.abc import Callable, ItemsView, Iterator, ValuesView
from functools import cached_property
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphsearch.core.arc_sources import Arrays
from graphsearch.core.distances import Distances
from graphsearch.core.errors import NodeNotFoundError
from graphsearch.core.nodes import UNSET, N, Unset


class DenseDistances(Distances[N]):
    """A cost and a parent for every node of the graph, reached or not."""

    _arrays: Arrays

    def __init__(
        self,
        costs: NDArray[np.float64],
        parents: NDArray[np.int32],
        integral: bool,
        arrays: Arrays,
        locate: Callable[[Any], N],
        reverse: bool,
    ) -> None:
        super().__init__(locate, "native", reverse)
        self._costs, self._parents, self._arrays = costs, parents, arrays
        self._integral = integral

    def _index(self, node: N) -> int:
        located: Any = self._locate(node)
        return self._arrays.index(located)

    def __getitem__(self, node: N) -> float:
        try:
            cost: float = self._costs.item(self._index(node))
        except NodeNotFoundError:
            cost = inf
        if cost == inf:
            raise KeyError(node)
        return int(cost) if self._integral else cost

    def __iter__(self) -> Iterator[N]:
        return iter(self._arrays.labels(np.flatnonzero(self._costs < inf)))

    def __len__(self) -> int:
        return int(np.count_nonzero(self._costs < inf))

    def _reached_costs(self) -> Iterator[float]:
        costs = self._costs[self._costs < inf]
        numbers: list[float] = (costs.astype(np.int64) if self._integral else costs).tolist()
        return iter(numbers)

    def values(self) -> ValuesView[float]:
        return _Values(self)

    def items(self) -> ItemsView[N, float]:
        return _Items(self)

    def parent(self, node: N) -> N | Unset:
        index = self._index(node)
        parent = self._parents[index : index + 1]
        # A node that was not reached may still hold a parent from an earlier search.
        if parent[0] < 0 or self._costs[index] == inf:
            return UNSET
        return self._arrays.labels(parent)[0]  # type: ignore[no-any-return]

    def path_to(self, node: N) -> list[N]:
        parents, path = self._parents.data, [place := self._index(self._reached(node))]
        while (place := parents[place]) >= 0:
            path.append(place)
        return self._arrays.labels(np.array(path if self.reverse else path[::-1], np.int32))

    def origin(self, node: N) -> N:
        place = self._index(self._reached(node))
        return self._arrays.labels(self._origin_places[place : place + 1])[0]  # type: ignore[no-any-return]

    @cached_property
    def _origin_places(self) -> NDArray[np.int32]:
        return self.origin_array.flatten()  # a copy, as the user may write to that

    @cached_property
    def parent_array(self) -> NDArray[np.int32]:
        parents = np.where(self._costs < inf, self._parents, np.int32(-1))
        return parents.reshape(self._arrays.result_shape)

    @cached_property
    def array(self) -> NDArray[np.float64]:
        return self._costs.reshape(self._arrays.result_shape).copy()  # the user may write to it


class _Values(ValuesView[float]):
    _mapping: DenseDistances[Any]

    def __iter__(self) -> Iterator[float]:
        return self._mapping._reached_costs()


class _Items(ItemsView[N, float]):
    _mapping: DenseDistances[N]

    def __iter__(self) -> Iterator[tuple[N, float]]:
        return zip(self._mapping, self._mapping._reached_costs(), strict=True)

"""What `distances` returns for a `BatchGraph`."""

from collections.abc import ItemsView, Iterator, ValuesView
from math import inf
from typing import Any, Final

import numpy as np

from graphsearch import kernels
from graphsearch.arrays.batch_forms import Array, as_floats, form_of
from graphsearch.core.distances import Distances
from graphsearch.core.errors import ArgumentError, NoPathError, show
from graphsearch.core.nodes import UNSET
from graphsearch.engines.batches.tree import BatchTree, new_table, numbers_to

_STATES_UNPACKED_AT_ONCE: Final = 4096


class BatchDistances(Distances[Any]):
    """Distances in the search's own table and arrays, with no Python object for a packed state."""

    def __init__(self, tree: BatchTree, engine: str) -> None:
        self.engine, self.reverse, self._is_cut_short = engine, False, not tree.is_complete
        self._form, self._table = tree.form, tree.table
        self._costs, self._parents = tree.costs, tree.parents
        self._is_whole = tree.is_native and "f" not in tree.kinds
        # An unknown state has the number -1, and so gets the last cost.
        self._costs.resize(len(tree) + 1, refcheck=False)
        self._parents.resize(len(tree), refcheck=False)
        self._costs[-1] = inf
        self._count = int(np.count_nonzero(self._costs < inf))

    def _numbers_of(self, states: Any) -> Array:
        batch, fits = self._form.of_queries(states)
        numbers: Array = self._table.find(batch)
        return numbers if fits is True else np.where(fits, numbers, -1)

    def _number_of(self, state: Any) -> int:
        """Return a state's number, or -1 if it was not reached."""
        try:
            number = int(self._numbers_of([state])[0])
        except ArgumentError:  # it has another shape
            return -1
        return number if self._costs[number] < inf else -1

    def _costs_of(self, states: Any, default: float) -> Array:
        costs: Array = self._costs[self._numbers_of(states)]
        if default != inf:
            costs[costs == inf] = default
        return costs if (floats := as_floats(costs, set())) is None else floats

    def _as_given(self, costs: Array) -> list[Any]:
        return (costs.astype(np.int64) if self._is_whole else costs).tolist()  # type: ignore[no-any-return]

    def __getitem__(self, node: Any) -> float:
        if (number := self._number_of(node)) < 0:
            raise KeyError(node)
        return self._as_given(self._costs[number : number + 1])[0]  # type: ignore[no-any-return]

    def _runs(self) -> Iterator[Array]:
        """Yield the numbers of the reached states, a few at a time."""
        for first in range(0, len(self._costs), _STATES_UNPACKED_AT_ONCE):
            costs = self._costs[first : first + _STATES_UNPACKED_AT_ONCE]
            yield (first + np.flatnonzero(costs < inf)).astype(np.int32)

    def __iter__(self) -> Iterator[Any]:
        for numbers in self._runs():
            yield from self._table.take(numbers)

    def __len__(self) -> int:
        return self._count

    def values(self) -> ValuesView[float]:
        return _Values(self)

    def items(self) -> ItemsView[Any, float]:
        return _Items(self)

    def parent(self, node: Any) -> Any:
        if (number := self._number_of(node)) < 0 or self._parents[number] < 0:
            return UNSET
        return self._table.take(self._parents[number : number + 1])[0]

    def path_to(self, node: Any) -> list[Any]:
        if (number := self._number_of(node)) < 0:
            raise NoPathError(f"node {show(node)} was not reached")
        return list(self._table.take(numbers_to(self._parents, number)))

    def origin(self, node: Any) -> Any:
        return self.path_to(node)[0]

    @property
    def array(self) -> Any:
        return self._numbered()  # which refuses

    def __getstate__(self) -> Any:
        states = self._table.take(np.arange(len(self._table), dtype=np.int32))
        return vars(self) | {"_form": None, "_table": states}

    def __setstate__(self, state: Any) -> None:
        vars(self).update(state, _form=form_of(state["_table"][0]))
        self._table = new_table(self._form, not kernels.WHY_MISSING)
        self._table.add(state["_table"])


class _Values(ValuesView[float]):
    _mapping: BatchDistances

    def __iter__(self) -> Iterator[float]:
        for numbers in self._mapping._runs():
            yield from self._mapping._as_given(self._mapping._costs[numbers])

    def __contains__(self, value: object) -> bool:
        return any(value == cost for cost in self)


class _Items(ItemsView[Any, float]):
    _mapping: BatchDistances

    def __iter__(self) -> Iterator[tuple[Any, float]]:
        return zip(self._mapping, self._mapping.values(), strict=True)

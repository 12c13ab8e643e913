"""The parts of a search in batches, in plain Python. kernels/batches/ has their twins."""

from collections.abc import Iterable
from heapq import heappop, heappush
from math import inf
from typing import Any, NamedTuple

import numpy as np

from graphsearch.arrays.batch_forms import Array, require_listable
from graphsearch.core.costs.limit import CostLimit
from graphsearch.core.costs.numbers import add_costs, overflowing_sum


class Edges(NamedTuple):
    """The edges out of a batch of numbered states: `batch[places[i]] -> heads[i]`.

    Attributes:
        steps: Each edge's cost, or None if every edge costs 1.
        labels: Each edge's label, if there are labels.
    """

    batch: Array
    places: Array
    heads: Array
    steps: Array | None
    labels: Array | None


class StateTable:
    """Numbers hashable states from 0, in order of arrival."""

    def __init__(self) -> None:
        self._states: list[Any] = []
        self._numbers: dict[Any, int] = {}

    def __len__(self) -> int:
        return len(self._states)

    def add(self, states: Iterable[Any]) -> Array:
        """Return each state's number. A state that is new gets the next one."""
        numbers = []
        for state in states:
            try:
                number = self._numbers.setdefault(state, len(self._states))
            except TypeError:
                require_listable(state)
                raise
            if number == len(self._states):
                self._states.append(state)
            numbers.append(number)
        return np.array(numbers, np.int32)

    def find(self, states: Iterable[Any]) -> Array:
        """Return each state's number, or -1 if it has none."""
        try:
            return np.array([self._numbers.get(state, -1) for state in states], np.int32)
        except TypeError:
            for state in states:
                require_listable(state)
            raise

    def take(self, numbers: Array) -> Any:
        """Return a new batch of the states that have these numbers."""
        return [self._states[number] for number in numbers.tolist()]

    def truncate(self, count: int) -> None:
        """Forget all but the first `count` states."""
        while len(self._states) > count:
            del self._numbers[self._states.pop()]


class RowTable(StateTable):
    """Numbers the rows of 2-D arrays, by their bytes."""

    def __init__(self, dtype: np.dtype[Any], length: int) -> None:
        super().__init__()
        self._dtype, self._length = dtype, length

    def add(self, states: Iterable[Any]) -> Array:
        """Return each row's number. A row that is new gets the next one."""
        return super().add(row.tobytes() for row in states)

    def find(self, states: Iterable[Any]) -> Array:
        """Return each row's number, or -1 if it has none."""
        return super().find(row.tobytes() for row in states)

    def take(self, numbers: Array) -> Any:
        """Return a new array of the rows that have these numbers."""
        joined = bytearray().join(super().take(numbers))
        return np.frombuffer(joined, self._dtype).reshape(len(numbers), self._length)


def relax(
    costs: Array,
    parents: Array,
    edges: Edges,
    first_open: int,
    max_cost: CostLimit,
    kinds: set[str],
) -> Array:
    """Take each edge that makes its head cheaper, and return the positions of those edges.

    A state whose number is below `first_open` stays as it is. Only the kernel needs `kinds`.
    """
    tails, taken = edges.batch[edges.places].tolist(), []
    steps = [1] * len(tails) if edges.steps is None else edges.steps.tolist()
    for edge, (tail, head, step) in enumerate(zip(tails, edges.heads.tolist(), steps, strict=True)):
        if head >= first_open and max_cost.admits(cost := add_costs(costs[tail], step)):
            if abs(cost) == inf == abs(costs[head]) or cost == -inf:
                raise overflowing_sum(f"{costs[tail]} and {step}")
            if cost < costs[head]:
                costs[head], parents[head] = cost, tail
                taken.append(edge)
    return np.array(taken, np.int64)


class Frontier:
    """A heap of numbered states. The lowest score is first, then the lowest tie, then number."""

    def __init__(self) -> None:
        self._heap: list[tuple[Any, float, int]] = []
        self._waiting: set[int] = set()
        self._taken_before: set[int] = set()

    def push(self, numbers: Array, scores: Array, ties: Array) -> None:
        """Add states, or add them again with lower scores."""
        for entry in zip(scores.tolist(), ties.tolist(), numbers.tolist(), strict=True):
            heappush(self._heap, entry)
            self._waiting.add(entry[-1])

    def pop(self, count: int, below: Any) -> tuple[Array, Array]:
        """Take the best states that score below a bound, until `count` are taken for a first time.

        Return those, and apart from them the states that were taken before.
        """
        fresh: list[int] = []
        again: list[int] = []
        while self._heap and len(fresh) < count and self._heap[0][0] < below:
            *_, state = heappop(self._heap)
            if state in self._waiting:  # or else this is an older entry for it
                (again if state in self._taken_before else fresh).append(state)
                self._waiting.remove(state)
                self._taken_before.add(state)
        return np.array(fresh, np.int32), np.array(again, np.int32)

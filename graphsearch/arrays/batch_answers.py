"""Call the user's functions of a batch, and check what they return.

Each function gets a copy of the batch, which it may change or keep.
"""

from collections.abc import Callable, Iterable, Mapping, Set
from functools import partial, reduce
from math import inf, nan
from typing import Any, NamedTuple

import numpy as np
from attrs import frozen

from graphsearch.arrays.batch_forms import Array, Batch, Form, as_array, batch_of_one
from graphsearch.core.costs.numbers import PLAIN_NUMBERS, as_number, checked_cost, plain_label
from graphsearch.core.errors import (
    ArgumentError,
    InvalidCostError,
    InvalidGraphError,
    InvalidHeuristicError,
    show,
)
from graphsearch.core.estimate import Estimate


class Children(NamedTuple):
    """The answer of `expand`.

    Attributes:
        places: For each child, the position of its parent in the batch.
        steps: The cost of each child's edge, or None if no costs were given.
        labels: Each child's label, if there are labels.
    """

    states: Batch
    places: Array
    steps: Array | None
    labels: Array | None


class Expansion(NamedTuple):
    """The user's `expand`, and how to call it. With `counts_hops`, its costs are left out."""

    expand: Callable[[Batch], Any]
    size: int
    labelled: bool
    counts_hops: bool = False

    def answer_to(self, form: Form, batch: Batch) -> Children:
        """Call `expand`, and check all but the values of the costs."""
        answer, labelled = self.expand(batch.copy()), self.labelled
        if not isinstance(answer, tuple | list) or len(answer) - labelled not in (2, 3):
            last = ", labels" * labelled
            raise InvalidGraphError(
                f"expand returned {_described(answer)}; return (children, parents{last}) or "
                f"(children, parents, costs{last})"
                + ", or pass labelled=True for labels"
                * (not labelled)
            )
        states = form.of_children(answer[0])
        places = _checked_places(answer[1], len(states), len(batch))
        labels = _one_each(answer[-1], len(states), "labels") if labelled else None
        steps = _one_each(answer[2], len(states), "costs") if len(answer) - labelled == 3 else None
        return Children(states, places, steps, labels)

    def children_of(self, form: Form, batch: Batch, ordered_by: str | None) -> Children:
        """Call `expand`, and leave out the edges that cost `inf`.

        A negative cost is refused if `ordered_by` names a search.
        """
        states, places, given, labels = answer = self.answer_to(form, batch)
        if given is None:
            return answer
        steps = _as_numbers(given)
        is_valid = steps == steps
        is_ordered = ordered_by and not self.counts_hops
        is_valid[is_valid] = steps[is_valid] >= 0 if is_ordered else steps[is_valid] > -inf
        if not is_valid.all():
            edge = is_valid.argmin()
            try:
                checked_cost(batch[places[edge]], states[edge], given[edge], ordered_by)
            except InvalidCostError as error:
                if self.labelled or not isinstance(given[edge], str):
                    raise
                raise InvalidCostError(f"{error}; if it is a label, pass labelled=True") from None
        if len(kept := np.flatnonzero(steps < inf)) < len(steps):
            states = [states[edge] for edge in kept] if isinstance(states, list) else states[kept]
            places, steps = places[kept], steps[kept]
            labels = None if labels is None else labels[kept]
        return Children(states, places, None if self.counts_hops else steps, labels)


@frozen
class Batched:
    """A user's heuristic or goal test, checked. `of` takes a batch, and a call takes one state."""

    of: Callable[[Batch], Array]

    def __call__(self, state: Any) -> Any:
        """Return the answer for a batch of one."""
        return self.of(batch_of_one(state)[1]).item(0)


def batched_heuristic(*heuristics: Callable[[Batch], Any]) -> Batched:
    """Return the lowest of some heuristics, such as one for each goal."""
    if len(heuristics) == 1:
        return Batched(partial(_estimates, *heuristics))
    return Batched(lambda batch: reduce(np.minimum, (_estimates(h, batch) for h in heuristics)))


def batched_goal_test(is_goal: Callable[[Batch], Any]) -> Batched:
    """Return a goal test whose answers are checked."""
    return Batched(partial(_goals_among, is_goal))


def estimates_from(guide: Estimate[Any], batch: Batch) -> Array:
    """Measure a batch. A mapping or a metric takes its states one by one."""
    if isinstance(guide.measure, Batched):
        return guide.measure.of(batch)
    return np.fromiter(map(guide.distance, batch), object)


def _estimates(heuristic: Callable[[Batch], Any], batch: Batch) -> Array:
    """Call a heuristic. It may give a column, as a neural network does."""
    answer = heuristic(batch.copy())
    given = _as_column(answer)
    if given.shape not in ((len(batch),), (len(batch), 1)):
        raise InvalidHeuristicError(
            f"the heuristic returned {_described(answer)} for a batch of {len(batch)}; on a "
            "BatchGraph it takes a batch of states, and returns one number for each"
        )
    estimates = _as_numbers(given := given.ravel())
    if np.count_nonzero(is_nan := estimates != estimates):
        place = is_nan.argmax()
        raise InvalidHeuristicError(
            f"the heuristic gave {show(plain_label(given[place]))} for node {show(batch[place])}, "
            "which is not a number"
        )
    return estimates


def _goals_among(is_goal: Callable[[Batch], Any], batch: Batch) -> Array:
    """Call a goal test."""
    answer = is_goal(batch.copy())
    flags = _as_column(answer)
    if flags.shape != (len(batch),) or (flags.dtype == object and any(map(np.ndim, flags))):
        raise ArgumentError(
            f"is_goal returned {_described(answer)} for a batch of {len(batch)}; on a BatchGraph "
            "it takes a batch of states, and returns true or false for each"
            + ", as (states == goal).all(axis=1) does"
            * (not isinstance(batch, list))
        )
    return flags.astype(bool)


def _checked_places(given: Any, count: int, batch_size: int) -> Array:
    places = as_array(given)
    if places.shape != (count,):
        raise _not_one_each(given, count, "parents")
    if count and places.dtype.kind not in "iu":
        raise InvalidGraphError(
            f"expand returned parents of type {places.dtype}; return integers, each the position "
            "of a child's parent in the batch"
        )
    places = places.astype(np.int64)
    unsigned = places.view(np.uint64)  # in which a negative number is huge
    if count and unsigned[unsigned.argmax()] >= batch_size:
        raise InvalidGraphError(
            f"expand returned the parent {places[unsigned.argmax()]} for a batch of {batch_size}; "
            f"a parent is a position in the batch, from 0 to {batch_size - 1}"
        )
    return places


def _one_each(given: Any, count: int, name: str) -> Array:
    """Return an array with an item for each child. Only a label may be a row."""
    column = _as_column(given)
    if name == "labels" and column.ndim > 1:
        column = np.fromiter(column.tolist(), object)
    if column.shape != (count,):
        raise _not_one_each(given, count, name)
    return column


def _not_one_each(given: Any, count: int, name: str) -> InvalidGraphError:
    return InvalidGraphError(
        f"expand returned {count} children, and {_described(given)} as {name}; return a flat array "
        "or list with one item for each child"
    )


def _described(answer: Any) -> str:
    if isinstance(answer, list | tuple):
        return f"a {type(answer).__name__} of {len(answer)}"
    return f"an array of shape {answer.shape}" if getattr(answer, "ndim", 0) else show(answer)


def _as_column(values: Any) -> Array:
    """Return an array as it is, and keep the items of a list as they are."""
    if hasattr(values, "__array__"):
        return np.asarray(values)
    if isinstance(values, Iterable) and not isinstance(values, str | bytes | Mapping | Set):
        return np.fromiter(values, object)
    return np.empty(())


def _as_numbers(values: Array) -> Array:
    """Return a new array of int64, of float64 or of Python numbers, with NaN for any non-number."""
    kind = values.dtype.kind
    if kind == "f":
        return values.astype(np.float64)
    if kind in "biu" and (values.dtype != np.uint64 or values.max(initial=0) < 2**63):
        return values.astype(np.int64)
    if kind == "O" and PLAIN_NUMBERS.issuperset(map(type, values)):
        return values.copy()
    numbers = (nan if (number := as_number(value)) is None else number for value in values)
    return np.fromiter(numbers, object, len(values))

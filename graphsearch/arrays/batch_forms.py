"""The two forms of a batch of states: the rows of a 2-D array, or a list."""

from collections.abc import Iterable, Mapping, Set
from typing import Any, Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from graphsearch.core.costs.numbers import EXACT_FLOAT_LIMIT, PLAIN_NUMBERS, plain_label
from graphsearch.core.errors import ArgumentError, InvalidGraphError, InvalidNodeError, show

Array: TypeAlias = NDArray[Any]
Batch: TypeAlias = Any  # a 2-D array or a list

# For each kind of number or text that a row may hold, the kinds that may stand in for it.
_ALIKE: Final = {"b": "biu", "i": "biu", "u": "biu", "f": "biuf", "S": "S", "U": "U"}


class Rows(NamedTuple):
    """Each state is a 1-D array. These methods give equal rows equal bytes."""

    dtype: np.dtype[Any]
    length: int

    def of_ends(self, states: Iterable[Any]) -> Array:
        """Pack starts or goals."""
        rows = np.empty((len(states := list(states)), self.length), self.dtype)
        for place, state in enumerate(states):
            given = as_array(state)
            if (
                given.shape != (self.length,)
                or not self._cast(given[None], rows[place, None]).all()
            ):
                raise InvalidNodeError(
                    f"the state {show(state)} is not like the start, which is an array of "
                    f"{self.length} {self.dtype}; give every start and goal that length and type"
                )
        return self._canonical(rows)

    def of_children(self, children: Any) -> Array:
        """Pack what `expand` returned."""
        rows = as_array(children)
        if rows.shape[1:] != (self.length,) and rows.shape[:1] != (0,):
            raise InvalidGraphError(
                f"expand returned children of shape {rows.shape}, and each state is a row of "
                f"{self.length}; return an array of shape (number of children, {self.length})"
            )
        if not rows.size:
            return np.empty((0, self.length), self.dtype)
        if rows.dtype == self.dtype:
            return self._canonical(np.ascontiguousarray(rows))
        cast = np.empty(rows.shape, self.dtype)
        if rows.dtype.kind not in _ALIKE[self.dtype.kind] or not self._cast(rows, cast).all():
            raise InvalidGraphError(
                f"expand returned children of type {rows.dtype}, which do not fit the start's "
                f"{self.dtype}; return that type, or give the start a type that holds every state"
            )
        return self._canonical(cast)

    def of_queries(self, states: Any) -> tuple[Array, Any]:
        """Pack states to look up. Also tell which of them fit the type, and so may be found."""
        rows = as_array(states)
        if rows.shape == (0,):
            rows = rows.reshape(0, self.length)
        if rows.shape[1:] != (self.length,):
            raise ArgumentError(
                f"a batch of these states has the shape (number of states, {self.length}), not "
                f"{rows.shape}; for one state, pass [state]"
            )
        if rows.dtype == self.dtype:
            return self._canonical(np.ascontiguousarray(rows)), True
        cast = np.zeros(rows.shape, self.dtype)
        fits = self._cast(rows, cast)
        return self._canonical(cast), fits

    def _cast(self, rows: Array, into: Array) -> Any:
        """Copy rows into an array of our type, and tell for each whether it kept its values."""
        if rows.dtype.kind not in (self.dtype.kind if self.dtype.kind in "SU" else "biuf"):
            return np.zeros(len(rows), bool)
        with np.errstate(all="ignore"):
            into[...] = rows
            kept = (into == rows) & (into.astype(rows.dtype) == rows)
        return (kept | ((into != into) & (rows != rows))).all(axis=1)

    def _canonical(self, rows: Array) -> Array:
        """Give 0.0 and -0.0 the same bytes, and likewise every NaN."""
        if self.dtype.kind != "f":
            return rows
        rows = rows.copy()
        rows[rows == 0] = 0
        rows[rows != rows] = np.nan
        return rows


class Listed:
    """Each state is any hashable value."""

    def of_ends(self, states: Iterable[Any]) -> list[Any]:
        """Pack starts or goals."""
        states = list(map(plain_label, states))
        if any(isinstance(state, np.ndarray) for state in states):
            raise InvalidNodeError(
                f"the start is no numpy array, and another start or a goal is one: {show(states)}; "
                "make the start an array too"
            )
        for state in states:
            require_listable(state)
        return states

    def of_children(self, children: Any) -> list[Any]:
        """Pack what `expand` returned."""
        if getattr(children, "ndim", 1) != 1 and len(children):
            raise InvalidGraphError(
                f"expand returned children of shape {children.shape}, but the start is no numpy "
                "array; make it one, or return a list of states"
            )
        if isinstance(children, Set | Mapping) or (listed := _as_list(children)) is None:
            raise InvalidGraphError(f"expand returned {show(children)} for the list of children")
        return listed

    def of_queries(self, states: Any) -> tuple[list[Any], Any]:
        """Pack states to look up, all of which may be found."""
        return _as_list(states) or [], True


Form: TypeAlias = Rows | Listed


def form_of(start: Any) -> Form:
    """Return the form of the batches in a search from this state."""
    if not isinstance(start, np.ndarray):
        return Listed()
    if start.ndim != 1 or not start.size:
        raise InvalidNodeError(
            f"a state is an array of shape {start.shape}, and a BatchGraph needs a 1-D array that "
            "is not empty; pass state.ravel(), or pass several states as starts= or goals="
        )
    if start.dtype.kind not in _ALIKE or (start.dtype.kind == "f" and start.itemsize > 8):
        raise InvalidNodeError(
            f"a state is an array of {start.dtype}, which cannot be packed; use booleans, "
            "integers, floats of up to 64 bits or strings, or else a tuple"
        )
    return Rows(start.dtype, len(start))


def batch_of_one(state: Any) -> tuple[Form, Batch]:
    """Return a state's form, and a batch that holds only that state."""
    form = form_of(state)
    return form, form.of_children(state[None] if isinstance(form, Rows) else form.of_ends([state]))


def key_of(state: Any) -> Any:
    """Return a hashable value for a state. It is the same for rows of the same values."""
    if isinstance(state, np.ndarray):
        form_of(state)  # which refuses what is no row
        return tuple(item if item == item else None for item in state.tolist())
    return tuple(state) if isinstance(state, list) else state  # a goal may stand for a row so


def as_floats(numbers: Array, kinds: set[str]) -> Array | None:
    """Return the numbers as floats, or None if that would round. Add "i" or "f" to `kinds`."""
    whole = numbers if numbers.dtype.kind == "i" else numbers[:0]
    if numbers.dtype == object:
        if not PLAIN_NUMBERS.issuperset(map(type, numbers)):
            return None
        whole = np.array([number for number in numbers if type(number) is int], object)
    if len(whole) and not -EXACT_FLOAT_LIMIT < whole.min() <= whole.max() < EXACT_FLOAT_LIMIT:
        return None
    kinds.update("i" * bool(len(whole)), "f" * (len(whole) < len(numbers)))
    return numbers.astype(np.float64, copy=False)


def as_array(values: Any) -> Array:
    """Return the values as an array. Rows of unequal length become a 1-D array of objects."""
    try:
        return np.asarray(values)
    except ValueError:
        return np.fromiter(values, object)


def require_listable(state: Any) -> None:
    """Raise unless the state can be in a batch that is a list."""
    try:
        hash(state)
    except TypeError:
        raise InvalidNodeError(
            f"the state {show(state)} is unhashable; on a BatchGraph, make the start a 1-D numpy "
            "array, or else make every state hashable, as a tuple is"
        ) from None


def _as_list(states: Any) -> list[Any] | None:
    if isinstance(states, str | bytes) or not isinstance(states, Iterable):
        return None
    is_numeric = isinstance(states, np.ndarray) and states.dtype.kind not in "mM"
    return states.tolist() if is_numeric else list(states)  # type: ignore[attr-defined]

"""Remember the check of a large dict's or networkx graph's costs from one call to the next."""

import gc
from collections.abc import Callable, Iterable, Mapping
from itertools import compress
from operator import itemgetter
from sys import getrefcount
from types import SimpleNamespace
from typing import Any, Final, Generic, TypeVar

from graphsearch.core.checked_edges import CheckedGraph
from graphsearch.core.errors import InvalidCostError, InvalidGraphError, InvalidNodeError

Verdict = TypeVar("Verdict")

SMALL: Final = 100  # nodes, up to which a graph is checked in every call
_MAX_HELD: Final = 8

scanner: Any = SimpleNamespace(
    odd_rows=lambda source: source.rows, has_only_other_attributes=lambda source: True
)
"""Finds the rows that Python must check: all of them, until the engines put the kernels here."""


def refused_rows(graph: Any, nodes: Iterable[Any]) -> list[Any]:
    """Return those of the nodes with an edge that a search for a cheapest path would refuse."""
    edges, refused = CheckedGraph[Any](graph, "a search").edges, []
    for node in nodes:
        try:
            edges(node)
        except (InvalidCostError, InvalidGraphError, InvalidNodeError):
            refused.append(node)
    return refused


class Audit(Generic[Verdict]):
    """The verdict of the last check of one graph."""

    _verdict: Verdict
    _stamp: Any = None
    _stale_calls = -1  # those that found an edit that was not checked; the first call is number 0

    def verdict(self, stamp: Any, check: Callable[[], Verdict]) -> Verdict:
        """Check again if the stamp has changed, but only in the 1st, 2nd, 4th... such call.

        So a loop of edits and short searches does not become quadratic.
        """
        if stamp != self._stamp:
            calls = self._stale_calls + 1
            if not calls & (calls - 1):
                self._verdict, self._stamp = check(), stamp
            self._stale_calls = calls
        return self._verdict


# A dict cannot be weakly referenced, and its `id` is used again once it is gone. So the last few
# are held, newest first, until nobody else holds them. A collection can interrupt any line, so the
# tuple is replaced and never edited.
held: tuple[tuple[Mapping[Any, Any], Audit[Any]], ...] = ()
mapping_in: Final = itemgetter(0)
ONLY_HELD_HERE: Final = 2  # references: one in `held`, and the argument of `getrefcount`


def audit_of(mapping: Mapping[Any, Any]) -> Audit[Any]:
    """Return the mapping's audit, which is new unless it was among the last few."""
    global held
    if (known := held) and known[0][0] is mapping:
        return known[0][1]
    entry = next((entry for entry in known if entry[0] is mapping), (mapping, Audit[Any]()))
    held = (entry, *(other for other in known if other is not entry))[:_MAX_HELD]
    if let_go not in gc.callbacks:
        gc.callbacks.append(let_go)
    return entry[1]


def let_go(*_: Any) -> None:
    """Drop the mappings that only we hold. The garbage collector calls this too."""
    global held
    counts = map(getrefcount, map(mapping_in, known := held))
    held = tuple(compress(known, map(ONLY_HELD_HERE.__lt__, counts)))

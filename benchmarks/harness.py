"""Time rivals fairly, and describe what came of it."""

import gc
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from math import inf
from time import perf_counter
from types import SimpleNamespace
from typing import Any, TypeAlias

from attrs import frozen

HEADER = "| Work | Ours | Peer | Theirs | Ratio |\n|---|--:|---|--:|--:|"

settings = SimpleNamespace(quick=False)  # set from the command line


@frozen
class Timing:
    """One comparison, in seconds a call."""

    ours: float
    peer: str
    theirs: float

    @property
    def ratio(self) -> float:
        """How many times faster we are."""
        return self.theirs / self.ours

    def row(self, title: str) -> str:
        """Write a row of the table."""
        cells = title, duration(self.ours), self.peer, duration(self.theirs), f"{self.ratio:.2f}×"
        return f"| {' | '.join(cells)} |"


Call: TypeAlias = Callable[..., Any]
Queries: TypeAlias = Sequence[Sequence[Any]]
Case: TypeAlias = tuple[str, Callable[[], Timing | str]]  # a title, and how to measure its row


class WrongAnswerError(Exception):
    """Two sides disagree. A wrong answer's speed means nothing."""


def require(condition: object, what: str) -> None:
    """Fail the row unless the condition holds."""
    if not condition:
        raise WrongAnswerError(what)


def duration(seconds: float) -> str:
    """Write a time with three digits and a unit."""
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= size * 0.9995:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.3g} µs"


def sampled(queries: Sequence[Any]) -> Sequence[Any]:
    """Return the queries, or in a quick run only the first."""
    return queries[:1] if settings.quick else queries


def race(calls: Iterable[Call], queries: Queries = ((),), rounds: int = 5) -> list[float]:
    """Return each call's mean seconds a query, taking each query's best time over the rounds.

    The calls alternate within each round, so that a busy spell slows them all alike.
    """
    rivals, queries = list(calls), sampled(queries)
    best = [[inf] * len(queries) for _ in rivals]
    for _ in sampled(range(rounds)):
        for call, times in zip(rivals, best, strict=True):
            gc.collect()
            for place, query in enumerate(queries):
                began = perf_counter()
                call(*query)
                times[place] = min(times[place], perf_counter() - began)
    return [sum(times) / len(times) for times in best]


@contextmanager
def frozen_heap() -> Iterator[None]:
    """Hide the graphs from the garbage collector, so that no side pays for scanning them."""
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()


def fastest(ours: Call, peers: Mapping[str, Call], queries: Queries, rounds: int) -> Timing:
    """Race our call against the peers, and compare it with the fastest of them."""
    with frozen_heap():
        our_time, *times = race([ours, *peers.values()], queries, rounds)
    their_time, peer = min(zip(times, peers, strict=True))
    return Timing(our_time, peer, their_time)


def versus(
    ours: Call,
    peers: Mapping[str, Call],
    queries: Queries = ((),),
    agree: Callable[[Any, Any], object] = operator.eq,
    rounds: int = 5,
) -> Timing:
    """Require `agree(our answer, theirs)` of each peer on each query, and then race them."""
    with frozen_heap():
        for query in sampled(queries):
            answer = ours(*query)
            for peer, call in peers.items():
                require(agree(answer, call(*query)), f"{peer} disagrees on {query}")
    return fastest(ours, peers, queries, rounds)

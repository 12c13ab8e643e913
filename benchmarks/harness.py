"""Time rivals fairly, and print what came of it."""

import gc
from collections.abc import Callable, Iterable, Sequence
from math import inf
from pathlib import Path
from time import perf_counter
from typing import Any

from attrs import frozen

DATA = Path(__file__).parents[2] / "shared" / "data"


@frozen
class Row:
    """One comparison, in seconds a call. `target` is the least ratio that we aim for."""

    work: str
    ours: float
    peer: str
    theirs: float
    target: float | None = None

    @property
    def ratio(self) -> float:
        """How many times faster we are."""
        return self.theirs / self.ours

    def __str__(self) -> str:
        aim = "" if self.target is None else f"{self.target:g}×"
        if self.target is not None and self.ratio < self.target:
            aim += ", missed"
        cells = self.work, duration(self.ours), self.peer, duration(self.theirs)
        return f"| {' | '.join(cells)} | {self.ratio:.2f}× | {aim} |"


HEADER = "| Work | Ours | Peer | Theirs | Ratio | Aim |\n|---|--:|---|--:|--:|---|"


def duration(seconds: float) -> str:
    """Write a time with three digits and a unit."""
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= size * 0.9995:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.3g} µs"


def race(
    calls: Iterable[Callable[..., Any]], queries: Sequence[Sequence[Any]] = ((),), rounds: int = 5
) -> list[float]:
    """Return each call's mean seconds a query, taking each query's best time over the rounds.

    The calls take turns within each round, so that a busy spell slows them all alike.
    """
    rivals = list(calls)
    best = [[inf] * len(queries) for _ in rivals]
    for _ in range(rounds):
        for call, times in zip(rivals, best, strict=True):
            gc.collect()
            for place, query in enumerate(queries):
                began = perf_counter()
                call(*query)
                times[place] = min(times[place], perf_counter() - began)
    return [sum(times) / len(times) for times in best]


def require(condition: object, what: str) -> None:
    """Stop the run if an answer is wrong: a wrong answer's speed means nothing."""
    if not condition:
        raise SystemExit(f"wrong answer: {what}")

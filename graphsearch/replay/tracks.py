"""A recording as columns of numbers on a scene, from which the page and pictures are drawn."""

from collections.abc import Iterable
from math import inf, nan
from typing import Any

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from graphsearch.core.algorithm import Guidance
from graphsearch.core.nodes import UNSET
from graphsearch.core.pickling import Stored
from graphsearch.core.result import Result
from graphsearch.replay.recording import Recording, State
from graphsearch.replay.scenes import Scene

Numbers = NDArray[np.int32]


@frozen(slots=False)
class Track(Stored):
    """One search.

    Attributes:
        times: When each change happened. `nodes` and `states` say what changed, and to what.
        parents: For each change that puts a node on the frontier, the node that it came from.
        costs: For each of those, its cost so far.
        ranks: For each of those, its place in the frontier's order.
        estimates: h for each node of the scene; empty with no heuristic.
        scored: Whether the frontier is ordered by h alone.
    """

    name: str
    container: str
    scored: bool
    result: Result[Any]
    starts: list[int]
    goals: list[int]
    path: Numbers
    times: Numbers
    nodes: Numbers
    states: NDArray[np.uint8]
    parents: Numbers
    costs: NDArray[np.float32]
    ranks: Numbers
    estimates: NDArray[np.float32]

    def states_at(self, time: int, size: int) -> NDArray[np.uint8]:
        """Return each node's `State` after so many expansions."""
        end = int(self.times.searchsorted(time, "right"))
        latest = np.full(size, -1)
        np.maximum.at(latest, self.nodes[:end], np.arange(end))
        return np.append(self.states, State.UNSEEN).astype(np.uint8).take(latest)


def track_of(recording: Recording[Any], scene: Scene) -> Track:
    """Number the recording's nodes as the scene does."""
    query, result, entries = recording.query, recording.result, recording.entries

    def numbers(nodes: Iterable[Any]) -> Numbers:
        return np.fromiter(
            (-1 if node is UNSET else scene.number(node) for node in nodes), np.int32
        )

    ranks = np.empty(len(entries), np.int32)
    ranks[sorted(range(len(entries)), key=lambda at: entries[at].rank)] = np.arange(len(entries))
    estimates = np.full(scene.size if recording.estimates else 0, nan, np.float32)
    estimates[numbers(recording.estimates)] = _floats(recording.estimates.values())
    goals = numbers(query.goals or (result.path[-1:] if result else ()))
    return Track(
        recording.name,
        recording.search.frontier.value,
        recording.search.guidance is Guidance.SCORE,
        result,
        numbers(query.given_starts).tolist(),
        goals[goals >= 0].tolist(),
        numbers(result.path if result else ()),
        np.fromiter((mark[0] for mark in recording.marks), np.int32),
        numbers(mark[1] for mark in recording.marks),
        np.fromiter((mark[2] for mark in recording.marks), np.uint8),
        numbers(entry.parent for entry in entries),
        _floats(entry.cost for entry in entries),
        ranks,
        estimates,
    )


def _floats(numbers: Iterable[float]) -> NDArray[np.float32]:
    """Round for display; the order of the frontier is in `ranks`."""
    return np.fromiter(
        (n if abs(n) < 1e38 else inf if n > 0 else -inf for n in numbers), np.float32
    )

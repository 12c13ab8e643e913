"""A recording as columns of numbers on a scene, from which the page and pictures are drawn."""

from collections.abc import Iterable
from math import inf, nan
from typing import Any

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from graphsearch.core.algorithm import Frontier, Guidance
from graphsearch.core.costs.numbers import as_number
from graphsearch.core.nodes import UNSET
from graphsearch.core.result import Result
from graphsearch.core.storing.pickling import Stored
from graphsearch.core.wording.text import number_text, printable
from graphsearch.replay.recording import Entry, Recording, State
from graphsearch.replay.scenes import Scene

Numbers = NDArray[np.int32]


@frozen(slots=False)
class Track(Stored):
    """One search. A step expands a node or, on a stack, backs out of one.

    Attributes:
        times: The step of each change. `nodes` and `states` say what changed, and to what.
        parents: For each change that puts a node on the frontier, the node that it came from.
        costs: For each of those, its cost so far.
        ranks: For each of those, its place in the frontier's order.
        estimates: h for each node of the scene; empty with no heuristic.
        scored: Whether the frontier is ordered by h alone.
        backward: For each change, whether the search from the goal made it.
        bounded: What iterative deepening bounds, `"depth"` or `"f"`; empty in other searches.
        bounds: In iterative deepening, the bound as each node went on the stack.
        texts: With `extend=`, whose values need not be numbers: g, h and f for each of `costs`.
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
    backward: NDArray[np.bool_]
    bounded: str
    bounds: NDArray[np.float32]
    texts: list[list[str]]

    def __setstate__(self, state: Any) -> None:
        if "backward" not in state:  # the first release, in which only expansions were steps
            count = len(state["nodes"])
            added = {"backward": np.zeros(count, bool), "bounded": "", "bounds": _floats(())}
            state = state | added
            if state["container"] == Frontier.STACK:
                state["times"] = _one_step_each(count)
        super().__setstate__({"texts": []} | state)

    @property
    def length(self) -> int:
        """The number of steps."""
        expanded = self.result.stats.expanded
        return len(self.nodes) if self.container == Frontier.STACK and expanded else expanded

    def order_at(self, time: int) -> Numbers:
        """Return the nodes that the first steps expanded."""
        if self.container == Frontier.STACK:
            steps = slice(min(time, self.length))
            return self.nodes[np.flatnonzero(self.states[steps] == State.FRONTIER)]
        return self.nodes[np.flatnonzero(self.states == State.VISITED)[:time]]

    def states_at(self, time: int, size: int) -> NDArray[np.uint8]:
        """Return the `State` in which each node is drawn after so many steps."""
        states, so_far = np.append(self.states, State.UNSEEN).astype(np.uint8), self.times <= time
        front, back = (
            states[self._latest(so_far & side, size)] for side in (~self.backward, self.backward)
        )
        behind = np.uint8(State.BACK_FRONTIER - State.FRONTIER)
        return np.where(back > front, back + behind, front)

    def parents_at(self, time: int, size: int) -> Numbers:
        """Return the node from which each was last reached, or -1."""
        entered = self.states == State.FRONTIER
        parents = np.full(len(entered) + 1, -1, np.int32)
        parents[:-1][entered] = self.parents
        return parents[self._latest(entered & (self.times <= time), size)]

    def _latest(self, counted: NDArray[np.bool_], size: int) -> NDArray[np.int64]:
        """Return the place of each node's last change among those counted, or -1."""
        latest = np.full(size, -1)
        np.maximum.at(latest, self.nodes[counted], np.flatnonzero(counted))
        return latest


def track_of(recording: Recording[Any], scene: Scene) -> Track:
    """Number the recording's nodes as the scene does."""
    problem, result, entries = recording.problem, recording.result, recording.entries

    def numbers(nodes: Iterable[Any]) -> Numbers:
        return np.fromiter(
            (-1 if node is UNSET else scene.number(node) for node in nodes), np.int32
        )

    ranks = np.empty(len(entries), np.int32)
    ranks[sorted(range(len(entries)), key=lambda at: entries[at].rank)] = np.arange(len(entries))
    estimates = np.full(scene.size if recording.estimates else 0, nan, np.float32)
    estimates[numbers(recording.estimates)] = _floats(recording.estimates.values())
    goals = numbers(problem.goals or recording.path[-1:])
    marks, search = recording.marks, recording.search
    bounds = _floats(entry.bound for entry in entries if entry.bound is not None)
    return Track(
        recording.name,
        search.frontier.value,
        search.guidance is Guidance.SCORE,
        result,
        numbers(problem.given_starts).tolist(),
        goals[goals >= 0].tolist(),
        numbers(recording.path),
        _one_step_each(len(marks))
        if search.frontier is Frontier.STACK
        else np.fromiter((mark.expansions for mark in marks), np.int32),
        numbers(mark.node for mark in marks),
        np.fromiter((mark.state for mark in marks), np.uint8),
        numbers(entry.parent for entry in entries),
        _floats(entry.cost for entry in entries),
        ranks,
        estimates,
        np.fromiter((mark.backward for mark in marks), np.bool_),
        "" if not len(bounds) else "depth" if search.guidance is None else "f",
        bounds,
        [_texts(recording, entry) for entry in entries] if problem.extension else [],
    )


def _texts(recording: Recording[Any], entry: Entry) -> list[str]:
    estimate = recording.estimates.get(entry.node, 0)
    scores = entry.cost, estimate, recording.problem.score(entry.cost, estimate)
    return [printable(number_text(score)) for score in scores]


def _one_step_each(count: int) -> Numbers:
    """Number the changes of a stack from 1. The start lies on it before the first step."""
    times = np.arange(1, count + 1, dtype=np.int32)
    times[:1] = 0
    return times


def _floats(numbers: Iterable[float]) -> NDArray[np.float32]:
    """Round for display; the order of the frontier is in `ranks`."""
    return np.fromiter(
        (
            nan if n is None else n if abs(n) < 1e38 else inf if n > 0 else -inf
            for n in map(as_number, numbers)
        ),
        np.float32,
    )

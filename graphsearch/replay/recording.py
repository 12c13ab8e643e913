"""Watch one of the real Python loops, and write down what it does to each node."""

import enum
from typing import Any, Final, Generic, NamedTuple

from attrs import frozen

from graphsearch.core.algorithm import Algorithm, Frontier, Guidance
from graphsearch.core.costs import add_costs
from graphsearch.core.errors import SizeLimitError
from graphsearch.core.nodes import UNSET, N
from graphsearch.core.query import Query
from graphsearch.core.result import Result
from graphsearch.core.tree import SearchTree
from graphsearch.engines.solving import solve

MAX_ENTRIES: Final = 1_000_000  # times that a node joins the frontier


class State(enum.IntEnum):
    """What a search has made of a node. The page's script and styles know these by number."""

    UNSEEN = 0
    FRONTIER = 1
    VISITED = 2
    DEAD_END = 3


class Entry(NamedTuple):
    """A node joins the frontier.

    Attributes:
        parent: The node from which it was reached; `UNSET` for a root.
        rank: What the frontier sorts it by. The lowest is next.
        backward: Whether it was reached from a goal, against the edge's direction.
    """

    node: Any
    parent: Any
    step: float
    cost: float
    rank: Any
    backward: bool


@frozen
class Recording(Generic[N]):
    """One search, whole. Time is the number of nodes expanded so far.

    Attributes:
        search: The method that ran.
        marks: `(time, node, state)` for every change, in order.
        entries: One for each mark that puts a node on the frontier.
        estimates: h for each node reached, if there is a heuristic.
    """

    name: str
    query: Query[N]
    search: Algorithm
    result: Result[N]
    marks: list[tuple[int, N, State]]
    entries: list[Entry]
    estimates: dict[N, float]


class _Recorder(Generic[N]):
    """Watches a loop.

    A loop enters its next node before the last step is over. On a stack, the picture should show
    that only with the step that expands the node, so those marks are dated one step ahead.
    """

    def __init__(self, on_stack: bool) -> None:
        self.time, self._on_stack = 0, on_stack
        self.marks: list[tuple[int, N, State]] = []
        self.entries: list[Entry] = []
        self._cost: dict[tuple[bool, N], float] = {}

    def _mark(self, node: N, state: State) -> None:
        self.marks.append((self.time + (self._on_stack and self.time > 0), node, state))

    def reached(self, tree: SearchTree[N], node: N, rank: Any) -> None:
        if (number := len(self.entries)) == MAX_ENTRIES:
            raise SizeLimitError(
                f"a replay holds {MAX_ENTRIES:,} nodes reached, and this search passed that after "
                f"{self.time:,} expansions; pass max_expansions= to see how it begins"
            )
        parent, step, side = tree.parent.get(node, UNSET), tree.step[node], tree.backward
        cost = 0 if parent is UNSET else add_costs(self._cost[side, parent], step)
        self._cost[side, node] = cost
        order = -number if self._on_stack else (rank, number)
        self.entries.append(Entry(node, parent, step, cost, order, side))
        self._mark(node, State.FRONTIER)

    def expanded(self, node: N) -> None:
        self.time += 1
        if not self._on_stack:
            self._mark(node, State.VISITED)

    def abandoned(self, node: N) -> None:
        self._mark(node, State.DEAD_END if self._on_stack else State.UNSEEN)

    def finish(self) -> None:
        """Settle the marks that are dated past the last step."""
        if self.marks and self.marks[-1][0] > self.time and self.marks[-1][2] is State.FRONTIER:
            self.entries.pop()  # the search was cut off before it took that step
            self.marks = [mark for mark in self.marks if mark[0] <= self.time]
        self.marks = [(min(time, self.time), node, state) for time, node, state in self.marks]


def record(name: str, query: Query[N]) -> Recording[N]:
    """Run the query to its end."""
    method = query.resolved()
    search, estimates = method.search, {}
    assert search is not None
    query.watcher = recorder = _Recorder[N](search.frontier is Frontier.STACK)
    result = solve(query)
    recorder.finish()
    if (estimate := method.estimate) is not None:
        measure: Any = estimate.distance if search.guidance is Guidance.SCORE else estimate
        estimates = {node: measure(node) for node in {e.node: None for e in recorder.entries}}
    return Recording(name, query, search, result, recorder.marks, recorder.entries, estimates)

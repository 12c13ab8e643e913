"""Watch one of the real Python loops, and write down what it does to each node."""

import enum
from typing import Any, Final, Generic, NamedTuple

from attrs import frozen

from graphsearch.core.algorithm import Algorithm, Frontier, Guidance
from graphsearch.core.costs import add_costs
from graphsearch.core.errors import SizeLimitError
from graphsearch.core.nodes import UNSET, N
from graphsearch.core.options import option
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
    BACK_FRONTIER = 4  # these two are only drawn; a mark has a flag for the search from the goal
    BACK_VISITED = 5


class Mark(NamedTuple):
    """A node's state changes, in the search from the start or in that from the goal."""

    expansions: int
    node: Any
    state: State
    backward: bool


class Entry(NamedTuple):
    """A node joins the frontier.

    Attributes:
        parent: The node from which it was reached; `UNSET` for a root.
        rank: What the frontier sorts it by. The lowest is next.
        backward: Whether it was reached from a goal, against the edge's direction.
        bound: That of the round, in iterative deepening.
    """

    node: Any
    parent: Any
    step: float
    cost: float
    rank: Any
    backward: bool
    bound: float | None


@frozen
class Recording(Generic[N]):
    """One search, whole.

    Attributes:
        search: The method that ran.
        marks: Every change, in order.
        entries: One for each mark that puts a node on the frontier.
        estimates: h for each node reached, if there is a heuristic.
    """

    name: str
    query: Query[N]
    search: Algorithm
    result: Result[N]
    marks: list[Mark]
    entries: list[Entry]
    estimates: dict[N, float]


class _Recorder(Generic[N]):
    """Watches a loop. On a stack, a node stays in the frontier until the search backs out."""

    def __init__(self, on_stack: bool) -> None:
        self._expansions, self._on_stack = 0, on_stack
        self.marks: list[Mark] = []
        self.entries: list[Entry] = []
        self._cost: dict[tuple[bool, N], float] = {}
        self._waiting: set[tuple[bool, N]] = set()
        self._next_side = False

    def _mark(self, node: N, state: State, backward: bool = False) -> None:
        self.marks.append(Mark(self._expansions, node, state, backward))

    def reached(self, tree: SearchTree[N], node: N, rank: Any) -> None:
        if (number := len(self.entries)) == MAX_ENTRIES:
            raise SizeLimitError(
                f"a replay holds {MAX_ENTRIES:,} nodes reached, and this search passed that after "
                f"{self._expansions:,} expansions; pass {option('max_expansions')} to see how "
                "it begins"
            )
        parent, step, side = tree.parent.get(node, UNSET), tree.step[node], tree.backward
        cost = 0 if parent is UNSET else add_costs(self._cost[side, parent], step)
        self._cost[side, node] = cost
        self._waiting.add((side, node))
        order = -number if self._on_stack else (rank, number)
        self.entries.append(Entry(node, parent, step, cost, order, side, tree.bound))
        self._mark(node, State.FRONTIER, side)

    def expanded(self, node: N) -> None:
        self._expansions += 1
        # A node can wait in both frontiers only where the two searches expand in turn.
        side = self._next_side if (self._next_side, node) in self._waiting else not self._next_side
        self._waiting.discard((side, node))
        self._next_side = not side
        if not self._on_stack:
            self._mark(node, State.VISITED, side)

    def abandoned(self, node: N) -> None:
        self._mark(node, State.DEAD_END if self._on_stack else State.UNSEEN)

    def finish(self) -> None:
        """Forget a node that went on the stack just as a limit ended the search."""
        if self._on_stack and len(self.entries) > self._expansions > 0:
            self.entries.pop()
            self.marks.pop()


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

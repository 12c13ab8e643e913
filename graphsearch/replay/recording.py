"""Watch one of the real Python loops, and write down what it does to each node."""

import enum
from collections.abc import Callable
from typing import Any, Final, Generic, NamedTuple

from attrs import frozen

from graphsearch.algorithms.run import Run
from graphsearch.api.questions import confirmed
from graphsearch.core.costs import add_costs, add_estimate
from graphsearch.core.errors import SizeLimitError
from graphsearch.core.protocols import UNSET, Graph, N
from graphsearch.core.query import Query
from graphsearch.core.result import Result
from graphsearch.core.tree import SearchTree

MAX_ENTRIES: Final = 1_000_000  # times that a node joins the frontier


class State(enum.IntEnum):
    """What a search has made of a node. The page's script and styles know these by number."""

    UNSEEN = 0
    FRONTIER = 1
    VISITED = 2
    DEAD_END = 3


class Entry(NamedTuple):
    """A node joins the frontier. A start's parent is `UNSET`."""

    node: Any
    parent: Any
    step: float
    cost: float


@frozen
class Recording(Generic[N]):
    """One search, whole. Time is the number of nodes expanded so far.

    Attributes:
        marks: `(time, node, state)` for every change, in order.
        entries: One for each mark that puts a node on the frontier.
        keys: For each entry, what the frontier sorts it by. The lowest is next.
        estimates: h for each node reached, if there is a heuristic.
    """

    name: str
    query: Query[N]
    result: Result[N]
    marks: list[tuple[int, N, State]]
    entries: list[Entry]
    keys: list[Any]
    estimates: dict[N, float]

    @property
    def container(self) -> str:
        """What holds the frontier."""
        return {"dfs": "stack", "bfs": "queue"}.get(self.query.search, "heap")


class _Watched(dict[Any, Any]):
    def __init__(self, written: Callable[[Any], None]) -> None:
        self._written = written

    def __setitem__(self, node: Any, value: Any) -> None:
        super().__setitem__(node, value)
        self._written(node)


class _Recorder(Generic[N]):
    def __init__(self, query: Query[N]) -> None:
        self.query, self.time = query, 0
        self.tree: SearchTree[N] = SearchTree()
        self.marks: list[tuple[int, N, State]] = []
        self.entries: list[Entry] = []
        self._cost: dict[Any, float] = {}
        self._stack: list[N] = [query.start]
        if not query.start_is_blocked:
            self._enter(Entry(query.start, UNSET, 0, 0))
        if query.search != "dfs":  # watch whichever of the two the loop writes last
            keeps_steps = query.search == "bfs" or query.estimate is not None
            setattr(self.tree, "step" if keeps_steps else "parent", _Watched(self._reached))

    def _enter(self, entry: Entry) -> None:
        if len(self.entries) == MAX_ENTRIES:
            raise SizeLimitError(
                f"a replay holds {MAX_ENTRIES:,} nodes reached, and this search passed that after "
                f"{self.time:,} expansions; pass max_expansions= to see how it begins"
            )
        self._cost[entry.node] = entry.cost
        self.entries.append(entry)
        self.marks.append((self.time, entry.node, State.FRONTIER))

    def _reached(self, node: N) -> None:
        tree, parent = self.tree, self.tree.parent[node]
        step = tree.step[node] if tree.step else tree.cost[node] - tree.cost[parent]
        cost = tree.cost[node] if tree.cost else add_costs(self._cost[parent], step)
        if self.query.max_cost.admits(cost) and tree.depth.get(parent, -1) < self.query.max_depth:
            self._enter(Entry(node, parent, step, cost))

    def expanded(self, node: N) -> None:
        self.time += 1
        if self.query.search != "dfs":
            self.marks.append((self.time, node, State.VISITED))
        elif self.time > 1:
            self.back_out_to(len(self.tree.stack) - 1)
            self._stack.append(node)
            self._reached(node)

    def back_out_to(self, depth: int) -> None:
        while len(self._stack) > depth:
            self.marks.append((self.time, self._stack.pop(), State.DEAD_END))


def record(name: str, graph: Graph[N], query: Query[N]) -> Recording[N]:
    """Run the query to its end."""
    recorder = _Recorder(query)
    run = Run(graph, query, recorder.tree)
    result = confirmed(graph, query, run.finish(recorder.expanded))
    if query.search == "dfs" and recorder.time and not run.tree.stack:
        recorder.back_out_to(0)
    entries, estimates = recorder.entries, {}
    if estimate := query.estimate:
        measure: Any = estimate if query.search == "astar" else estimate.distance
        estimates = {node: measure(node) for node in dict.fromkeys(e.node for e in entries)}
    keys = [_key(query, entry, number, estimates) for number, entry in enumerate(entries)]
    return Recording(name, query, result, recorder.marks, entries, keys, estimates)


def _key(query: Query[N], entry: Entry, number: int, estimates: dict[N, float]) -> Any:
    if query.search in ("bfs", "dfs"):
        return number if query.search == "bfs" else -number
    if query.estimate is None:
        return entry.cost, number
    if query.search == "best_first":
        return estimates[entry.node], number
    return add_estimate(entry.cost, estimates[entry.node]), -number

"""Iterate over a Python loop: a `Visit` for each node, and the events of a depth-first search."""

from collections import deque
from collections.abc import Container, Iterator
from typing import Generic

from graphsearch.core.adapter import Adapter
from graphsearch.core.algorithm import Algorithm
from graphsearch.core.costs.numbers import add_costs
from graphsearch.core.errors import ArgumentError, show
from graphsearch.core.nodes import UNSET, N
from graphsearch.core.problem import Problem, require_unchanged
from graphsearch.core.stopping import check_deadline
from graphsearch.core.visit import PASSED, Visit
from graphsearch.engines.python import Run


def visits(
    search: Algorithm,
    graph: Adapter,
    problem: Problem[N],
    with_events: bool = False,
    passed: int = 0,
    skipped: Container[int] = (),
) -> Iterator[Visit[N]]:
    """Yield the visits after the first `passed`, of which a kernel `skipped` some."""
    revision, events = graph.revision, deque[Visit[N]]()
    run = Run(
        search, graph, problem, wrap=(lambda run: _Events(run, events)) if with_events else None
    )
    while True:
        while events:
            yield events.popleft()
        if run.result is not None:
            break
        if (link := (run.tree.turn or run.tree).links.get(run.upcoming)) is None:
            raise ArgumentError(
                f"{problem.name} yielded {show(run.upcoming)}, which is not in its tree"
            )
        visit = Visit[N](link)
        if run.expanded >= passed:
            yield visit
            require_unchanged(graph, revision)
        run.skipped = visit.node if visit._skipped or run.expanded in skipped else UNSET
        visit._skipped = PASSED
        run.advance(1)
    if not run.result and run.upcoming is not UNSET and run.expanded < problem.max_expansions:
        check_deadline(problem.deadline)


class _Events(Generic[N]):
    """The graph of a depth-first loop. From the edges that the loop takes, it tells the events."""

    def __init__(self, run: Run[N], events: deque[Visit[N]]) -> None:
        self._edges, self._links, self._events = run.edges, run.tree.links, events
        self._is_on_path: dict[N, bool] = {}  # for each node that was entered

    def successors(self, node: N) -> Iterator[tuple[N, float]]:
        link, self._is_on_path[node] = self._links[node], True
        for head, step in self._edges.successors(node):
            known = self._links[head] if head in self._is_on_path else None
            yield head, step
            if known is not None and self._links[head] is known:  # the loop did not enter it again
                through = head, link, add_costs(link[2], step), link[3] + 1
                self._events.append(Visit(through, "back" if self._is_on_path[head] else "seen"))
        self._is_on_path[node] = False
        self._events.append(Visit(link, "leave"))

"""A search that runs a few nodes at a time."""

import inspect
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, Final, Generic, NoReturn

from graphsearch.algorithms.run import Run
from graphsearch.api import searches
from graphsearch.api.engines import native_view
from graphsearch.api.planning import plan
from graphsearch.api.questions import confirmed, count_limit
from graphsearch.core.errors import ArgumentError, show
from graphsearch.core.protocols import UNSET, Graph, GraphLike, N, Unset
from graphsearch.core.query import Query
from graphsearch.core.result import Result

AnySearch = Callable[..., Result[Any]]
STEPPABLE: Final = (
    searches.dfs,
    searches.bfs,
    searches.best_first,
    searches.dijkstra,
    searches.astar,
)


def unwrapped(search: AnySearch) -> tuple[AnySearch, dict[str, Any]]:
    """Return one of the five searches, and the options that a `partial` had bound to it."""
    bound = isinstance(search, partial) and not search.args
    function, options = (search.func, search.keywords) if bound else (search, {})  # type: ignore[attr-defined]
    if function not in STEPPABLE:
        raise ArgumentError(
            f"{getattr(function, '__name__', show(function))} cannot be watched step by step; "
            f"pass one of {', '.join(f'gs.{one.__name__}' for one in STEPPABLE)}"
        )
    return function, options


def plan_call(
    search: AnySearch, graph: GraphLike[N], start: N, goal: N | Unset, options: dict[str, Any]
) -> tuple[Graph[N], Query[N]]:
    """Check the arguments as the plain call would, for a run in Python."""
    function, bound = unwrapped(search)
    options = bound | options
    if unknown := options.keys() - inspect.signature(function).parameters.keys():
        raise ArgumentError(f"{function.__name__} takes no {min(unknown)}=")
    engine = options.pop("engine", "auto")
    wrapped, query = plan(function.__name__, graph, start, goal, **options)
    native_view(wrapped, engine, "only the Python loops can pause")
    return wrapped, query


class Search(Generic[N]):
    """One of the five searches, paused. It takes the search and then its usual arguments.

    It runs in Python, and ends with the result of the plain call. If a `Grid` is edited
    meanwhile, the next step raises `GraphChangedError`.

    Examples:
        >>> import graphsearch as gs
        >>> search = gs.Search(gs.bfs, {"A": ["B", "C"], "C": ["D"]}, "A", "D")
        >>> search.step(), search.frontier
        (['A'], ['B', 'C'])
        >>> search.run().path
        ['A', 'C', 'D']
    """

    def __init__(
        self,
        search: AnySearch,
        graph: GraphLike[N],
        start: N,
        goal: N | Unset = UNSET,
        **options: Any,
    ) -> None:
        self._run = Run(*plan_call(search, graph, start, goal, options))
        self._expanded: list[N] = []

    def __copy__(self) -> NoReturn:
        raise TypeError("a Search cannot be copied, as the copy would step it too; start another")

    def step(self, n: int = 1) -> list[N]:
        """Expand up to `n` nodes, and return them."""
        before = len(self._expanded)
        self._run.advance(int(min(count_limit(n, "n"), sys.maxsize)), self._expanded.append)
        return self._expanded[before:]

    def run(self) -> Result[N]:
        """Finish the search, and return its result."""
        while (result := self.result) is None:
            self.step(sys.maxsize)
        return result

    @property
    def done(self) -> bool:
        """Whether the search has ended."""
        return self._run.result is not None

    @property
    def result(self) -> Result[N] | None:
        """The result, or None until the search has ended."""
        run = self._run
        return None if run.result is None else confirmed(run.graph, run.query, run.result)

    @property
    def visited(self) -> list[N]:
        """The nodes expanded so far, each once, in order."""
        return list(dict.fromkeys(self._expanded))

    @property
    def frontier(self) -> list[N]:
        """The queue or heap, with the next node first. For `dfs`, the stack from its bottom."""
        run = self._run
        tree, query = run.tree, run.query
        if query.search == "dfs":
            return list(tree.stack)
        queued = [node for node in tree.queue if tree.depth[node] <= query.max_depth]
        entries = [(cost, node) for _, _, cost, node in sorted(tree.heap)]
        if tree.tied:
            gone = set(self._expanded)
            entries = [(c, n) for c in sorted(tree.tied) for n in tree.tied[c] if n not in gone]
        live = [n for cost, n in entries if tree.cost[n] == cost and query.max_cost.admits(cost)]
        upcoming = [] if run.upcoming is UNSET else [run.upcoming]
        return list(dict.fromkeys([*upcoming, *queued, *live]))

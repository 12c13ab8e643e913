"""Run a search for a path, at once or step by step, and make its `Result`."""

from functools import partial
from math import inf
from sys import maxsize
from typing import Any, Final, Generic

from attrs import evolve

from graphsearch.algorithms.best_first import A_STAR
from graphsearch.core.algorithm import Algorithm
from graphsearch.core.costs import overflowing_sum
from graphsearch.core.errors import show_walk
from graphsearch.core.nodes import N
from graphsearch.core.probing import own_arrays
from graphsearch.core.query import Query
from graphsearch.core.result import Result, Stats, Status
from graphsearch.engines.engine import Ending, Engine, Run
from graphsearch.engines.table import answer, ask

_EXPANSIONS_BEFORE_CHECK: Final = 10_000
_FOUND: Final = Status.FOUND


def solve(query: Query[N]) -> Result[N]:
    """Run the query's search to its end."""
    if query.search is not None and query.search.path_check is not None:
        return Stepper(query, stepped=False).finish()
    engine, ending = answer(query, lambda engine: engine.find_path(query))
    return result_of(query, engine.name, ending)


def route_again(graph: Any, start: Any, goal: Any) -> Result[Any] | None:
    """Find a cheapest path with the kernel that this graph's last such query chose.

    Checking the graph and choosing again would take longer than a short search does. Return None
    for all but a plain success: `solve` has every message.
    """
    if (arrays := own_arrays(graph)) is None or (router := arrays.router) is None:
        return None
    result: Result[Any] | None = router.route(start, goal)
    return result if arrays.router is router else None


def result_of(query: Query[N], engine: str, ending: Ending) -> Result[N]:
    """Turn an `Ending` into a `Result`."""
    path, cost, expanded, cut_off, labels, closest = ending
    if path is None:
        search, may_guide = query.search, query.estimate is None and query.graph.guided is not None
        if may_guide and search is not None and search.offers_closest:
            closest = partial(_closest, query, query.graph.revision())
        status = Status.LIMIT if cut_off else Status.UNREACHABLE
        reason = query.why_no_path(cut_off)
        return Result(status, None, inf, Stats(expanded), engine, None, closest, reason)
    if cost in (inf, -inf):
        raise overflowing_sum(f"along {show_walk(path)}")  # type: ignore[arg-type]
    if labels is None and query.graph.labelled is not None:
        path = path() if callable(path) else path
        labels = query.graph.labels_along(path or ())
    return Result(_FOUND, path, cost, Stats(expanded), engine, labels)


def _closest(query: Query[N], revision: int) -> list[N] | None:
    """Search again by A*. A heuristic that may overestimate only picks the nearest node."""
    query.graph.require_unchanged(revision)
    if (estimate := query.graph.heuristic(tuple(query.goals))) is None:
        return None
    if not estimate.admissible:
        estimate = evolve(estimate, scale=0, consistent=True)
    return solve(evolve(query, search=A_STAR, estimate=estimate, watcher=None)).closest


class PathCheck(Generic[N]):
    """Finds out whether there is a path at all, for a search that would be slow to notice.

    It runs once, after as many expansions as the graph has nodes, and only if it lists them.

    Attributes:
        due: The count of expansions at which to call `failure`.
    """

    def __init__(self, query: Query[N], search: Algorithm | None) -> None:
        self._query = evolve(query, search=search, max_expansions=inf, watcher=None)
        self.due = maxsize if search is None else _EXPANSIONS_BEFORE_CHECK

    def failure(self) -> Ending | None:
        """Return the ending of a search that remembers its nodes, if that finds no path."""
        expanded, nodes = self.due, self._query.graph.nodes()
        self.due = len(nodes) if nodes is not None and len(nodes) > expanded else maxsize
        if nodes is None or len(nodes) > expanded:
            return None
        ending = ask(self._query, lambda engine: engine.find_path(self._query))
        return Ending(*ending)._replace(expanded=expanded) if ending[0] is None else None


class Stepper(Generic[N]):
    """A search that can pause.

    Attributes:
        run: The engine's own state of the search.
        result: None until the search has ended.
    """

    def __init__(self, query: Query[N], stepped: bool = True) -> None:
        assert query.search is not None
        self._query, self._stepped, self._revision = query, stepped, query.graph.revision()
        self._check = PathCheck(query, query.search.path_check)
        self._failure: BaseException | None = None
        self._is_running = False
        self.result: Result[N] | None = None
        self._engine, self.run = answer(query, lambda engine: engine.start(query, stepped))
        self._advance_to(0)

    def finish(self) -> Result[N]:
        """Run to the end."""
        while self.result is None:
            self.advance(maxsize)
        return self.result

    def advance(self, count: int) -> None:
        """Expand up to so many nodes."""
        if self._failure is not None:  # a loop that has raised would pass for an empty frontier
            raise self._failure
        if self._is_running:
            raise RuntimeError("a search cannot be stepped while it is running")
        stop = min(self.run.expanded + count, maxsize)
        self._is_running = True
        try:
            while self.result is None and self.run.expanded < stop:
                self._query.graph.require_unchanged(self._revision)
                self._advance_to(min(stop, self._check.due))
        except BaseException as error:
            self._failure = error
            raise
        finally:
            self._is_running = False

    def _advance_to(self, stop: int) -> None:
        def job(engine: Engine) -> tuple[Run[N], Any]:
            # If a kernel gives up, the next engine starts again and catches up.
            run = self.run if engine is self._engine else engine.start(self._query, self._stepped)
            run.advance(stop - run.expanded)
            return run, run.ending()

        self._engine, (self.run, ending) = answer(self._query, job, self._engine)
        if ending is None and self.run.expanded == self._check.due:
            ending = self._check.failure()
        if ending is not None:
            self.result = result_of(self._query, self._engine.name, ending)

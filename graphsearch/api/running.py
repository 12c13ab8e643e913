"""Run a posed search: at once, step by step, or for the cost of every node."""

from collections.abc import Callable
from functools import partial
from math import inf
from sys import maxsize
from time import monotonic
from traceback import walk_tb
from typing import Any, Final, Generic, TypeVar

from attrs import evolve

from graphsearch import kernels
from graphsearch.adapters.states import states_in
from graphsearch.algorithms.best_first import A_STAR, SHORTEST_PATH
from graphsearch.api.edits import RowsRead
from graphsearch.api.posing import require_goals
from graphsearch.core.adapter import Adapter
from graphsearch.core.algorithm import Algorithm, Guidance
from graphsearch.core.distances import Distances
from graphsearch.core.errors import GraphSearchError, InexactError, SizeLimitError, is_ours
from graphsearch.core.labels import labels_along
from graphsearch.core.nodes import N
from graphsearch.core.problem import Problem, require_unchanged, why_no_path
from graphsearch.core.result import Result, Stats, Status
from graphsearch.core.stopping import stopping_at
from graphsearch.core.tree import Watcher
from graphsearch.core.wording.options import option
from graphsearch.engines import native, python
from graphsearch.engines.plan import SWEEP, in_python, is_native, plan, plan_batches, plan_distances
from graphsearch.parallel.progress import counting

Answer = TypeVar("Answer")

EXPANSIONS_BEFORE_CHECK: Final = 10_000
_FOUND: Final = Status.FOUND


def run(search: Algorithm, graph: Adapter, problem: Problem[N]) -> Result[N]:
    """Run a search to its end. Every search for one path comes this way."""
    if graph._has_states:
        if graph._expansion and (batched := plan_batches(search, problem)):
            return explained(search, graph, problem, _in_batches(graph, *batched).result())
        states = states_in(graph, search.ignores_depth)
        with states.decoding_errors():
            result = states.decoded(run(search, states.graph, states.encoded(problem)))
        return explained(search, graph, problem, result)
    revision = graph.revision
    method, planned, kernel = plan(search, graph, problem, not problem.progress)
    try:
        if kernel is None or problem.progress:
            return Stepper(search, graph, problem).finish()
        if type(kernel) is not str:  # a router
            start, goals = problem.starts[0], problem.open_goals
            result = kernel.route(start, goals, problem.max_expansions, problem.deadline)
            if result.status is not _FOUND:
                result = _guided_again(graph, problem, result)
        else:
            running = kernels.Run(kernel, graph, planned, False)
            ending = running.advance(
                maxsize if method.path_check is None else EXPANSIONS_BEFORE_CHECK
            )
            if ending is None:
                return Stepper(search, graph, problem, running=running).finish()
            result = ending
    except InexactError as reason:
        problem = in_python(problem, reason)
    except Exception as error:
        if not isinstance(error, GraphSearchError):  # perhaps a heuristic's, at an unknown goal
            require_goals(graph, problem)
        raise
    else:
        if graph.revision != revision:
            require_unchanged(graph, revision)
        is_complete = result._labels is not None or not graph.labelled
        if result.status is _FOUND and is_complete and len(problem.goals) <= 1:
            return result
        return explained(search, graph, problem, result)
    return run(search, graph, problem)  # again, in Python, which holds any cost exactly


def _in_batches(graph: Adapter, loop: Any, problem: Problem[N]) -> Any:
    """Return the finished `BatchRun` of a loop."""
    from graphsearch.engines.batches.run import BatchRun  # here, since it imports numpy

    try:
        finish(running := BatchRun(loop, graph._expansion, problem), problem)
    except InexactError as reason:
        problem = in_python(problem, reason)
    except RuntimeError as error:
        raise as_the_user_raised_it(error)  # noqa: B904
    else:
        return running
    return _in_batches(graph, loop, problem)


def _guided_again(graph: Adapter, problem: Problem[N], result: Result[N]) -> Result[N]:
    """Where `max_expansions` has cut a router off, try A*, which may need fewer."""
    if result.status is Status.LIMIT and result.stats.expanded >= problem.max_expansions:
        method, planned, _ = plan(SHORTEST_PATH, graph, problem)
        if planned.guide is not None:
            return run(method, graph, planned) or result
    return result


def explained(
    search: Algorithm, graph: Adapter, problem: Problem[N], result: Result[N]
) -> Result[N]:
    """Add what the engine left out: a path's labels, or why there is none and how near it came."""
    if not result or len(problem.goals) > 1:
        require_goals(graph, problem)
    if result:
        is_complete = result._labels is not None or not graph.labelled
        return result if is_complete else evolve(result, labels=labels_along(graph, result.path))
    closest: Any = result._closest
    can_be_guided = search.promises_only_cost or search.guidance is Guidance.ADMISSIBLE
    can_be_guided &= problem.extension is None  # the graph's own heuristic assumes a sum
    if closest is None and problem.guide is not None:  # it timed out before it had begun
        first: Any = problem.starts[:1]
        closest = [start.state if graph._is_keyed else start for start in first] or None
    elif closest is None and can_be_guided and graph.heuristic and problem.goals:
        if monotonic() >= problem.deadline:  # `_closest` then gets as many expansions, and no clock
            problem = problem._replace(max_expansions=result.stats.expanded)
        closest = partial(_closest, graph, problem, graph.revision)
    reason = why_no_path(problem, result.status is Status.LIMIT)
    return evolve(result, closest=closest, reason=reason)


def _closest(graph: Adapter, problem: Problem[N], revision: Any) -> list[N] | None:
    """Search again by A*. A heuristic that may overestimate only picks the nearest node."""
    require_unchanged(graph, revision)
    if (guide := graph.heuristic(tuple(problem.goals))) is None:
        return None
    guide = guide if guide.admissible else evolve(guide, scale=0, consistent=True)
    again = problem._replace(guide=guide, deadline=inf, progress=False)
    return run(A_STAR, graph, again).closest


def failure_of(check: Algorithm, graph: Adapter, problem: Problem[N]) -> Result[N] | None:
    """Run a search that remembers its nodes. Return its result if it finds no path at all."""
    result = run(check, graph, problem._replace(max_expansions=inf, progress=False))
    return None if result else result


class Stepper(Generic[N]):
    """A search that can pause.

    A search with a `path_check` would be slow to notice that there is no path. So if the graph
    lists its nodes, the check is run once, after as many expansions as there are nodes.

    Attributes:
        running: The engine's own state of the search, in terms of `states`.
        method: The method that runs.
        problem: What that method was given.
        result: None until the search has ended.
        rows_read: What it read before a pause, of a graph that counts no edits.
    """

    rows_read: RowsRead | None = None

    def __init__(
        self,
        search: Algorithm,
        graph: Adapter,
        problem: Problem[N],
        *,
        stepped: bool = False,
        watcher: Watcher[N] | None = None,
        running: Any = None,
    ) -> None:
        """Begin the search, unless it is `running` already. A `stepped` one keeps a history."""
        self._posed, self._revision = (search, graph, problem), graph.revision
        self.states = states_in(graph, search.ignores_depth and watcher is None)
        inner = self.states.encoded(problem)
        if watcher is not None:
            inner = in_python(inner, "a replay records the Python loops")
        self.method, self.problem, twin = plan(search, self.states.graph, inner)
        self._stepped, self._watcher = stepped, watcher
        self._check_due = maxsize if search.path_check is None else EXPANSIONS_BEFORE_CHECK
        self._failure: BaseException | None = None
        self._is_running = False
        self.result: Result[N] | None = None
        self.running: Any = running
        self._advance_to(0, twin)

    @property
    def expanded(self) -> int:
        """How many nodes it has expanded."""
        return self.running.expanded  # type: ignore[no-any-return]

    def finish(self) -> Result[N]:
        """Run to the end."""
        return finish(self, self.problem)  # type: ignore[no-any-return]

    def advance(self, count: int) -> Result[N] | None:
        """Expand up to so many nodes. Return the result once the search has ended."""
        if self._failure is not None:  # a loop that has raised would pass for an empty frontier
            raise self._failure
        if self._is_running:
            raise RuntimeError("a search cannot be stepped while it is running")
        stop, self._is_running = min(self.expanded + count, maxsize), True
        try:
            while self.result is None and (
                self.expanded < stop or self.expanded == self._check_due
            ):
                require_unchanged(self._posed[1], self._revision)
                self._advance_to(min(stop, self._check_due))
        except BaseException as error:
            self._failure = error
            raise
        finally:
            self._is_running = False
        return self.result

    def _advance_to(self, stop: int, twin: str | None = None) -> None:
        graph = self.states.graph
        try:
            with self.states.decoding_errors():
                if self.running is None and twin:
                    self.running = kernels.Run(twin, graph, self.problem, self._stepped)
                elif self.running is None and self._stepped:
                    self.running = python.SteppedRun(self.method, graph, self.problem)
                elif self.running is None:
                    self.running = python.Run(self.method, graph, self.problem, self._watcher)
                result = self.running.advance(max(stop - self.expanded, 0))
        except InexactError as reason:  # Python starts again, and catches up
            self.problem, self.running = in_python(self.problem, reason), None
            return self._advance_to(stop)
        except (KeyError, RuntimeError) as error:
            if self.rows_read is not None:  # perhaps a node was removed
                self.rows_read.require_unchanged()
            raise as_the_user_raised_it(error)  # noqa: B904
        require_unchanged(self._posed[1], self._revision)
        if result is None and self.expanded == self._check_due:
            result = self._run_path_check()
        if result is not None:
            result = self.states.decoded(result)
            if self.rows_read is not None:
                self.rows_read.require_unchanged(result.path if result else ())
            self.result = explained(*self._posed, result)
        return None

    def _run_path_check(self) -> Result[N] | None:
        nodes, self._check_due = self.states.base.nodes, maxsize
        if nodes is None or len(nodes) > self.expanded:
            self._check_due = maxsize if nodes is None else len(nodes)
            return None
        assert self.method.path_check is not None
        failure = failure_of(self.method.path_check, self.states.graph, self.problem)
        return None if failure is None else evolve(failure, stats=Stats(self.expanded))


def finish(running: Any, problem: Problem[Any]) -> Any:
    """Advance a search until it returns something other than None, and show its progress."""
    if not problem.progress:
        return running.advance(maxsize)
    with counting(problem.name, problem.progress) as report:
        stride, ending = 1, None
        while ending is None:
            ending = running.advance(stride)
            stride = report(running.expanded)
        return ending


def measure(
    search: Algorithm, graph: Adapter, problem: Problem[N], in_dicts: bool = False
) -> Distances[N]:
    """Find the lowest cost to each node; if there are goals, until all of them have theirs.

    `in_dicts` asks for `TreeDistances`, with the nodes nearest first.
    """
    if graph._has_states:
        if graph._expansion and not problem.goals and (batched := plan_batches(search, problem)):
            return _in_batches(graph, *batched).distances()  # type: ignore[no-any-return]
        states = states_in(graph, True)
        with states.decoding_errors():
            found = measure(search, states.graph, states.encoded(problem))
        return states.distances(found, graph)
    revision = graph.revision
    method, planned, kernel = plan_distances(search, graph, problem)
    try:
        if kernel is SWEEP:
            found = native.sweep(graph, planned, in_dicts)
        else:
            kind: Any = kernels.Exploration if kernel else python.Exploration
            if not finish(running := kind(kernel or method, graph, planned), problem):
                limit = option("max_expansions", problem.max_expansions)
                raise SizeLimitError(f"the costs were not final after {limit}")
            if kernel:
                found = native.distances(graph, planned, running, in_dicts)
            else:
                found = running.distances()
    except InexactError as reason:
        problem = in_python(problem, reason)
    except RuntimeError as error:
        raise as_the_user_raised_it(error)  # noqa: B904
    else:
        if graph.revision != revision:
            require_unchanged(graph, revision)
        return found
    return measure(search, graph, problem, in_dicts)


def answer(graph: Adapter, problem: Problem[N], job: Callable[[bool], Answer]) -> Answer:
    """Do a job about the graph's structure, which is told whether to use the kernels."""
    revision = graph.revision
    try:
        with stopping_at(problem.deadline):
            found = job(is_native(graph, problem))
    except InexactError as reason:
        problem = in_python(problem, reason)
    except RuntimeError as error:
        raise as_the_user_raised_it(error)  # noqa: B904
    else:
        require_unchanged(graph, revision)
        return found
    return answer(graph, problem, job)


def as_the_user_raised_it(error: Exception) -> BaseException:
    """Undo the `RuntimeError` into which our generators must turn a user's `StopIteration`."""
    is_from_us = type(error) is RuntimeError and all(
        is_ours(frame) for frame, _ in walk_tb(error.__traceback__)
    )
    return error.__cause__ if is_from_us and isinstance(error.__cause__, StopIteration) else error

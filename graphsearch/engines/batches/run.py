"""Drive a loop of algorithms/batches.py, within the limits on time and expansions."""

from collections.abc import Callable
from time import monotonic
from typing import Any

from attrs import evolve

from graphsearch.algorithms.batches import Batches
from graphsearch.arrays.batch_answers import Expansion
from graphsearch.core.errors import SearchTimeoutError
from graphsearch.core.problem import Problem
from graphsearch.core.result import Result, found, not_found
from graphsearch.core.stopping import check_deadline, stop_if_due
from graphsearch.engines.batches.distances import BatchDistances
from graphsearch.engines.batches.tree import BatchTree


class BatchRun:
    """A search in batches. `advance` it to its end, and then ask for its result or distances."""

    def __init__(
        self, loop: Callable[[Any], Batches], expansion: Expansion, problem: Problem[Any]
    ) -> None:
        self._tree, self._problem = BatchTree(expansion, problem), problem
        self._loop = loop(self._tree)
        self._engine = "native" if self._tree.is_native else "python"
        self._has_ended = False

    @property
    def expanded(self) -> int:
        """How many states `expand` was given."""
        return self._tree.expanded

    def advance(self, count: int) -> bool | None:
        """Expand batches until so many states are done. At the end, tell if no limit stopped it."""
        problem, stop = self._problem, self.expanded + count
        try:
            if not len(self._tree):
                self._tree.begin()
            for batch in self._loop:
                stop_if_due()
                check_deadline(problem.deadline)
                if self.expanded + len(batch) > problem.max_expansions:
                    return False
                if self.expanded >= stop:
                    return None
        except SearchTimeoutError:
            if monotonic() < problem.deadline:  # the user's function ran a search of its own
                raise
            return False
        self._has_ended = True
        return True

    def result(self) -> Result[Any]:
        """Return the path. A goal counts only once the loop has ruled out a better one."""
        tree = self._tree
        if self._has_ended and tree.goal is not None:
            path, cost, labels = tree.route_to(tree.goal)
            return evolve(found(path, cost, self.expanded, labels), engine=self._engine)
        cut_off = not (self._has_ended and tree.is_complete)
        return evolve(not_found(self.expanded, cut_off, tree.closest()), engine=self._engine)

    def distances(self) -> BatchDistances:
        """Return the cost of every state."""
        if not self._has_ended:
            check_deadline(self._problem.deadline)
        return BatchDistances(self._tree, self._engine)

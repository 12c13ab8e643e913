"""Graphs that exist only as a function, which expands many states in one call."""

import operator
from collections.abc import Callable, Iterable
from itertools import repeat
from typing import Any

from graphsearch.adapters.keyed.states import KeyedStates
from graphsearch.arrays.batch_answers import Expansion, batched_goal_test
from graphsearch.arrays.batch_forms import batch_of_one, form_of, key_of
from graphsearch.core.adapter import Adapter
from graphsearch.core.arguments import require_flag
from graphsearch.core.costs.numbers import plain_label
from graphsearch.core.errors import ArgumentError, show
from graphsearch.core.problem import Problem
from graphsearch.core.signatures import require_not_async


class BatchGraph(Adapter):
    """A graph given by a function from a batch of states to all their children.

    If the start is a 1-D numpy array, a batch is a 2-D array of its type with a state in each row,
    and states are stored packed. Otherwise a batch is a list of hashable states. A heuristic and
    `is_goal` take a batch too, and return one value for each state.

    `bfs`, `dijkstra`, `astar`, `shortest_path`, `best_first`, `beam` and `distances` pass whole
    batches, and their `stats.expanded` counts the states that `expand` was given. Other functions,
    and `extend=`, pass batches of one state.

    Args:
        expand: Takes a batch, which it may change or keep. It returns `(children, parents)`, where
            each edge costs 1, or `(children, parents, costs)`. `children` is a batch, and `parents`
            holds for each child the position of its parent in the batch that was given.
        size: The maximum number of states in a batch. A larger one makes fewer calls, but `astar`,
            `dijkstra` and `best_first` then expand more states that they did not need.
        labelled: If true, `expand` returns one more item, last, with a label for each child, such
            as the move made. See `Result.labels`.

    Raises:
        ArgumentError: `expand` is not a plain function, or `size` is not a whole number above 0.

    Examples:
        >>> import numpy as np
        >>> import graphsearch as gs
        >>> from graphsearch.adapters import BatchGraph
        >>> flips = np.array([[1, 0, 2], [2, 1, 0]])
        >>> def expand(stacks):
        ...     return stacks[:, flips].reshape(-1, 3), np.arange(len(stacks)).repeat(2)
        >>> gs.bfs(BatchGraph(expand), np.array([1, 2, 0]), np.array([0, 1, 2])).path
        [array([1, 2, 0]), array([2, 1, 0]), array([0, 1, 2])]
        >>> gs.distances(BatchGraph(expand), np.array([0, 1, 2])).of([[1, 2, 0], [0, 2, 1]])
        array([2., 3.])
    """

    _is_fetched = _takes_batches = True
    _is_searched_by_label = property(operator.attrgetter("labelled"))
    _key = staticmethod(key_of)

    def __init__(
        self, expand: Callable[[Any], Any], size: int = 1024, *, labelled: bool = False
    ) -> None:
        if not callable(expand):
            raise ArgumentError(f"BatchGraph takes a function of a batch, not {show(expand)}")
        require_not_async(expand, "expand")
        if isinstance(size, bool) or not hasattr(size, "__index__") or size < 1:
            raise ArgumentError(f"size must be a whole number of 1 or more, not {show(size)}")
        self._expand, self.size = expand, operator.index(size)
        self.labelled = require_flag(labelled, "labelled")

    @property
    def _expansion(self) -> Expansion:
        return Expansion(self._expand, self.size, self.labelled)

    def successors(self, node: Any) -> Iterable[tuple[Any, float]]:
        """Give `(neighbour, cost)` for each edge out of one state."""
        return [edge[:2] for edge in self.labelled_successors(node)]

    def labelled_successors(self, node: Any) -> Iterable[tuple[Any, float, Any]]:
        """Give `(neighbour, cost, label)` for each edge out of one state."""
        children, _, steps, labels = self._expansion.answer_to(*batch_of_one(node))
        costs = repeat(1) if steps is None else map(plain_label, steps)
        moves = repeat(None) if labels is None else map(plain_label, labels)
        return list(zip(children.copy(), costs, moves, strict=False))  # it may reuse its arrays


class BatchStates(KeyedStates):
    """Lets a search that takes a state at a time run on a `BatchGraph`."""

    def encoded(self, problem: Problem[Any]) -> Problem[Any]:
        """Give every end the form of the first start, and the goal test batches of one."""
        if ends := [*problem.starts, *problem.goals]:
            states = form_of(ends[0].state).of_ends(end.state for end in ends)
            for end, state in zip(ends, states, strict=True):
                end.state = state
        is_goal = None if problem.predicate is None else batched_goal_test(problem.predicate)
        return super().encoded(problem._replace(predicate=is_goal))

"""The states that a search in batches has reached, and how."""

from math import inf
from typing import Any

import numpy as np

from graphsearch import kernels
from graphsearch.algorithms import batch_parts
from graphsearch.algorithms.batch_parts import Edges
from graphsearch.arrays.batch_answers import Expansion, batched_goal_test, estimates_from
from graphsearch.arrays.batch_forms import Array, Batch, Form, Rows, as_floats, form_of
from graphsearch.core.costs.limit import CostLimit
from graphsearch.core.costs.numbers import path_cost, plain_label
from graphsearch.core.errors import InexactError, InvalidGraphError
from graphsearch.core.problem import Problem
from graphsearch.core.stopping import check_deadline
from graphsearch.engines.batches.columns import EdgeStore, grow, stored


def new_table(form: Form, is_native: bool) -> Any:
    """Return an empty table, which numbers states of this form."""
    if isinstance(form, Rows):
        return (kernels.RowTable if is_native else batch_parts.RowTable)(*form)
    return batch_parts.StateTable()


class BatchTree:
    """Numbers the states in order of arrival, and holds what is known of them in arrays.

    The goal test and the heuristic are called once for a state, as it arrives. The kernels hold
    numbers as floats, and raise `InexactError` at one that does not fit. Python holds objects.

    Attributes:
        costs: Each state's g. It is `inf` where `max_cost` has kept the state out so far.
        parents: Each state's parent, or -1.
        goal: The cheapest goal that has arrived.
        has_costs: Whether `expand` gives costs. It is None until that has given a child.
        kinds: Holds "i" once an int was a cost, and "f" once a float was.
        cut_off: Whether a limit on depth or width has left out a state.
    """

    def __init__(self, expansion: Expansion, problem: Problem[Any]) -> None:
        self._expansion, self._problem = expansion, problem
        self.is_native = problem.engine != "python"
        self._parts: Any = kernels if self.is_native else batch_parts
        self.form = form_of(problem.starts[0].state)
        self.table = new_table(self.form, self.is_native)
        self.costs: Array = np.empty(0, np.float64 if self.is_native else object)
        self.parents: Array = np.empty(0, np.int32)
        self.goal: int | None = None
        self.has_costs: bool | None = None
        self.has_start_costs = bool(problem.start_costs)
        self.kinds: set[str] = set()
        self.cut_off = False
        self.expanded = 0
        self._max_cost = CostLimit.of(problem.max_cost)
        self._seeks_path = bool(problem.goals) or problem.predicate is not None
        self._named_goals = new_table(self.form, self.is_native)
        self._named_goals.add(self.form.of_ends(goal.state for goal in problem.goals))
        # For a path, each state's last edge, its goal test and what the heuristic said.
        self._steps: Any = None
        self._labels: Any = None
        self._is_goal: Any = None
        self._estimates: Any = None
        self._judged = 0  # how many states have had their goal test and their estimate

    def __len__(self) -> int:
        return len(self.table)

    def begin(self) -> None:
        """Let the starts arrive."""
        given, head_starts = self._problem.starts, self._problem.start_costs
        starts = self._numbered(self.form.of_ends(start.state for start in given))
        costs = np.fromiter((head_starts.get(start, 0) for start in given), object)
        self.costs[starts] = self._held(costs, self.kinds if head_starts else set())
        self._judge(starts)

    @property
    def room(self) -> int:
        """The maximum size of the next batch."""
        return int(max(min(self._expansion.size, self._problem.max_expansions - self.expanded), 1))

    def since(self, first: int) -> Array:
        """Return the states from this number on."""
        return np.arange(first, len(self.table), dtype=np.int32)

    def may_expand_depth(self, depth: int) -> bool:
        """Tell whether the children of states at this depth could be within the limits."""
        is_too_costly = self.has_costs is False and not self._max_cost.admits(depth + 1)
        is_beyond = depth >= self._problem.max_depth or is_too_costly
        self.cut_off |= is_beyond
        return not is_beyond

    def successors(self, batch: Array) -> Edges:
        """Call `expand`, and number the children."""
        children, places, steps, labels = self._expansion.children_of(
            self.form, self.table.take(batch), self._problem.ordered_by
        )
        self.expanded += len(batch)
        if len(places):
            if self.has_costs is (steps is None):
                raise InvalidGraphError(
                    "expand returned costs for one batch and none for another; return them "
                    "always or never"
                )
            self.has_costs = steps is not None
        steps = None if steps is None else self._held(steps, self.kinds)
        return Edges(batch, places, self._numbered(children), steps, labels)

    def attach(self, edges: Edges, first_open: int = 0) -> Array:
        """Take each edge that makes a state from `first_open` on cheaper. Return those states."""
        rules = first_open, self._max_cost, self.kinds
        taken = self._parts.relax(self.costs, self.parents, edges, *rules)
        reached: Array = edges.heads.take(taken)
        if self._seeks_path and len(taken):
            if edges.steps is not None:
                self._steps = stored(self._steps, len(self), reached, edges.steps[taken])
            if edges.labels is not None:
                self._labels = stored(self._labels, len(self), reached, edges.labels[taken])
            self._judge(reached)
        return reached

    def rank(self, states: Array, with_cost: bool = True) -> tuple[Array, Array, Array]:
        """Return the states that are no dead ends, their scores, and what breaks a tie.

        The score is f = g + h, and the lower h wins a tie. Without the cost, the score is h.
        """
        if (guide := self._problem.guide) is None:
            states = states[self.costs[states] < inf]
            return states, self.costs[states], np.zeros(len(states), np.float32)
        to_go = self._estimates.take(states)  # which is quicker than indexing by int32
        if np.count_nonzero(is_alive := to_go < inf) < len(states):
            states, to_go = states[is_alive], to_go[is_alive]
        if not with_cost:
            return states, to_go, np.zeros(len(states), np.float32)
        costs, to_go = self.costs.take(states), np.maximum(to_go, 0)
        if not self.is_native:
            scores = np.fromiter(map(guide.plus, costs, map(guide.scaled, to_go)), object)
        elif guide.scale == 1 and "f" not in self.kinds:  # whole costs are too small to overflow
            scores = costs + to_go
        else:
            try:
                with np.errstate(over="raise"):
                    scores = costs + float(guide.scale) * to_go
            except ArithmeticError:
                raise InexactError("a score does not fit a float") from None
        return states, scores, np.minimum(to_go, 1e30).astype(np.float32)

    def keep_only(self, first: int, kept: Array) -> None:
        """Forget the other states from `first` on, none of which has children or is a goal."""
        end, states = len(self), self.table.take(kept)
        self.table.truncate(first)
        self.table.add(states)
        self._judged = size = first + len(kept)
        for column in self.costs, self.parents, self._steps, self._labels, self._estimates:
            if column is not None:
                column[first:size] = column.take(kept)
        self.costs[size:end] = inf

    def new_frontier(self) -> Any:
        """Return an empty heap."""
        return self._parts.Frontier()

    new_edge_store = EdgeStore

    def _numbered(self, states: Batch) -> Array:
        numbers: Array = self.table.add(states)
        grow(self.costs, size := len(self.table), inf)
        grow(self.parents, size, -1)
        return numbers

    def _held(self, numbers: Array, kinds: set[str]) -> Array:
        """Return numbers as the engine holds them."""
        if not self.is_native:
            return numbers.astype(object)
        if (floats := as_floats(numbers, kinds)) is None:
            raise InexactError("a cost or an estimate does not fit a float exactly")
        return floats

    def _judge(self, reached: Array) -> None:
        """Test and estimate the new states. Then look for a better goal among those `reached`."""
        if not self._seeks_path:
            return
        problem, size, count = self._problem, self._expansion.size, len(self)
        is_goal = problem.predicate
        test = self._are_named_goals if is_goal is None else batched_goal_test(is_goal).of
        while self._judged < count:
            if self._judged:
                check_deadline(problem.deadline)
            new = slice(self._judged, min(self._judged + size, count))
            states = self.table.take(np.arange(new.start, new.stop, dtype=np.int32))
            self._is_goal = stored(self._is_goal, new.stop, new, are_goals := test(states))
            if problem.guide is not None:
                to_go = self._held(estimates_from(problem.guide, states), set())
                if np.count_nonzero(are_goals):  # infinity marks a dead end, which a goal never is
                    to_go[are_goals & (to_go == inf)] = 0
                self._estimates = stored(self._estimates, new.stop, new, to_go)
            self._judged = new.stop
        if len(goals := reached[self._is_goal.take(reached)]):
            best = int(goals[self.costs[goals].argmin()])
            if self.goal is None or self.costs[best] < self.costs[self.goal]:
                self.goal = best

    def _are_named_goals(self, states: Batch) -> Array:
        return self._named_goals.find(states) >= 0  # type: ignore[no-any-return]

    @property
    def is_complete(self) -> bool:
        """Whether no limit has kept out a state."""
        return not self.cut_off and bool((self.costs[: len(self)] < inf).all())

    def route_to(self, state: int) -> tuple[list[Any], float, list[Any] | None]:
        """Return the user's states from a start to this one, their cost, and the labels."""
        path = numbers_to(self.parents, state)
        cost, labels, rest = len(path) - 1, None, path[1:]
        if self.has_costs and cost:  # not `costs[state]`: a state above it may have got cheaper
            steps = self._steps[rest].tolist()
            is_whole = self.is_native and "f" not in self.kinds
            cost = path_cost(map(int, steps) if is_whole else steps)  # type: ignore[assignment]
        if self._expansion.labelled:
            labels = list(map(plain_label, self._labels[rest])) if len(rest) else []
        return list(self.table.take(path)), cost, labels

    def closest(self) -> list[Any] | None:
        """Return the path to the reached state that the heuristic puts nearest a goal."""
        if self._estimates is None:
            return None
        to_go, costs = self._estimates[: self._judged], self.costs[: self._judged]
        if not len(states := np.flatnonzero((to_go < inf) & (costs < inf))):
            return None
        states = states[to_go[states] == to_go[states].min()]
        return self.route_to(states[costs[states].argmin()])[0]


def numbers_to(parents: Array, state: int) -> Array:
    """Return the numbers of the states from a start to this one."""
    path = [state]
    while (parent := parents[path[-1]]) >= 0:
        path.append(parent)
    return np.array(path[::-1], np.int32)

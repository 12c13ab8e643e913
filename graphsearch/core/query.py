"""A question put to a graph, with every argument checked."""

from collections.abc import Callable
from math import inf
from typing import Any, Generic

from attrs import define

from graphsearch.core.cost_limit import NO_COST_LIMIT, CostLimit
from graphsearch.core.errors import show
from graphsearch.core.estimate import Estimate
from graphsearch.core.protocols import N
from graphsearch.core.result import Result, Stats, Status
from graphsearch.core.tree import SearchTree


@define
class Query(Generic[N]):
    """What one search looks for, and how far it may go. An absent count is `inf`."""

    search: str
    start: N
    start_is_blocked: bool
    goals: tuple[N, ...]
    predicate: Callable[[N], Any] | None
    max_expansions: float = inf
    max_depth: float = inf
    max_cost: CostLimit = NO_COST_LIMIT
    recursive: bool = False
    estimate: Estimate[N] | None = None

    def goal_test(self) -> Callable[[N], Any]:
        """Return a function that is true of a goal."""
        return frozenset(self.goals).__contains__ if self.predicate is None else self.predicate

    def failure(
        self, cut_off: bool, expanded: int, engine: str, closest: list[N] | None = None
    ) -> Result[N]:
        """Build the result of a search that found no path."""
        goal = show(self.goals[0]) if len(self.goals) == 1 else "a goal"
        reason = f"no path from {show(self.start)} to {goal}"
        if self.start_is_blocked:
            reason += ": the start is blocked"
        elif cut_off:
            reason += f" within {self._limits_in_words() or 'the beam'}; one may lie beyond"
        else:
            reason += ": it is unreachable"
        status = Status.LIMIT if cut_off else Status.UNREACHABLE
        return Result(status, None, inf, Stats(expanded), engine, None, closest, reason)

    def closest_in(self, tree: SearchTree[N]) -> list[N] | None:
        """Return the path to the reached node that looks nearest the goal, given a heuristic."""
        estimate, cost = self.estimate, tree.cost
        if estimate is None or not cost:
            return None
        reached = (node for node in cost if self.max_cost.admits(cost[node]))
        return tree.path_to(min(reached, key=lambda node: (estimate.distance(node), cost[node])))

    def _limits_in_words(self) -> str:
        limits = {
            "max_expansions": self.max_expansions,
            "max_depth": self.max_depth,
            "max_cost": self.max_cost.given,
        }
        return " and ".join(f"{name}={limit}" for name, limit in limits.items() if limit != inf)

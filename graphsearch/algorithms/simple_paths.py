"""Every simple path, by backtracking that remembers its dead ends."""

from collections.abc import Callable, Iterable, Iterator
from itertools import repeat
from math import inf
from typing import Any, Generic

from graphsearch.core.costs.limit import NO_COST_LIMIT, CostLimit
from graphsearch.core.costs.numbers import add_costs
from graphsearch.core.nodes import N


def simple_paths(
    neighbours: Callable[[N], Any],
    starts: Iterable[N],
    is_goal: Callable[[N], Any],
    max_depth: float = inf,
    past_goals: bool = True,
    limit: CostLimit = NO_COST_LIMIT,
) -> Iterator[list[N]]:
    """Yield each path to a goal that repeats no node. `past_goals` lets it pass other goals.

    A node from which no path was found is a dead end. It is not entered again, except with more
    edges or cost to spare. Dead ends are forgotten when the search backs out of a node that did
    lead to a goal, since that node may have been what blocked them. So on a finite graph, the
    work between two paths is polynomial.

    Under a `limit`, `neighbours` gives `{neighbour: cost}`. There may be exponentially many ever
    cheaper ways to a dead end, so it is then entered again only if it surely leads to a goal.
    """
    path: dict[N, float] = {}  # both a stack and a set, with the cost up to each node
    fruitful = 0  # this many nodes at the start of the path have led to a goal
    dead_ends, adds_costs = _DeadEnds[N](), limit.given < inf

    def steps(node: N, cost: float) -> Iterator[tuple[N, float]]:
        if not adds_costs:
            return zip(neighbours(node), repeat(0))
        totals = ((head, add_costs(cost, step)) for head, step in neighbours(node).items())
        return ((head, total) for head, total in totals if limit.admits(total))

    def leads_to_a_goal(node: N, spare: float, cost: float) -> bool:
        """Search level by level. If that finds no goal, all that it reached are dead ends."""
        level, before = {node: cost}, len(dead_ends.history)
        dead_ends.add(node, spare, cost)
        while level and spare:
            tails, level, spare = level, {}, spare - 1
            for head, total in (step for tail in tails.items() for step in steps(*tail)):
                if head not in path and not dead_ends.bars(head, spare, total):
                    if is_goal(head):
                        dead_ends.undo(before)
                        return True
                    dead_ends.add(head, spare, total)
                    level[head] = total
        return False

    # For each node of the path: its steps, and the length of the history when it was entered.
    untried: list[tuple[Iterator[tuple[N, float]], int]] = [(zip(starts, repeat(0)), 0)]
    while True:
        spare = max_depth - len(path)
        for node, cost in untried[-1][0]:
            has_failed = node in dead_ends
            if node in path or (has_failed and dead_ends.bars(node, spare, cost)):
                continue
            if arrived := is_goal(node):
                yield [*path, node]
                fruitful = len(path)
            elif has_failed and adds_costs and spare and not leads_to_a_goal(node, spare, cost):
                continue
            if spare and (past_goals or not arrived):
                path[node] = cost
                fruitful += bool(arrived)
                untried.append((steps(node, cost), len(dead_ends.history)))
                break
        else:
            if not path:
                return
            (node, cost), (_, before) = path.popitem(), untried.pop()
            if len(path) < fruitful:
                fruitful = len(path)
                dead_ends.undo(before)
            else:
                dead_ends.add(node, spare + 1, cost)


class _DeadEnds(dict[N, tuple[float, float]], Generic[N]):
    """For each dead end, the edges that were left to spare there, and the cost so far."""

    def __init__(self) -> None:
        self.history: list[tuple[N, tuple[float, float] | None]] = []  # the earlier values

    def bars(self, node: N, spare: float, cost: float) -> bool:
        failed = self.get(node)
        return failed is not None and failed[0] >= spare and failed[1] <= cost

    def add(self, node: N, spare: float, cost: float) -> None:
        self.history.append((node, self.get(node)))
        self[node] = spare, cost

    def undo(self, length: int) -> None:
        while len(self.history) > length:
            node, earlier = self.history.pop()
            if earlier is None:
                del self[node]
            else:
                self[node] = earlier

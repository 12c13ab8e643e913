"""Routes that differ, from the two trees of cheapest paths out of the start and into the goal.

A candidate follows the first tree, takes one edge, and follows the second. Candidates are tried
cheapest first, and kept if they overlap little with each route so far (Chondrogiannis and others,
2018). Where many paths tie, both trees hug the best route and give few candidates. Further routes
then come from closing, one by one, the edges that they would share.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from itertools import count, pairwise
from typing import Any, Generic

from graphsearch.core.checked_edges import Edges
from graphsearch.core.costs.numbers import add_costs, path_cost
from graphsearch.core.distances import Distances
from graphsearch.core.nodes import UNSET, N

Size = tuple[Any, int]  # a cost, and a number of edges


class _Steps(dict[tuple[N, N], float]):
    """The cost of each step of a path. Another path shares a step if that is in `shared`."""

    def __init__(self, path: list[N], edges: Edges[N], two_way: bool) -> None:
        super().__init__(((tail, head), edges(tail)[head]) for tail, head in pairwise(path))
        self.cost = path_cost(self.values())
        # An undirected edge is shared whichever way it is taken.
        self.shared = {step[::-1]: cost for step, cost in self.items() if two_way} | self


def _is_too_much(shared: Size, whole: Size, share: float) -> bool:
    """Tell whether the shared part exceeds the share, by cost or by the number of edges."""
    (cost, edges), (whole_cost, whole_edges) = shared, whole
    return (bool(cost) and float(cost / whole_cost) > share) or edges / whole_edges > share


class _Branches(Generic[N]):
    """Measures how much of the way from a node to its tree's root runs along a route."""

    def __init__(self, tree: Distances[N], steps: Mapping[tuple[N, N], float] | None) -> None:
        """With no steps, every edge counts."""
        self._tree, self._steps = tree, steps
        self._known: dict[N, Size] = {}

    def __getitem__(self, node: N) -> Size:
        below: list[tuple[N, N]] = []
        while node not in self._known and (parent := self._tree.parent(node)) is not UNSET:
            below.append((node, parent))
            node = parent
        cost, edges = self._known.get(node, (0, 0))
        for child, parent in reversed(below):
            step = (child, parent) if self._tree.reverse else (parent, child)
            if self._steps is None or step in self._steps:
                cost, edges = add_costs(cost, (self._steps or {}).get(step, 0)), edges + 1
            self._known[child] = cost, edges
        return cost, edges


class _Route(Generic[N]):
    def __init__(self, steps: _Steps[N], *trees: Distances[N]) -> None:
        self.steps, self.cost = steps, steps.cost
        self._out, self._back = (_Branches(tree, steps.shared) for tree in trees)

    def overlaps(self, tail: N, head: N, length: int, share: float) -> bool:
        """Tell whether the candidate through an edge shares too much of either route."""
        (before, edges_before), (after, edges_after) = self._out[tail], self._back[head]
        cost = path_cost([before, self.steps.shared.get((tail, head), 0), after])
        edges = edges_before + ((tail, head) in self.steps.shared) + edges_after
        # This route costs no more than the candidate, so its share of the cost is the larger.
        return _is_too_much((cost, edges), (self.cost, min(length, len(self.steps))), share)


def differing_paths(
    edges: Edges[N],
    trees: Sequence[Distances[N]],
    best: list[N],
    limit: Any,
    share: float,
    two_way: bool,
) -> Iterator[tuple[list[N], float]]:
    """Yield `(path, cost)`, beginning with the best, for as long as the limit admits the cost."""
    out, back = trees
    routes, seen = [_Route(_Steps(best, edges, two_way), out, back)], {tuple(best)}
    yield best, routes[0].cost
    out_length, back_length = _Branches(out, None), _Branches(back, None)
    for tail, head in _sidetracks(edges, out, back, limit):
        length = out_length[tail][1] + 1 + back_length[head][1]
        if any(route.overlaps(tail, head, length, share) for route in routes):
            continue
        path = out.path_to(tail) + back.path_to(head)
        if len(set(path)) == len(path) and tuple(path) not in seen:
            seen.add(tuple(path))
            steps = _Steps(path, edges, two_way)
            # On a grid, a step may cost more the other way, which `overlaps` does not see.
            if not (two_way and any(_is_alike(steps, route.steps, share) for route in routes)):
                routes.append(_Route(steps, out, back))
                yield path, steps.cost


def _sidetracks(
    edges: Edges[N], out: Distances[N], back: Distances[N], limit: Any
) -> Iterator[tuple[N, N]]:
    """Yield the edges that leave the start or the second tree, cheapest candidate first."""
    to_go, ties = dict(back.items()), count()
    through = ((n, add_costs(cost, to_go[n])) for n, cost in out.items() if n in to_go)
    heap: list[tuple[float, int, N, Any]] = sorted(
        (cost, next(ties), node, UNSET) for node, cost in through if limit.admits(cost)
    )
    while heap:
        _, _, tail, head = heappop(heap)
        if head is not UNSET:
            yield tail, head
        elif (onward := back.parent(tail)) is not UNSET:
            before = out.parent(tail)
            for other, step in edges(tail).items():
                turns_back = other == before or (other in to_go and back.parent(other) == tail)
                is_repeat = other == onward and before is not UNSET
                if other not in to_go or is_repeat or turns_back:
                    continue
                if limit.admits(cost := path_cost([out[tail], step, to_go[other]])):
                    heappush(heap, (cost, next(ties), tail, other))


def detours(
    edges: Edges[N],
    paths: list[list[N]],
    avoiding: Callable[[Collection[tuple[N, N]]], list[N] | None],
    share: float,
    two_way: bool,
    tries: int,
) -> Iterator[tuple[list[N], float]]:
    """Yield further `(path, cost)`. `avoiding` finds a cheapest path without some edges."""
    known = [_Steps(path, edges, two_way) for path in paths]
    closed, tried, steps = set[tuple[N, N]](), set[tuple[N, N]](), known[0]
    for _ in range(tries):
        rivals = [route.shared for route in known if _is_alike(steps, route, share)]
        shared = [step for step in steps if step not in tried and any(step in r for r in rivals)]
        if not shared:
            return
        tried.add(step := shared[len(shared) // 2])
        if (path := avoiding({*closed, step})) is not None:
            closed.add(step)
            steps = _Steps(path, edges, two_way)
            if not any(_is_alike(steps, route, share) for route in known):
                known.append(steps)
                yield path, steps.cost


def _is_alike(one: _Steps[N], other: _Steps[N], share: float) -> bool:
    """Tell whether either path shares too much of itself with the other."""

    def shares_too_much(steps: _Steps[N], rival: _Steps[N]) -> bool:
        shared = [cost for step, cost in steps.items() if step in rival.shared]
        return _is_too_much((path_cost(shared), len(shared)), (steps.cost, len(steps)), share)

    return one == other or shares_too_much(one, other) or shares_too_much(other, one)

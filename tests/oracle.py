"""Answers worked out from a plain edge list, with none of the library's code."""

from fractions import Fraction
from itertools import pairwise
from math import inf

import pytest
from hypothesis import strategies as st


def lowest_costs(edges, *starts):
    cost = dict.fromkeys(starts, 0)
    changed = True
    while changed:
        changed = False
        for tail, head, step in edges:
            if tail in cost and cost[tail] + step < cost.get(head, inf):
                cost[head], changed = cost[tail] + step, True
    return cost


def fewest_hops(edges, start):
    return lowest_costs([(tail, head, 1) for tail, head, _ in edges], start)


def turned_round(edges):
    return [(head, tail, cost) for tail, head, cost in edges]


def every_simple_path(edges, start, goals):
    found, paths = [], [[start]]
    while paths:
        found += [path for path in paths if path[-1] in goals]
        paths = [
            [*path, head]
            for path in paths
            for head in dict.fromkeys(head for tail, head, _ in edges if tail == path[-1])
            if head not in path
        ]
    return found


def unbeaten(edges, starts, goals):
    """List the `(cost, resource)` that no walk beats, along `(tail, head, cost, resource)`."""
    sums = {start: {(0, 0)} for start in starts}

    def best(pairs):
        return {a for a in pairs if not any(b < a and b[1] <= a[1] for b in pairs)}

    before = None
    while sums != before:
        before = dict(sums)
        for tail, head, cost, resource in edges:
            onward = {(paid + cost, used + resource) for paid, used in sums.get(tail, ())}
            sums[head] = best(sums.get(head, set()) | onward)
    return sorted(best(set().union(*(sums.get(goal, ()) for goal in goals))))


def as_written(edges):
    """Return the edges with exact costs, in which 0.1 is one tenth."""
    return [(tail, head, Fraction(str(cost))) for tail, head, cost in edges]


def cost_of(path, edges, pick=min):
    """Add up the path by its cheapest edges; fail if a step is no edge."""
    total = 0
    for step in pairwise(path):
        parallel = [cost for tail, head, cost in edges if (tail, head) == step]
        assert parallel, f"{step} is not an edge"
        total += pick(parallel)
    return total


def assert_valid(result, edges, start, goals, pick=min):
    assert result.path[0] == start
    assert result.path[-1] in goals
    assert len(set(result.path)) == len(result.path)
    assert result.cost == cost_of(result.path, edges, pick)
    assert [edge[:2] for edge in result.edges] == list(pairwise(result.path))


def close_to(cost):
    """Allow for the same edges added up in another order."""
    return pytest.approx(float(cost) if isinstance(cost, Fraction) else cost, rel=1e-12, abs=0)


@st.composite
def queries(draw, examples):
    example = draw(examples)
    node = st.sampled_from(example.nodes)
    return example, draw(node), draw(node)


def edges_of(graph):
    return {(tail, head): cost for tail in graph.nodes for head, cost in graph.successors(tail)}

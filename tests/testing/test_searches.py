"""`check_search` passes a right search, and catches each kind of wrong one."""

from functools import partial

import pytest

import graphsearch as gs
from graphsearch.testing import BrokenLawError, check_search
from tests.loops import cheapest_first, fewest_edges


@pytest.mark.parametrize(
    ("search", "cheapest"),
    [
        (fewest_edges, False),
        (cheapest_first, True),
        (gs.astar, True),
        (gs.bidirectional, True),
        (gs.best_first, False),
        (partial(gs.beam, width=1), False),
    ],
)
def test_a_right_search_passes(search, cheapest):
    check_search(search, cheapest=cheapest, examples=25)


@gs.algorithm
def leaps(graph, tree, problem):
    yield (start := problem.starts[0])
    (goal,) = problem.goals
    if goal != start:
        tree.attach(goal, start, 1)
    return goal


def breadth_first_but(price=lambda step: step, give_up=False):
    @gs.algorithm
    def flawed(graph, tree, problem):
        frontier = list(problem.starts)
        for node in frontier:
            yield node
            if problem.is_goal(node):
                return node
            for neighbour, step in [] if give_up else graph.successors(node):
                if neighbour not in tree and tree.attach(neighbour, node, price(step)):
                    frontier.append(neighbour)

    return flawed


@pytest.mark.parametrize(
    ("search", "cheapest", "message"),
    [
        (leaps, False, "there is no edge"),
        (breadth_first_but(price=lambda step: step + 1), False, "though its edges cost"),
        (breadth_first_but(give_up=True), False, "though a path costs"),
        (fewest_edges, True, "though a path costs"),
        (gs.bfs, True, "though a path costs"),
        (partial(gs.astar, inflation=2), True, "though a path costs"),
    ],
    ids=["no such edge", "wrong sum", "gives up", "not the cheapest", "bfs", "inflated"],
)
def test_a_wrong_search_is_caught(search, cheapest, message):
    with pytest.raises(BrokenLawError, match=message):
        check_search(search, cheapest=cheapest)

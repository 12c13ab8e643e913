"""Rows of any length with repeated heads, and enough nodes for the table to grow many times."""

import random
from itertools import cycle

import pytest

import graphsearch as gs
from graphsearch.adapters import ImplicitGraph

TURN = cycle([True, False, False])
SPELLINGS = {
    "small ints": lambda n: n,
    "high bits": lambda n: n << 40,
    "beyond 64 bits": lambda n: -n << 70,
    "tuples": lambda n: (n % 200, n // 200 - 3, n * 0.5),
    "ints and equal floats": lambda n: float(n) if next(TURN) else n,
}


@pytest.mark.parametrize("length", [3, 63, 64, 65, 128, 300])
def test_the_cheapest_of_repeated_heads_keeps_its_label(length):
    choose = random.Random(length)
    rows = {
        node: [(choose.randrange(90), choose.randint(1, 50), place) for place in range(length)]
        for node in range(90)
    }
    graph = ImplicitGraph(rows.get, weighted=True, labelled=True)
    for search in (gs.bfs, gs.dfs, gs.dijkstra, gs.bellman_ford):
        for goal in range(1, 90, 11):
            assert search(graph, 0, goal, engine="native") == search(
                graph, 0, goal, engine="python"
            )


@pytest.mark.parametrize("spell", SPELLINGS.values(), ids=SPELLINGS)
def test_many_nodes_are_told_apart(spell):
    number = {spell(n): n for n in range(1, 9000)}

    def moves(node):
        n = number[node]
        return [spell(to) for to in (n // 2, 2 * n, 2 * n + 1, 2 * n) if 0 < to < 9000]

    found = gs.distances(ImplicitGraph(moves, weighted=False), spell(1), engine="native")
    expected = {node: n.bit_length() - 1 for node, n in number.items()}
    assert list(found.items()) == list(expected.items())
    assert (list(found), list(found.values())) == (list(expected), list(expected.values()))
    assert list(reversed(found.items())) == list(reversed(expected.items()))
    assert repr(found.values()) == repr(expected.values())
    assert ((spell(5), 2) in found.items(), spell(9000) in found) == (True, False)

"""The search behind `all_shortest_paths`: its two engines, its calls and its timeout."""

from collections import Counter
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsearch as gs
from graphsearch.adapters import Grid, ImplicitGraph
from tests.graphs import every_kind


@given(every_kind(), st.data())
def test_the_engines_agree(example, data):
    some = st.lists(st.sampled_from(example.nodes), min_size=1, max_size=3)
    options = {
        "starts": data.draw(some),
        "goals": data.draw(some),
        "tolerance": data.draw(st.sampled_from([0, 1e-12, 0.3])),
        "max_cost": data.draw(st.none() | st.integers(0, 9)),
        "max_expansions": data.draw(st.none() | st.integers(0, 9)),
    }
    python, native = (
        gs.all_shortest_paths(example.graph, **options, engine=engine)
        for engine in ("python", "native")
    )
    assert (python.status, python.cost, list(python)) == (native.status, native.cost, list(native))
    assert (native.count, native.nodes) == (len(list(native)), set().union(*native))


def test_no_state_as_deep_as_the_goal_is_asked_for_its_moves(engine):
    asked = Counter()

    def moves(cell):
        asked[cell] += 1
        return [(cell[0] + 1, cell[1]), (cell[0], cell[1] + 1)]

    assert gs.all_shortest_paths(ImplicitGraph(moves), (0, 0), (4, 5), engine=engine).count == comb(
        9, 4
    )
    assert (max(map(sum, asked)), set(asked.values())) == (8, {1})


@pytest.mark.parametrize("cost", [1, 0])
def test_listing_the_paths_honours_the_timeout(cost):
    grid = Grid.from_costs([[cost] * 20] * 20, moves=4)
    tied = gs.all_shortest_paths(grid, (0, 0), (19, 19), timeout=0.3)
    with pytest.raises(gs.SearchTimeoutError):
        for _ in tied:
            pass
    assert next(iter(tied))[-1] == (19, 19)  # each iteration has the whole of the timeout


def test_many_paths_through_several_goals(engine):
    edges = {
        (x, y): {to: int(sum(to) <= 12) for to in [(x + 1, y), (x, y + 1)] if max(to) <= 12}
        for x in range(13)
        for y in range(13)
    }
    tied = gs.all_shortest_paths(edges, (0, 0), goals=[(6, 6), (8, 8)], engine=engine)
    assert len(set(map(tuple, tied))) == len(list(tied)) == tied.count == comb(12, 6) + comb(16, 8)

"""What is not a grid's costs is refused."""

import numpy as np
import pandas as pd
import pytest

import graphsearch as gs
from graphsearch.adapters import Grid

MASK = np.array([[True, False]])
CELLS = [(0, 0), (0, 1)]


@pytest.mark.parametrize("mask", [MASK, MASK.tolist(), np.ma.array(MASK, mask=MASK)])
def test_booleans_are_no_costs(mask):
    grid = Grid.from_costs([[1, 1]])
    for call in (
        lambda: Grid.from_costs(mask),
        lambda: Grid.from_move_costs(mask, moves=[(1,), (-1,)]),
        lambda: grid.with_costs(mask),
        lambda: grid.set_costs(CELLS, mask),
        lambda: grid.set_costs(CELLS, False),
    ):
        with pytest.raises(gs.InvalidCostError, match=r"Grid\(array, wall=False\)"):
            call()


def test_a_mask_still_picks_cells_and_walls():
    grid = Grid(MASK, wall=False)
    grid.set_costs(MASK, 4)
    assert grid.costs.tolist() == [[4, np.inf]]


def test_the_keys_of_a_dict_are_no_costs():
    with pytest.raises(gs.ArgumentError, match="matched by position"):
        Grid.from_costs([[1, 1]]).set_costs(CELLS, {0: 5, 1: 7})
    with pytest.raises(gs.ArgumentError, match="matched by position"):
        Grid.from_costs(dict.fromkeys(CELLS, 5))
    with pytest.raises(gs.InvalidGraphError, match="not a list of cells"):
        Grid.from_costs([{0: 5, 1: 7}])


def test_a_series_of_costs_must_be_in_the_order_of_its_cells():
    grid, edits = Grid.from_costs([[1, 1]]), pd.DataFrame({"cell": CELLS, "cost": [7, 5]})
    with pytest.raises(gs.ArgumentError, match="index of the costs"):
        grid.set_costs(edits["cell"], edits["cost"].sort_values())
    grid.set_costs(edits["cell"][::-1], edits["cost"][::-1])
    assert grid.costs.tolist() == [[7, 5]]

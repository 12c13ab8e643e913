import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsearch as gs
from graphsearch.adapters import Grid
from tests.lattices import any_cell, random_edit, random_lattice


@given(st.integers(0, 2**32).map(np.random.default_rng))
def test_any_lattice_can_be_replayed(tmp_path_factory, random):
    grid, model = random_lattice(random)
    random_edit(random, grid, model)
    replay = gs.trace(gs.astar, grid, any_cell(random, grid.shape), any_cell(random, grid.shape))
    replay.save(tmp_path_factory.mktemp("pictures") / "replay.svg")
    assert replay.to_text().count("*") == (len(replay.result.path) if replay.result else 0)


@pytest.mark.parametrize(("options", "lines"), [({}, 1), ({"wrap": True}, 2)])
def test_hexagons_have_six_corners_and_a_path_breaks_where_it_wraps(tmp_path, options, lines):
    hexagons = Grid(np.zeros((2, 9)), wall=1, moves="hex", **options)
    gs.trace(gs.astar, hexagons, (0, 1), (0, 7)).save(tmp_path / "hex.svg")
    picture = (tmp_path / "hex.svg").read_text()
    corners = [part.split('"')[0].count(",") for part in picture.split('<polygon points="')[1:]]
    assert (set(corners), picture.count("<polyline")) == ({6}, lines)


def test_text_shifts_odd_rows_and_tiles_layers():
    hexagons = Grid.from_text("S#\n.G", moves="hex")
    assert gs.trace(gs.astar, hexagons, (0, 0), (1, 1)).to_text() == "* #\n * *\n"
    volume = Grid([[[0, 1]], [[0, 0]]], wall=1)
    assert gs.trace(gs.astar, volume, (0, 0, 0), (1, 0, 1)).to_text() == "*##**\n"

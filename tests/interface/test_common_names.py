"""Where two functions named one thing differently, both names work."""

from math import inf

import pytest

import graphsearch as gs

ROADS = {"a": {"b": 1, "c": 5}, "b": {"c": 2}, "c": {}, "lone": {}}


@pytest.mark.parametrize("rows", ["starts", "sources"])
@pytest.mark.parametrize("columns", ["goals", "targets"])
def test_a_matrix_takes_either_name(rows, columns):
    expected = [[1, 3], [inf, 0]]
    assert gs.distance_matrix(ROADS, **{rows: ["a", "c"], columns: ["b", "c"]}).tolist() == expected
    assert gs.distance_matrix(ROADS, ["a", "c"], **{columns: ["b", "c"]}).tolist() == expected
    assert gs.distance_matrix(ROADS, **{rows: ["a", "c"]}).tolist() == [[0, 3], [inf, 0]]


@pytest.mark.parametrize(
    "names", [["starts", "sources"], ["starts", "goals", "targets"], ["goals"], []]
)
def test_a_matrix_takes_one_name_for_its_rows_and_at_most_one_for_its_columns(names):
    with pytest.raises(gs.ArgumentError):
        gs.distance_matrix(ROADS, **{name: ["a"] for name in names})


@pytest.mark.parametrize("method", ["path_to", "path"])
def test_a_flow_field_gives_its_path_under_either_name(method):
    path_from = getattr(gs.flow_field(ROADS, ["c"]), method)
    assert path_from("a") == gs.distances(ROADS, "c", reverse=True).path_to("a") == ["a", "b", "c"]
    with pytest.raises(gs.NoPathError):
        path_from("lone")

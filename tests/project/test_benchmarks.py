"""The benchmarks run without the public data, and say so."""

import graphsearch as gs
from benchmarks import data
from benchmarks.movingai import read_map


def test_each_use_of_a_stand_in_is_noted_through_a_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(data, "DATA", tmp_path)
    rome = data.cache(lambda: gs.read(data.data_file("roads/rome99.gr")))
    for _ in range(2):
        graph, generated = data.tracked(rome)
        assert (len(graph.nodes), generated) == (58**2, True)
    (tmp_path / "roads").mkdir()
    (public := tmp_path / "roads" / "rome99.gr").touch()
    assert data.tracked(data.data_file, "roads/rome99.gr") == (public, False)


def test_generated_scenarios_have_the_right_lengths(tmp_path, monkeypatch):
    monkeypatch.setattr(data, "DATA", tmp_path)
    grid, scenarios = read_map(data.scenario_file(data.map_names()[0]))
    assert len(scenarios) == 80
    assert all(one.matches(gs.shortest_path(grid, one.start, one.goal).cost) for one in scenarios)

import pytest

import graphsearch as gs
from benchmarks.movingai import maps_with_scenarios


def test_a_sample_of_every_scenario_file_gets_its_published_length(data_dir):
    maps = list(maps_with_scenarios(data_dir))
    assert len(maps) == 11
    for name, grid, scenarios in maps:
        for scenario in scenarios[:: len(scenarios) // 12]:
            for search in (gs.astar, gs.shortest_path):
                result = search(grid, scenario.start, scenario.goal, engine="native")
                assert scenario.matches(result.cost), (name, scenario)


@pytest.mark.parametrize(
    ("name", "goal", "cost"), [("rome99.gr", 3353, 30305), ("moscow.gr.gz", 400000, 176090)]
)
def test_roads(data_dir, name, goal, cost):
    roads = gs.read(data_dir / "roads" / name)
    for search in (gs.dijkstra, gs.astar, gs.shortest_path):
        assert repr(search(roads, 1, goal, engine="native").cost) == str(cost)
    assert gs.distances(roads, 1)[goal] == cost

import pickle
from pathlib import Path

import pytest

import graphsearch as gs
from graphsearch.adapters import ArrayGraph, FilteredGraph, Grid, ReversedGraph
from tests.project.released_objects import A, B, C, graphs

SAMPLES = Path(__file__).with_name("pickles")


@pytest.mark.parametrize("release", ["c5adcc4"])
@pytest.mark.parametrize("name", graphs())
def test_a_released_pickle_opens_whole(release, name):
    graph, answers = pickle.loads((SAMPLES / f"{release}.pickle").read_bytes())[name]
    assert (answers["path"].path, answers["path"].cost) == ([A, B, C], 5)
    assert answers["no path"].status == "limit"
    assert answers["distances"].path_to(C) == answers["flow field"].path(A) == [A, B, C]
    assert list(answers["all shortest paths"]) == [[A, B, C]]
    assert answers["report"].admissible
    assert "<canvas" in answers["replay"].to_html()

    assert gs.dijkstra(graph, A, C) == answers["path"]
    snapshot = graph if name == "grid of fractions" else ArrayGraph.from_graph(graph)
    for form in (graph, snapshot, FilteredGraph(graph, avoid_edges=[(A, C)])):
        assert gs.shortest_path(form, A, C).cost == 5
        assert gs.bidirectional(ReversedGraph(form), C, A).cost == 5
    if isinstance(graph, Grid):
        graph.open(B, 4)
        assert gs.shortest_path(graph, A, C).cost == 7
        graph.block(B)
        assert not gs.shortest_path(graph, A, C)

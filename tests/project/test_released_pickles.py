import pickle
from pathlib import Path

import pytest

import graphsearch as gs
from graphsearch.adapters import ArrayGraph, FilteredGraph, Grid, ReversedGraph, TurnGraph
from tests.project.released_objects import A, B, C, graphs, later_graphs

SAMPLES = Path(__file__).with_name("pickles")


@pytest.mark.parametrize(
    ("release", "name"),
    [("c5adcc4", name) for name in graphs()]
    + [("c5ccf1d", name) for name in graphs() | later_graphs()],
)
def test_a_released_pickle_opens_whole(release, name):
    graph, answers = pickle.loads((SAMPLES / f"{release}.pickle").read_bytes())[name]
    assert (answers["path"].path, answers["path"].cost) == ([A, B, C], 5)
    assert answers["no path"].status == "limit"
    assert answers["distances"].path_to(C) == answers["flow field"].path_to(A) == [A, B, C]
    assert (answers["distances"][C], answers["flow field"].cost(A)) == (5, 5)
    assert gs.dijkstra(graph, A, C) == answers["path"]
    if isinstance(graph, TurnGraph):
        return
    assert list(answers["all shortest paths"]) == [[A, B, C]]
    assert answers["report"].admissible
    assert "<canvas" in answers["replay"].to_html()

    snapshot = graph if name in ("grid of fractions", "implicit") else ArrayGraph.from_graph(graph)
    for form in (graph, snapshot, FilteredGraph(graph, avoid_edges=[(A, C)])):
        assert gs.shortest_path(form, A, C).cost == 5
        assert gs.bidirectional(ReversedGraph(form), C, A).cost == 5
    if isinstance(graph, Grid) and name != "linked hexagons":
        graph.open(B, 4)
        assert gs.shortest_path(graph, A, C).cost == 7
        graph.block(B)
        assert not gs.shortest_path(graph, A, C)

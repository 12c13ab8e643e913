"""The networkx backend reads the live graph, unless it is told to keep a snapshot."""

import copy
import pickle
import subprocess
import sys
import warnings
from contextlib import contextmanager

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

OURS = {"backend": "graphsearch"}


@contextmanager
def snapshots(wanted=True):
    """Set the option. networkx warns whenever it uses a cached graph, as a snapshot is."""
    config = nx.config.backends.graphsearch
    before, config.snapshot = config.snapshot, wanted
    try:
        with warnings.catch_warnings():
            if wanted:
                warnings.filterwarnings("ignore", r"(?s).*cached graph")
            yield
    finally:
        config.snapshot = before


def ring(kind=nx.Graph):
    """From 0 to 2 is 2 the short way, and 58 the long way."""
    G = nx.cycle_graph(60, kind)
    nx.set_edge_attributes(G, 1, "length")
    return G


def length(G):
    return nx.dijkstra_path_length(G, 0, 2, "length", **OURS)


def test_snapshots_are_off_by_default():
    assert nx.config.backends.graphsearch.snapshot is False


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_an_edit_of_an_attribute_is_seen_with_no_warning(kind):
    G = ring(kind)
    assert length(G) == length(G) == 2
    for _, _, data in G.edges(data=True):
        data["length"] *= 10
    assert length(G) == 20
    assert nx.single_source_dijkstra_path_length(G, 0, weight="length", **OURS)[3] == 30


@pytest.mark.filterwarnings("error")
def test_a_route_is_never_stale_when_the_backend_is_merely_preferred():
    G = ring()
    with nx.config.backend_priority(algos=["graphsearch"]):
        assert nx.shortest_path(G, 0, 2, "length") == [0, 1, 2]
        G[0][1]["length"] *= 100
        assert nx.shortest_path(G, 0, 2, "length") == [0, *range(59, 1, -1)]


def test_a_view_follows_the_graph_underneath():
    G = ring()
    view = nx.restricted_view(G, [30], [])
    assert length(view) == 2
    G[0][1]["length"] = 5
    assert length(view) == 6


@given(
    st.sampled_from([nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]),
    st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5), st.integers(0, 3)), max_size=12),
    st.sampled_from(["length", None]),
)
def test_both_modes_answer_as_networkx_does(kind, edges, weight):
    G = nx.empty_graph(6, kind)
    G.add_weighted_edges_from(edges, "length")

    def answers(**backend):
        lengths = nx.single_source_dijkstra_path_length(G, 0, weight=weight, **backend)
        return (
            lengths,
            {n: nx.shortest_path_length(G, 0, n, weight, **backend) for n in lengths},
            dict(nx.all_pairs_dijkstra_path_length(G, weight=weight, **backend)),
            nx.multi_source_dijkstra_path_length(G, {1, 2}, weight=weight, **backend),
            nx.has_path(G, 0, 5, **backend),
        )

    expected = answers()
    assert answers(**OURS) == expected
    with snapshots():
        assert answers(**OURS) == answers(**OURS) == expected


def test_a_snapshot_is_kept_until_the_cache_is_cleared():
    G = ring()
    with snapshots():
        assert length(G) == 2
        G[0][1]["length"] = 5
        assert length(G) == 2
        G.__networkx_cache__.clear()
        assert length(G) == 6
        G.add_edge(0, 2, length=3)
        assert length(G) == 3


def test_the_option_can_be_changed_between_calls():
    G = ring()
    assert length(G) == 2
    with snapshots():
        assert length(G) == 2
    G[0][1]["length"] = 5
    assert length(G) == 6


@pytest.mark.parametrize("snapshot", [False, True])
def test_the_cache_stays_a_dict(snapshot):
    G = ring()
    with snapshots(snapshot):
        assert length(G) == 2
        assert isinstance(G.__networkx_cache__, dict)
        G.__networkx_cache__.clear()
        assert length(G) == 2


@pytest.mark.parametrize("snapshot", [False, True])
def test_a_deep_copy_answers_for_itself(snapshot):
    G = ring()
    with snapshots(snapshot):
        assert length(G) == 2
        twin = copy.deepcopy(G)
        G.add_edge(0, 2, length=1)
        assert (length(twin), length(G)) == (2, 1)


@pytest.mark.parametrize("snapshot", [False, True])
def test_a_pickled_graph_does_not_need_graphsearch(snapshot):
    G = ring()
    with snapshots(snapshot):
        assert length(G) == 2
        pickled = pickle.dumps(G)
        assert length(G) == length(pickle.loads(pickled)) == 2
    assert b"graphsearch" not in pickled
    program = """
import pickle, sys
sys.modules["graphsearch"] = None
import networkx as nx
print(nx.dijkstra_path_length(pickle.load(sys.stdin.buffer), 0, 2, "length"))
"""
    done = subprocess.run([sys.executable, "-c", program], input=pickled, capture_output=True)
    assert done.stdout == b"2\n", done.stderr

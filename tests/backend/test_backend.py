import inspect
import json
import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from itertools import islice, pairwise
from math import inf
from pathlib import Path
from unittest.mock import patch

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphsearch.backend import functions, simple_paths, small_jobs
from graphsearch.backend.info import FUNCTIONS
from graphsearch.backend.interface import backend

pytestmark = pytest.mark.filterwarnings(r"ignore:(?s).*cached graph")
KINDS = [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]
node = st.integers(0, 6)  # 6 is in no graph
ARGUMENTS = {
    "source": node,
    "target": node,
    "sources": st.sets(node, max_size=3),
    "cutoff": st.sampled_from([None, 0, 1.5, 4]),
    "weight": st.sampled_from([None, "km", "absent"]),
}


def never(*_, **__):
    return False


@contextmanager
def however_small():
    """Run our searches on the small graphs that networkx's own code would be given."""
    with (
        patch.object(small_jobs, "FEWEST_NODES", 0),
        patch.object(simple_paths, "FEWEST_HOPS", 0),
        patch.multiple(functions, is_quick_pair=never, is_short_walk=never),
    ):
        yield


def outcome(function, graph, arguments):
    """Return what a call gives, with each path checked and reduced to its cost."""
    weight = arguments.get("weight", inspect.signature(function).parameters.get("weight"))
    weight = getattr(weight, "default", weight)

    def reduced(value):
        if isinstance(value, list):
            entries = [graph[u][v] for u, v in pairwise(value)]
            edges = [entry.values() if graph.is_multigraph() else [entry] for entry in entries]
            cost = sum(min(data.get(weight, 1) for data in parallel) for parallel in edges)
            return "path", value[0] in arguments.get("sources", ()) or value[0], value[-1], cost
        if isinstance(value, dict):
            lengths = [length for length in value.values() if not isinstance(length, list)]
            assert lengths == sorted(lengths)
            return {key: reduced(part) for key, part in value.items()}
        if isinstance(value, tuple | Iterator):
            return isinstance(value, tuple), list(map(reduced, value))
        return type(value), value

    answer = None
    try:
        answer = function(graph, **arguments)
        if function.__name__ in ("all_shortest_paths", "shortest_simple_paths"):
            paths = list(answer)
            return sorted(paths), list(map(reduced, paths))
        return reduced(answer)
    except (nx.NetworkXException, ValueError) as error:
        return type(error), "at the call" if answer is None else "at an item"


@pytest.mark.parametrize("name", FUNCTIONS)
@given(st.data(), st.sampled_from(KINDS), st.sampled_from([int, float]), st.booleans())
def test_each_function_answers_as_networkx_does(name, data, kind, number, snapshot):
    graph, function = nx.empty_graph(6, kind), getattr(nx, name)
    edge = st.tuples(st.integers(0, 5), st.integers(0, 5), st.integers(0, 3).map(number))
    graph.add_weighted_edges_from(data.draw(st.lists(edge, max_size=12)), "km")
    parameters = inspect.signature(function).parameters
    assert list(parameters)[:-2] == list(inspect.signature(getattr(backend, name)).parameters)
    arguments = {
        key: data.draw(values)
        for key, values in ARGUMENTS.items()
        if key in parameters
        and (parameters[key].default is inspect.Parameter.empty or data.draw(st.booleans()))
    }
    expected, asked = outcome(function, graph, arguments), arguments | {"backend": "graphsearch"}
    with nx.config.backends.graphsearch(snapshot=snapshot):
        assert outcome(function, graph, asked) == expected
        with however_small():
            assert outcome(function, graph, asked) == expected
            with nx.config.backend_priority(algos=["graphsearch"]):
                assert outcome(function, graph, arguments) == expected


def streets(kind=nx.Graph):
    """A grid of 144 junctions, whose costs rarely tie."""
    graph = kind(nx.convert_node_labels_to_integers(nx.grid_2d_graph(12, 12)))
    costs = np.random.default_rng(0).integers(10, 99, len(graph.edges)).tolist()
    nx.set_edge_attributes(graph, dict(zip(graph.edges, costs, strict=True)), "km")
    return graph


@pytest.mark.parametrize("snapshot", [False, True])
@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
@pytest.mark.parametrize("weight", [None, "km"])
def test_simple_paths_come_lazily_from_our_own_search(snapshot, kind, weight):
    graph = streets(kind)

    def costs(**options):
        paths = list(islice(nx.shortest_simple_paths(graph, 0, 143, weight, **options), 20))
        assert len({tuple(path) for path in paths if nx.is_simple_path(graph, path)}) == 20
        return [nx.path_weight(graph, path, weight) if weight else len(path) for path in paths]

    with (
        nx.config.backends.graphsearch(snapshot=snapshot),
        patch.dict(simple_paths.OWN, clear=True),
    ):
        ours = costs(backend="graphsearch")
    assert ours == costs()


@pytest.mark.parametrize("cost", [inf, Fraction(999, 2)])
def test_networkx_goes_on_with_simple_paths_that_we_cannot_match(cost):
    graph = nx.cycle_graph(60)
    graph.add_edge(35, 36, weight=cost)
    ours = nx.shortest_simple_paths(graph, 0, 10, "weight", backend="graphsearch")
    assert list(ours) == [list(range(11)), [0, *range(59, 9, -1)]]


def test_all_shortest_paths_declines_a_negative_cost_beyond_the_target():
    graph = nx.path_graph(60, nx.DiGraph)
    graph.add_edge(59, 1, weight=-99)
    with pytest.raises(NotImplementedError):
        nx.all_shortest_paths(graph, 0, 1, "weight", backend="graphsearch")


def test_all_shortest_paths_searches_at_the_call():
    graph = nx.cycle_graph(60)
    ours = nx.all_shortest_paths(graph, 0, 30, backend="graphsearch")
    expected = sorted(nx.all_shortest_paths(graph, 0, 30))
    graph.remove_node(1)
    assert sorted(ours) == expected


@pytest.mark.parametrize("name", [name for name in FUNCTIONS if name.startswith("all_pairs")])
@pytest.mark.parametrize("look", [lambda G: G, lambda G: G.subgraph(range(80))])
def test_all_pairs_agree_before_and_after_the_graph_is_copied(name, look):
    graph, function = look(streets().subgraph(range(84)).copy()), getattr(nx, name)
    arguments = {"weight": "km"} if "dijkstra" in name else {}
    ours = outcome(function, graph, arguments | {"backend": "graphsearch"})
    assert ours == outcome(function, graph, arguments)


@pytest.mark.parametrize("kind", [nx.MultiGraph, nx.MultiDiGraph])
def test_hops_are_counted_in_a_multigraph(kind):
    graph = kind(streets())
    graph.add_edges_from([(0, 1), (142, 143)])
    for name in ("shortest_path", "all_shortest_paths"):
        function, ends = getattr(nx, name), {"source": 0, "target": 38}
        ours = outcome(function, graph, ends | {"backend": "graphsearch"})
        assert ours == outcome(function, graph, ends)


@pytest.mark.parametrize("snapshot", [False, True])
@pytest.mark.parametrize("source", [True, 1.0, np.int64(1)])
@pytest.mark.parametrize("target", [False, 27.0, np.int32(27)])
def test_a_node_may_be_spelled_as_any_equal_value(snapshot, source, target):
    graph = streets()

    def answers(**options):
        return (
            nx.bidirectional_dijkstra(graph, source, target, "km", **options),
            nx.astar_path_length(graph, source, target, lambda *_: 0, "km", **options),
            nx.shortest_path_length(graph, source, target, **options),
            nx.single_source_dijkstra(graph, source, None, np.array(60), "km", **options),
            sorted(nx.all_shortest_paths(graph, source, target, "km", **options)),
            nx.ancestors(graph, target, **options),
        )

    with nx.config.backends.graphsearch(snapshot=snapshot):
        assert answers(backend="graphsearch") == answers()


def test_a_count_of_hops_stops_once_every_node_is_reached():
    graph = nx.complete_graph(60)
    graph._adj[59] = None  # which would raise if it were read
    assert nx.descendants(graph, 0, backend="graphsearch") == set(range(1, 60))


@pytest.fixture
def preferred():
    with nx.config.backend_priority(algos=["graphsearch"]):
        yield


def snapshots(graph):
    return list(
        (graph.__networkx_cache__ or {}).get("backends", {}).get("graphsearch", {}).values()
    )


@pytest.fixture
def taking_snapshots():
    with nx.config.backends.graphsearch(snapshot=True):
        yield


@pytest.mark.usefixtures("taking_snapshots")
def test_the_cache_follows_networkxs_rules():
    graph = nx.path_graph(3)
    nx.set_edge_attributes(graph, np.float64(2), "km")
    assert repr(nx.shortest_path_length(graph, 0, 2, "km", backend="graphsearch")) == "4.0"
    with pytest.warns(UserWarning, match="cached graph"):
        assert nx.shortest_path_length(graph, 0, 2, backend="graphsearch") == 2
    assert (len(snapshots(graph)), snapshots(pickle.loads(pickle.dumps(graph)))) == (1, [])
    graph.add_edge(0, 2, km=1)
    assert nx.shortest_path(graph, 0, 2, "km", backend="graphsearch") == [0, 2]


@pytest.mark.parametrize(
    "look", [nx.reverse_view, nx.subgraph_view, lambda G: G.copy(as_view=True)]
)
@pytest.mark.usefixtures("taking_snapshots")
def test_a_view_is_never_cached(look):
    graph = nx.DiGraph(nx.path_graph(4))
    view = look(graph)
    assert nx.shortest_path_length(view, 0, 3, backend="graphsearch") == 3
    graph.add_edges_from([(0, 3), (3, 0)])
    assert nx.shortest_path_length(view, 0, 3, backend="graphsearch") == 1
    assert snapshots(view) == []


@pytest.mark.usefixtures("preferred")
@pytest.mark.parametrize("cost", [-1, inf, Fraction(1, 3), 2**53 + 1])
def test_costs_that_we_cannot_match_are_left_to_networkx(cost):
    graph = nx.path_graph(60, nx.DiGraph)
    graph.add_edge(0, 1, weight=cost)
    assert repr(nx.dijkstra_path_length(graph, 0, 1)) == repr(cost)
    with pytest.raises(NotImplementedError):
        nx.dijkstra_path_length(graph, 0, 1, backend="graphsearch")


@pytest.mark.parametrize("snapshot", [False, True])
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("cost", "cutoff"), [(np.float32(0.1), 0.1), (np.float16(0.7), 0.7), (0.7, np.float32(0.7))]
)
def test_short_floats_are_left_to_networkx(snapshot, kind, cost, cutoff):
    graph = nx.path_graph(60, kind)
    nx.set_edge_attributes(graph, cost, "weight")
    expected = nx.single_source_dijkstra_path_length(graph, 0, cutoff)
    with nx.config.backends.graphsearch(snapshot=snapshot):
        with pytest.raises(NotImplementedError):
            nx.single_source_dijkstra_path_length(graph, 0, cutoff, backend="graphsearch")
        with nx.config.backend_priority(algos=["graphsearch"]):
            assert nx.single_source_dijkstra_path_length(graph, 0, cutoff) == expected


@pytest.mark.parametrize("snapshot", [False, True])
def test_ints_among_floats_stay_ints(snapshot):
    graph = nx.DiGraph([(0, 1, {"weight": 2}), (1, 2, {"weight": 0.5})])
    with nx.config.backends.graphsearch(snapshot=snapshot):
        lengths = dict(nx.all_pairs_dijkstra_path_length(graph, backend="graphsearch"))
        assert repr(nx.dijkstra_path_length(graph, 0, 1, backend="graphsearch")) == "2"
    assert repr(lengths) == "{0: {0: 0, 1: 2, 2: 2.5}, 1: {1: 0, 2: 0.5}, 2: {2: 0}}"


@pytest.mark.parametrize("snapshot", [False, True])
@pytest.mark.parametrize("cost", [5, inf, Fraction(1, 3)])
def test_all_pairs_reads_the_graph_at_its_first_item(snapshot, cost):
    graph = nx.path_graph(3, nx.DiGraph)
    with nx.config.backends.graphsearch(snapshot=snapshot):
        ours = nx.all_pairs_dijkstra_path_length(graph, backend="graphsearch")
        graph.add_edge(2, 3, weight=cost)
        assert dict(ours) == dict(nx.all_pairs_dijkstra_path_length(graph))


def test_none_hides_an_edge_only_where_it_is_the_weight():
    graph = nx.DiGraph([(0, 1, {"weight": None})])
    assert nx.single_source_dijkstra_path_length(graph, 0, backend="graphsearch") == {0: 0}
    assert nx.has_path(graph, 0, 1, backend="graphsearch")


@pytest.mark.usefixtures("preferred")
def test_what_would_be_slower_is_declined():
    small, large = nx.path_graph(5), nx.path_graph(60)
    assert backend.should_run("shortest_path", (large, 0, 59), {}) is True
    assert "small" in backend.should_run("shortest_path", (small, 0, 1), {})
    assert "view" in backend.should_run("shortest_path", (large.subgraph(range(55)), 0, 1), {})
    assert "function" in backend.can_run("dijkstra_path", (large, 0, 1, lambda *_: 1), {})
    assert nx.dijkstra_path(large, 0, 1, lambda *_: 1) == nx.shortest_path(small, 0, 1) == [0, 1]


@pytest.mark.parametrize(
    ("name", "local", "long"),
    [
        ("has_path", (0, 13), (0, 143)),
        ("dijkstra_path", (0, 1, "km"), (0, 143, "km")),
        ("shortest_simple_paths", (0, 1), (0, 143)),
        ("single_source_shortest_path", (70, 2), (70, 12)),
        ("single_target_shortest_path_length", (70, 1), (70,)),
        ("multi_source_dijkstra_path", ({70}, 10, "km"), ({70}, 900, "km")),
        ("all_shortest_paths", ("sink", 0), (0, 1)),
        ("descendants", ("sink",), (0,)),
        ("ancestors", ("absent",), ("sink",)),
    ],
)
def test_a_local_query_is_declined_and_a_long_one_taken(name, local, long):
    graph = streets(nx.DiGraph)
    graph.add_edge(143, "sink")
    assert isinstance(backend.should_run(name, (graph, *local), {}), str)
    assert backend.should_run(name, (graph, *long), {}) is True


def test_the_environment_variable_needs_no_change_of_code():
    program = """
import sys, networkx as nx
assert not {"numpy", "attrs", "graphsearch.api"} & set(sys.modules)
graph = nx.path_graph(99)
print(nx.shortest_path(graph, 0, 2), "graphsearch.backend.calls" in sys.modules)
"""
    environment = os.environ | {"NETWORKX_BACKEND_PRIORITY": "graphsearch"}
    done = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True)
    assert done.stdout == b"[0, 1, 2] True\n", done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("however_small", ["", "yes"])
def test_networkxs_own_suite_passes_and_reaches_us(tmp_path, however_small):
    environment = os.environ | {
        "NETWORKX_TEST_BACKEND": "graphsearch",
        "NETWORKX_FALLBACK_TO_NX": "True",
        "GRAPHSEARCH_HOWEVER_SMALL": however_small,
        "GRAPHSEARCH_COUNTS": str(tmp_path / "counts.json"),
        "PYTHONPATH": os.pathsep.join([str(Path(__file__).parent), *sys.path]),
    }
    parts = ["shortest_paths", "traversal", "tests.test_simple_paths", "tests.test_dag"]
    suites = [f"networkx.algorithms.{part}" for part in parts]
    command = [sys.executable, "-m", "pytest", "-q", "-p", "counting", "--pyargs", *suites]
    if however_small:  # these tests expect one particular path of several that tie
        command += ["-k", "not test_shortest_simple_paths"]
    done = subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-9000:]
    counts = json.loads((tmp_path / "counts.json").read_text())
    assert set(counts) == set(FUNCTIONS)
    assert sum(counts.values()) > 150

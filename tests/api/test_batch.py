import multiprocessing
import os
import signal
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction
from math import inf

import numpy as np
import pytest

import graphsearch as gs
from graphsearch.adapters import ArrayGraph, Grid, ImplicitGraph
from graphsearch.api import matrix

NODES = list(range(0, 3600, 23))
PAIRS = list(zip(NODES, reversed(NODES), strict=True))


@pytest.fixture(scope="module")
def town():
    random = np.random.default_rng(0)
    tails = np.repeat(np.arange(3600), 4)
    heads = (tails + np.tile([1, -1, 60, -60], 3600)) % 3600
    kept = random.random(len(tails)) < 0.7
    costs = random.integers(1, 99, kept.sum())
    return ArrayGraph.from_edges(tails[kept], heads[kept], costs, nodes=range(3600))


@pytest.fixture(scope="module")
def expected(town):
    return np.array([gs.distances(town, start).array[NODES] for start in NODES])


@pytest.fixture
def small_tiles(monkeypatch):
    monkeypatch.setattr(matrix, "_TILE_SIDE", 50)
    monkeypatch.setattr(matrix, "_NODES_IN_A_TASK", 8000)


@pytest.mark.usefixtures("small_tiles")
@pytest.mark.parametrize("workers", [1, 3])
@pytest.mark.parametrize("prepare", [gs.prepare, lambda graph: graph])
def test_tiles_cover_the_matrix(town, expected, prepare, workers):
    graph, reports = prepare(town), []
    wide = gs.distance_matrix(
        graph, NODES[:70], NODES, workers=workers, progress=lambda *now: reports.append(now)
    )
    assert np.isinf(wide).any()
    assert np.array_equal(wide, expected[:70])
    assert len(reports) > 4
    assert reports[-1] == (wide.size, wide.size)
    tall = gs.distance_matrix(graph, NODES, NODES[:70], workers=workers)
    assert np.array_equal(tall, expected[:, :70])
    results = gs.shortest_paths(graph, PAIRS, workers=workers)
    assert results == [gs.shortest_path(graph, *pair) for pair in PAIRS]


def test_the_matrix_may_be_a_file(town, expected, tmp_path):
    out = np.lib.format.open_memmap(tmp_path / "m.npy", "w+", np.float32, expected.shape)
    assert gs.distance_matrix(town, NODES, out=out) is out
    assert np.array_equal(np.load(tmp_path / "m.npy"), expected)


def test_graphs_that_stay_in_python():
    line = ImplicitGraph(lambda n: [n + 1, n - 1])
    assert gs.distance_matrix(line, [0, 1, 2, 3], [5]).ravel().tolist() == [5, 4, 3, 2]
    thirds = {n: {n + 1: Fraction(1, 3)} for n in range(3)}
    assert [r.cost for r in gs.shortest_paths(thirds, [(0, 2)] * 40)] == [Fraction(2, 3)] * 40


def test_edge_cases(engine):
    grid = Grid.from_text(".#")
    cells = [(0, 0), (0, 1)]
    assert gs.distance_matrix(grid, cells, engine=engine).tolist() == [[0, inf], [inf, inf]]
    assert gs.distance_matrix(grid, [], cells, engine=engine).shape == (0, 2)
    assert gs.distance_matrix(grid, cells, [], engine=engine).shape == (2, 0)
    assert gs.shortest_paths(grid, [], engine=engine) == []


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"goals": [1, -5]}, gs.NodeNotFoundError, "-5"),
        ({"workers": 0}, gs.ArgumentError, "workers"),
        ({"executor": 4}, gs.ArgumentError, "executor"),
        ({"progress": "yes"}, gs.ArgumentError, "progress"),
        ({"out": np.zeros((2, 2), int)}, gs.ArgumentError, "floats"),
        ({"out": np.zeros((2, 3))}, gs.ArgumentError, r"\(2, 2\)"),
    ],
)
def test_bad_arguments(town, options, error, message):
    with pytest.raises(error, match=message):
        gs.distance_matrix(town, [1, 2], **options)


def test_a_bar_is_drawn_only_when_wanted(town, capsys):
    gs.prepare(town)
    assert capsys.readouterr() == ("", "")
    gs.prepare(town, progress=True)
    assert "Preparing" in capsys.readouterr().err


def test_progress_in_a_notebook_needs_no_widgets(town, capsys, monkeypatch):
    shell = type("ZMQInteractiveShell", (), {})  # by which rich tells a notebook
    monkeypatch.setattr("builtins.get_ipython", shell, raising=False)
    gs.prepare(town, progress=True)
    assert capsys.readouterr().out.endswith("\rPreparing 100%\n")


class Counted(ArrayGraph):
    """Leaves a line in a file each time that it arrives in a process."""

    def __setstate__(self, state):
        self.__dict__.update(state)
        with self.log.open("a") as log:
            print(os.getpid(), file=log)


def counted(graph, log):
    graph = Counted(graph.array_view(), True)
    graph.log = log
    return graph


def assert_arrived_once_in_each_worker(log):
    arrivals = log.read_text().split()
    assert 1 <= len(arrivals) == len(set(arrivals)) <= 2


@pytest.mark.usefixtures("small_tiles")
def test_executors(town, expected, tmp_path):
    with ThreadPoolExecutor(2) as threads:
        assert np.array_equal(gs.distance_matrix(town, NODES, executor=threads), expected)
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as processes:
        graph = counted(town, tmp_path / "log")
        assert np.array_equal(gs.distance_matrix(graph, NODES, executor=processes), expected)
        assert_arrived_once_in_each_worker(graph.log)
        prepared = gs.prepare(town)
        results = gs.shortest_paths(prepared, PAIRS, executor=processes)
        assert results == gs.shortest_paths(prepared, PAIRS)
        with pytest.raises(gs.ArgumentError, match="cannot be sent"):
            gs.shortest_paths(ImplicitGraph(lambda n: [n + 1]), [(0, 1)], executor=processes)


@pytest.fixture
def client():
    distributed = pytest.importorskip("distributed")
    settings = {
        "distributed.scheduler.active-memory-manager.interval": "50ms",
        "distributed.admin.large-graph-warning-threshold": "50kB",
        "distributed.deploy.lost-worker-timeout": "1h",  # or a slow restart loses the worker
    }
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": "127.0.0.1:0"}
    with (
        pytest.importorskip("dask").config.set(settings),
        distributed.LocalCluster(host="127.0.0.1", processes=True, **options) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


# Dask warns of the workers that die and of the sockets that they leave.
dask_warnings = pytest.mark.filterwarnings("ignore", "error:Sending large graph")


@dask_warnings
@pytest.mark.usefixtures("small_tiles")
def test_a_dask_cluster(client, town, expected, tmp_path):
    graph = counted(town, tmp_path / "log")
    assert np.array_equal(gs.distance_matrix(graph, NODES, executor=client), expected)
    assert_arrived_once_in_each_worker(graph.log)
    assert gs.shortest_paths(town, PAIRS, executor=client) == gs.shortest_paths(town, PAIRS)
    (result,) = gs.shortest_paths(ImplicitGraph(lambda n: [n + 1]), [(0, 3)], executor=client)
    assert result.cost == 3
    with pytest.raises(gs.ArgumentError, match="cannot be sent"):
        gs.shortest_paths(ImplicitGraph({threading.Lock(): []}.get), [(0, 1)], executor=client)
    assert client.amm.running()
    wait_until(lambda: not client.who_has())


@dask_warnings
@pytest.mark.usefixtures("small_tiles")
@pytest.mark.parametrize("deaths", [1, 2])
def test_a_dask_cluster_that_loses_workers(client, town, expected, deaths):
    victims = list(client.run(os.getpid).values())[:deaths]

    def irreplaceable(dask_scheduler):
        return [key for key, task in dask_scheduler.tasks.items() if task.run_spec is None]

    def kill(done, total):
        if victims and 0 < done < total / 2:
            assert client.run_on_scheduler(irreplaceable) == []
            while victims:
                os.kill(victims.pop(), signal.SIGKILL)

    found = gs.distance_matrix(town, NODES, executor=client, progress=kill)
    assert not victims
    assert np.array_equal(found, expected)


@dask_warnings
def test_a_dask_cluster_that_starts_workers_on_demand(client, town, expected):
    client.cluster.scale(0)
    wait_until(lambda: not client.nthreads())
    client.cluster.adapt(minimum=0, maximum=1, interval="100ms", wait_count=10_000)
    assert np.array_equal(gs.distance_matrix(town, NODES, executor=client), expected)

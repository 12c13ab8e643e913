"""Work that must stop, or never begin. It is counted, not timed."""

import multiprocessing
import signal
import threading
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress

import networkx as nx
import numpy as np
import pytest

import graphsearch as gs
from graphsearch.adapters import ArrayGraph, FilteredGraph, Grid, ImplicitGraph, ReversedGraph
from graphsearch.api import batch, matrix
from graphsearch.core.stopping import AbandonedError, stop_if_due
from graphsearch.formats import files
from graphsearch.formats.tables.table import SAMPLE
from graphsearch.formats.tables.text import TextTable
from tests.meter import Meter


def test_all_paths_of_a_walled_in_goal():
    grid = Grid(np.zeros((8, 8)), wall=1)
    grid.block((6, 7))
    grid.block((7, 6))
    tests = iter(range(1000))  # `next` raises if the search goes round in circles
    assert not list(gs.all_paths(grid, (0, 0), is_goal=lambda cell: next(tests) < 0))
    assert not list(gs.all_paths(grid, (0, 0), (7, 7)))


FAR_APART = [((0, side), (2047, 2047 - side)) for side in range(2000)]  # no two share an end


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="needs signals")
@pytest.mark.parametrize(
    ("module", "task", "call"),
    [
        (batch, "_routes", lambda grid, cells: gs.shortest_paths(grid, FAR_APART, workers=2)),
        (matrix, "_tile", lambda grid, cells: gs.distance_matrix(grid, cells * 9, workers=2)),
    ],
)
def test_ctrl_c_stops_the_threads_inside_their_kernels(monkeypatch, module, task, call):
    grid = Grid.from_costs(np.random.default_rng(0).uniform(1, 9, (2048, 2048)))
    run, endings, both_began = getattr(module, task), [], threading.Barrier(2)

    def watched(*arguments):
        if both_began.wait(60):  # which is 1 in one thread, and 0 in the other
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        with suppress(AbandonedError):  # wait until the caller has left
            for _ in range(6000):
                stop_if_due()
                time.sleep(0.01)
        try:
            run(*arguments)
        except AbandonedError:
            endings.append("stopped")
        else:
            endings.append("finished")

    monkeypatch.setattr(module, task, watched)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            call(grid, [(0, 0), (2047, 2047)])
    finally:
        signal.signal(signal.SIGINT, previous)
    for thread in threading.enumerate():
        if thread.name.startswith("graphsearch"):
            thread.join()
    assert endings == ["stopped"] * 2


def onwards(number):
    """An endless line, which gives up after a minute so that a failing test ends."""
    time.sleep(0.001)
    if number == 60_000:
        raise SystemExit
    return [number + 1]


@pytest.mark.parametrize(
    "pool",
    [ThreadPoolExecutor, lambda n: ProcessPoolExecutor(n, multiprocessing.get_context("spawn"))],
)
def test_the_users_executor_is_left_idle_after_an_interruption(pool):
    def interrupt(done, total):
        raise KeyboardInterrupt

    with pool(1) as executor:
        futures, submit = [], executor.submit
        executor.submit = lambda *given: futures.append(submit(*given)) or futures[-1]
        with pytest.raises(KeyboardInterrupt):
            gs.shortest_paths(
                ImplicitGraph(onwards), [(0, 1), (0, -1)], executor=executor, progress=interrupt
            )
    assert futures[1].cancelled() or isinstance(futures[1].exception(), AbandonedError)


def test_check_heuristic_refuses_a_large_grid_before_reading_it(monkeypatch):
    grid = Grid(np.zeros((1024, 1024), bool), wall=True)
    with monkeypatch.context() as patch:
        patch.setattr(Grid, "successors", lambda *_: pytest.fail("an edge was read"))
        for options in ({}, {"start": (5, 5)}):
            with pytest.raises(gs.SizeLimitError, match="max_nodes=1,000,000"):
                gs.check_heuristic(grid, (0, 0), **options)
    for cell in [(0, 2), (1, 0), (1, 1)]:
        grid.block(cell)
    assert gs.check_heuristic(grid, (0, 0), start=(0, 1)).checked == 2


def digits(side, delimiter, low=0, high=2):
    cells = np.random.default_rng(0).integers(low, high, (side, side))
    return cells, "".join(delimiter.join(map(str, row)) + "\n" for row in cells.tolist())


@pytest.mark.parametrize("delimiter", ["", ",", " "])
def test_a_table_past_the_limit_is_refused_before_its_rows_are_split(
    tmp_path, monkeypatch, delimiter
):
    monkeypatch.setattr(files, "MAX_CELLS", 500**2)
    path = tmp_path / "grid.txt"
    path.write_text(f"# a remark\n\n{digits(500, delimiter)[1]}\n# another\n")
    assert gs.read(path, wall=1).shape == (500, 500)
    path.write_text(digits(501, delimiter)[1])
    rows = TextTable.__iter__

    def first_rows(table):
        for row in rows(table):
            assert row.line <= SAMPLE
            yield row

    monkeypatch.setattr(TextTable, "__iter__", first_rows)
    with pytest.raises(gs.FormatError, match="501 by 501 cells; the limit"):
        gs.read(path, wall=1)


@pytest.mark.parametrize("delimiter", ["", ","])
@pytest.mark.parametrize(
    ("options", "span", "bytes_a_cell"), [({"wall": 1}, (0, 2), 9), ({}, (1, 10), 16)]
)
def test_a_table_of_digits_takes_a_few_bytes_a_cell(
    tmp_path, delimiter, options, span, bytes_a_cell
):
    cells, text = digits(1000, delimiter, *span)
    (tmp_path / "grid.txt").write_text(text)
    read = gs.read
    tracemalloc.start()
    grid = read(tmp_path / "grid.txt", format="grid", **options)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < bytes_a_cell * cells.size
    view = grid.array_view()
    assert np.array_equal(~view.open if options else view.costs, cells)


def test_a_table_of_many_different_numbers(tmp_path):
    cells, text = digits(300, ",", 1, 10**9)
    (tmp_path / "grid.csv").write_text(text)
    assert np.array_equal(gs.read(tmp_path / "grid.csv", format="grid").array_view().costs, cells)


@pytest.mark.parametrize("kind", [nx.MultiDiGraph, nx.MultiGraph])
@pytest.mark.parametrize("form", [lambda graph: graph, ArrayGraph.from_graph])
def test_views_of_a_multigraph_star_take_linear_work(kind, form, monkeypatch):
    meter, degree = Meter(), 400
    hub, *leaves = map(meter.node, range(degree + 1))
    star = kind()
    for cost in (1, 2):
        star.add_edges_from([(hub, leaf) for leaf in leaves], weight=cost)
    graph = form(star)

    def compare(node, other):  # comparing counts as a step too
        return hash(node) == hash(other)

    monkeypatch.setattr(type(hub), "__eq__", compare, raising=False)

    def costs_to_the_hub():
        one, every = (
            FilteredGraph(graph, avoid_edges=[(hub, leaf, 0) for leaf in avoided])
            for avoided in (leaves[:1], leaves)
        )
        for view in (graph, one, every):
            yield sum(gs.distance_matrix(ReversedGraph(view), leaves, [hub]).ravel())
        yield len(gs.distances(every, starts=leaves, reverse=True))
        yield ArrayGraph.from_graph(ReversedGraph(graph)).arc_count // degree

    found = meter.take(9, 150 * degree, costs_to_the_hub)
    assert found == [degree, degree + 1, 2 * degree, degree + 1, 2 if star.is_directed() else 4]

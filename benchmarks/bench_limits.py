"""Memory, growth with size, the answer to Ctrl-C, and start-up time. It needs Linux."""

import ctypes
import gc
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np

import graphsearch as gs
from benchmarks.bench_reading import random_edges
from benchmarks.data import data_file, noted, tracked
from benchmarks.harness import Case, duration, race
from benchmarks.roads import moscow
from benchmarks.state_loops import depths, flips
from graphsearch.adapters import ArrayGraph, Grid, ImplicitGraph


def resident(field: str = "VmRSS") -> int:
    """Return the bytes that this process holds, or with VmHWM the most that it has held."""
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)
    return 1024 * int(Path("/proc/self/status").read_text().split(f"{field}:")[1].split()[0])


def forget_peak() -> None:
    """Make VmHWM start again from what the process holds now."""
    Path("/proc/self/clear_refs").write_text("5")


def cities(count: int) -> ArrayGraph[int]:
    """Join copies of Moscow in a row, with 20 roads from each to the next."""
    city = moscow()
    size, gates = len(city.graph.nodes), np.array(city.pairs(20))
    parts = [(city.tails + n * size, city.heads + n * size, city.costs) for n in range(count)]
    for n in range(1, count):
        near, far, costs = gates[:, 0] + (n - 1) * size, gates[:, 1] + n * size, np.full(20, 10**5)
        parts += [(near, far, costs), (far, near, costs)]
    columns = map(np.concatenate, zip(*parts, strict=True))
    return ArrayGraph.from_edges(*columns, nodes=range(count * size))


def roads(count: int) -> str:
    """Measure so many Moscows."""
    start, goal = moscow().pairs(1)[0]
    gs.distances(moscow().graph, start)  # loads the kernels, which are no part of the graph
    before = resident()
    graph = cities(count)
    nodes, goal = len(graph.nodes), goal + (count - 1) * len(moscow().graph.nodes)
    (sweep,) = race([lambda: gs.distances(graph, start)], rounds=3)
    held = resident() - before
    forget_peak()
    began = perf_counter()
    prepared = gs.prepare(graph, progress=False)
    took = perf_counter() - began
    (pair,) = race([lambda: gs.shortest_path(prepared, start, goal)], [()] * 20)
    steps = len(gs.shortest_path(prepared, start, goal).path)
    peak, kept = resident("VmHWM") - before, resident() - before
    return (
        f"{nodes:,} nodes, {graph.arc_count:,} arcs: {held / nodes:.0f} bytes a node in all; "
        f"`distances` {duration(sweep)}; `prepare` {duration(took)}, at a peak of "
        f"{peak / nodes:.0f} bytes a node and keeping {kept / nodes:.0f}; "
        f"a prepared path of {steps:,} nodes {duration(pair)}."
    )


def terrain(side: int) -> str:
    """Measure a weighted grid, crossed from corner to corner."""
    costs = np.random.default_rng(0).uniform(1, 9, (side, side))
    gs.shortest_path(Grid.from_costs([[1, 2]]), (0, 0), (0, 1))  # loads the kernels
    before = resident()
    grid = Grid.from_costs(costs)
    (took,) = race([lambda: gs.shortest_path(grid, (0, 0), (side - 1, side - 1))], rounds=3)
    return f"{(resident() - before) / side**2:.0f} bytes a cell; {duration(took)}."


def volume() -> str:
    """Measure 128³ weighted voxels with a wall in them, after searches in both directions."""
    costs = np.random.default_rng(0).uniform(1, 9, (128,) * 3)
    costs[5, 5, 5], ends = np.inf, ((0, 0, 0), (127, 127, 127))
    gs.shortest_path(Grid.from_costs(costs[:9, :9, :9], moves=26), (0, 0, 0), (8, 8, 8))
    before = resident()
    grid = Grid.from_costs(costs, moves=26)
    gs.shortest_path(grid, *ends)
    gs.distances(grid, ends[0], reverse=True)
    return f"{(resident() - before) / costs.size:.1f} B a cell, with one workspace"


def digits(costs: bool) -> str:
    """Read a table of 4096² digits, as walls or as costs."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "digits.csv")
        random = np.random.default_rng(0)
        with path.open("w") as file:
            for _ in range(4096):
                print(*random.integers(*(1, 10) if costs else (0, 2), 4096), sep=",", file=file)
        options = {"format": "grid"} if costs else {"wall": 1}
        before = resident()
        forget_peak()
        (took,) = race([lambda: gs.read(path, **options)], rounds=1)
    peak = (resident("VmHWM") - before) / 4096**2
    return f"{duration(took)}, at a peak of {peak:.0f} bytes a cell."


def pancakes(is_ours: bool) -> str:
    """Measure the peak of `distances` over all stacks of 9 pancakes, or of a hand-written loop."""
    graph, start = ImplicitGraph(flips), tuple(range(9))
    gs.distances(graph, (0, 1))  # loads the kernels
    before = resident()
    forget_peak()
    count = len(gs.distances(graph, start) if is_ours else depths(flips, start))
    return f"A peak of {(resident('VmHWM') - before) / count:.0f} bytes a state, with its tuple."


def long_table(labels: str, costs: str) -> str:
    """Read a CSV file of random edges, and measure the most memory that it takes."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "edges.csv")
        random_edges(labels, costs).to_csv(path, index=False)
        before = resident()
        forget_peak()
        count = gs.read(path).arc_count
    return f"A peak of {(resident('VmHWM') - before) / count:.0f} bytes an edge."


def delay_of_interrupt(work: Callable[[], Any], after: float) -> float:
    """Return how long the work goes on after Ctrl-C, in any thread."""
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    due = perf_counter() + after
    signal.setitimer(signal.ITIMER_REAL, after)
    try:
        work()
    except KeyboardInterrupt:
        for thread in set(threading.enumerate()) - {threading.current_thread()}:
            thread.join()
        return perf_counter() - due
    raise RuntimeError("the work ended before it was interrupted")


def interrupts() -> str:
    """Interrupt each kind of kernel."""
    random, ends = np.random.default_rng(0), [(0, 0), (4095, 4095)]
    hills = Grid.from_costs(random.uniform(1, 9, (4096, 4096)))
    rubble = Grid(random.random((4096, 4096)) < 0.3, wall=True, moves=8)
    for row, column in np.ndindex(9, 9):
        rubble.open((row, column))
        rubble.open((4095 - row, 4095 - column))
    graph, city = cities(3), moscow()
    works = [lambda go=go: go(hills, *ends) for go in (gs.bfs, gs.astar, gs.shortest_path)]
    works += [
        lambda: gs.shortest_path(rubble, *ends),
        lambda: gs.distances(hills, (0, 0)),
        lambda: gs.prepare(graph),
        lambda: gs.distance_matrix(city.graph, city.connected[::400]),
        lambda: gs.shortest_paths(hills, [ends] * 2000),
    ]
    gs.shortest_path(rubble, (0, 0), (0, 1))
    delays = [delay_of_interrupt(work, after) for work in works for after in (0.03, 0.08)]
    return f"answered within {duration(max(delays))}."


def social_network() -> str:
    """Prepare a graph that contracts badly."""
    graph = gs.read(data_file("edgelists/facebook_combined.txt.gz"), directed=False)
    (took,) = race([lambda: gs.prepare(graph, progress=False)], rounds=1)
    return f"{duration(took)} for {len(graph.nodes):,} nodes and {graph.arc_count:,} arcs."


def start_up() -> str:
    """Time whole processes, Python's own start included."""
    commands = [["-c", "import graphsearch"], ["-m", "graphsearch", "--help"]]
    calls = [
        lambda words=words: subprocess.run(
            [sys.executable, *words], capture_output=True, check=True
        )
        for words in commands
    ]
    return "`import graphsearch` takes {}, and `--help` {}.".format(*map(duration, race(calls)))


def in_new_process(*job: Any) -> str:
    """Give a measurement a process to itself."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return noted(*process.submit(tracked, *job).result())


def cases() -> Iterator[Case]:
    """Yield a remark for each measurement."""
    for title, *job in [
        ("One Moscow", roads, 1),
        ("Ten Moscows", roads, 10),
        ("1000² terrain", terrain, 1000),
        ("3162² terrain", terrain, 3162),
        ("128³ voxels", volume),
        ("9 pancakes, a state at a time", pancakes, True),
        ("9 pancakes, by a hand-written loop", pancakes, False),
        ("4096² digits as walls", digits, False),
        ("4096² digits as costs", digits, True),
        ("10⁷ edges, int labels", long_table, "int", "float"),
        ("10⁷ edges, text labels", long_table, "text", "int"),
        ("Preparing facebook_combined", social_network),
        ("Ctrl-C", interrupts),
        ("Start-up", start_up),
    ]:
        yield title, partial(in_new_process, *job)

"""Every search that finds one path can be stepped, traced, compared and named in a command."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

import graphsearch as gs
from graphsearch.adapters import Grid
from graphsearch.cli import app
from graphsearch.testing import graphs
from tests.oracle import close_to, queries
from tests.searches import ONE_PATH, fewer_examples, needs, run

MAZE = "S..#\n.#.#\n.#..\n..#G"


def assert_as_the_plain_call(name, result, expected):
    if name == "shortest_path":  # which may pick another method when it is watched
        assert (result.status, result.cost) == (expected.status, close_to(expected.cost))
    else:
        assert result == expected


@pytest.mark.parametrize("name", ONE_PATH)
@fewer_examples
@given(queries(graphs(max_nodes=6)), st.integers(1, 4), st.none() | st.integers(0, 6))
def test_stepping_and_tracing_end_as_the_plain_call_does(name, query, stride, limit):
    example, *ends = query
    options = needs(name) | ({} if name == "shortest_path" else {"max_expansions": limit})
    arguments = getattr(gs, name), example.graph, *ends
    expected = run(name, example.graph, *ends, **options)
    search, stepped = gs.Search(*arguments, **options), []
    while not search.done:
        assert search.result is None
        assert set(search.frontier) <= set(example.nodes)
        nodes = search.step(stride)
        assert len(nodes) == stride or (search.done and len(nodes) < stride)
        stepped += nodes
    assert_as_the_plain_call(name, search.result, expected)
    assert len(stepped) == search.result.stats.expanded
    assert search.visited == list(dict.fromkeys(stepped))
    assert search.step() == []
    assert_as_the_plain_call(name, gs.trace(*arguments, **options).result, expected)


@pytest.mark.parametrize("name", ONE_PATH)
def test_a_search_pauses_and_notices_an_edit(name):
    grid = Grid([[0] * 9], wall=1)
    search = gs.Search(getattr(gs, name), grid, (0, 0), (0, 8), **needs(name))
    assert search.step() in ([(0, 0)], [(0, 8)])
    assert not search.done
    grid.block((0, 4))
    with pytest.raises(gs.GraphChangedError):
        search.step()


@pytest.mark.parametrize("name", ONE_PATH)
def test_a_replay_draws_the_path(name, tmp_path):
    maze = Grid.from_text(MAZE)
    replay = gs.trace(getattr(gs, name), maze, maze.start, maze.goal, **needs(name))
    assert replay.to_text().replace("@", " ") == "***#\n #*#\n #**\n  #*\n"
    assert name in replay.to_html()
    replay.save(tmp_path / "end.svg")
    assert "<svg" in (tmp_path / "end.svg").read_text()


def test_all_the_searches_can_be_compared_at_once():
    maze = Grid.from_text(MAZE)
    searches = [getattr(gs, name) for name in ONE_PATH]
    race = gs.compare(searches, maze, maze.start, maze.goal, width=2)
    assert race.names == list(ONE_PATH)
    for name, search, result in zip(ONE_PATH, searches, race.results, strict=True):
        options = {"width": 2} if name == "beam" else {}
        assert_as_the_plain_call(name, result, search(maze, maze.start, maze.goal, **options))


@pytest.mark.parametrize("function", [gs.distances, gs.all_paths, print])
def test_what_finds_no_single_path_cannot_be_stepped(function):
    with pytest.raises(gs.ArgumentError, match=function.__name__):
        gs.Search(function, {1: [2]}, 1, 2)


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "maze.txt").write_text(MAZE)
    (tmp_path / "trap.csv").write_text("from,to,cost\na,b,1\na,c,2\nc,d,1\n")
    return lambda line: CliRunner().invoke(app, line.split())


@pytest.mark.parametrize("name", ONE_PATH)
@pytest.mark.parametrize("out", ["", "--out replay.html"])
def test_solve_takes_every_search(command, name, out, tmp_path):
    width = "--width 2" if name == "beam" else ""
    done = command(f"solve maze.txt --algorithm {name} {width} {out} --json")
    assert done.exit_code == 0, done.output
    assert json.loads(done.stdout)["cost"] == 6
    assert (tmp_path / "replay.html").exists() == bool(out)


@pytest.mark.parametrize("out", ["", "--out race.html"])
def test_compare_takes_every_search(command, out):
    done = command(f"compare maze.txt --algorithm {','.join(ONE_PATH)} --width 2 {out} --json")
    assert done.exit_code == 0, done.output
    costs = {name: report["cost"] for name, report in json.loads(done.stdout).items()}
    assert costs == dict.fromkeys(ONE_PATH, 6)


@pytest.mark.parametrize(("width", "status"), [(1, "limit"), (2, "found")])
def test_the_width_reaches_the_beam(command, width, status):
    done = command(f"solve trap.csv --from a --to d --algorithm beam --width {width} --json")
    assert json.loads(done.stdout)["status"] == status

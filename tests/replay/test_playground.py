"""The playground: its page in real Chromium, and its server."""

import http.client
import json
import runpy
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from math import inf
from urllib.request import ProxyHandler, build_opener

import numpy as np
import pytest
from playwright.sync_api import expect

import graphsearch as gs
from graphsearch.adapters import Grid
from graphsearch.core.wording.text import outcome
from graphsearch.replay.playground.server import MAX_REQUEST, Playground
from graphsearch.replay.playground.sketches import MAX_SIDE, example
from graphsearch.replay.playground.trials import TITLES, Trial
from tests.replay.pages import PHONE, cell_spot, colour_at, small_controls, touch

TRIAL = {
    "map": example("princess", 20).for_page(),
    "searches": ["astar"],
    "moves": 8,
    "corner_cutting": "always",
    "heuristic": "",
}


@contextmanager
def serving(port=0, grid=None):
    with Playground(port, grid) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture
def server():
    with serving() as running:
        yield running


@pytest.fixture
def visit(browser):
    """Open the page; afterwards, require that it raised nothing and asked no other server."""
    trouble, pages = [], []

    def open_page(server, empty=True, **settings):
        pages.append(page := browser.new_page(**settings))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("request", lambda asked: server.address in asked.url or trouble.append(asked.url))
        page.goto(server.address)
        expect(status(page)).to_contain_text("expanded")
        if empty:  # from (10, 4) to (10, 15)
            page.get_by_role("button", name="Empty field").click()
            expect(status(page)).to_contain_text("cost 11,")
            page.evaluate("scrollTo(0, 0)")
        return page

    yield open_page
    for page in pages:
        page.close()
    assert trouble == []


def status(page):
    return page.locator("#board .status")


def by_mouse(page, first, *rest):
    page.mouse.move(*cell_spot(page, *first))
    page.mouse.down()
    for cell in rest:
        page.mouse.move(*cell_spot(page, *cell))
    page.mouse.up()


def by_finger(page, *cells):
    touch(page, *([cell_spot(page, *cell)] for cell in cells))


def saved(page, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save map").click()
    download.value.save_as(file := folder / download.value.suggested_filename)
    return gs.read(file)


@pytest.mark.parametrize(("stroke", "settings"), [(by_mouse, {}), (by_finger, PHONE)])
def test_the_path_follows_each_stroke(visit, server, stroke, settings):
    page = visit(server, **settings)
    for brush, cells, ending in [
        ("Wall", [(0, 10), (19, 10)], "no exit"),
        ("Erase", [(12, 9), (12, 11)], "cost 15,"),
        ("Terrain", [(12, 10)], "cost 19,"),
        ("Wall", [(10, 4), (12, 4)], "cost 17,"),  # which drags the start
        ("Wall", [(10, 15), (12, 12)], "cost 12,"),
    ]:
        page.get_by_role("radio", name=brush).check()
        stroke(page, *cells)
        expect(status(page)).to_contain_text(ending)
    colours = [colour_at(page, cell_spot(page, *cell)) for cell in [(3, 10), (12, 7), (13, 5)]]
    assert colours == ["wall", "path", "visited"]
    for button, ending in [("Undo", "cost 17,"), ("Undo", "cost 19,"), ("Redo", "cost 17,")]:
        page.get_by_role("button", name=button).click()
        expect(status(page)).to_contain_text(ending)
    assert small_controls(page) == []


def test_a_pinch_zooms_and_leaves_no_mark(visit, server):
    page = visit(server, **PHONE)
    x, y = cell_spot(page, 4, 10)
    touch(page, *([(x - gap, y), (x + gap, y)] for gap in (20, 50)))
    page.get_by_role("button", name="Reset zoom").tap()
    expect(page.get_by_role("button", name="Reset zoom")).to_be_hidden()
    assert {colour_at(page, (x + gap, y)) for gap in (-20, 20)} <= {"ground", None}


def test_choices_then_the_full_replay_and_back(visit, server):
    page = visit(server, empty=False)
    page.get_by_role("button", name="Princess").click()
    expect(status(page)).to_contain_text("cost 18.5563")
    page.get_by_label("Cut corners").select_option("never")
    page.get_by_label("Beside it").select_option("dijkstra")
    expect(status(page)).to_contain_text(["cost 19.7279"] * 2)
    page.get_by_label("Heuristic").select_option("manhattan")
    expect(page.locator(".caution").first).to_contain_text("overestimate")
    endings = status(page).all_inner_texts()
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_role("button", name="Pause")).to_be_focused()
    page.keyboard.press("End")
    expect(page.locator("main .status")).to_have_text(endings)
    page.get_by_role("button", name="Back to drawing").click()
    page.get_by_label("Size").select_option("100")
    page.get_by_role("button", name="Empty field").click()
    expect(status(page)).to_contain_text(["cost 59,"] * 2)


@pytest.mark.parametrize(("brush", "cost"), [("Wall", inf), ("Terrain", 5)])
def test_the_saved_map_and_the_copied_python_repeat_the_search(
    visit, server, tmp_path, capsys, brush, cost
):
    page = visit(server, permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("radio", name=brush).check()
    by_mouse(page, (8, 15), (12, 15))  # across the goal, which a wall spares
    expected = np.ones((20, 20))
    expected[8:13, 15] = cost
    expected[10, 15] = cost if cost < inf else 1
    grid = saved(page, tmp_path)
    assert (grid.costs.tolist(), grid.start, grid.goal) == (expected.tolist(), (10, 4), (10, 15))
    page.get_by_label("Heuristic").select_option("euclidean")
    page.get_by_role("button", name="Copy Python").click()
    expect(page.get_by_text("Copied to the clipboard.")).to_be_visible()
    (script := tmp_path / "copied.py").write_text(page.evaluate("navigator.clipboard.readText()"))
    result = runpy.run_path(script)["result"]
    assert result == gs.astar(grid, grid.start, grid.goal, heuristic=gs.heuristics.euclidean)
    assert "found" in capsys.readouterr().out
    expect(status(page)).to_have_text(outcome(result))


def test_a_file_is_drawn_on_and_outlives_the_server(visit, tmp_path):
    with serving(grid=Grid.from_costs([[1, 2.5, 1]] * 3, moves=8)) as server:
        page = visit(server, empty=False)
        expect(status(page)).to_contain_text("cost 4.9142")
    by_mouse(page, (0, 1, 3), (1, 1, 3))
    expect(page.get_by_role("alert")).to_contain_text("The server has stopped")
    assert saved(page, tmp_path).costs[:, 1].tolist() == [inf, inf, 2.5]
    with serving(server.server_port):
        expect(status(page)).to_contain_text("cost 5.5,")
        expect(page.get_by_role("alert")).to_be_hidden()


@pytest.mark.parametrize("name", TITLES)
def test_the_quick_answer_is_the_end_of_the_replay(name):
    trial = Trial.from_page(TRIAL | {"searches": [name]})
    assert trial.endings()[0]["outcome"] == trial.tracks()[0]["outcome"]


def ask(server, method="POST", path="/endings", body=TRIAL, **headers):
    host = f"127.0.0.1:{server.server_port}"
    headers = {"Host": host, "Origin": f"http://{host}"} | headers
    connection = http.client.HTTPConnection(host)
    data = json.dumps(body) if method == "POST" else None
    connection.request(method, path, data, {key: one for key, one in headers.items() if one})
    with connection.getresponse() as response:
        return response.status, response.read().decode()


def with_map(**changes):
    return {"body": TRIAL | {"map": TRIAL["map"] | changes}}


@pytest.mark.parametrize(
    ("question", "code", "answer"),
    [
        ({}, 200, "cost 18.5563"),
        ({"method": "GET", "path": "/", "Origin": None}, 200, "<canvas"),
        ({"method": "GET", "path": "/", "Host": "other.example", "Origin": None}, 403, "open"),
        ({"Host": "other.example", "Origin": "http://other.example"}, 403, "own page"),
        ({"Origin": "http://127.0.0.1:1"}, 403, "own page"),
        ({"Origin": "null"}, 403, "own page"),
        ({"Origin": None}, 403, "own page"),
        ({"method": "GET", "path": "/../pyproject.toml"}, 404, "no such"),
        ({"path": "/map", "body": {"name": "pyproject.toml", "side": 20}}, 400, "the maps are"),
        ({"path": "/map", "body": {"name": "empty", "side": 10**6}}, 400, f"2 to {MAX_SIDE}"),
        ({"Content-Length": str(MAX_REQUEST + 1), "body": None}, 413, f"{MAX_SIDE} by"),
        (with_map(height=MAX_SIDE + 1), 400, f"2 to {MAX_SIDE}"),
        (with_map(costs=[-1] * 400), 400, "above 0"),
        (with_map(goal=400), 400, "(20, 0)"),
        (with_map(costs=[1]), 400, "not the page's"),
        ({"body": TRIAL | {"searches": ["read"]}}, 400, "one or two"),
        ({"body": []}, 400, "not the page's"),
    ],
)
def test_the_server_answers_only_its_own_page(server, question, code, answer):
    given_code, text = ask(server, **question)
    assert (server.server_address[0], given_code, answer in text) == ("127.0.0.1", code, True), text


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_the_command_prints_its_address_and_stops_on_ctrl_c():
    # A job in the background starts with SIGINT ignored.
    code = (
        "import signal, graphsearch.cli\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "graphsearch.cli.main()"
    )
    command, pipe = [sys.executable, "-c", code, "play", "--no-open"], subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True) as process:
        try:
            with build_opener(ProxyHandler({})).open(process.stdout.readline().split()[-1]) as page:
                assert b"playground" in page.read()
        finally:
            process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read()) == (0, "")

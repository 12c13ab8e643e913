"""The replay page, in real Chromium."""

import os
import re
import shutil
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

import graphsearch as gs
from graphsearch.adapters import Grid

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as driver:
        path = shutil.which("chromium") or driver.chromium.executable_path
        if not Path(path).exists():
            give_up = pytest.fail if os.environ.get("GRAPHSEARCH_NEEDS_BROWSER") else pytest.skip
            give_up("no Chromium; run `apt install chromium` or `playwright install chromium`")
        chromium = driver.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()


@pytest.fixture
def show(browser, tmp_path):
    """Open a document; afterwards, require that it logged nothing and fetched nothing."""
    file, trouble, pages = tmp_path / "replay.html", [], []

    def open_page(document, **settings):
        file.write_text(document, encoding="utf-8")
        pages.append(page := browser.new_page(**settings))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda what: trouble.append(what))
        page.on("request", lambda asked: asked.url == file.as_uri() or trouble.append(asked.url))
        page.goto(file.as_uri())
        page.locator(".status, iframe").first.wait_for()
        return page

    yield open_page
    for page in pages:
        page.close()
    assert trouble == []


def maze_page(name):
    maze = Grid.from_text((EXAMPLES / f"maze-{name}.txt").read_text())
    return gs.trace(gs.dfs, maze, (1, 1), (18, 18)).to_html()


def centre_of(page, row, column, side):
    box = page.locator("canvas").first.bounding_box()
    cell = min(box["width"], box["height"]) / side
    return (
        box["width"] / 2 + (column + 0.5 - side / 2) * cell,
        box["height"] / 2 + (row + 0.5 - side / 2) * cell,
    )


def state_drawn(page, row, column):
    return page.evaluate(
        """([x, y]) => {
          const copy = new OffscreenCanvas(1, 1).getContext("2d");
          copy.drawImage(document.querySelector("canvas"), -Math.round(x), -Math.round(y));
          const pixel = copy.getImageData(0, 0, 1, 1);
          const hex = [...pixel.data.slice(0, 3)].map((v) => v.toString(16).padStart(2, "0"));
          const style = getComputedStyle(document.documentElement);
          return ["ground", "wall", "frontier", "dead-end", "path"].find(
            (name) => style.getPropertyValue("--" + name) === "#" + hex.join(""));
        }""",
        centre_of(page, row, column, 20),
    )


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_start_step_back_scrub_and_read_the_outcome(show, scheme):
    page = show(maze_page("open"), color_scheme=scheme)
    status, stack = page.locator(".status"), page.locator(".frontier li")
    assert [state_drawn(page, *cell) for cell in [(0, 0), (1, 2)]] == ["wall", "ground"]
    page.get_by_label("Speed").select_option("8")
    page.get_by_role("button", name="Start").click()
    expect(status).to_have_text("way found: cost 46, 46 steps, 73 nodes expanded")
    page.get_by_role("button", name="Step back").click()
    expect(status).to_have_text("72 expanded")
    assert [state_drawn(page, *cell) for cell in [(1, 2), (1, 12)]] == ["frontier", "dead-end"]
    page.get_by_role("slider").fill("3")
    expect(stack).to_have_text(["(1, 3)", "(1, 2)", "(1, 1)"])
    assert state_drawn(page, 1, 12) == "ground"


def test_keys_and_the_pace_of_the_path(show):
    page = show(maze_page("open"))
    page.clock.install(time=0)
    page.clock.pause_at(10)
    page.reload()
    page.locator(".status").wait_for()
    for key, clock in [("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1), ("Home", 0)]:
        page.keyboard.press(key)
        expect(page.locator("#clock")).to_have_text(f"{clock} / 73")
    for key in "+ ":
        page.keyboard.press(key)
    page.clock.run_for(1000)
    page.keyboard.press(" ")
    page.clock.run_for(1000)
    expect(page.locator("#clock")).to_have_text("14 / 73")
    page.keyboard.press("End")
    page.clock.run_for(1050)
    expect(page.locator(".panel")).to_have_attribute("data-unrolled", "11")
    assert state_drawn(page, 1, 3) == "path"


def test_no_exit_at_phone_width(show):
    page = show(maze_page("closed"), viewport={"width": 360, "height": 700})
    page.keyboard.press("End")
    expect(page.locator(".status")).to_contain_text("no exit")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_comparison_shares_one_clock_and_tells_scores_on_hover(show):
    grid = Grid(np.zeros((5, 5)), wall=1)
    page = show(gs.compare([gs.astar, gs.bfs], grid, (0, 0), (0, 4)).to_html())
    page.get_by_role("slider").fill("6")
    expect(page.locator(".status")).to_have_text([re.compile("^way found"), "6 expanded"])
    expect(page.locator("tbody tr").last.locator("td")).to_have_text(
        ["bfs", "way found", "4", "4", "11"]
    )
    x, y = centre_of(page, 1, 1, 5)
    page.locator("canvas").first.hover(position={"x": x, "y": y})
    expect(page.get_by_role("tooltip")).to_have_text(
        "(1, 1) frontier, from (0, 1) g = 2, h = 4, f = 6"
    )


def test_labels_stay_text_in_a_notebook_of_several_replays(show):
    label = '</script><img src=x onerror="alert(1)">$data'
    first = gs.compare({label: gs.dijkstra}, nx.Graph([(label, "b")]), label, "b")
    page = show(first._repr_html_() + gs.trace(gs.bfs, {1: [2]}, 1, 2)._repr_html_())
    one, other = (page.locator("iframe").nth(place).content_frame for place in (0, 1))
    expect(one.locator(".frontier span")).to_have_text(label)
    expect(one.locator("h2")).to_have_text(label)
    other.get_by_role("button", name="Step forward").click()
    expect(other.locator(".status")).to_have_text("1 expanded")
    expect(one.locator(".status")).to_have_text("0 expanded")


def test_a_long_search_makes_a_small_page(show):
    terrain = Grid.from_costs(np.random.default_rng(0).uniform(1, 9, (512, 512)), moves=8)
    document = gs.trace(gs.astar, terrain, (0, 0), (511, 511), max_expansions=200_000).to_html()
    assert len(document) < 5_000_000
    page = show(document)
    page.keyboard.press("End")
    expect(page.locator(".status")).to_have_text("stopped at the limit: 200,000 nodes expanded")


def test_hexagons_are_drawn_and_pointed_at_as_hexagons(show):
    hexagons = Grid(np.zeros((4, 4)), wall=1, moves="hex")
    page = show(gs.trace(gs.bfs, hexagons, (0, 0), (3, 3)).to_html())
    box, height = page.locator("canvas").bounding_box(), 6.5 / 3**0.5
    cell = min(box["width"] / 4.5, box["height"] / height)
    # The second spot is in the tip of (0, 1), which reaches down between (1, 0) and (1, 1).
    for x, y, label in ((1.3, 1.45, "(1, 0)"), (1.5, 1.08, "(0, 1)"), (1.2, 1.08, "(1, 0)")):
        left, top = (
            box["width"] / 2 + (x - 2.25) * cell,
            box["height"] / 2 + (y - height / 2) * cell,
        )
        page.mouse.move(box["x"] + left, box["y"] + top)
        expect(page.get_by_role("tooltip")).to_contain_text(label)


def test_a_volume_is_drawn_in_layers_and_named_by_its_cells(show):
    page = show(gs.trace(gs.bfs, Grid(np.zeros((5, 2, 3)), wall=1), (4, 1, 2), (0, 0, 0)).to_html())
    expect(page.locator(".frontier li")).to_contain_text(["(4, 1, 2)"])
    expect(page.get_by_text("layers lie side by side")).to_be_visible()

"""A sketch with the searches chosen for it, and what the page can ask of them."""

from math import hypot, inf
from typing import Any, Final, Self

import numpy as np
from attrs import frozen

from graphsearch.api import searches as one_path
from graphsearch.api.registry import takes
from graphsearch.api.search import Search
from graphsearch.core.errors import ArgumentError, show
from graphsearch.core.wording.text import outcome
from graphsearch.heuristics import chebyshev, euclidean, manhattan, octile
from graphsearch.replay.page import track_data
from graphsearch.replay.playground.sketches import Sketch
from graphsearch.replay.recording import State
from graphsearch.replay.replays import recorded

TITLES: Final = {
    "astar": "A*",
    "dijkstra": "Dijkstra",
    "bfs": "Breadth-first",
    "dfs": "Depth-first",
    "best_first": "Greedy best-first",
    "bidirectional": "Bidirectional",
    "beam": "Beam of 10",
    "iddfs": "Iterative deepening",
    "ida_star": "IDA*",
    "bellman_ford": "Bellman-Ford",
}
HEURISTICS: Final = {metric.name: metric for metric in (manhattan, octile, euclidean, chebyshev)}
_FUNCTIONS: Final = {name: getattr(one_path, name) for name in one_path.__all__}
_FIXED_OPTIONS: Final = {
    "beam": {"width": 10},
    # On open ground these two would walk more paths than anyone can wait for.
    "iddfs": {"max_expansions": 20_000},
    "ida_star": {"max_expansions": 20_000},
}


@frozen
class Trial:
    """What the page shows.

    Attributes:
        searches: One or two keys of `TITLES`.
        rules: The `moves` and `corner_cutting` of the grid.
        heuristic: A key of `HEURISTICS`, or empty for the grid's own.
    """

    sketch: Sketch
    searches: list[str]
    rules: dict[str, Any]
    heuristic: str

    @classmethod
    def from_page(cls, data: Any) -> Self:
        """Check and read the page's request."""
        searches, heuristic = list(data["searches"]), data["heuristic"]
        if len(searches) not in (1, 2) or not TITLES.keys() >= set(searches):
            raise ArgumentError(f"pick one or two of {', '.join(TITLES)}, not {show(searches)}")
        if heuristic not in ("", *HEURISTICS) or data["moves"] not in (4, 8):
            raise ArgumentError(f"pick 4 or 8 moves, and one of {', '.join(HEURISTICS)}")
        rules = {"moves": data["moves"], "corner_cutting": data["corner_cutting"]}
        return cls(Sketch.from_page(data["map"]), searches, rules, heuristic)

    def options(self, name: str) -> dict[str, Any]:
        """Return the arguments of a search, after the graph and its ends."""
        options: dict[str, Any] = dict(_FIXED_OPTIONS.get(name, {}))
        if self.heuristic and takes(_FUNCTIONS[name], "heuristic"):
            options["heuristic"] = HEURISTICS[self.heuristic]
        return options

    def endings(self) -> list[dict[str, Any]]:
        """Return how each search ends. The kernels find that quickly enough to follow a stroke."""
        sketch, grid, endings = self.sketch, self.sketch.grid(**self.rules), []
        for name in self.searches:
            search = Search(_FUNCTIONS[name], grid, sketch.start, sketch.goal, **self.options(name))
            result, states = search.run(), np.zeros(sketch.costs.size, np.uint8)
            states[sketch.numbers(search.frontier)] = State.FRONTIER
            states[sketch.numbers(search.visited)] = State.VISITED
            endings.append(
                {
                    "name": TITLES[name],
                    "outcome": outcome(result),
                    "caution": self._caution(name, grid.offsets),
                    "path": sketch.numbers(result.path if result else []),
                    "states": states.tolist(),
                }
            )
        return endings

    def _caution(self, name: str, offsets: Any) -> str:
        metric, least = self.options(name).get("heuristic"), self.sketch.costs.min(initial=inf)
        if metric is None or name not in ("astar", "ida_star"):
            return ""
        if all(metric((0, 0), offset) <= least * hypot(*offset) + 1e-9 for offset in offsets):
            return ""
        return "This heuristic can overestimate here, so the path may not be the cheapest."

    def tracks(self) -> list[dict[str, Any]]:
        """Return every step of each search, for the player."""
        calls = [(TITLES[name], _FUNCTIONS[name], self.options(name)) for name in self.searches]
        grid = self.sketch.grid(**self.rules)
        _, tracks = recorded(calls, grid, self.sketch.start, self.sketch.goal, None)
        return list(map(track_data, tracks))


def program(trial: Trial) -> str:
    """Write the Python that repeats a trial, with its map inside."""
    sketch, grid = trial.sketch, trial.sketch.grid(**trial.rules)
    rules = f'moves={grid.moves}, corner_cutting="{grid.corner_cutting}"'
    lines = ["from math import inf", ""] if sketch.has_terrain else []
    lines += ["import graphsearch as gs", "from graphsearch.adapters import Grid", ""]
    lines += _terrain(sketch, rules) if sketch.has_terrain else _drawing(sketch, rules)
    lines += [f"start, goal = {sketch.start}, {sketch.goal}"]
    for name in trial.searches:
        options = "".join(
            f", {key}={f'gs.heuristics.{value.name}' if key == 'heuristic' else value}"
            for key, value in trial.options(name).items()
        )
        lines += ["", f"result = gs.{name}(grid, start, goal{options})", "print(result)"]
    return "\n".join([*lines, ""])


def _drawing(sketch: Sketch, rules: str) -> list[str]:
    rows = ("".join("#" if cost == inf else "." for cost in row) for row in sketch.costs.tolist())
    return ['drawing = """', *rows, '"""', f"grid = Grid.from_text(drawing, {rules})"]


def _terrain(sketch: Sketch, rules: str) -> list[str]:
    rows = ([repr(cost).removesuffix(".0") for cost in row] for row in sketch.costs.tolist())
    table = [f"    [{', '.join(row)}]," for row in rows]
    return ["costs = [", *table, "]", f"grid = Grid.from_costs(costs, {rules})"]

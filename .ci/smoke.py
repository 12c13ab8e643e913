"""`smoke.py README ENGINE`: run the README's example and a replay on the installed package."""

import contextlib
import re
import sys
import tempfile
from importlib import metadata
from pathlib import Path

import graphsearch as gs
from graphsearch.adapters import Grid

readme, engine = Path(sys.argv[1]).read_text(encoding="utf-8"), sys.argv[2]

ends = (0, 0), (0, 2)
for moves in (4, 8):
    grid = Grid.from_text(".#.\n...", moves=moves)
    for graph in (grid, gs.prepare(grid), gs.adapters.ArrayGraph.from_graph(grid)):
        for search in (gs.astar, gs.shortest_path):
            result = search(graph, *ends)
            assert (result.cost, result.engine) == (4, engine), result
        assert gs.distance_matrix(graph, ends).tolist() == [[0, 4], [4, 0]]

with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
    exec(re.findall(r"```python\n(.*?)```", readme, re.DOTALL)[0], {})
    for name in ("replay.html", "replay.gif"):
        gs.trace(gs.astar, grid, *ends).save(name)
        assert Path(name).stat().st_size > 1000

owned = [name for name, by in metadata.packages_distributions().items() if "graphsearch" in by]
assert owned == ["graphsearch"], owned

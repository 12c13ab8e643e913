"""Write each page's script into a folder as one file, for a linter that does not join them."""

import sys
from pathlib import Path

from graphsearch.replay import page
from graphsearch.replay.playground import server

for name, own in {"replay.js": page.SCRIPTS, "playground.js": server.SCRIPTS}.items():
    Path(sys.argv[1], name).write_text(page.script(*own), encoding="utf-8")

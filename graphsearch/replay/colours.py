"""The page's light colours, for the pictures."""

import re
from typing import Final

from graphsearch.replay.page import asset

COLOURS: Final = dict(reversed(re.findall(r"--([a-z-]+): (#\w{6});", asset("page.css"))))
STATE_NAMES: Final = ("ground", "frontier", "visited", "dead-end", "back-frontier", "back-visited")
STATE_COLOURS: Final = [COLOURS[name] for name in STATE_NAMES]

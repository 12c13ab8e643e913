"""Warn where a file may mean another cost or direction than the one that was read."""

import re
from collections.abc import Mapping
from typing import Final

from graphsearch.core.errors import show
from graphsearch.core.wording.options import either, option
from graphsearch.formats.files import FilePath, caution

# The banners of Matrix Market, KONECT and SNAP.
_TWO_WAY_BANNER: Final = re.compile(
    r"%+\s*(matrixmarket .* symmetric|sym\b)|#\s*undirected graph\b"
)
_TWO_WAY_HINT: Final = re.compile(r"\b(undirected|symmetric|bidirectional|two.way)\b")


def warn_of_unused_costs(path: FilePath, kind: str, used: str, unused: list[str]) -> None:
    """Say which other columns or attributes might be the cost."""
    if unused:
        problem = f"the cost is {used}, and {kind} {', '.join(unused)} could be one too"
        caution(path, f"{problem}. Name one with {option('weight')}")


def banner_says_two_way(path: FilePath, lines: Mapping[int, str]) -> bool:
    """Tell whether the lines above a graph say that edges run both ways. Warn of a mere hint."""
    if any(_TWO_WAY_BANNER.match(text.lower()) for text in lines.values()):
        return True
    for line, text in lines.items():
        if re.match(r"%\s*bip\b", text):
            problem = "the graph is bipartite, and a number in both columns is read as one node"
            warn_of_direction(path, f"{problem}, with one-way edges", line)
        elif _TWO_WAY_HINT.search(text.lower()):
            warn_of_direction(path, f"it says {show(text)}, and is read as one-way", line)
    return False


def warn_of_direction(path: FilePath, problem: str, line: int | None = None) -> None:
    """Say that the file may mean another direction than the one that was read."""
    caution(path, f"{problem}; settle it with {either('directed', True, False)}", line)

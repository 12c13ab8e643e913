"""Say why there is no path, where the way in which the file was read may be the cause."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, Final

import graphsearch as gs
from graphsearch.cli.output import tell
from graphsearch.core.errors import show

_MOST_TWINS: Final = 3


def explain_no_path(graph: Any, ends: dict[str, Any], results: Sequence[Any]) -> None:
    """Print hints on standard error, if the searches have shown that there is no path."""
    is_unreachable = any(result.status is gs.Status.UNREACHABLE for result in results)
    if any(results) or not is_unreachable or isinstance(graph, gs.adapters.Grid):
        return
    start, goal = ends["start"], ends["goal"]
    reached = set(gs.bfs_order(graph, starts=[start]))
    if goal in reached:
        return
    if graph.directed and any(start in part and goal in part for part in gs.components(graph)):
        how = "if prepared with" if isinstance(graph, gs.PreparedGraph) else "with"
        tell("hint", f"the edges run one way, and the goal is reachable {how} --undirected")
    twins = [names for names in _twins(graph.nodes) if 0 < len(reached & {*names}) < len(names)]
    twins.sort(key=lambda names: start not in names and goal not in names)
    for names in twins[:_MOST_TWINS]:
        listed = " and ".join(map(show, names))
        tell(
            "hint", f"the names {listed} {'all' if names[2:] else 'both'} occur, as separate nodes"
        )


def _twins(nodes: Iterable[Any]) -> list[list[str]]:
    """Group the names that differ only in case, accents, spacing or a number's padding."""
    groups = defaultdict[str, list[str]](list)
    for node in nodes:
        if isinstance(node, str):
            groups[_bare(node)].append(node)
    return [names for names in groups.values() if len(names) > 1]


def _bare(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold().removesuffix(".0").lstrip("0"))
    return "".join(c for c in letters if not (unicodedata.combining(c) or c in " _-"))

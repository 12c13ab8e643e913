"""From what the user typed to a node of the graph, and hints where two nodes have no path."""

import ast
import difflib
import heapq
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Final

import graphsearch as gs
from graphsearch.cli.output import tell
from graphsearch.core.errors import show

_MAX_TWINS: Final = 3


def node_named(graph: Any, text: str, metres: bool = False) -> Any:
    """Return the node, or raise an error that lists the nearest names."""
    text = unicodedata.normalize("NFC", text.strip())
    value = _literal(text)
    if metres:
        match value:
            case (int() | float() as x, int() | float() as y) if isinstance(graph, gs.RosMap):
                return graph.to_cell(x, y)
        raise gs.ArgumentError("--metres takes points X,Y on a ROS map")
    if isinstance(graph, gs.adapters.Grid):
        return graph.locate(value)
    for candidate in (text, value):
        with suppress(TypeError):
            if candidate in graph.nodes:
                return candidate
    nearest = _nearest(graph.nodes, text, value)
    advice = f"; did you mean {' or '.join(map(show, nearest))}?" if nearest else ""
    raise gs.NodeNotFoundError(f"node {show(value)} is not in the graph{advice}")


def ends_named(graph: Any, start: str | None, goal: str | None, metres: bool) -> dict[str, Any]:
    """Return a search's arguments for its ends: as typed, or else as marked in the maze."""
    is_maze = isinstance(graph, gs.adapters.Grid)
    if start is None and not (is_maze and graph.start is not None):
        raise gs.ArgumentError("the file marks no start, so give --from")
    ends = {"start": graph.start if start is None else node_named(graph, start, metres)}
    if goal is None and not (is_maze and graph.goals):
        raise gs.ArgumentError("the file marks no goal, so give --to")
    goals = graph.goals if goal is None else [node_named(graph, goal, metres)]
    return ends | ({"goal": goals[0]} if len(goals) == 1 else {"goals": goals})


def estimates_in(file: Path, graph: Any, **options: Any) -> dict[Any, float]:
    """Return a table of estimates, keyed by the graph's own nodes."""
    from graphsearch.formats.estimates import read_estimates
    from graphsearch.formats.files import fault

    estimates: dict[Any, float] = {}
    for line, name, estimate in read_estimates(file, **options):
        try:
            node = node_named(graph, name)
        except gs.NodeNotFoundError as error:
            raise fault(file, str(error), line) from None
        if estimates.setdefault(node, estimate) != estimate:
            raise fault(file, f"node {show(node)} has a second estimate", line)
    return estimates


def _literal(text: str) -> Any:
    with suppress(ValueError, SyntaxError, RecursionError, MemoryError, TypeError):
        if type(value := ast.literal_eval(text)) in (int, float, tuple):
            return value
    return text


def _nearest(nodes: Any, text: str, value: Any) -> list[Any]:
    if isinstance(value, int) and all(isinstance(node, int) for node in nodes):
        return heapq.nsmallest(3, nodes, key=lambda node: abs(node - value))
    by_name = {str(node).casefold(): node for node in nodes}
    return [by_name[name] for name in difflib.get_close_matches(text.casefold(), by_name)]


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
    for names in twins[:_MAX_TWINS]:
        listed, each = " and ".join(map(show, names)), "all" if names[2:] else "both"
        tell("hint", f"the names {listed} {each} occur, as separate nodes")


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

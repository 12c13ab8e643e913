"""From what the user typed to a node of the graph."""

import ast
import difflib
import heapq
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import Any

import graphsearch as gs
from graphsearch.core.errors import show


def node_named(graph: Any, text: str, metres: bool = False) -> Any:
    """Return the node, or raise an error that lists the nearest names."""
    text = unicodedata.normalize("NFC", text.strip())
    value = _literal(text)
    if metres:
        is_point = (
            isinstance(value, tuple)
            and [type(part) in (int, float) for part in value] == [True] * 2
        )
        if not is_point or not isinstance(graph, gs.RosMap):
            raise gs.ArgumentError("--metres takes points X,Y on a ROS map")
        return graph.to_cell(*value)
    if isinstance(graph, gs.adapters.Grid):
        return graph.locate(value)
    for candidate in (text, value):
        with suppress(TypeError):
            if candidate in graph.nodes:
                return candidate
    nearest = _nearest(graph.nodes, text, value)
    advice = f"; did you mean {' or '.join(map(show, nearest))}?" if nearest else ""
    raise gs.NodeNotFoundError(f"node {show(value)} is not in the graph{advice}")


def end_named(graph: Any, text: str | None, role: str, metres: bool) -> Any:
    """Return the start or the goal: as typed, or else as marked in the maze."""
    if text is not None:
        return node_named(graph, text, metres)
    start, goal = (graph.start, graph.goal) if isinstance(graph, gs.adapters.Grid) else (None, None)
    marked, flag = (start, "--from") if role == "start" else (goal, "--to")
    if marked is None:
        raise gs.ArgumentError(f"the file marks no {role}, so give {flag}")
    return marked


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

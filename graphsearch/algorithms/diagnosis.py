"""Explain a loop's failure after the event, so that the loops carry few checks."""

from traceback import walk_tb
from typing import Any, NoReturn

from graphsearch.core.capabilities import add_hint, cheapest_edges, predecessors_of
from graphsearch.core.errors import GraphSearchError, InvalidGraphError, is_ours, show
from graphsearch.core.protocols import Graph, N


def explain(error: Exception, graph: Graph[N], *suspects: Any, backward: bool = False) -> NoReturn:
    """Raise an error that names the bad edge, if one caused `error`; else raise it untouched.

    The suspects are the nodes whose edges the loop may have been reading.
    """
    add_hint(error, graph)
    frames = [frame for frame, _ in walk_tb(error.__traceback__)]
    if all(map(is_ours, frames)) and not isinstance(error, GraphSearchError):
        if isinstance(error, RuntimeError) and isinstance(error.__cause__, StopIteration):
            raise error.__cause__ from None  # the user's, which our generator had to wrap
        if isinstance(error, TypeError | ValueError):
            for node in suspects:
                if fault := _fault_at(graph, node, backward):
                    add_hint(fault, graph)
                    raise fault from None
    raise error


def _fault_at(graph: Graph[N], node: N, backward: bool) -> GraphSearchError | None:
    try:
        edges = (predecessors_of(graph, "") if backward else graph.successors)(node)
        if not hasattr(edges, "__iter__"):
            return InvalidGraphError(
                f"the edges of node {show(node)} are {show(edges)}, which is not iterable"
            )
        cheapest_edges(node, edges)
    except GraphSearchError as fault:
        return fault
    except (TypeError, ValueError):
        pass  # the user's function fails by itself, and its first error stands
    return None

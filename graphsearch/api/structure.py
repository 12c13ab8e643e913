"""Questions about a whole graph: its order and its components."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from graphsearch.adapters.networkx_graph import Weight
from graphsearch.api.queries import scope_query
from graphsearch.core.arguments import require_flag
from graphsearch.core.errors import CycleError
from graphsearch.core.protocols import UNSET, GraphLike, N
from graphsearch.core.query import Query
from graphsearch.engines.table import EngineName, answer

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@contextmanager
def needing_no_cycle(query: Query[Any]) -> Iterator[None]:
    """Reword the `CycleError` of an undirected graph, in which every edge is a cycle."""
    try:
        yield
    except CycleError as error:
        if not query.graph.is_two_way or query.graph.overridden:
            raise
        raise CycleError(
            f"the graph is undirected, so each edge leads back too, and {query.name} needs a "
            "directed graph with no cycle",
            error.cycle,
        ) from None


def topological_order(
    graph: GraphLike[N],
    *,
    starts: Iterable[N] | None = None,
    weight: Weight = UNSET,
    engine: EngineName = "auto",
) -> list[N]:
    """List the nodes so that each edge leads forwards. A cycle raises `CycleError`.

    With `starts`, only what they reach is listed, and the graph may be implicit.

    Examples:
        >>> import graphsearch as gs
        >>> gs.topological_order({"link": ["ship"], "compile": ["link"]})
        ['compile', 'link', 'ship']
    """
    query = scope_query("topological_order", graph, weight, engine, starts=starts)
    with needing_no_cycle(query):
        return answer(query, lambda engine: engine.topological_order(query))[1]


def components(
    graph: GraphLike[N],
    *,
    starts: Iterable[N] | None = None,
    weight: Weight = UNSET,
    engine: EngineName = "auto",
) -> list[set[N]]:
    """Group the nodes that edges join, in either direction. `starts` is as for `topological_order`.

    Examples:
        >>> import graphsearch as gs
        >>> gs.components({1: [2], 3: [2], 4: []})
        [{1, 2, 3}, {4}]
    """
    query = scope_query("components", graph, weight, engine, starts=starts)
    return answer(query, lambda engine: engine.components(query, strong=False))[1]


def strong_components(
    graph: GraphLike[N],
    *,
    starts: Iterable[N] | None = None,
    weight: Weight = UNSET,
    engine: EngineName = "auto",
) -> list[set[N]]:
    """Group the nodes that all reach each other. No edge leads from a group to an earlier one.

    `starts` is as for `topological_order`.

    Examples:
        >>> import graphsearch as gs
        >>> gs.strong_components({1: [2], 2: [1, 3]})
        [{1, 2}, {3}]
    """
    query = scope_query("strong_components", graph, weight, engine, starts=starts)
    return answer(query, lambda engine: engine.components(query, strong=True))[1]


def component_labels(
    graph: GraphLike[N],
    strong: bool = False,
    *,
    weight: Weight = UNSET,
    engine: EngineName = "auto",
) -> "NDArray[np.int32]":
    """Number each node by its component: an array in the order of `nodes`, or the grid's shape."""
    query = scope_query("component_labels", graph, weight, engine)
    strong = require_flag(strong, "strong")
    return answer(query, lambda engine: engine.component_labels(query, strong))[1]  # type: ignore[no-any-return]

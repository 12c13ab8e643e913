"""Spend time once on a graph that will be asked many questions."""

from graphsearch.adapters.networkx_graph import Weight
from graphsearch.adapters.wrapping import open_graph
from graphsearch.core.protocols import UNSET, GraphLike, N
from graphsearch.parallel.progress import Progress
from graphsearch.prepared.building import build
from graphsearch.prepared.graph import PreparedGraph


def prepare(
    graph: GraphLike[N], *, weight: Weight = UNSET, progress: Progress = None
) -> PreparedGraph[N]:
    """Copy a finite graph and add shortcuts, to answer many queries quickly.

    It speeds up `shortest_path`, `shortest_paths` and `distance_matrix`. Road networks and maps of
    walls gain most. The work is capped, and where shortcuts do not pay, as in a social network or a
    volume, the copy is searched as the graph itself would be.

    Args:
        graph: A graph, a dict of neighbours or a networkx graph. It must be finite, with costs of 0
            or more that fit an `ArrayGraph`.
        weight: None makes every edge cost 1. For a networkx graph, the edge attribute that holds
            the cost, or a function of `(u, v, data)`; if left out, `"weight"`, or 1 without it.
        progress: By default a bar is drawn on a terminal. True or False insists, and a function is
            called with `(done, total)`.

    Returns:
        A `PreparedGraph`, which every search takes. It is a copy, so it sees no later edit. Its
        `save` writes a file that `read` opens.

    Raises:
        MissingCapabilityError: The graph does not list its `nodes`.
        InvalidCostError: A cost is negative, missing or not a number, or does not fit an
            `ArrayGraph`.

    Examples:
        >>> import graphsearch as gs
        >>> roads = gs.prepare({"A": {"B": 1, "C": 5}, "B": {"C": 2}})
        >>> gs.shortest_path(roads, "A", "C").path
        ['A', 'B', 'C']
    """
    return build(open_graph(graph, weight), progress)

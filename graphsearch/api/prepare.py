"""Spend time once on a graph that will be asked many questions."""

from graphsearch.adapters.networkx_graph import Weight
from graphsearch.api.queries import open_graph
from graphsearch.core.protocols import UNSET, GraphLike, N
from graphsearch.parallel.progress import Progress
from graphsearch.prepared.building import build
from graphsearch.prepared.graph import PreparedGraph


def prepare(
    graph: GraphLike[N], *, weight: Weight = UNSET, progress: Progress = None
) -> PreparedGraph[N]:
    """Build a contraction hierarchy of a finite graph, for `shortest_path` and its kin.

    Road networks gain most. In a graph that contracts badly, such as a social network, the
    densest part is left as it is, so time and memory stay in proportion to the graph's size.

    Args:
        graph: Any finite graph whose costs fit an `ArrayGraph`, and are 0 or more.
        weight: For a bare networkx graph, as in `NetworkXGraph`.
        progress: By default a bar is drawn on a terminal. True or false insists,
            and a function is called with `(done, total)`.

    Examples:
        >>> import graphsearch as gs
        >>> roads = gs.prepare({"A": {"B": 1, "C": 5}, "B": {"C": 2}})
        >>> gs.shortest_path(roads, "A", "C").path
        ['A', 'B', 'C']
    """
    return build(open_graph(graph, weight), progress)

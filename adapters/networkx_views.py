"""What lies under a networkx view, and the edges into its nodes, which its `pred` may get wrong.

An undirected view takes its `adj` for its `pred`. But of `D.to_undirected(as_view=True)`,
`adj[u][v]` and `adj[v][u]` may be two different edges, and a `filter_edge` may hide only one.
"""

from typing import Any

from attrs import frozen


def is_networkx(value: object) -> bool:
    """Tell whether the value is a networkx graph, without importing networkx."""
    return hasattr(value, "is_multigraph") and hasattr(value, "_adj")


def layers_of(G: Any) -> list[Any]:
    """List the graph, and if it is a view what it looks at, down to one that stores its edges."""
    layers = [G]
    # A subclass may have a `_graph` of its own, but only a view is frozen.
    while vars(G).get("frozen") and is_networkx(G := vars(G).get("_graph")):
        layers.append(G)
    return layers


def rows_into(G: Any) -> Any:
    """Return what maps each node to `{predecessor: data}`, in agreement with `G.adj`."""
    if _keeps_both_ways_alike(layers := layers_of(G)):
        return G._pred if G.is_directed() else G._adj
    return _RowsReadForwards(G._adj, layers[-1])


def _keeps_both_ways_alike(layers: list[Any]) -> bool:
    from networkx.classes.filters import no_filter

    if layers[-1].is_directed():
        return all(layer.is_directed() for layer in layers)
    return all(getattr(layer, "_EDGE_OK", no_filter) is no_filter for layer in layers)


@frozen
class _RowsReadForwards:
    """Takes the candidates from the graph under all the views, and each edge from `outgoing`."""

    outgoing: Any
    base: Any

    def __getitem__(self, node: Any) -> dict[Any, Any]:
        outgoing, base = self.outgoing, self.base
        near = {**base._adj[node], **base._pred[node]} if base.is_directed() else base._adj[node]
        rows = ((tail, outgoing[tail]) for tail in near if tail in outgoing)
        entries = {tail: row[node] for tail, row in rows if node in row}
        # A multigraph's entry maps keys to edges, and a filter may have hidden them all.
        return {tail: entry for tail, entry in entries.items() if entry or not base.is_multigraph()}

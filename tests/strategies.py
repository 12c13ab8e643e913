"""The costs and shapes that people have: decimals, routes that tie, free cycles and views."""

from functools import reduce
from itertools import combinations, pairwise
from operator import add

import networkx as nx
from hypothesis import strategies as st

from graphsearch.adapters import ArrayGraph, FilteredGraph, ReversedGraph
from graphsearch.testing import ADAPTERS, Example, adapt, edge_lists, grids
from tests.oracle import queries, turned_round

# Ints stand among the floats, as they do in a dict that somebody typed.
decimal_costs = st.sampled_from([0, 0.0, 0.1, 0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 1, 1.1, 10.0])
signed_decimal_costs = decimal_costs | st.sampled_from([-0.1, -0.2, -0.3, -0.7, -1, 1e17])


def _rounded_splits(tenths):
    """List where to cut so many tenths, so that floats add the parts up to something else."""
    splits = [cuts for count in (1, 2) for cuts in combinations(range(1, tenths), count)]
    return [
        cuts
        for cuts in splits
        if reduce(add, [(b - a) / 10 for a, b in pairwise([0, *cuts, tenths])]) != tenths / 10
    ]


_ROUNDED_SPLITS = {tenths: _rounded_splits(tenths) for tenths in (8, 3, 6, 9, 10, 13)}


@st.composite
def tied_routes(draw, costs=decimal_costs):
    """Draw `(nodes, edges)`: routes from the first node whose tenths add up alike, then a tail.

    Free cycles hang on the way, and a few more edges may be parallel to others.
    """
    tenths, nodes, edges = draw(st.sampled_from(list(_ROUNDED_SPLITS))), [0, 1], []
    any_cuts = st.lists(st.integers(0, tenths), max_size=2).map(sorted)
    routes = [
        [],
        draw(st.sampled_from(_ROUNDED_SPLITS[tenths])),
        *draw(st.lists(any_cuts, max_size=1)),
    ]
    for cuts in draw(st.permutations(routes)):
        inner = list(range(len(nodes), len(nodes) + len(cuts)))
        steps = zip(pairwise([0, *inner, 1]), pairwise([0, *cuts, tenths]), strict=True)
        edges += [(*ends, (after - before) / 10) for ends, (before, after) in steps]
        nodes += inner
    tail = list(range(len(nodes), len(nodes) + draw(st.sampled_from([2, 2, 1, 0]))))
    edges += [(*ends, draw(st.sampled_from([10.0, 1, 0.1]))) for ends in pairwise([1, *tail])]
    nodes = [0, *nodes[2:], 1, *tail]
    pair = st.tuples(st.sampled_from(nodes), st.sampled_from(nodes))
    for one, other in draw(st.lists(pair, max_size=1)):
        edges += [(one, other, 0), (other, one, 0.0)]
    return nodes, edges + [(*ends, draw(costs)) for ends in draw(st.lists(pair, max_size=2))]


def _with_a_shortcut_hidden(G):
    nodes = list(G)
    G.add_weighted_edges_from([(nodes[0], "hidden", 0), ("hidden", nodes[-1], 0)])
    return nx.restricted_view(G, ["hidden"], [])


def _with_one_way_streets(G):
    place = {node: at for at, node in enumerate(G)}
    return nx.subgraph_view(
        G.to_undirected(), filter_edge=lambda u, v, *_: place[v] != place[u] - 1
    )


NETWORKX_VIEWS = {
    "undirected copy": lambda G: G.to_undirected(),
    "reverse view": lambda G: G.reverse().reverse(copy=False),
    "restricted view": _with_a_shortcut_hidden,
    "undirected view": lambda G: G.to_undirected(as_view=True),
    "directed view of that": lambda G: G.to_undirected(as_view=True).to_directed(as_view=True),
    "undirected view with one-way streets": _with_one_way_streets,
}
OUR_VIEWS = ("reversed", "filtered", "snapshot")
KINDS = (*(kind for kind in ADAPTERS if kind != "grid"), *NETWORKX_VIEWS, *OUR_VIEWS)


def _networkx_view(kind, base, nodes, edges):
    """The true edges are those of the view's `adj`, which networkx's own Dijkstra reads."""
    named = adapt("networkx", nodes, edges)
    graph = nx.empty_graph(named.nodes, base)
    graph.add_weighted_edges_from(named.edges)
    view = NETWORKX_VIEWS[kind](graph)
    seen = [
        (tail, head, data["weight"])
        for tail in view
        for head, entry in view.adj[tail].items()
        for data in (entry.values() if view.is_multigraph() else [entry])
    ]
    return Example(view, named.nodes, seen)


def adapt_exactly(kind, nodes, edges):
    """Like `adapt`, but list only the edges that this kind of graph can hold."""
    example = adapt(kind, nodes, edges)
    if kind not in ("dict", "large dict", "networkx"):
        return example
    cheapest = {edge[:2]: edge for edge in sorted(example.edges, key=lambda edge: -edge[2])}
    return Example(example.graph, example.nodes, list(cheapest.values()))


@st.composite
def behind_any_adapter(draw, nodes_and_edges, kinds=KINDS):
    nodes, edges = draw(nodes_and_edges)
    kind = draw(st.sampled_from(kinds))
    if kind in NETWORKX_VIEWS:
        base = draw(st.sampled_from([nx.DiGraph, nx.MultiDiGraph]))
        return _networkx_view(kind, base, nodes, edges)
    if kind not in OUR_VIEWS:
        return adapt_exactly(kind, nodes, edges)
    inner_kind = draw(st.sampled_from(["adjacency list", "networkx multigraph", "array with keys"]))
    if kind == "reversed":
        inner = adapt(inner_kind, nodes, turned_round(edges))
        return Example(ReversedGraph(inner.graph), inner.nodes, turned_round(inner.edges))
    if kind == "snapshot":
        inner = adapt(inner_kind, nodes, edges)
        return Example(ArrayGraph.from_graph(inner.graph), inner.nodes, inner.edges)
    inner = adapt(
        inner_kind, [*nodes, "out"], [*edges, (nodes[0], "out", 0), ("out", nodes[-1], 0)]
    )
    view = FilteredGraph(inner.graph, avoid_nodes=["out"])
    return Example(view, inner.nodes[:-1], inner.edges[:-2])


def decimal_queries(costs=decimal_costs):
    """Draw `(example, start, goal)`. Those on tied routes go from end to end."""
    return st.one_of(
        behind_any_adapter(tied_routes(costs)).map(lambda one: (one, one.nodes[0], one.nodes[-1])),
        queries(behind_any_adapter(edge_lists(costs, max_nodes=6))),
        queries(grids(costs, max_side=3)),
    )

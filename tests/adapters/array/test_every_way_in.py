"""The same edges give the same graph however they come in, or else one of our own refusals."""

import json

import igraph
import networkx as nx
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import rustworkx
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

import graphsearch as gs
from graphsearch.adapters import AdjacencyList, ArrayGraph
from tests.oracle import lowest_costs

NODES = range(5)
# A cost of 2 or more cannot pass for a hop or a flag.
edge_lists = (
    st.dictionaries(st.tuples(*[st.sampled_from(NODES)] * 2), st.integers(2, 9), min_size=1)
    .map(lambda costs: [(*ends, cost) for ends, cost in costs.items()])
    .flatmap(st.permutations)
)


def rows_of(edges, row, name=int):
    return {name(n): row([(name(v), cost) for u, v, cost in edges if u == n]) for n in NODES}


def cell(node):
    return (0, node)


def table(edges, cost="weight", ends=("source", "target")):
    """Return a table whose index is out of order, as after a shuffle."""
    return pd.DataFrame(edges, range(len(edges))[::-1], [*ends, cost])


def repriced(edges, order):
    rows = table(edges)
    return ArrayGraph.from_table(rows, weight=None).with_costs(order(rows["weight"]))


def from_series(edges, order):
    rows = table(edges)
    return ArrayGraph.from_edges(rows["source"], rows["target"], order(rows["weight"]))


def in_networkx(edges, cost="weight", kind=nx.DiGraph):
    return kind([(u, v, {cost: value}) for u, v, value in edges])


def in_igraph(edges, cost="weight"):
    costs = {cost: [edge[2] for edge in edges]}
    return igraph.Graph([edge[:2] for edge in edges], directed=True, edge_attrs=costs)


def in_rustworkx(edges, payload):
    graph = rustworkx.PyDiGraph()
    graph.extend_from_weighted_edge_list([(u, v, payload(cost)) for u, v, cost in edges])
    return graph


def in_scipy(edges):
    tails, heads, costs = zip(*edges, strict=True)
    return sparse.coo_array((costs, (tails, heads)), (5, 5))


def csv(edges, cost):
    return "edges.csv", table(edges, cost, ("from", "to")).to_csv()


def graphml(edges, cost):
    return "edges.graphml", "\n".join(nx.generate_graphml(in_networkx(edges, cost)))


def records(edges, cost):
    return "edges.json", json.dumps([{"from": u, "to": v, cost: c} for u, v, c in edges])


# Each way is a function of the edges. It gives a graph, or a file's name and text.
ALWAYS_TAKEN = {
    "dict of dicts": lambda e: rows_of(e, dict),
    "dict of dicts, of cells": lambda e: rows_of(e, dict, cell),
    "AdjacencyList of pairs": lambda e: AdjacencyList(rows_of(e, list), weighted=True),
    "AdjacencyList of edges": AdjacencyList.from_edges,
    "columns": lambda e: ArrayGraph.from_edges(*zip(*e, strict=True)),
    "Series": lambda e: from_series(e, pd.Series.copy),
    "new costs": lambda e: repriced(e, pd.Series.copy),
    "table": lambda e: ArrayGraph.from_table(table(e)),
    "table, sorted": lambda e: ArrayGraph.from_table(table(e).sort_values("weight")),
    "table, cost": lambda e: ArrayGraph.from_table(table(e, "cost", ("From", "To"))),
    "table, Weight": lambda e: ArrayGraph.from_table(table(e, "Weight").iloc[:, ::-1]),
    "table, ends in index": lambda e: ArrayGraph.from_table(
        table(e).set_index(["target", "source"])
    ),
    "polars": lambda e: ArrayGraph.from_table(pl.DataFrame(table(e, "cost").to_dict("list"))),
    "Arrow": lambda e: ArrayGraph.from_table(pa.table(table(e, "cost").to_dict("list"))),
    "csv": lambda e: csv(e, "Cost"),
    "GraphML": lambda e: graphml(e, "weight"),
    "JSON": lambda e: records(e, "cost"),
    "networkx": in_networkx,
    "networkx multigraph": lambda e: in_networkx(e, kind=nx.MultiDiGraph),
    "igraph": in_igraph,
    "rustworkx": lambda e: in_rustworkx(e, int),
    "rustworkx dicts": lambda e: in_rustworkx(e, lambda cost: {"weight": cost}),
    "scipy COO": in_scipy,
    "scipy CSR": lambda e: in_scipy(e).tocsr(),
}
MAY_BE_REFUSED = {
    "dict of pairs, of text": lambda e: rows_of(e, list, str),
    "dict of attributes": lambda e: rows_of(e, lambda r: {v: {"weight": c} for v, c in r}),
    "Series, one sorted": lambda e: from_series(e, pd.Series.sort_values),
    "Series, one as a dict": lambda e: from_series(e, pd.Series.to_dict),
    "new costs, sorted": lambda e: repriced(e, pd.Series.sort_values),
    "new costs, by index": lambda e: repriced(e, pd.Series.sort_index),
    "new costs, a dict": lambda e: repriced(e, pd.Series.to_dict),
    "table, km": lambda e: ArrayGraph.from_table(table(e, "km")),
    "csv, km": lambda e: csv(e, "km"),
    "GraphML, km": lambda e: graphml(e, "km"),
    "JSON, km": lambda e: records(e, "km"),
    "igraph, km": lambda e: in_igraph(e, "km"),
    "rustworkx, km": lambda e: in_rustworkx(e, lambda cost: {"km": cost}),
    "scipy, in halves": lambda e: in_scipy([(u, v, cost / 2) for u, v, cost in e * 2]),
}
DICT_AND_NETWORKX_SLIPS = {
    "dict of pairs, of cells": lambda e: rows_of(e, list, cell),
    "dict of (cost, neighbour)": lambda e: rows_of(e, lambda r: [one[::-1] for one in r], str),
    "dict of triples": lambda e: rows_of(e, lambda r: [(*one, "road") for one in r], str),
    "dict of Series": lambda e: rows_of(e, lambda r: pd.Series(dict(r), dtype=int)),
    "networkx, km": lambda e: in_networkx(e, "km"),
}
WAYS = ALWAYS_TAKEN | MAY_BE_REFUSED | DICT_AND_NETWORKX_SLIPS


@pytest.mark.parametrize("way", WAYS)
@settings(max_examples=settings().max_examples // 5)
@given(edges=edge_lists)
def test_every_way_in_gives_the_same_graph_or_our_refusal(tmp_path_factory, way, edges):
    starts = {tail for tail, _, _ in edges}
    try:
        graph = WAYS[way](edges)
        if isinstance(graph, tuple):
            (path := tmp_path_factory.getbasetemp() / graph[0]).write_text(graph[1])
            graph = gs.read(path)
        names = list(graph) if type(graph) is dict and 0 not in graph else NODES
        found = {start: dict(gs.distances(graph, names[start])) for start in starts}
    except gs.GraphSearchError:
        if way in ALWAYS_TAKEN:
            raise
    else:
        named = [(names[u], names[v], cost) for u, v, cost in edges]
        assert found == {start: lowest_costs(named, names[start]) for start in starts}

"""A graph that another library saves comes back the same as far as the file records it.

Or else it gets a message. Writers that leave no doubt must need none.
"""

import json
import warnings
from collections.abc import Callable
from typing import NamedTuple

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.io
from hypothesis import given, reject
from hypothesis import strategies as st

import graphsearch as gs
from tests.oracle import edges_of


class Writer(NamedTuple):
    """`records` has a letter for each of direction, names, costs, lone nodes and zero costs."""

    name: str
    write: Callable
    records: str
    is_clear: bool = True
    first: int = 0  # the number of the first node, where names are not recorded
    options: dict = {}  # noqa: RUF012


def as_json(convert):
    return lambda graph, path: path.write_text(json.dumps(convert(graph)))


def by_igraph(method, **options):
    def write(graph, path):
        edges = list(nx.convert_node_labels_to_integers(graph).edges(data="weight"))
        copy = igraph.Graph(len(graph), [edge[:2] for edge in edges], graph.is_directed())
        copy.vs["name"], copy.es["weight"] = list(map(str, graph)), [edge[2] for edge in edges]
        if method == "write_pajek":
            copy.vs["id"] = copy.vs["name"]  # which older versions write as the label
        getattr(copy, method)(str(path), **options)

    return write


def by_pandas(convert, method, **options):
    return lambda graph, path: getattr(convert(graph), method)(path, **options)


def by_numpy(convert, save):
    return lambda graph, path: save(path, convert(graph))


def edge_array(graph):
    return np.array(list(nx.convert_node_labels_to_integers(graph).edges(data="weight")))


def as_floats(graph):
    return pd.DataFrame(edge_array(graph), columns=["from", "to", "cost"]).astype({"from": int})


edges, cells = nx.to_pandas_edgelist, nx.to_pandas_adjacency
MATRIX = {"options": {"format": "matrix"}}
WRITERS = [
    Writer("networkx.graphml", nx.write_graphml_xml, "dnclz"),
    Writer("networkx.gexf", nx.write_gexf, "dnclz"),
    Writer("networkx.gml", nx.write_gml, "dnclz"),
    Writer("networkx.net", nx.write_pajek, "dnclz"),
    Writer("links.json", as_json(lambda graph: nx.node_link_data(graph, edges="edges")), "dnclz"),
    Writer("adjacency.json", as_json(nx.adjacency_data), "dnclz"),
    Writer("dicts.json", as_json(nx.to_dict_of_dicts), "dnclz", False),
    Writer("lists.json", as_json(nx.to_dict_of_lists), "dnl"),
    Writer("networkx.edgelist", nx.write_edgelist, "ncz", False),
    Writer("weighted.edgelist", nx.write_weighted_edgelist, "ncz", False),
    Writer("networkx.adjlist", nx.write_adjlist, "nl", False),
    Writer("adjlist.txt", nx.write_adjlist, "nl", False),
    Writer("multiline.adjlist", nx.write_multiline_adjlist, "nclz", False),
    Writer("igraph.graphml", by_igraph("write_graphml"), "dnclz", options={"label": "name"}),
    Writer("igraph.gml", by_igraph("write_gml"), "dclz"),
    Writer("igraph.net", by_igraph("write_pajek"), "dnclz"),
    Writer("igraph.txt", by_igraph("write_edgelist"), "", False),
    Writer("igraph.ncol", by_igraph("write_ncol"), "ncz", False),
    Writer("igraph.lgl", by_igraph("write_lgl"), "nclz", False),
    Writer("igraph.adj", by_igraph("write_adjacency", attribute="weight"), "dcl", **MATRIX),
    Writer("pandas.csv", by_pandas(edges, "to_csv"), "ncz", False),
    Writer("pandas.xlsx", by_pandas(edges, "to_excel"), "ncz"),
    Writer("pandas.json", by_pandas(edges, "to_json"), "ncz"),
    Writer("floats.csv", by_pandas(as_floats, "to_csv"), "cz"),
    Writer("matrix.csv", by_pandas(cells, "to_csv"), "dncl", False),
    Writer("matrix.xlsx", by_pandas(cells, "to_excel"), "dncl"),
    Writer("sparse.mtx", by_numpy(nx.to_scipy_sparse_array, scipy.io.mmwrite), "dcl", first=1),
    Writer("dense.mtx", by_numpy(nx.to_numpy_array, scipy.io.mmwrite), "dcl", False, 1),
    Writer("edges.txt", by_numpy(edge_array, np.savetxt), "cz", False),
    Writer("edges.npy", by_numpy(edge_array, np.save), "cz", False),
    Writer("matrix.txt", by_numpy(nx.to_numpy_array, np.savetxt), "dcl", **MATRIX),
    Writer("matrix.npy", by_numpy(nx.to_numpy_array, np.save), "dcl", **MATRIX),
    Writer("untold.txt", by_numpy(nx.to_numpy_array, np.savetxt), "dcl", False),
    Writer("untold.npy", by_numpy(nx.to_numpy_array, np.save), "dcl", False),
]
NAMES = [
    "a",
    "b",
    "Bern",
    "BERN",
    "São",
    "007",
    "7",
    "1.10",
    "NA",
    "x",
    "to",
    "a:b",
    "a,b",
    "a b",
    "#1",
]


@st.composite
def graphs(draw, writer):
    is_split_at_spaces = writer.name.endswith(("list", "list.txt", ".ncol", ".lgl"))
    names = st.sampled_from(NAMES[:-3] if is_split_at_spaces else NAMES)
    nodes = draw(
        st.lists(st.integers(0, 9), min_size=2, max_size=6, unique=True)
        | st.lists(names, min_size=2, max_size=5, unique=True).map(lambda found: ["z", *found])
    )
    costs = st.sampled_from([1, 2, 30, 0.5, 1.234, 1e-05, 1e20] + [0] * ("z" in writer.records))
    ends = st.permutations(nodes).map(lambda order: order[:2])
    if "untold" not in writer.name:  # a small matrix with a loop is an edge list too
        ends |= st.sampled_from(nodes).map(lambda node: [node, node])
    graph = draw(st.sampled_from([nx.Graph, nx.DiGraph]))()
    graph.add_nodes_from(nodes)
    graph.add_edge(*nodes[:2], weight=draw(costs))
    for (tail, head), cost in draw(st.lists(st.tuples(ends, costs), max_size=7)):
        graph.add_edge(tail, head, weight=cost)
    return graph


def recorded(graph, writer):
    """Return the nodes and the arcs that the file can tell."""
    if "n" not in writer.records:
        graph = nx.convert_node_labels_to_integers(graph, writer.first)
    arcs = (graph.to_directed() if "d" in writer.records else graph).edges(data="weight")
    costs = {(str(u), str(v)): cost if "c" in writer.records else 1 for u, v, cost in arcs}
    return set(map(str, graph)) if "l" in writer.records else {n for e in costs for n in e}, costs


@pytest.mark.parametrize("writer", WRITERS, ids=lambda writer: writer.name)
@given(data=st.data())
def test_round_trip(tmp_path_factory, writer, data):
    graph, path = data.draw(graphs(writer)), tmp_path_factory.getbasetemp() / writer.name
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            writer.write(graph, path)
        except igraph.InternalError:
            reject()  # a name that its format cannot hold
    try:
        found = gs.read(path, **writer.options)
    except (gs.FormatError, gs.GraphSearchWarning) as doubt:
        is_square = all(len(graph[node]) == len(graph) for node in graph)  # as {"0": [0]} is
        if writer.is_clear and not (is_square and "may be a matrix" in str(doubt)):
            raise
        return
    nodes, costs = recorded(graph, writer)
    name = (lambda node: str(node).removesuffix(".0")) if writer.name == "floats.csv" else str
    arcs = {(name(tail), name(head)): cost for (tail, head), cost in edges_of(found).items()}
    if "d" not in writer.records and not graph.is_directed():
        arcs, costs = ({frozenset(e): c for e, c in one.items()} for one in (arcs, costs))
    assert (set(map(name, found.nodes)), arcs) == (nodes, pytest.approx(costs, rel=1e-12))

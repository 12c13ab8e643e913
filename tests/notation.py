from ast import literal_eval

import networkx as nx

from graphsearch.adapters import AdjacencyList, ArrayGraph, ImplicitGraph


def edges(text):
    """Read directed edges written as "u v cost, u v cost". A name of digits is an int."""
    rows = map(str.split, text.split(","))
    return [(_node(tail), _node(head), literal_eval(cost)) for tail, head, cost in rows]


def _node(name):
    return int(name) if name.isdecimal() else name


def listed(text):
    return AdjacencyList.from_edges(edges(text))


def arrays(text):
    return ArrayGraph.from_edges(*zip(*edges(text), strict=True))


def networkx(text, kind=nx.MultiDiGraph):
    graph = kind()
    graph.add_weighted_edges_from(edges(text))
    return graph


def implicit(text):
    def towards(here, there):
        return lambda node: [(e[there], e[2]) for e in edges(text) if e[here] == node]

    return ImplicitGraph(towards(0, 1), weighted=True, predecessors=towards(1, 0))

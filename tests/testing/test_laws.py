from itertools import count

import pytest
from hypothesis import given

from graphsearch.adapters import FilteredGraph, ReversedGraph
from graphsearch.core.protocols import Guided
from graphsearch.testing import BrokenLawError, check_graph, graphs
from tests.oracle import queries


@given(queries(graphs()))
def test_our_adapters_obey_the_laws(query):
    example, start, other = query
    view = FilteredGraph(example.graph, avoid_edges=[(start, other)])
    for graph in (example.graph, view, ReversedGraph(view)):
        check_graph(graph, start)


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"successors": lambda n: [n + 1]}, "not a .neighbour, cost. pair"),
        ({"successors": lambda n: [([n], 1)]}, "unhashable"),
        ({"successors": lambda n: [(1, "far")]}, "not a usable number"),
        ({"successors": lambda n, calls=count(): [(1, next(calls))]}, "asked again"),  # noqa: B008
        ({"predecessors": lambda n: [(n - 1, 3)]}, "3 by `predecessors`"),
        ({"predecessors": lambda n: [(n - 1, 2), (n - 2, 2)]}, "costs inf by `successors`"),
        ({"nodes": [0, 1]}, "2 is not in `nodes`"),
        ({"directed": False}, "inf backwards"),
        ({"labelled": True, "labelled_successors": lambda n: []}, "labelled_successors"),
        ({"heuristic": lambda goals: lambda n: 6 * (goals[0] - n)}, "factor of 3"),
    ],
)
def test_a_broken_law_is_named(parts, message):
    graph = type("Parts", (Guided,), {})()
    vars(graph).update({"successors": lambda n: [(n + 1, 2)]} | parts)
    with pytest.raises(BrokenLawError, match=message):
        check_graph(graph, 0, max_nodes=9)

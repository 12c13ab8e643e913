"""`Distances.total` and `Distances.loads`."""

import pickle
from itertools import pairwise
from math import inf

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsearch as gs
from graphsearch.adapters import ArrayGraph, FilteredGraph, Grid, ReversedGraph, TurnGraph
from graphsearch.testing.strategies import edge_lists, exact_costs


@given(edge_lists(exact_costs | st.just(inf)), st.data())
def test_sums_follow_the_paths(engine, drawn, data):
    (nodes, edges), flag = drawn, st.booleans()
    directed, reverse, is_turned = data.draw(st.tuples(flag, flag, flag))
    columns = ([edge[part] for edge in edges] for part in range(3))
    graph = ArrayGraph.from_edges(*columns, nodes=nodes, directed=directed)
    graph = data.draw(st.sampled_from([gs.prepare, lambda same: same]))(graph)
    avoided = data.draw(st.sampled_from([[], nodes[1:2], lambda node: node in nodes[1:2]]))
    view = FilteredGraph(graph, avoid_nodes=avoided) if avoided else graph
    view = ReversedGraph(view) if is_turned else view
    found = gs.distances(view, nodes[0], reverse=reverse, engine=engine)
    found = (
        pickle.loads(pickle.dumps(found)) if not callable(avoided) and data.draw(flag) else found
    )
    costs = [cost for _, _, cost in edges]
    assert found.total(costs).tolist() == found.array.tolist()
    bits = found.total([2.0**edge for edge in range(len(edges))])  # each sum names its edges
    demand, loads = np.arange(1, len(nodes) + 1), np.zeros(len(edges))
    for place, node in enumerate(nodes):
        if node in found:
            used = [edge for edge in range(len(edges)) if int(bits[place]) >> edge & 1]
            steps = list(pairwise(found.path_to(node)[:: -1 if is_turned else 1]))
            assert len(used) == len(steps)
            for tail, head, _ in (edges[edge] for edge in used):
                assert (tail, head) in steps or (not directed and (head, tail) in steps)
            loads[used] += demand[place]
    assert found.loads(demand).tolist() == loads.tolist()
    assert found.loads(dict(zip(nodes, demand, strict=True))).tolist() == loads.tolist()
    assert demand.tolist() == list(range(1, len(nodes) + 1))


ROADS = pd.DataFrame(
    {"u": list("aabb"), "v": list("bbcd"), "km": [1, 2, 3, 4], "toll": [9, 0, 5, 7]},
    index=[40, 30, 20, 10],
)


def roads():
    return ArrayGraph.from_table(ROADS, source="u", target="v", weight="km")


def test_an_avoided_parallel_edge_carries_nothing(engine):
    found = gs.distances(FilteredGraph(roads(), avoid_edges=[("a", "b", 0)]), "a", engine=engine)
    assert found.total(ROADS.toll).tolist() == [0, 0, 5, 7]
    assert found.loads([0, 1, 1, 1]).tolist() == [0, 3, 1, 1]


def test_hops_on_a_reversed_graph(engine):
    found = gs.distances(ReversedGraph(roads()), "a", weight=None, reverse=True, engine=engine)
    assert found.total(ROADS.toll).tolist() == [0, 9, 14, 16]


def test_a_series_is_not_taken_by_position():
    found = gs.distances(roads(), "a")
    assert found.loads(pd.Series({"d": 1, "c": 10, "b": 0, "a": 0})).tolist() == [11, 0, 10, 1]
    with pytest.raises(gs.ArgumentError, match="index of the values"):
        found.total(ROADS.toll.sort_values())
    with pytest.raises(gs.ArgumentError, match="index of the demand"):
        found.loads(pd.Series([1, 2, 3, 4], index=[3, 2, 1, 0]))


@pytest.mark.parametrize(
    ("values", "message"),
    [([1, 2], "each of the 4"), (np.ones((4, 1)), "each of the 4"), ([1, 2, None, 4], "None")],
)
def test_bad_numbers(values, message):
    found = gs.distances(roads(), "a")
    for method in (found.total, found.loads):
        with pytest.raises(gs.GraphSearchError, match=message):
            method(values)


def test_graphs_with_no_order_of_edges_are_refused():
    for found in (
        gs.distances({"a": {"b": 1}}, "a"),
        gs.distances(Grid([".."], wall="#"), (0, 0)),
        gs.distances(TurnGraph(roads(), {}), "a"),
        gs.distances(roads(), "a", extend=lambda so_far, u, v, cost: so_far + 1 / cost),
    ):
        with pytest.raises(gs.MissingCapabilityError, match="from_edges or from_table"):
            found.total([1, 1, 1, 1])

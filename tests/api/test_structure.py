from math import inf

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsearch as gs
from graphsearch.testing import ADAPTERS, edge_lists, graphs
from tests.oracle import assert_valid, cost_of, every_simple_path, fewest_hops
from tests.strategies import adapt_exactly

FINITE = [kind for kind in ADAPTERS if kind not in ("implicit", "large dict")]


@st.composite
def acyclic(draw):
    nodes, edges = draw(edge_lists(st.integers(-2, 5), 7))
    rank = draw(st.permutations(nodes)).index
    forward = [edge for edge in edges if rank(edge[0]) < rank(edge[1])]
    return adapt_exactly(draw(st.sampled_from(FINITE[:-1])), nodes, forward)


def groups(example, edges):
    reach = {node: fewest_hops(edges, node) for node in example.nodes}
    return {frozenset(other for other in reach[node] if node in reach[other]) for node in reach}


@given(graphs(adapters=FINITE))
def test_components(example):
    both_ways = example.edges + [(head, tail, cost) for tail, head, cost in example.edges]
    weak, strong = gs.components(example.graph), gs.strong_components(example.graph)
    assert sum(map(len, weak)) == sum(map(len, strong)) == len(example.nodes)
    assert set(map(frozenset, weak)) == groups(example, both_ways)
    assert set(map(frozenset, strong)) == groups(example, example.edges)
    place = {node: number for number, group in enumerate(strong) for node in group}
    assert all(place[tail] <= place[head] for tail, head, _ in example.edges)


@given(acyclic() | graphs(adapters=FINITE))
def test_an_order_or_else_a_cycle(example):
    if any(tail in fewest_hops(example.edges, head) for tail, head, _ in example.edges):
        with pytest.raises(gs.CycleError) as raised:
            gs.topological_order(example.graph)
        cycle = raised.value.cycle
        assert (cycle[0], len(cycle) - 1) == (cycle[-1], len(set(cycle)))
        assert cost_of(cycle, example.edges) < inf
    else:
        order = gs.topological_order(example.graph)
        assert (len(order), set(order)) == (len(example.nodes), set(example.nodes))
        assert all(order.index(tail) < order.index(head) for tail, head, _ in example.edges)


@given(acyclic(), st.data())
def test_longest_path(example, data):
    node = st.sampled_from(example.nodes)
    ends = data.draw(st.fixed_dictionaries({}, optional={"start": node, "goal": node}))
    starts, goals = ([ends[end]] if end in ends else example.nodes for end in ("start", "goal"))
    paths = [path for start in starts for path in every_simple_path(example.edges, start, goals)]
    result = gs.longest_path(example.graph, **ends)
    assert result.cost == max((cost_of(path, example.edges, max) for path in paths), default=inf)
    if result:
        assert result.path in paths
        assert_valid(result, example.edges, result.path[0], goals, max)


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("hidden", [None, inf])
def test_a_hidden_edge_joins_nothing(kind, hidden):
    chain = nx.path_graph(300, kind)
    chain.add_edge(299, "island", weight=hidden)
    assert list(map(len, gs.components(chain))) == [300, 1]
    assert len(gs.components(chain, weight=None)) == 1


def test_starts_open_an_implicit_graph():
    halves = gs.adapters.ImplicitGraph(lambda n: [n // 2] if n else [])
    assert gs.topological_order(halves, starts=[5]) == [5, 2, 1, 0]
    assert gs.components(halves, starts=[2, 3]) == [{0, 1, 2, 3}]


def test_a_chain_a_million_deep():
    end = 10**6
    chain = gs.adapters.AdjacencyList({node: [node + 1] for node in range(end)})
    assert gs.topological_order(chain)[-1] == gs.longest_path(chain).cost == end
    assert (len(gs.components(chain)), len(gs.strong_components(chain))) == (1, end + 1)


def test_no_search_recurses():
    end = 5000
    chain = {node: [node + 1] for node in range(end)}
    assert len(next(gs.all_paths(chain, 0, end))) == end + 1
    assert gs.all_shortest_paths(chain, 0, end).count == len(gs.k_shortest_paths(chain, 0, end, 2))
    assert gs.ida_star(chain, 0, end, heuristic=lambda node: end - node).cost == end
    assert gs.bellman_ford(chain, 0, end).cost == gs.beam(chain, 0, end, width=1).cost == end

"""A graph behind a database, where each call for a node's edges counts."""

from functools import partial
from statistics import fmean

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsearch as gs
from graphsearch.adapters import ImplicitGraph


def counted(neighbours, calls):
    return lambda node: calls.append(node) or list(neighbours(node))


@pytest.mark.parametrize(
    ("search", "limit"),
    [
        *((one, "max_depth") for one in (gs.bfs, gs.dfs, gs.iddfs, partial(gs.beam, width=99))),
        *((one, "max_cost") for one in (gs.dijkstra, gs.astar, gs.shortest_path, gs.ida_star)),
    ],
)
@given(st.integers(0, 999), st.integers(0, 3))
def test_the_last_ring_is_not_fetched(engine, search, limit, seed, hops):
    truth, calls = nx.gnm_random_graph(14, 24, seed, directed=True), []
    depth = nx.single_source_shortest_path_length(truth, 0)
    graph, options = ImplicitGraph(counted(truth.successors, calls)), {limit: hops}
    options |= {} if isinstance(search, partial) else {"engine": engine}
    result = search(graph, 0, 13, **options)
    assert result.found == (depth.get(13, 9) <= hops)
    assert result.status != "unreachable" or 13 not in depth
    within = {node for node in depth if depth[node] <= hops}
    assert set(gs.distances(graph, 0, max_cost=hops, engine=engine)) == within
    assert all(depth[node] < hops for node in calls)


def test_a_pair_is_searched_from_both_ends(data_dir, engine):
    friends = nx.read_edgelist(data_dir / "edgelists" / "facebook_combined.txt.gz", nodetype=int)
    counts = []
    for start, goal in np.random.default_rng(0).integers(0, 4039, (100, 2)).tolist():
        fetch = counted(friends.neighbors, calls := [])
        result = gs.shortest_path(
            ImplicitGraph(fetch, predecessors=fetch), start, goal, engine=engine
        )
        assert result.cost == nx.shortest_path_length(friends, start, goal)
        counts.append(len(calls))
    assert fmean(counts) < 200

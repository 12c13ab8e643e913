"""The other searches, each beside its counterpart on the same bare networkx graph."""

import random
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

import networkx as nx

import graphsearch as gs
from benchmarks.harness import DATA, Row, race, require
from benchmarks.roads import as_networkx


def versus(
    name: str, ours: Callable[..., Any], theirs: Callable[..., Any], queries: Any = ((),) * 4
) -> Row:
    """Race two calls that must give equal answers."""
    require(all(ours(*query) == theirs(*query) for query in queries), name)
    our_time, their_time = race([ours, theirs], queries, rounds=9)
    return Row(name, our_time, "networkx", their_time, 1)


def whole_graphs(rome: Any) -> Iterator[Row]:
    """Race the functions that take a whole graph."""
    dag = nx.DiGraph([(u, v, data) for u, v, data in rome.edges(data=True) if u < v])
    two_way = rome.to_undirected()
    yield versus(
        "`topological_order`",
        lambda: gs.topological_order(dag),
        lambda: list(nx.topological_sort(dag)),
    )
    yield versus(
        "`longest_path`",
        lambda: gs.longest_path(dag).cost,
        lambda: nx.path_weight(dag, nx.dag_longest_path(dag), "weight"),
    )
    for name, graph, weight, theirs in [
        ("directed", rome, "weight", nx.weakly_connected_components),
        ("undirected", two_way, "weight", nx.connected_components),
        ("undirected, `weight=None`", two_way, None, nx.connected_components),
    ]:
        yield versus(
            f"`components`, {name}",
            lambda graph=graph, weight=weight: gs.components(graph, weight=weight),
            lambda graph=graph, theirs=theirs: list(theirs(graph)),
        )
    yield versus(
        "`strong_components`",
        lambda: len(gs.strong_components(rome)),
        lambda: len(list(nx.strongly_connected_components(rome))),
    )


def pairs_of_nodes(rome: Any) -> Iterator[Row]:
    """Race the functions that take a start and a goal."""
    pairs = [random.Random(seed).sample(sorted(rome), 2) for seed in range(12)]
    lattice = nx.grid_2d_graph(4, 5)
    yield versus(
        "`all_paths`, 4 × 5 lattice",
        lambda: list(gs.all_paths(lattice, (0, 0), (3, 4))),
        lambda: list(nx.all_simple_paths(lattice, (0, 0), (3, 4))),
    )
    for name, ours, theirs in [
        (
            "`all_shortest_paths`",
            lambda s, t: sorted(gs.all_shortest_paths(rome, s, t)),
            lambda s, t: sorted(nx.all_shortest_paths(rome, s, t, "weight")),
        ),
        (
            "`bidirectional`",
            lambda s, t: gs.bidirectional(rome, s, t).cost,
            lambda s, t: nx.bidirectional_dijkstra(rome, s, t)[0],
        ),
        (
            "`bellman_ford`",
            lambda s, t: gs.bellman_ford(rome, s, t).cost,
            lambda s, t: nx.single_source_bellman_ford(rome, s, t)[0],
        ),
        (
            "`flow_field`",
            lambda s, t: gs.flow_field(rome, [t]).cost(s),
            lambda s, t: nx.shortest_path_length(rome, target=t, weight="weight")[s],
        ),
    ]:
        yield versus(name, ours, theirs, pairs)
    yield versus(
        "`k_shortest_paths`, k = 5",
        lambda s, t: [result.cost for result in gs.k_shortest_paths(rome, s, t, 5)],
        lambda s, t: [
            nx.path_weight(rome, path, "weight")
            for path in islice(nx.shortest_simple_paths(rome, s, t, "weight"), 5)
        ],
        pairs[:2],
    )


def run() -> Iterator[Row]:
    """Yield the rows, on the roads of Rome unless they say otherwise."""
    rome = as_networkx(gs.read(DATA / "roads" / "rome99.gr"))
    yield from whole_graphs(rome)
    yield from pairs_of_nodes(rome)

"""Many paths between one pair, on social graphs and on roads."""

import gzip
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any

import networkx as nx
import numpy as np
from scipy.sparse import csgraph

import graphsearch as gs
from benchmarks.bench_many import facebook, power_law
from benchmarks.data import cache, data_file
from benchmarks.harness import Case, Timing, versus
from benchmarks.roads import Network, rome

PATHS = 10
Load = Callable[[], Network]


@cache
def wiki_vote() -> Network:
    """Load wiki-Vote: 103,689 votes among 7,115 people."""
    with gzip.open(data_file("edgelists/wiki-Vote.txt.gz"), "rt") as file:
        tails, heads = np.loadtxt(file, int).T
    return Network.from_arcs(
        int(max(tails.max(), heads.max())) + 1, tails, heads, np.ones_like(tails)
    )


@cache
def with_costs(load: Load) -> Network:
    """Give each arc a random cost from 1 to 100."""
    network = load()
    costs = np.random.default_rng(0).integers(1, 101, len(network.costs))
    return Network(network.size, network.tails, network.heads, costs)


def three_hops_apart(network: Network, count: int) -> list[list[int]]:
    """Draw pairs whose shortest path has three edges."""
    random, pairs = np.random.default_rng(0), []
    for start, _ in network.pairs(count):
        hops = csgraph.dijkstra(network.matrix, indices=start, unweighted=True, limit=3)
        pairs.append([start, int(random.choice(np.flatnonzero(hops == 3)))])
    return pairs


def same_paths(mine: Any, theirs: Any) -> bool:
    """Tell whether two lists hold the same paths, in any order."""
    return sorted(mine) == sorted(map(list, theirs))


def up_to_three_hops(kind: str) -> Timing:
    """Race `all_paths`. rustworkx's cutoff counts nodes."""
    import rustworkx

    network = wiki_vote()
    graph, theirs = getattr(network, kind), network.rustworkx

    def ours(start: int, goal: int) -> list[Any]:
        return list(gs.all_paths(graph, start, goal, max_depth=3))

    peer = {"rustworkx": partial(rustworkx.all_simple_paths, theirs, cutoff=4)}
    if kind == "networkx":
        peer = {"networkx": lambda *ends: list(nx.all_simple_paths(graph, *ends, 3))}  # type: ignore[dict-item]
    return versus(ours, peer, network.pairs(20), same_paths, rounds=3)


def k_cheapest(load: Load, kind: str, by_cost: bool) -> Timing:
    """Race `k_shortest_paths`: on arrays against igraph, on a networkx graph against networkx."""
    network = with_costs(load) if by_cost and load is not rome else load()
    graph, weight = getattr(network, kind), "weight" if by_cost else None
    options: Any = {} if by_cost else {"weight": None}

    def ours(*ends: int) -> list[Any]:
        return [found.path for found in gs.k_shortest_paths(graph, *ends, PATHS, **options)]

    def theirs(*ends: int) -> Any:
        if kind == "networkx":
            return list(islice(nx.shortest_simple_paths(graph, *ends, weight), PATHS))
        return network.igraph.get_k_shortest_paths(*ends, PATHS, weights=weight)

    def costs(paths: Any) -> list[float]:
        return [network.matrix[path[:-1], path[1:]].sum() for path in paths]

    peer = {"networkx" if kind == "networkx" else "igraph": theirs}
    pairs = network.pairs(5) if load is rome else three_hops_apart(network, 5)
    return versus(ours, peer, pairs, lambda a, b: costs(a) == costs(b), rounds=2)


def all_cheapest(load: Load, kind: str, by_cost: bool) -> Timing:
    """Race `all_shortest_paths`, with the paths listed, against the same peers."""
    network = with_costs(load) if by_cost and load is not rome else load()
    graph, weight = getattr(network, kind), "weight" if by_cost else None
    options: Any = {} if by_cost else {"weight": None}

    def ours(*ends: int) -> list[Any]:
        return list(gs.all_shortest_paths(graph, *ends, **options))

    def theirs(*ends: int) -> Any:
        if kind == "networkx":
            return list(nx.all_shortest_paths(graph, *ends, weight))
        return network.igraph.get_all_shortest_paths(*ends, weights=weight)

    peer = {"networkx" if kind == "networkx" else "igraph": theirs}
    pairs = network.pairs(5) if load is rome else three_hops_apart(network, 5)
    return versus(ours, peer, pairs, same_paths, rounds=2)


def cases() -> Iterator[Case]:
    """Yield the rows."""
    kinds = {"graph": "arrays", "networkx": "a networkx graph"}
    for kind, held in kinds.items():
        yield f"`all_paths` up to 3 hops, wiki-Vote, {held}", partial(up_to_three_hops, kind)
    for name, race in [("k_shortest_paths", k_cheapest), ("all_shortest_paths", all_cheapest)]:
        for kind, held in kinds.items():
            for by_cost, rule in enumerate(["hops", "cost"]):
                title = f"`{name}` by {rule}, 3 hops apart, facebook_combined, {held}"
                yield title, partial(race, facebook, kind, bool(by_cost))
            yield f"`{name}` by cost, Rome, {held}", partial(race, rome, kind, True)
    title = "`all_shortest_paths` by hops, 3 hops apart, 10⁷ edges, arrays"
    yield title, partial(all_cheapest, power_law, "graph", False)

"""Every public search and analysis, with each peer's way to do the same work.

A side is a function of a scene `c`, a start `s` and a goal `t`. The compiled peers take and give
node numbers, which are translated outside the timing.
"""

from collections.abc import Callable
from itertools import islice, pairwise
from math import inf
from typing import Any

import networkx as nx
import nographs
import numpy as np
import rustworkx as rx
from attrs import frozen
from scipy.sparse import csgraph

import graphsearch as gs
from benchmarks.answers import as_sets
from benchmarks.harness import Call
from benchmarks.survey import loops
from benchmarks.survey.kinds import COMPILED, Kind, Scene

BEAM_WIDTH, PATHS, BATCH = 100, 3, 4


@frozen
class Work:
    """One public function, and its counterparts.

    Attributes:
        meaning: Reduces a side's answer to what all right answers share. It takes the scene, the
            answer, and a function that turns the side's nodes into ours.
        rank: If given, each goal is so near its start: for work that grows quickly with distance.
        queries: How many of the scene's three queries to run.
        acyclic: Whether the graph must have no cycle.
        takes: Whether the function takes a kind of graph.
    """

    ours: Call
    peers: dict[str, Call]
    meaning: Call
    rank: int | None = None
    queries: int = 3
    acyclic: bool = False
    takes: Callable[[Kind], bool] = lambda kind: True


# What answers mean.


def total_cost(c: Scene, path: Any, name: Call) -> float:
    """Add up a path's costs, which fails if it takes an edge that is not there."""
    return sum(c.costs[u][v] for u, v in pairwise(map(name, path)))


def any_path(c: Scene, path: Any, name: Call) -> Any:
    """Reduce a path to its ends, and the fact that its edges exist."""
    return name(path[0]), name(path[-1]), total_cost(c, path, name) < inf


def cheapest(c: Scene, path: Any, name: Call) -> Any:
    """Reduce a path to its ends and its cost."""
    return any_path(c, path, name), total_cost(c, path, name)


def fewest_hops(c: Scene, path: Any, name: Call) -> Any:
    """Reduce a path to its ends and its length."""
    return any_path(c, path, name), len(path)


def each_cheapest(c: Scene, paths: Any, name: Call) -> Any:
    """Reduce each of a list of paths to its ends and its cost."""
    return [cheapest(c, path, name) for path in paths]


def path_set(c: Scene, paths: Any, name: Call) -> Any:
    """Ignore the order of paths, and the repeats that parallel edges give some peers."""
    return {tuple(map(name, path)) for path in paths}


def cost_table(c: Scene, costs: Any, name: Call) -> Any:
    """Map each node to its cost. Costs of 0 are left out, since rustworkx omits the start."""
    if isinstance(costs, gs.FlowField):
        costs = {node: costs.cost(node) for node in c.nodes}
    entries = costs.items() if hasattr(costs, "items") else enumerate(costs)
    return {name(node): cost for node, cost in entries if 0 < cost < inf}


def visited(c: Scene, order: Any, name: Call) -> Any:
    """Ignore the order of visits, which depends on the order in which a side keeps its edges."""
    return sorted(map(name, order))


def groups(c: Scene, sets: Any, name: Call) -> Any:
    """Ignore the order of components."""
    return {frozenset(map(name, members)) for members in sets}


def labelled_groups(c: Scene, labels: Any, name: Call) -> Any:
    """Turn labels into components. The peers that have no labels give the components."""
    if not isinstance(labels, np.ndarray):
        return groups(c, labels, name)
    if labels.ndim == 2 or len(labels) > len(c.nodes):
        labels = np.array([labels[node] for node in c.nodes])
    return groups(c, as_sets(labels), c.nodes.__getitem__)


def forwards(c: Scene, order: Any, name: Call) -> Any:
    """Reduce an order to its nodes, and whether each edge leads forwards."""
    place = {name(node): place for place, node in enumerate(order)}
    return place.keys(), all(place[u] < place[v] for u in c.costs for v in c.costs[u])


def plain(c: Scene, answer: Any, name: Call) -> Any:
    """Compare numbers or truth values as they are."""
    return np.asarray(answer).tolist()


# The sides that take more than a line.


def stepped(c: Scene, s: Any, t: Any) -> Any:
    """Run `dijkstra` through `Search`, 2,000 nodes at a time."""
    search = gs.Search(gs.dijkstra, c.graph, s, t)
    while not search.done:
        search.step(2000)
    return search.result.path


def nographs_path(traversal: Any, s: Any, t: Any, *heuristic: Call) -> Any:
    """Walk to the goal, and read the path."""
    walk = traversal.start_from(*heuristic, s, build_paths=True)
    return walk.paths[walk.go_to(t)]


def nographs_costs(successors: Call, s: Any) -> Any:
    """Walk everywhere, and keep the costs."""
    walk = nographs.TraversalShortestPaths(successors).start_from(s, keep_distances=True)
    for _ in walk:
        pass
    return walk.distances


def nx_walk(edges: Call) -> Call:
    """Make a side that follows one of networkx's traversals as far as the goal."""

    def side(c: Scene, s: Any, t: Any) -> Any:
        parents = {}
        for parent, node in edges(c.nx, s):
            parents[node] = parent
            if node == t:
                break
        return loops.walk_back(parents, s, t)

    return side


def nx_components(c: Scene, strong: bool) -> Any:
    """List components with the function that suits the graph."""
    directed = nx.strongly_connected_components if strong else nx.weakly_connected_components
    return list((directed if c.nx.is_directed() else nx.connected_components)(c.nx))


def nx_admissible(c: Scene, s: Any, t: Any) -> bool:
    """Check what `check_heuristic` does: every node's estimate, and its fall along every edge."""
    costs = nx.shortest_path_length(c.nx, target=t, weight=c.weight)
    guess = {node: c.heuristic(node, t) for node in c.nx}
    edges = c.nx.edges(data="weight")
    consistent = all(guess[u] <= cost + guess[v] for u, v, cost in edges)
    return consistent and all(guess[node] <= cost for node, cost in costs.items())


def scipy_path(search: Call, **options: Any) -> Call:
    """Make a side that reads a path from the predecessors that scipy returns."""

    def side(c: Scene, s: int, t: int) -> Any:
        start = {"indices" if search is csgraph.dijkstra else "i_start": s}
        parents = search(c.network.matrix, **start, return_predecessors=True, **options)[1]
        return loops.walk_back(parents, s, t)

    return side


def scipy_labels(c: Scene, strong: bool) -> Any:
    """Label the components."""
    connection = "strong" if strong else "weak"
    return csgraph.connected_components(c.network.matrix, connection=connection)[1]


def rx_astar(c: Scene, s: int, t: int) -> Any:
    """Search with the same Python heuristic."""
    nodes, goal = c.nodes, c.nodes[t]
    return rx.astar_shortest_path(
        c.network.rustworkx, s, t.__eq__, float, lambda node: c.heuristic(nodes[node], goal)
    )


def around(c: Scene, node: Any) -> list[Any]:
    """List a few nodes for a batch: this one, and some that it can reach and be reached from."""
    fixed = c.network.connected[:: len(c.network.connected) // BATCH][1:BATCH]
    return [node, *(c.nodes[number] for number in fixed)]


def numbers_around(c: Scene, number: int) -> list[int]:
    """List the same nodes by their numbers."""
    return [c.number[node] for node in around(c, c.nodes[number])]


def batched(peer: str, side: Call) -> Call:
    """Make a side that finds a path from each of a few starts."""
    starts = numbers_around if peer in COMPILED else around
    return lambda c, s, t: [side(c, start, t) for start in starts(c, s) if start != t]


def nx_matrix(c: Scene, s: Any, t: Any) -> Any:
    """Sweep from each source, and pick out the targets."""
    sweeps = (nx.shortest_path_length(c.nx, source, weight=c.weight) for source in around(c, s))
    return [[costs[target] for target in around(c, t)] for costs in sweeps]


def path_of(search: Call, guided: bool = False, **options: Any) -> Call:
    """Make our side of a search for one path. A guided one gets the Python heuristic."""
    if guided:
        return lambda c, s, t: search(c.graph, s, t, heuristic=c.heuristic, **options).path
    return lambda c, s, t: search(c.graph, s, t, **options).path


# The peers that several functions share.

DIJKSTRA = {
    "networkx": lambda c, s, t: nx.dijkstra_path(c.nx, s, t),
    "nographs": lambda c, s, t: nographs_path(nographs.TraversalShortestPaths(c.successors), s, t),
    "scipy": scipy_path(csgraph.dijkstra),
    "igraph": lambda c, s, t: c.network.igraph.get_shortest_path(s, t, c.weight),
    "rustworkx": lambda c, s, t: rx.dijkstra_shortest_paths(c.network.rustworkx, s, t, float)[t],
}
# nographs can search from both ends too, but the path that it then finds is not always cheapest.
BOTH_ENDS = DIJKSTRA | {"networkx": lambda c, s, t: nx.bidirectional_dijkstra(c.nx, s, t)[1]}
ANY_METHOD = DIJKSTRA | {"networkx": lambda c, s, t: nx.shortest_path(c.nx, s, t, c.weight)}
GUIDED = {
    "networkx": lambda c, s, t: nx.astar_path(c.nx, s, t, c.heuristic),
    "nographs": lambda c, s, t: nographs_path(
        nographs.TraversalAStar(c.successors), s, t, lambda node: c.heuristic(node, t)
    ),
    "rustworkx": rx_astar,
}
# Of the compiled peers only rustworkx calls back into Python, for a heuristic or a goal test.
GOAL_TEST = {
    "networkx": DIJKSTRA["networkx"],
    "nographs": DIJKSTRA["nographs"],
    "rustworkx": lambda c, s, t: rx.astar_shortest_path(
        c.network.rustworkx, s, lambda node: node == t, float, lambda node: 0.0
    ),
}
HOPS = {
    "networkx": lambda c, s, t: nx.shortest_path(c.nx, s, t),
    "nographs": lambda c, s, t: nographs_path(nographs.TraversalBreadthFirst(c.neighbours), s, t),
    "scipy": scipy_path(csgraph.breadth_first_order),
    "igraph": lambda c, s, t: c.network.igraph.get_shortest_path(s, t),
}


def components_work(ours: Call, strong: bool) -> Work:
    """Describe a function that returns sets of nodes, as each peer must too."""
    in_rust = rx.strongly_connected_components if strong else rx.weakly_connected_components
    mode = "strong" if strong else "weak"
    peers = {
        "networkx": lambda c, s, t: nx_components(c, strong),
        "scipy": lambda c, s, t: as_sets(scipy_labels(c, strong)),
        "igraph": lambda c, s, t: list(map(set, c.network.igraph.connected_components(mode))),
        "rustworkx": lambda c, s, t: in_rust(c.network.rustworkx),
    }
    return Work(lambda c, s, t: ours(c.graph, **c.starts), peers, groups, queries=1)


def labels_work(strong: bool) -> Work:
    """Describe `component_labels`, which needs a graph that lists its nodes."""
    return Work(
        lambda c, s, t: gs.component_labels(c.graph, strong=strong),
        {
            "networkx": lambda c, s, t: nx_components(c, strong),
            "scipy": lambda c, s, t: scipy_labels(c, strong),
        },
        labelled_groups,
        queries=1,
        takes=lambda kind: kind.lists_nodes,
    )


WORKS = {
    "`dijkstra`": Work(path_of(gs.dijkstra), DIJKSTRA, cheapest),
    "`dijkstra` with `is_goal`": Work(
        lambda c, s, t: gs.dijkstra(c.graph, s, is_goal=lambda node: node == t).path,
        GOAL_TEST,
        cheapest,
    ),
    "`Search` of `dijkstra`": Work(stepped, DIJKSTRA, cheapest),
    "`astar`, Python heuristic": Work(path_of(gs.astar, guided=True), GUIDED, cheapest),
    "`astar`, own heuristic": Work(
        path_of(gs.astar), DIJKSTRA | GUIDED, cheapest, takes=lambda kind: kind.in_arrays
    ),
    "`bidirectional`": Work(path_of(gs.bidirectional), BOTH_ENDS, cheapest),
    "`shortest_path`, by cost": Work(path_of(gs.shortest_path), ANY_METHOD, cheapest),
    "`shortest_path`, by hops": Work(path_of(gs.shortest_path, weight=None), HOPS, fewest_hops),
    "`dijkstra`, local": Work(path_of(gs.dijkstra), DIJKSTRA, cheapest, rank=20),
    "`shortest_path`, local": Work(path_of(gs.shortest_path), ANY_METHOD, cheapest, rank=20),
    "`bfs`": Work(path_of(gs.bfs), HOPS | {"networkx": nx_walk(nx.bfs_edges)}, fewest_hops),
    "`dfs`": Work(
        path_of(gs.dfs),
        {
            "networkx": nx_walk(nx.dfs_edges),
            "nographs": lambda c, s, t: nographs_path(
                nographs.TraversalDepthFirst(c.neighbours), s, t
            ),
            "scipy": scipy_path(csgraph.depth_first_order),
        },
        any_path,
    ),
    "`best_first`": Work(
        path_of(gs.best_first, guided=True),
        {"a plain loop": lambda c, s, t: loops.greedy(c.successors, c.heuristic, s, t)},
        any_path,
    ),
    "`beam`": Work(
        path_of(gs.beam, guided=True, width=BEAM_WIDTH),
        {"a plain loop": lambda c, s, t: loops.beam(c.successors, c.heuristic, s, t, BEAM_WIDTH)},
        any_path,
        rank=1000,
    ),
    "`iddfs`": Work(
        path_of(gs.iddfs),
        {"a plain loop": lambda c, s, t: loops.iddfs(c.successors, s, t)},
        fewest_hops,
        rank=50,
    ),
    "`ida_star`": Work(
        path_of(gs.ida_star, guided=True),
        {"a plain loop": lambda c, s, t: loops.ida_star(c.successors, c.heuristic, s, t)},
        cheapest,
        rank=30,
    ),
    "`bellman_ford`": Work(
        lambda c, s, t: gs.bellman_ford(c.graph, s),
        {
            "networkx": lambda c, s, t: nx.single_source_bellman_ford_path_length(c.nx, s),
            "igraph": lambda c, s, t: c.network.igraph.distances(
                s, weights="weight", algorithm="bellman_ford"
            )[0],
            "rustworkx": lambda c, s, t: rx.bellman_ford_shortest_path_lengths(
                c.network.rustworkx, s, float
            ),
        },
        cost_table,
        queries=1,
    ),
    "`distances`": Work(
        lambda c, s, t: gs.distances(c.graph, s),
        {
            "networkx": lambda c, s, t: nx.shortest_path_length(c.nx, s, weight=c.weight),
            "nographs": lambda c, s, t: nographs_costs(c.successors, s),
            "scipy": lambda c, s, t: csgraph.dijkstra(c.network.matrix, indices=s),
            "igraph": lambda c, s, t: c.network.igraph.distances(s, weights=c.weight)[0],
            "rustworkx": lambda c, s, t: rx.dijkstra_shortest_path_lengths(
                c.network.rustworkx, s, float
            ),
        },
        cost_table,
        queries=1,
    ),
    "`distances`, local": Work(
        lambda c, s, t: dict(gs.distances(c.graph, s, max_cost=c.radius).items()),
        {
            "networkx": lambda c, s, t: (
                nx.single_source_dijkstra_path_length(c.nx, s, c.radius)
                if c.weight
                else nx.single_source_shortest_path_length(c.nx, s, c.radius)
            ),
            "scipy": lambda c, s, t: csgraph.dijkstra(c.network.matrix, indices=s, limit=c.radius),
        },
        cost_table,
    ),
    "`flow_field`": Work(
        lambda c, s, t: gs.flow_field(c.graph, [t]),
        {
            "networkx": lambda c, s, t: nx.shortest_path_length(c.nx, target=t, weight=c.weight),
            "nographs": lambda c, s, t: nographs_costs(c.predecessors, t),
            "scipy": lambda c, s, t: csgraph.dijkstra(c.network.matrix.T, indices=t),
            "igraph": lambda c, s, t: c.network.igraph.distances(t, None, c.weight, "in")[0],
        },
        cost_table,
        queries=1,
    ),
    "`bfs_order`": Work(
        lambda c, s, t: list(gs.bfs_order(c.graph, s)),
        {
            "networkx": lambda c, s, t: nx.single_source_shortest_path_length(c.nx, s),
            "nographs": lambda c, s, t: [
                s,
                *nographs.TraversalBreadthFirst(c.neighbours).start_from(s),
            ],
            "scipy": lambda c, s, t: csgraph.breadth_first_order(c.network.matrix, s)[0].tolist(),
            "igraph": lambda c, s, t: c.network.igraph.subcomponent(s, "out"),
        },
        visited,
        queries=1,
    ),
    "`dfs_order`": Work(
        lambda c, s, t: list(gs.dfs_order(c.graph, s)),
        {
            "networkx": lambda c, s, t: list(nx.dfs_preorder_nodes(c.nx, s)),
            "nographs": lambda c, s, t: [
                s,
                *nographs.TraversalDepthFirst(c.neighbours).start_from(s),
            ],
            "scipy": lambda c, s, t: csgraph.depth_first_order(c.network.matrix, s)[0].tolist(),
        },
        visited,
        queries=1,
    ),
    "`components`": components_work(gs.components, strong=False),
    "`strong_components`": components_work(gs.strong_components, strong=True),
    "`component_labels`, weak": labels_work(strong=False),
    "`component_labels`, strong": labels_work(strong=True),
    "`topological_order`": Work(
        lambda c, s, t: gs.topological_order(c.graph, **c.starts),
        {
            "networkx": lambda c, s, t: list(nx.topological_sort(c.nx)),
            "nographs": lambda c, s, t: list(
                nographs.TraversalTopologicalSort(c.neighbours).start_from(start_vertices=c.nodes)
            )[::-1],
            "igraph": lambda c, s, t: c.network.igraph.topological_sorting(),
            "rustworkx": lambda c, s, t: list(rx.topological_sort(c.network.rustworkx)),
        },
        forwards,
        acyclic=True,
    ),
    "`longest_path`": Work(
        lambda c, s, t: gs.longest_path(c.graph, s if c.starts else gs.UNSET).path,
        {
            "networkx": lambda c, s, t: nx.dag_longest_path(c.nx),
            "rustworkx": lambda c, s, t: rx.dag_weighted_longest_path(
                c.network.rustworkx, lambda u, v, cost: cost
            ),
        },
        total_cost,
        acyclic=True,
    ),
    "`all_paths`": Work(
        lambda c, s, t: list(gs.all_paths(c.graph, s, t, max_depth=c.max_depth)),
        {
            "networkx": lambda c, s, t: list(nx.all_simple_paths(c.nx, s, t, c.max_depth)),
            "igraph": lambda c, s, t: c.network.igraph.get_all_simple_paths(
                s, t, maxlen=c.max_depth
            ),
            "rustworkx": lambda c, s, t: rx.all_simple_paths(
                c.network.rustworkx, s, t, cutoff=c.max_depth + 1
            ),
        },
        path_set,
        rank=10,
        queries=1,
    ),
    "`all_shortest_paths`": Work(
        lambda c, s, t: list(gs.all_shortest_paths(c.graph, s, t)),
        {
            "networkx": lambda c, s, t: list(nx.all_shortest_paths(c.nx, s, t, c.weight)),
            "igraph": lambda c, s, t: c.network.igraph.get_all_shortest_paths(s, t, c.weight),
            "rustworkx": lambda c, s, t: rx.all_shortest_paths(c.network.rustworkx, s, t, float),
        },
        path_set,
        rank=1000,
        queries=2,
    ),
    "`k_shortest_paths`": Work(
        lambda c, s, t: [result.path for result in gs.k_shortest_paths(c.graph, s, t, PATHS)],
        {
            "networkx": lambda c, s, t: list(
                islice(nx.shortest_simple_paths(c.simple, s, t, c.weight), PATHS)
            ),
            "igraph": lambda c, s, t: c.network.igraph.get_k_shortest_paths(
                s, t, PATHS, weights=c.weight
            ),
        },
        each_cheapest,
        rank=300,
        queries=1,
    ),
    "`shortest_paths`": Work(
        lambda c, s, t: [
            result.path
            for result in gs.shortest_paths(
                c.graph, [(start, t) for start in around(c, s) if start != t], progress=False
            )
        ],
        {peer: batched(peer, side) for peer, side in ANY_METHOD.items()},
        each_cheapest,
        queries=1,
    ),
    "`distance_matrix`": Work(
        lambda c, s, t: gs.distance_matrix(c.graph, around(c, s), around(c, t), progress=False),
        {
            "networkx": nx_matrix,
            "scipy": lambda c, s, t: csgraph.dijkstra(
                c.network.matrix, indices=numbers_around(c, s)
            )[:, numbers_around(c, t)],
            "igraph": lambda c, s, t: c.network.igraph.distances(
                numbers_around(c, s), numbers_around(c, t), c.weight
            ),
        },
        plain,
        queries=1,
    ),
    "`check_heuristic`": Work(
        lambda c, s, t: (
            gs.check_heuristic(
                c.graph, t, c.heuristic, start=s if c.starts else gs.UNSET
            ).consistent
        ),
        {"networkx": nx_admissible},
        plain,
        queries=1,
    ),
}

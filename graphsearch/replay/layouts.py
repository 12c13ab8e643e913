"""Where nodes stand in a picture. x runs right and y runs down."""

from collections.abc import Sequence, Sized
from math import inf
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from graphsearch.adapters.array.graph import ArrayGraph
from graphsearch.core.adapter import Adapter
from graphsearch.core.costs.numbers import PLAIN_NUMBERS
from graphsearch.heuristics import great_circle

Points = NDArray[np.float64]
_WIDEST_SPACING: Final = 0.25


def own_points(graph: Adapter, nodes: Sequence[Any]) -> Points | None:
    """Return the nodes' coordinates, or else the cells that they are, if all have them."""
    places: list[Any] = list(map(graph.position, nodes))
    if nodes and all(isinstance(place, Sized) and len(place) >= 2 for place in places):
        points = np.array([(place[0], -place[1]) for place in places], np.float64)
        if isinstance(graph, ArrayGraph) and graph.metric == great_circle:
            points[:, 0] *= np.cos(np.radians(points[:, 1].mean()))
    elif nodes and all(_is_cell(node) for node in nodes):
        points = np.array(nodes, np.float64)[:, ::-1]
    else:
        return None
    return points if np.isfinite(points).all() else None


def _is_cell(node: Any) -> bool:
    return type(node) is tuple and len(node) == 2 and PLAIN_NUMBERS.issuperset(map(type, node))


def spring(count: int, edges: Sequence[tuple[int, int]]) -> Points:
    """Let networkx lay the nodes out a few times, and keep the try whose edges are most even."""
    import networkx as nx

    graph = nx.empty_graph(count)
    graph.add_edges_from(edge for edge in edges if edge[0] != edge[1])
    for part in list(nx.connected_components(graph))[1:]:  # else loose parts fly far off
        graph.add_edge(0, min(part))
    if count < 3:
        return np.array([(number, 0) for number in range(count)], float)
    tails, heads = np.array(graph.edges).T
    seeds = range(8 if count < 60 else 1)
    tries = [nx.spring_layout(graph, seed=seed, iterations=200) for seed in seeds]
    points = min(
        (np.array([found[number] for number in range(count)]) for found in tries),
        key=lambda p: float(np.hypot(*(p[tails] - p[heads]).T).mean()) / spacing(normalised(p)),
    )
    points -= points.mean(axis=0)
    return points @ np.linalg.svd(points, full_matrices=False)[2].T  # type: ignore[no-any-return]


def forest(parents: Sequence[int]) -> Points:
    """Hang each node below its parent, with room for its leaves.

    A parent has a lower number than its children. Roots have the parent -1, which stands for
    one more node, above them all, at the end of each list.
    """
    count = len(parents)
    leaves, left, depth = [0] * (count + 1), [0] * (count + 1), [0] * count + [-1]
    for node in reversed(range(count)):
        leaves[node] = leaves[node] or 1
        leaves[parents[node]] += leaves[node]
    free = left.copy()
    for node, above in enumerate(parents):
        left[node] = free[node] = free[above]
        free[above] += leaves[node]
        depth[node] = depth[above] + 1
    level = min(max(1.2, 0.6 * leaves[-1] / max(*depth, 1)), leaves[-1])
    return np.column_stack([np.add(left, np.divide(leaves, 2)), np.multiply(depth, level)])[:-1]


def normalised(points: Points) -> Points:
    """Move and scale the points so that their longer side runs from 0 to 1."""
    shifted = points - points.min(axis=0, initial=inf)
    return shifted / (shifted.max(initial=0) or 1)  # type: ignore[no-any-return]


def spacing(points: Points) -> float:
    """Return how far apart the closer pairs of neighbouring points are, judged by a sample."""
    gaps = []
    for point in points[:: len(points) // 100 + 1]:
        lengths = np.hypot(*(points - point).T)
        gaps.append(lengths[lengths > 0].min(initial=_WIDEST_SPACING))
    return float(np.quantile(gaps or [_WIDEST_SPACING], 0.2))

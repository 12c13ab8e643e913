"""One search to every node, as the dicts that networkx returns: nearest first."""

from collections.abc import Iterable
from math import inf
from typing import Any

import numpy as np

from graphsearch.adapters.array_graph import ArrayGraph
from graphsearch.api.engines import kernel
from graphsearch.core.cost_limit import float_at_most


class Sweep:
    """The cheapest paths from some sources, or with `backward` to them."""

    def __init__(
        self, graph: ArrayGraph[Any], sources: Iterable[Any], cutoff: Any, backward: bool = False
    ) -> None:
        self._view, self._backward = graph.array_view(), backward
        starts = list(dict.fromkeys(map(self._view.index, sources)))
        limit = inf if cutoff is None else float_at_most(cutoff)
        nodes, costs, parents = kernel("sweep").distances(self._view, starts, limit, backward, True)
        order = costs.argsort(kind="stable")  # quick, as the order of discovery is nearly right
        self._nodes, self._costs, self._parents = nodes[order], costs[order], parents[order]
        self._source_count = len(starts)

    def lengths(self) -> dict[Any, float]:
        """Map each node reached to its cost."""
        costs = (self._costs.astype(np.int64) if self._view.integral else self._costs).tolist()
        costs[: self._source_count] = [0] * self._source_count
        return kernel("bound").by_label(self._view, self._nodes, costs)  # type: ignore[no-any-return]

    def paths(self) -> dict[Any, list[Any]]:
        """Map each node reached to its path."""
        label = dict(zip(self._nodes.tolist(), self._view.labels(self._nodes), strict=True))
        parent = dict(zip(label, self._parents.tolist(), strict=True))
        paths: dict[int, list[Any]] = {-1: []}
        for last in label:
            missing, node = [], last
            while node not in paths:  # more than one only where a free edge ties with its parent
                missing.append(node)
                node = parent[node]
            for node in reversed(missing):
                before, step = paths[parent[node]], [label[node]]
                paths[node] = step + before if self._backward else before + step
        return {name: paths[node] for node, name in label.items()}

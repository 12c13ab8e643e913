"""Graphs in batches, made from lists of edges."""

import numpy as np

from graphsearch.adapters import BatchGraph


class Listed:
    """A `BatchGraph` of ints, whose labels are positions in `edges`. It notes what it is asked."""

    def __init__(self, edges, size=3, weighted=True):
        self.edges, self.weighted, self.batches = edges, weighted, []
        self.graph = BatchGraph(self.expand, size, labelled=True)

    def state(self, node):
        return node

    def nodes(self, states):
        return list(states)

    def column(self, values):
        return values

    def expand(self, states):
        self.batches.append(nodes := self.nodes(states))
        picked = [place for place, edge in enumerate(self.edges) if edge[0] in nodes]
        children = [self.state(self.edges[place][1]) for place in picked]
        parents = [nodes.index(self.edges[place][0]) for place in picked]
        costs = [[self.edges[place][2] for place in picked]] * self.weighted
        return tuple(map(self.column, (children, parents, *costs, picked)))

    def batched(self, function, asked=None):
        """Turn a function of a node into one of a batch, which notes its nodes in `asked`."""

        def of_batch(states):
            nodes = self.nodes(states)
            assert 1 <= len(nodes) <= self.graph.size
            if asked is not None:
                asked.extend(nodes)
            return self.column(list(map(function, nodes)))

        return of_batch

    @property
    def expanded(self):
        return [node for batch in self.batches for node in batch]


class Packed(Listed):
    """The same, with each node as a row."""

    def state(self, node):
        return np.array([7, node, -node], np.int16)

    def nodes(self, states):
        return [int(state[1]) for state in states]

    def column(self, values):
        return np.array(values)


def flips(count):
    """Return the graph of the stacks of so many pancakes, and the sorted stack."""
    moves = np.array([[*range(top)[::-1], *range(top, count)] for top in range(2, count + 1)])

    def expand(stacks):
        return stacks[:, moves].reshape(-1, count), np.arange(len(stacks)).repeat(count - 1)

    return BatchGraph(expand), np.arange(count, dtype=np.uint8)

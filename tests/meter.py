"""Count the steps of a search by the hashes of its nodes."""

from itertools import islice

import pytest

from graphsearch.adapters import AdjacencyList, ImplicitGraph


class Meter:
    """Makes nodes that fail the test once they have been hashed too often."""

    def __init__(self):
        self.left, self.nodes = float("inf"), {}

    def node(self, name):
        return self.nodes.setdefault(name, Node(name, self))

    def graph(self, edges, implicit=False):
        listed = AdjacencyList.from_edges(
            (self.node(u), self.node(v), cost) for u, v, cost in edges
        )
        return ImplicitGraph(listed.successors, weighted=True) if implicit else listed

    def take(self, count, allowance, enumerate_all):
        """Return the first results, with so many hashes allowed for each, and for the end."""
        self.left, results = allowance, []
        for result in islice(enumerate_all(), count):
            self.left = allowance
            results.append(result)
        self.left = float("inf")
        return results


class Node:
    def __init__(self, name, meter):
        self.name, self.meter = name, meter

    def __hash__(self):
        self.meter.left -= 1
        if self.meter.left < 0:
            self.meter.left = float("inf")
            pytest.fail("too much work between two results")
        return hash(self.name)

    def __repr__(self):
        return repr(self.name)

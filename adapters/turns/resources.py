"""The edges of a graph with turns, each with its resource. A turn has a cost, and uses nothing."""

from collections.abc import Iterator
from functools import cache
from math import inf
from typing import Any

from graphsearch.adapters.graph_view import Turns
from graphsearch.adapters.resources import Edge, Resources
from graphsearch.adapters.turns.object_states import ObjectStates
from graphsearch.core.adapter import Adapter
from graphsearch.core.costs.numbers import add_costs


class TurnResources(ObjectStates):
    """Gives the edges between states as `Resources` gives those between nodes."""

    source = None

    def __init__(self, base: Adapter, turns: Turns, resources: Resources) -> None:
        super().__init__(base, turns, has_fans=False)
        self._edges_of_node = cache(resources.edges)

    def edges(self, state: Any, backward: bool) -> list[Edge]:
        """List the edges out of the state, or into it, that take no banned turn."""
        edges = self._edges_into(state) if backward else self._edges_from(state)
        return [edge for edge in edges if edge[1] < inf]

    def _edges_from(self, state: Any) -> Iterator[Edge]:
        node = self.node_of(state)
        for head, cost, resource, label in self._edges_of_node(node, False):
            yield self._arrival(node, head), self._with_turn(cost, state, head), resource, label

    def _edges_into(self, state: Any) -> Iterator[Edge]:
        node = self.node_of(state)
        for tail, cost, resource, label in self._edges_of_node(node, True):
            if self._arrival(tail, node) == state:
                for before in self.states_of(tail):
                    yield before, self._with_turn(cost, before, node), resource, label

    def _arrival(self, tail: Any, head: Any) -> Any:
        return self._vias.get(head, {}).get(tail, head)

    def _with_turn(self, cost: float, state: Any, onward: Any) -> float:
        return add_costs(cost, self._turns.get(state, {}).get(onward, 0))

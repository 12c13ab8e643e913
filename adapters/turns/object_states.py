"""The states of any graph with turns: its nodes, and its edges after which a turn has a cost."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from attrs import evolve, frozen

from graphsearch.adapters.graph_view import Turns
from graphsearch.core.capabilities import Capabilities
from graphsearch.core.costs import add_costs
from graphsearch.core.estimate import Estimate
from graphsearch.core.pickling import Stored, restore


@frozen(repr=False, cache_hash=True)
class Via:
    """The state of having come to a node from another."""

    previous: Any
    node: Any

    def __repr__(self) -> str:
        return repr(self.node)  # for messages, which speak of the user's nodes

    def __reduce__(self) -> tuple[Any, ...]:
        return restore, ("Via", self.previous, self.node)


class ObjectStates(Stored):
    """A graph of states. A node is the state of starting there, or of being free to turn."""

    def __init__(self, base: Capabilities[Any], turns: Turns) -> None:
        self.base, self._turns = base, turns
        self._vias: dict[Any, dict[Any, Via]] = {}
        for previous, node, _ in turns:
            self._vias.setdefault(node, {})[previous] = Via(previous, node)

    @property
    def graph(self) -> Any:
        """The graph to search."""
        return self

    def states_of(self, node: Any) -> list[Any]:
        """List the states at a node, with the one for starting there first."""
        return [node, *self._vias.get(node, {}).values()]

    def node_of(self, state: Any) -> Any:
        """Return where a state is."""
        return state.node if type(state) is Via else state

    def nodes_of(self, states: list[Any]) -> list[Any]:
        """Do so for many."""
        return list(map(self.node_of, states))

    def estimate_for(self, estimate: Estimate[Any]) -> Estimate[Any]:
        """Turn an estimate of nodes into one of states."""
        return evolve(estimate, measure=lambda s: estimate.distance(self.node_of(s)), metric=None)

    def heuristic(self, goals: Sequence[Any]) -> Estimate[Any] | None:
        """Return the graph's own heuristic."""
        estimate = self.base.heuristic(list(dict.fromkeys(self.nodes_of(list(goals)))))
        return estimate and self.estimate_for(estimate)

    def _after(self, node: Any, onward: Any) -> Any:
        return self._vias.get(onward, {}).get(node, onward)

    def _with_turn(self, state: Any, onward: Any, cost: float) -> float:
        if type(state) is not Via:
            return cost
        return add_costs(cost, self._turns.get((state.previous, state.node, onward), 0))

    def successors(self, state: Any) -> Iterator[tuple[Any, float]]:
        """Give each state that follows, with the cost of the turn and of the edge."""
        node = self.node_of(state)
        for onward, cost in self.base.checked().successors(node):
            yield self._after(node, onward), self._with_turn(state, onward, cost)

    @property
    def predecessors(self) -> Callable[[Any], Iterator[tuple[Any, float]]] | None:
        """The counterpart of `successors`, if the graph has one."""
        return None if self.base.reversible is None else self._states_before

    def _states_before(self, state: Any) -> Iterator[tuple[Any, float]]:
        node = self.node_of(state)
        for previous, cost in self.base.checked().reverse().successors(node):
            if self._after(previous, node) == state:
                for before in self.states_of(previous):
                    yield before, self._with_turn(before, node, cost)

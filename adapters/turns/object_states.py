"""The states of any graph with turns: its nodes, and its edges after which a turn has a cost."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import Any, Final, NamedTuple

from attrs import evolve, frozen

from graphsearch.adapters.graph_view import Turns
from graphsearch.adapters.states import States
from graphsearch.core.adapter import Adapter, with_default_cost
from graphsearch.core.checked_edges import CheckedGraph, EdgeRecord, checked_records
from graphsearch.core.costs.numbers import add_costs
from graphsearch.core.estimate import Estimate
from graphsearch.core.result import Result
from graphsearch.core.storing.pickling import restore

HUB: Final = 64  # ways in with a turn cost, from which a node's states share their ways out


@frozen(repr=False, cache_hash=True)
class Via:
    """The state of having come to a node from another."""

    previous: Any
    node: Any

    def __repr__(self) -> str:
        return repr(self.node)  # for messages, which speak of the user's nodes

    def __reduce__(self) -> tuple[Any, ...]:
        return restore, ("Via", self.previous, self.node)


@frozen(cache_hash=True)
class Fan:
    """The state of being free to take any of a hub's edges from `low` up to `high`."""

    node: Any
    low: int
    high: int

    def __reduce__(self) -> tuple[Any, ...]:
        return restore, ("Fan", self.node, self.low, self.high)


class _Hub(NamedTuple):
    """The edges out of each `Via` and `Fan` at a hub, and the same edges by their heads."""

    outgoing: dict[Any, list[EdgeRecord]]
    incoming: dict[Any, list[tuple[Any, float]]]


class ObjectStates(States, Adapter):
    """A graph of states. A node is the state of starting there, or of being free to turn.

    At a hub, an edge from every way in to every way out would make the graph quadratic. So if it
    `has_fans`, a way in leads by free steps to a few ranges of ways out, which halve in turn.
    """

    _caches = ("_edges_out", "_tails", "_hub")
    _has_fans = False

    def __init__(self, base: Adapter, turns: Turns, has_fans: bool) -> None:
        self.base, self._has_fans = base, has_fans
        self.labelled = self._is_searched_by_label = base.labelled
        self._is_fetched = base._is_fetched
        self._turns: dict[Any, dict[Any, float]] = {}  # by `Via`, and then by the next node
        self._vias: dict[Any, dict[Any, Via]] = {}
        for (previous, node, onward), cost in turns.items():
            via = self._vias.setdefault(node, {}).setdefault(previous, Via(previous, node))
            self._turns.setdefault(via, {})[onward] = cost

    @property
    def graph(self) -> Adapter:
        """The graph to search."""
        return self

    def states_of(self, node: Any) -> list[Any]:
        """List the states at a node, with the one for starting there first."""
        return [node, *self._vias.get(node, {}).values()]

    def node_of(self, state: Any) -> Any:
        """Return the node at which a state is."""
        return state.node if type(state) in (Via, Fan) else state

    def nodes_of(self, states: list[Any]) -> list[Any]:
        """Return the nodes along a path of states. A step to a `Fan` goes nowhere."""
        return [self.node_of(state) for state in states if type(state) is not Fan]

    def guide_for(self, guide: Estimate[Any]) -> Estimate[Any]:
        """Turn an estimate of nodes into one of states, of which kernels know no coordinates."""
        return evolve(super().guide_for(guide), metric=None)

    def decoded(self, result: Result[Any]) -> Result[Any]:
        """Return the result in the user's nodes, with no label for a step to a `Fan`."""
        if result and self.labelled:
            steps = zip(result.path[1:], result.labels, strict=True)
            result = evolve(result, labels=[label for to, label in steps if type(to) is not Fan])
        return super().decoded(result)

    def heuristic(self, goals: Sequence[Any]) -> Estimate[Any] | None:
        """Return the graph's own heuristic."""
        nodes = list(dict.fromkeys(self.nodes_of(list(goals))))
        guide = self.base.heuristic and self.base.heuristic(nodes)
        return guide and self.guide_for(guide)

    @cached_property
    def _edges_out(self) -> Callable[[Any], list[EdgeRecord]]:
        """Reads a node's edges once, however many states it has. Their heads are states."""
        base, vias = self.base, self._vias

        def read(node: Any) -> list[EdgeRecord]:
            if base.labelled:
                edges = with_default_cost(checked_records(node, base._edge_records(node, False)))
            else:
                edges = ((*edge, None) for edge in CheckedGraph[Any](base).successors(node))
            return [(vias.get(to, {}).get(node, to), cost, label) for to, cost, label in edges]

        return cache(read)

    def _is_hub(self, node: Any) -> bool:
        return self._has_fans and len(self._vias.get(node, ())) >= HUB

    def _turned(self, state: Any, edges: Iterable[EdgeRecord]) -> Iterator[EdgeRecord]:
        """Add to each edge the cost of turning into it from the state."""
        turns = self._turns.get(state, {})
        for head, cost, label in edges:
            yield head, add_costs(cost, turns.get(self.node_of(head), 0)), label

    def labelled_successors(self, state: Any) -> Iterable[EdgeRecord]:
        """Give each state that follows, with the cost of the turn and of the edge."""
        if (node := self.node_of(state)) is state:
            return self._edges_out(node)
        if self._is_hub(node):
            return self._hub(node).outgoing[state]
        return self._turned(state, self._edges_out(node))

    def successors(self, state: Any) -> list[tuple[Any, float]]:
        """Give the same without the labels."""
        return [edge[:2] for edge in self.labelled_successors(state)]

    @property
    def predecessors(self) -> Callable[[Any], Iterator[tuple[Any, float]]] | None:
        """The counterpart of `successors`, if the graph has one."""
        return None if self.base.predecessors is None else self._states_before

    def _states_before(self, state: Any) -> Iterator[tuple[Any, float]]:
        node = self.node_of(state)
        if type(state) is Fan:
            yield from self._hub(node).incoming.get(state, ())
            return
        for previous, cost in self._edges_in(state):
            if self._is_hub(previous):
                yield from [(previous, cost), *self._hub(previous).incoming.get(state, ())]
            else:
                for before in self.states_of(previous):
                    yield before, add_costs(cost, self._turns.get(before, {}).get(node, 0))

    def _edges_in(self, state: Any) -> Iterable[tuple[Any, float]]:
        """Give the edges of the graph that end in this state."""
        node = self.node_of(state)
        edges, vias = self._tails(node), self._vias.get(node, {})
        if node is state:
            return [edge for edge in edges.items() if edge[0] not in vias]
        return [(state.previous, edges[state.previous])] if state.previous in edges else []

    @cached_property
    def _tails(self) -> Callable[[Any], dict[Any, float]]:
        return cache(CheckedGraph[Any](self.base, backward=True).edges)

    @cached_property
    def _hub(self) -> Callable[[Any], _Hub]:
        return cache(self._fan_out)

    def _fan_out(self, node: Any) -> _Hub:
        edges, hub, places = self._edges_out(node), _Hub({}, {}), dict[Any, list[int]]()
        for place, (head, _, _) in enumerate(edges):
            places.setdefault(self.node_of(head), []).append(place)

        def ways(state: Any, low: int, high: int, special: list[int]) -> Iterator[EdgeRecord]:
            """Lead to each edge in the range. Turning into a `special` one has a cost."""
            if high - low <= 1:
                yield from self._turned(state, edges[low:high])
            elif special or state == Fan(node, low, high):
                middle = (low + high) // 2
                yield from ways(state, low, middle, [at for at in special if at < middle])
                yield from ways(state, middle, high, [at for at in special if at >= middle])
            else:
                if (fan := Fan(node, low, high)) not in hub.outgoing:
                    hub.outgoing[fan] = list(ways(fan, low, high, []))
                yield fan, 0, None

        for via in self._vias[node].values():
            special = [at for onward in self._turns[via] for at in places.get(onward, ())]
            hub.outgoing[via] = list(ways(via, 0, len(edges), special))
        for state, outgoing in hub.outgoing.items():
            for head, cost, _ in outgoing:
                hub.incoming.setdefault(head, []).append((state, cost))
        return hub

"""Turn the answers of a search of a `KeyedGraph` into the user's own states."""

from collections.abc import Iterable
from operator import is_not, itemgetter
from typing import Any

from attrs import evolve

from graphsearch.adapters.keyed.distances import KeyedDistances
from graphsearch.adapters.keyed.graph import Keyed, OnStates, on_states
from graphsearch.adapters.states import States
from graphsearch.core.adapter import Adapter, with_default_cost
from graphsearch.core.checked_edges import EdgeRecord
from graphsearch.core.distances import Distances
from graphsearch.core.errors import InvalidGraphError, show
from graphsearch.core.labels import labels_along
from graphsearch.core.nodes import UNSET
from graphsearch.core.problem import Problem
from graphsearch.core.result import Result
from graphsearch.core.storing.pickling import Stored


class KeyedStates(States, Stored):
    """A search runs on `Keyed` nodes, and the user sees the states that they hold.

    Attributes:
        kept_edges: The edges out of some nodes, which save calling the user's function again.
    """

    def __init__(self, graph: Adapter) -> None:
        self.base = self.graph = graph
        self.kept_edges: dict[Keyed, list[EdgeRecord]] = {}

    def node_of(self, state: Keyed) -> Any:
        """Return the user's state."""
        return state.state

    def located(self, state: Keyed) -> Keyed:
        """Return the node itself."""
        return state

    def encoded(self, problem: Problem[Any]) -> Problem[Any]:
        """Have the problem's functions called with the user's states."""
        guide, rule = problem.guide, problem.extension
        return problem._replace(
            predicate=on_states(self.graph, problem.predicate),
            guide=guide and evolve(guide, measure=OnStates(guide.measure), metric=None),
            extension=rule and evolve(rule, function=OnStates(rule.function)),
        )

    def _linked(self, path: list[Keyed]) -> list[Keyed]:
        """Return a path of the same keys in which each state is a successor of the one before.

        A search may join the way to one state with the way on from another of the same key, such
        as its mirror image. The rest of the path is then followed again, from the first of them.
        """
        linked = [self.graph.locate(path[0])]
        for node in path[1:]:
            tail = linked[-1]
            if self.takes_costliest or not _are_equal(node.source, tail.state):
                edges = self._edges_again(tail, node)
                if not (same := [edge for edge in edges if edge[0] == node]):
                    raise _unlike(tail, node)
                node = (max if self.takes_costliest else min)(same, key=itemgetter(1))[0]
            linked.append(self.graph.locate(node))
        return linked

    def _edges_again(self, tail: Keyed, head: Keyed) -> Iterable[tuple[Any, ...]]:
        """Give the edges out of this very state, among which to find one like that into `head`."""
        kept = self.kept_edges.get(tail)
        if kept and _are_equal(kept[0][0].source, tail.state):
            return kept
        return with_default_cost(self.graph._edge_records(tail, False))

    def path_of(self, states: list[Keyed]) -> list[Any]:
        """Return the user's states along a path."""
        return self.nodes_of(self._linked(states)) if states else []

    def decoded(self, result: Result[Any]) -> Result[Any]:
        """Return the result in the user's states, with the moves between them."""
        if not result:
            return super().decoded(result)
        linked, labels = self._linked(result.path), result._labels
        if self.graph.labelled and (labels is None or any(map(is_not, linked, result.path))):
            labels = [node.label for node in linked[1:]]
            if any(label is UNSET for label in labels):
                labels = labels_along(self.graph, linked)
        return evolve(result, path=self.nodes_of(linked), labels=labels)

    def distances(self, found: Distances[Any], graph: Adapter) -> Distances[Any]:
        """Return distances that are looked up by state."""
        return KeyedDistances(found, self)


def _are_equal(one: Any, other: Any) -> bool:
    """Tell whether two states surely are the same. numpy compares arrays item by item."""
    if one is other or type(one) is not type(other):
        return one is other
    try:
        if hasattr(one, "shape"):
            return one.shape == other.shape and bool((one == other).all())
        return bool(one == other)
    except (ValueError, TypeError):  # as for a list of arrays
        return False


def _unlike(tail: Keyed, head: Keyed) -> InvalidGraphError:
    return InvalidGraphError(
        f"the state {show(tail)} has no successor with the key {show(head[0])}, though another "
        f"state with the key {show(tail[0])} has; states of one key must have the same moves, so "
        "put more of the state into key="
    )

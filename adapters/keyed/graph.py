"""A graph whose states are told apart by a key, so that they need not be hashable."""

from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import Any

from graphsearch.core.adapter import Adapter
from graphsearch.core.checked_edges import EdgeRecord, Listing, as_pair, iterable_edges
from graphsearch.core.costs.numbers import checked_cost
from graphsearch.core.errors import InvalidNodeError, show
from graphsearch.core.nodes import UNSET
from graphsearch.core.storing.pickling import Stored, restore


class Keyed(tuple[Any]):
    """The node for one of the user's states. It is the tuple `(key,)`, and compares as that.

    Attributes:
        state: The user's state.
        source: The state that the user's function was given when it returned this one.
        label: The label of the edge from `source`, if it is known.
    """

    state: Any
    source: Any = UNSET
    label: Any = UNSET

    def __repr__(self) -> str:
        return show(self.state)

    def __reduce__(self) -> tuple[Any, ...]:
        return restore, ("Keyed", tuple(self)), vars(self)


class OnStates(Stored):
    """Calls a user's function with the state in place of each `Keyed` argument."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def __call__(self, *arguments: Any) -> Any:
        """Return the function's answer."""
        return self._function(*[one.state if type(one) is Keyed else one for one in arguments])


def on_states(graph: Adapter, function: Any) -> Any:
    """Return a user's function in the form that takes the graph's nodes."""
    return OnStates(function) if graph._is_keyed and function is not None else function


class KeyedGraph(Adapter):
    """Gives the edges of a graph that has a `_key`, with a `Keyed` for each state."""

    _is_fetched = _is_keyed = True
    directed = property(attrgetter("_inner.directed"))
    labelled = property(attrgetter("_inner.labelled"))
    unit_costs = property(attrgetter("_inner.unit_costs"))
    revision = property(attrgetter("_inner.revision"))
    _is_searched_by_label = property(attrgetter("_inner._is_searched_by_label"))
    _takes_batches = property(attrgetter("_inner._takes_batches"))
    _expansion = property(lambda self: self._inner._expansion if self._has_states else None)
    _has_quick_predecessors = property(attrgetter("_inner._has_quick_predecessors"))

    def __init__(self, inner: Adapter, has_states: bool = True) -> None:
        """Without `has_states`, it is the graph of `KeyedStates`, whose answers stay `Keyed`."""
        self._inner, self._key_of, self._has_states = inner, inner._key, has_states
        if has_states:  # which is what a view opens again
            self._users_graph = getattr(inner, "_users_graph", inner)

    def __reduce__(self) -> tuple[Any, ...]:
        return restore, ("KeyedGraph", self._inner, self._has_states)

    def _without_states(self) -> tuple[Adapter, dict[Any, Any]]:
        return KeyedGraph(self._inner, False), {}

    def locate(self, node: Any) -> Keyed:
        """Return the node for a state. It checks that a `Keyed` state still has its key."""
        if type(node) is Keyed:
            if (self._key_of(node.state),) != node:
                raise InvalidNodeError(
                    f"the state that had the key {show(node[0])} is now {show(node.state)}; leave "
                    "the state that the function is given as it is, and return new or copied ones"
                )
            return node
        return self._node_for(node)

    def _node_for(self, state: Any) -> Keyed:
        node = Keyed((self._key_of(state),))
        node.state = state
        try:
            hash(node)
        except TypeError:
            raise InvalidNodeError(
                f"key= gives {show(node[0])} for the state {show(state)}, and that is "
                "unhashable; return a string, bytes, or tuples all the way down"
            ) from None
        return node

    def _keyed(self, node: Keyed, edges: Iterable[Any], has_labels: bool) -> Iterator[Any]:
        """Put a `Keyed` in place of the state that begins each edge."""
        for edge in iterable_edges(node, edges):
            if not (has_labels or (type(edge) is tuple and len(edge) == 2)):
                edge = as_pair(node, edge)
            head = self._node_for(edge[0])
            head.source = node.state
            if has_labels:
                head.label = edge[2]
            yield (head, edge[1], edge[2]) if has_labels else (head, edge[1])

    def _edges(self, listing: Listing[Any], node: Keyed, has_labels: bool = False) -> Iterable[Any]:
        """Give the edges, with the cheapest first among states of one key: searches keep that."""
        node = self.locate(node)
        edges = self._keyed(node, listing(node.state), has_labels)
        if self.unit_costs:
            return edges
        by_key: dict[Keyed, list[Any]] = {}
        for edge in edges:
            by_key.setdefault(edge[0], []).append(edge)
        for same in by_key.values():
            if len(same) > 1:
                same.sort(key=lambda edge: checked_cost(node, edge[0], edge[1]))
        return [edge for same in by_key.values() for edge in same]

    def successors(self, node: Keyed) -> Iterable[tuple[Keyed, float]]:
        """Give `(neighbour, cost)` for each edge out of the node."""
        return self._edges(self._inner.successors, node)

    def labelled_successors(self, node: Keyed) -> Iterable[EdgeRecord]:
        """Give `(neighbour, cost, label)` for each edge out of the node."""
        return self._edges(self._inner.labelled_successors, node, True)

    @property
    def predecessors(self) -> Listing[Keyed] | None:
        """The counterpart of `successors`, if the graph has one."""
        listing = self._inner.predecessors
        return listing and (lambda node: self._edges(listing, node))

    def _stored_edges(self, node: Keyed, backward: bool, with_infinite: bool) -> Iterable[Any]:
        if backward and self.labelled:  # the labels are found by comparing nodes
            return super()._stored_edges(node, backward, with_infinite)
        state = self.locate(node).state
        return self._keyed(node, self._inner._stored_edges(state, backward, with_infinite), True)

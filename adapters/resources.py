"""Read a second cost of each edge, its resource: from a function, an attribute or an array."""

from collections.abc import Hashable, Iterable, Iterator
from functools import cache
from math import inf
from typing import Any, TypeAlias

from graphsearch.adapters.graph_view import GraphView
from graphsearch.adapters.hops import HopGraph
from graphsearch.adapters.keyed.graph import OnStates
from graphsearch.adapters.networkx_graph import NetworkXGraph
from graphsearch.adapters.views import FilteredGraph, ReversedGraph
from graphsearch.core.adapter import Adapter, listing, open_nodes
from graphsearch.core.arc_sources import Arrays, AttributeDicts, KeyDicts
from graphsearch.core.checked_edges import checked_pairs, checked_records
from graphsearch.core.costs.numbers import PLAIN_NUMBERS, as_number, checked_cost, plain_label
from graphsearch.core.errors import ArgumentError, InvalidCostError, show, show_edge
from graphsearch.core.problem import Problem, edited
from graphsearch.core.protocols import UNSET
from graphsearch.core.signatures import require_not_async
from graphsearch.core.stopping import until
from graphsearch.core.user_graph import UserGraph

Edge: TypeAlias = tuple[Any, Any, Any, Any]
"""`(neighbour, cost, resource, label)`."""


class Resources:
    """A graph's edges with their resources. This class asks a function of `(u, v)` for those.

    Attributes:
        source: Where a kernel can read the same edges directly, if it can.
    """

    source: Any = None

    def __init__(self, graph: Adapter, problem: Problem[Any], resource: Any) -> None:
        self._graph, self._problem, self._resource = graph, problem, resource

    def edges(self, node: Any, backward: bool) -> list[Edge]:
        """List the edges out of the node, or into it, whose cost and resource are finite."""
        edges = []
        for other, cost, resource, label in self._unchecked(node, backward):
            tail, head = (other, node) if backward else (node, other)
            if type(cost) not in PLAIN_NUMBERS or not cost >= 0:
                cost = 1 if cost is None else checked_cost(tail, head, cost, self._problem.name)
            if cost == inf:
                continue
            if type(resource) not in PLAIN_NUMBERS or not resource >= 0:
                resource = self._checked(tail, head, resource)
            if resource < inf:
                edges.append((other, cost, resource, label))
        return edges

    def _unchecked(self, node: Any, backward: bool) -> Iterable[Edge]:
        graph, deadline, resource = self._graph, self._problem.deadline, self._resource
        records: Iterable[Any]
        if graph.labelled and not backward:
            records = checked_records(node, graph.labelled_successors(node))
        else:
            pairs = listing(graph, backward)(node)
            records = checked_pairs(node, pairs, self._problem.name, backward)
        for other, cost, *label in records if deadline == inf else until(deadline, records):
            if not backward:
                amount = resource(node, other)
            else:  # with a key, edges into other states of this key may use less
                amount = 0 if graph._is_keyed else resource(other, node)
            yield other, cost, amount, label[0] if label else None

    def _checked(self, tail: Any, head: Any, value: Any) -> float:
        if (amount := as_number(value)) is None or amount < 0:
            raise bad_resource(show_edge(tail, head), value)
        return amount


class StoredResources(Resources):
    """Resources that lie beside the edges of a graph, which views may then change."""

    def _unchecked(self, node: Any, backward: bool) -> Iterable[Edge]:
        return self._seen_through(self._graph, node, backward)

    def _seen_through(self, graph: Adapter, node: Any, backward: bool) -> Iterable[Edge]:
        if not isinstance(graph := _unwrapped(graph), GraphView):
            return self._stored(graph, node, backward)
        edges = self._seen_through(graph._inner, node, backward != isinstance(graph, ReversedGraph))
        if isinstance(graph, FilteredGraph):
            return [edge for edge in edges if not graph._avoids(node, edge[0], backward, edge[3])]
        if isinstance(graph, HopGraph):
            return [(other, 1, used, key) for other, cost, used, key in edges if cost != inf]
        return edges

    def _stored(self, graph: Any, node: Any, backward: bool) -> Iterable[Edge]:
        raise NotImplementedError


class AttributeResources(StoredResources):
    """Resources in an attribute of the edges of a networkx graph."""

    def __init__(self, graph: Adapter, problem: Problem[Any], name: Any) -> None:
        super().__init__(graph, problem, name)
        base: Any = under_views(graph)
        self._base = base
        if graph is under_views(graph) and isinstance(graph._arcs_out, AttributeDicts | KeyDicts):
            self.source = graph._arcs_out, graph._arcs_in, name
        # A negative resource on an edge that the search never reads could change its answer.
        by_resource = NetworkXGraph.__new__(NetworkXGraph)._wrap(base.graph, name)
        suspects = filter(base.nodes.__contains__, by_resource._findings().suspects)
        for node in open_nodes(graph, suspects):
            self.edges(node, False)
            self.edges(node, True)  # a view may reverse the edge

    def _stored(self, graph: Any, node: Any, backward: bool) -> Iterator[Edge]:
        if node not in graph.nodes:
            raise edited("graph")
        row = graph._rows(backward)[node]
        for other, cost, key in graph._edge_records(node, backward):
            data = row[other][key] if graph.labelled else row[other]
            yield other, cost, data.get(self._resource, UNSET), key

    def _checked(self, tail: Any, head: Any, value: Any) -> float:
        if value is UNSET:
            names = sorted(map(show, set().union(*self._base._edge_data())))
            raise InvalidCostError(
                f"{show_edge(tail, head)} has no attribute {show(self._resource)}; the edges have "
                f"{', '.join(names) or 'none'}. Name one that they all have as resource=, or pass "
                "a function of (u, v)"
            )
        return super()._checked(tail, head, value)


def resources_of(graph: Adapter, problem: Problem[Any], resource: Any) -> Resources:
    """Check the argument `resource=`, and return what reads it."""
    if callable(resource):
        require_not_async(resource, "resource")
        return Resources(graph, problem, OnStates(resource) if graph._is_keyed else cache(resource))
    base: Any = under_views(graph)
    if isinstance(base, NetworkXGraph):
        if resource is not None and isinstance(resource, Hashable):
            return AttributeResources(graph, problem, resource)
        forms = "the name of an edge attribute, or a function of (u, v)"
    elif isinstance(getattr(base, "_arrays", None), Arrays) and not base._arrays.is_grid:
        if isinstance(resource, Iterable) and not isinstance(resource, str | bytes):
            from graphsearch.adapters.array.resources import ArrayResources  # it imports numpy

            return ArrayResources(graph, problem, resource)
        forms = "an array with a number for each edge, or a function of (u, v)"
    else:
        forms = "a function of (u, v)"
    raise ArgumentError(f"on this graph, resource= takes {forms}, not {show(resource)}")


def under_views(graph: Adapter) -> Adapter:
    """Return the graph that stores the edges."""
    while isinstance(graph := _unwrapped(graph), FilteredGraph | ReversedGraph | HopGraph):
        graph = graph._inner
    return graph


def _unwrapped(graph: Adapter) -> Adapter:
    """Look through the wrapper of a user's subclass, if that keeps the adapter's edges."""
    return graph._users_graph if isinstance(graph, UserGraph) and graph._kind.is_adapter else graph


def bad_resource(edge: str, value: Any) -> InvalidCostError:
    """Build the error for a resource that is negative, NaN or no number."""
    return InvalidCostError(
        f"the resource of {edge} is {show(plain_label(value))}; give a number of 0 or more, or "
        "inf for no way through"
    )

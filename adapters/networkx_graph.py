"""networkx graphs, searched where they are."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain, islice, repeat
from math import inf
from typing import Any, Final, Generic, TypeAlias

from graphsearch.adapters.networkx_views import rows_into
from graphsearch.core.adapter import Adapter, EdgeRecord
from graphsearch.core.arc_sources import ArcSource, AttributeDicts, KeyDicts
from graphsearch.core.arguments import require_not_async
from graphsearch.core.costs import as_number, checked_cost, negative_cost
from graphsearch.core.errors import ArgumentError, InvalidCostError, show, show_edge, warn
from graphsearch.core.probing import is_networkx
from graphsearch.core.protocols import UNSET, N, NetworkXLike, Point, Unset

Weight: TypeAlias = Hashable | Callable[[Any, Any, dict[str, Any]], Any] | Unset | None

_SAMPLE: Final = 20  # nodes and edges enough to see which attributes a graph has
_ONE_EDGE_AT_A_TIME: Final = (
    "graphsearch: the weight function gets one edge at a time, as (u, v, data), on a multigraph "
    "too; networkx passes {key: data} there. Use lambda u, v, data: data['length'] or the like"
)


class NetworkXGraph(Adapter, Generic[N]):
    """Any networkx graph or view, with no copy. Of parallel edges the cheapest wins.

    Every cost is checked once, here. A negative cost added later is noticed only by a search
    that meets it. A cost of `None` hides its edge, as in networkx.

    Args:
        G: The graph.
        weight: The edge attribute that holds the cost, a function of `(u, v, data)` for each
            single edge, or None to count hops. If left out, it is `"weight"`, and 1 where
            that is missing.
        default: The cost of an edge that lacks the named attribute, which is else an error.

    Raises:
        ArgumentError: `G` is not a networkx graph.
        InvalidCostError: An edge lacks the named attribute, or its cost is not a number.

    Examples:
        >>> import networkx as nx
        >>> import graphsearch as gs
        >>> from graphsearch.adapters import NetworkXGraph
        >>> streets = nx.MultiDiGraph([("a", "b", {"km": 5}), ("a", "b", {"km": 2})])
        >>> gs.dijkstra(NetworkXGraph(streets, weight="km"), "a", "b").edges
        [('a', 'b', 1)]
    """

    _has_quick_predecessors = True
    _caches = ("_rows_into_view",)
    _negative: tuple[str, float] | None = None
    _audited_names: Collection[Hashable] | None = None

    def __init__(
        self, G: NetworkXLike, *, weight: Weight = UNSET, default: float | Unset | None = UNSET
    ) -> None:
        self._wrap(G, weight, default)
        self._audit()

    @classmethod
    def unchecked(cls, G: NetworkXLike, weight: Weight = UNSET) -> "NetworkXGraph[N]":
        """Wrap the graph in constant time; each cost is checked when a search meets it."""
        graph = cls.__new__(cls)
        graph._wrap(G, weight, UNSET)
        return graph

    def _wrap(self, G: Any, weight: Weight, default: float | Unset | None) -> None:
        if not is_networkx(G):
            raise ArgumentError(f"NetworkXGraph takes a networkx graph, not a {type(G).__name__}")
        if is_function := callable(weight):
            require_not_async(weight, "weight")
        self.graph = G
        self.directed: bool = G.is_directed()
        self.labelled: bool = G.is_multigraph()
        self.unit_costs = self.simple = weight is None
        # The dicts behind G.adj and G.pred, whose wrappers would double a search's time.
        self._outgoing = G._adj
        self._weight_assumed = weight is UNSET and default is UNSET
        self._weight: Any = "weight" if weight is UNSET else weight
        self._default = 1 if self._weight_assumed else default
        self._by_name = not (self.labelled or weight is None or is_function)

    def _rows(self, backward: bool) -> Any:
        if not backward:
            return self._outgoing
        if type(self._outgoing) is not dict:
            return self._rows_into_view
        return self.graph._pred if self.directed else self._outgoing

    @cached_property
    def _rows_into_view(self) -> Any:
        return rows_into(self.graph)

    def _arc_source(self, backward: bool) -> ArcSource | None:
        if type(self._outgoing) is not dict or callable(self._weight):
            return None
        if self.unit_costs:
            return KeyDicts(self._rows(backward))
        return AttributeDicts(self._rows(backward), self._weight, self._default, self.labelled)

    def _audit(self) -> None:
        for tail, head, data in self._edges_of(self._outgoing):
            cost = self._cost(tail, head, data)
            if cost is not None and checked_cost(tail, head, cost) < 0 and not self._negative:
                self._negative = show_edge(tail, head), cost
        if self._weight_assumed:
            self._audited_names = _numeric_names(self._edges_of(self._outgoing))

    def _some_edges(self, near: Iterable[N] = ()) -> Iterator[tuple[N, N, dict[str, Any]]]:
        return self._edges_of(islice(chain(near, self._outgoing), _SAMPLE), _SAMPLE)

    def _edges_of(
        self, tails: Iterable[N], limit: int | None = None
    ) -> Iterator[tuple[N, N, dict[str, Any]]]:
        for tail in tails:
            for head, entry in islice(self._outgoing[tail].items(), limit):
                for data in entry.values() if self.labelled else (entry,):
                    yield tail, head, data

    @property
    def nodes(self) -> Collection[N]:
        """The graph's nodes."""
        return self._outgoing.keys()  # type: ignore[no-any-return]

    def successors(self, node: N) -> Iterable[tuple[N, float]]:
        """Give `(neighbour, cost)` for each edge out of the node."""
        return self._edges(node, self._outgoing[node], True)

    def predecessors(self, node: N) -> Iterable[tuple[N, float]]:
        """Give `(neighbour, cost)` for each edge into the node."""
        return self._edges(node, self._rows(True)[node], False)

    def attribute_rows(self, backward: bool) -> tuple[Any, Any, Any, Callable[..., Any]] | None:
        """Return `(rows, name, default, read)` if each edge's cost is one entry of a dict.

        It costs `rows[u][v].get(name, default)`, or else `read(u, v, data)` if that is no number.
        """

        def read(tail: N, head: N, data: dict[str, Any]) -> Any:
            cost = self._cost(tail, head, data)
            return inf if cost is None else cost

        return (self._rows(backward), self._weight, self._default, read) if self._by_name else None

    def neighbour_map(self, backward: bool) -> Mapping[N, Collection[N]] | None:
        """Return the graph's own dicts, unless a cost hides an edge or needs a closer look."""
        if callable(self._weight) or type(self._outgoing) is not dict:
            return None
        if not self.unit_costs:
            # All in C, since a loop in Python would take longer than the algorithm that asks.
            try:
                edges: Iterable[Any] = self._outgoing.values()
                for _ in range(1 + self.labelled):
                    edges = chain.from_iterable(map(dict.values, edges))
                costs: Any = map(dict.get, edges, repeat(self._weight), repeat(self._default))
                if not -inf < sum(costs) < inf:
                    return None
            except (TypeError, ArithmeticError):
                return None
        return self._rows(backward)  # type: ignore[no-any-return]

    def labelled_successors(self, node: N) -> Iterator[tuple[N, float, Any]]:
        """Give `(neighbour, cost, key)` for each edge out of a multigraph's node."""
        for head, parallel in self._outgoing[node].items():
            for key, data in parallel.items():
                cost = self._cost(node, head, data)
                if cost is not None and (cost := checked_cost(node, head, cost)) < inf:
                    yield head, cost, key

    def _edge_records(self, node: N, backward: bool) -> Iterator[EdgeRecord]:
        for other, entry in self._rows(backward)[node].items():
            tail, head = (other, node) if backward else (node, other)
            for key, data in entry.items() if self.labelled else ((None, entry),):
                if self.unit_costs or (self._weight_assumed and "weight" not in data):
                    yield other, None, key
                elif (cost := self._cost(tail, head, data)) is not None:
                    yield other, cost, key

    def _edges(
        self, node: N, neighbours: Mapping[N, Any], forward: bool
    ) -> Iterable[tuple[N, float]]:
        if self.unit_costs:
            return zip(neighbours, repeat(1))
        if callable(weight := self._weight) and forward and not self.labelled:
            costs = [(head, weight(node, head, data)) for head, data in neighbours.items()]
            return [edge for edge in costs if edge[1] is not None]
        edges = []
        for neighbour, entry in neighbours.items():
            if self._by_name:  # the usual case, with no call for each edge
                cost = entry.get(self._weight, self._default)
                if cost is not None and cost is not UNSET:
                    edges.append((neighbour, cost))
                    continue
            tail, head = (node, neighbour) if forward else (neighbour, node)
            for data in entry.values() if self.labelled else (entry,):
                if (cost := self._cost(tail, head, data)) is not None:
                    edges.append((neighbour, cost))
        return edges

    def _cost(self, tail: N, head: N, data: dict[str, Any]) -> Any:
        if self.unit_costs:
            return 1
        if callable(self._weight):
            try:
                return self._weight(tail, head, data)
            except Exception as error:
                if self.labelled:
                    error.add_note(_ONE_EDGE_AT_A_TIME)
                raise
        cost = data.get(self._weight, self._default)
        if cost is UNSET:
            raise self._missing(tail, head, data)
        return cost

    def _missing(self, tail: N, head: N, data: dict[str, Any]) -> InvalidCostError:
        names = set(data).union(*(other for _, _, other in self._some_edges()))
        return InvalidCostError(
            f"{show_edge(tail, head)} has no attribute {show(self._weight)}; the edges have "
            f"{_listed(names) or 'none'}. Name one as weight=, or give NetworkXGraph a default="
        )

    def position(self, node: N) -> Point | None:
        """Return the node's `x` and `y` attributes, or else its `pos`."""
        data = self.graph.nodes[node]
        try:
            return tuple(map(float, (data["x"], data["y"]) if "x" in data else data["pos"]))
        except (KeyError, TypeError, ValueError):
            return None

    def require_ordered_costs(self, search: str) -> None:
        """Raise if a cost is negative."""
        if self._negative:
            self._negative = None
            self._audit()  # the edge may have been mended since
        if self._negative:
            raise negative_cost(*self._negative, search)

    def warn_if_counting_hops(self, search: str, near: Iterable[N] = ()) -> None:
        """Warn if no weight was named, and the edges have numbers but no `weight`.

        A graph that was not checked whole is judged by its first nodes and those in `near`.
        """
        if self._weight_assumed:
            names = self._audited_names
            if names is None:
                names = _numeric_names(self._some_edges(near))
            if names:
                warn(
                    f"the edges have no 'weight', so {search} counts hops; they do have "
                    f"{_listed(names)}. Name one as weight=, or pass weight=None"
                )

    _warn_if_counting_hops = warn_if_counting_hops

    def __repr__(self) -> str:
        return f"<NetworkXGraph of {len(self._outgoing)} nodes>"


def _numeric_names(edges: Iterable[tuple[Any, Any, dict[str, Any]]]) -> set[Hashable]:
    """Return the attributes that could be costs; none if some edge has a `weight`."""
    names: set[Hashable] = set()
    for _, _, data in edges:
        if "weight" in data:
            return set()
        names.update(name for name, value in data.items() if _looks_numeric(value))
    return names


def _looks_numeric(value: object) -> bool:
    if isinstance(value, str):  # as GraphML stores OSMnx's lengths
        return value.replace(".", "", 1).isdecimal()
    return not isinstance(value, bool) and as_number(value) is not None


def _listed(names: Iterable[Hashable]) -> str:
    return ", ".join(sorted(map(show, names)))

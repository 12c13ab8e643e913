"""A dict of neighbours, read in place."""

from collections import OrderedDict, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain, repeat
from typing import Any, Generic

from graphsearch.core.adapter import Adapter
from graphsearch.core.arc_sources import NeighbourDicts
from graphsearch.core.checked_edges import cheapest_edges
from graphsearch.core.costs import as_number, negative_cost, plain_label
from graphsearch.core.errors import InvalidGraphError, show, show_edge
from graphsearch.core.nodes import N, node_not_found, require_hashable


def edges_in(
    mapping: Mapping[N, Any], node: N, weighted: bool | None = None
) -> Iterable[tuple[N, Any]]:
    """Read the mapping's entry for a node as `(neighbour, cost)` pairs, with costs unchecked."""
    entry = mapping.get(node, ())  # not [node], which would add to a defaultdict
    if type(entry) is dict:
        return entry.items()
    if type(entry) is not list:
        if isinstance(entry, Mapping):
            return entry.items()
        if not isinstance(entry, Iterable) or _is_one_name(mapping, node, entry):
            raise InvalidGraphError(
                f"node {show(node)} maps to {show(entry)}; give a list of its neighbours "
                "or a dict of {neighbour: cost}"
            )
        entry = list(entry)
    if weighted:
        return entry
    if weighted is None and not isinstance(node, tuple):
        for neighbour in entry:
            if isinstance(neighbour, (tuple, list)) and _is_weighted_pair(mapping, neighbour):
                raise InvalidGraphError(
                    f"node {show(node)} lists {show(neighbour)}, which looks like a (neighbour, "
                    "cost) pair; say so with AdjacencyList(mapping, weighted=True), "
                    "or pass weighted=False if it is a node"
                )
    return zip(entry, repeat(1))


def _is_one_name(mapping: Mapping[Any, Any], node: object, entry: object) -> bool:
    """Tell `{"home": "work"}`, a slip, from `{"A": "BC"}`, which lists two letters."""
    if not isinstance(entry, str) or len(entry) < 2:
        return False
    return entry in mapping or not (isinstance(node, str) and len(node) == 1)


def _is_weighted_pair(mapping: Mapping[Any, Any], item: Any) -> bool:
    if len(item) != 2 or as_number(item[1]) is None:
        return False
    try:
        return item[0] in mapping and tuple(item) not in mapping
    except TypeError:
        return False


class MappingGraph(Adapter, Generic[N]):
    """Wraps a mapping for one call, or for a view. Each entry is checked when it is met.

    Attributes:
        is_audited: Whether every entry was checked beforehand too.
    """

    directed = True
    is_audited = False
    _negative: tuple[str, float] | None = None
    _caches = ("nodes", "_incoming")

    def __init__(self, mapping: Mapping[N, Any]) -> None:
        self._mapping = mapping

    def _begin_call(self) -> None:
        for name in self._caches:
            vars(self).pop(name, None)

    def audit(self, check_costs: bool) -> None:
        """Check every entry now, and keep what any iterator among them gives."""
        entries = self._mapping
        if any(isinstance(entry, Iterator) for entry in entries.values()):
            self._mapping = {
                k: list(v) if isinstance(v, Iterator) else v for k, v in entries.items()
            }
        for tail in self._mapping if check_costs else ():
            for head, cost in cheapest_edges(tail, self.successors(tail)).items():
                if cost < 0 and self._negative is None:
                    self._negative = show_edge(tail, head), cost

    def require_ordered_costs(self, search: str) -> None:
        """Raise if the audit met a negative cost."""
        if self._negative:
            self._negative = None
            self.audit(check_costs=True)  # the edge may have been mended since
        if self._negative:
            raise negative_cost(*self._negative, search)

    def successors(self, node: N) -> Iterable[tuple[N, float]]:
        """Give `(neighbour, cost)` for each edge out of the node."""
        entry = self._mapping.get(node)
        if type(entry) is dict:
            return entry.items()
        if type(entry) is not list and isinstance(entry, Iterator):
            raise InvalidGraphError(
                f"node {show(node)} maps to an iterator, which can be read only once; "
                "give a list, or build an AdjacencyList"
            )
        return edges_in(self._mapping, node)

    def _gives_costs(self, tail: N) -> bool:
        return isinstance(self._mapping[tail], Mapping)

    def _arc_source(self, backward: bool) -> NeighbourDicts | None:
        rows: Any = self._incoming if backward else self._mapping
        return NeighbourDicts(rows) if type(rows) in (dict, defaultdict, OrderedDict) else None

    def predecessors(self, node: N) -> Iterable[tuple[N, float]]:
        """Give `(neighbour, cost)` for each edge into the node."""
        return self._incoming.get(node, {}).items()

    @cached_property
    def _incoming(self) -> dict[N, dict[N, float]]:
        """The edges into each node. Their costs are checked when a search meets them."""
        incoming: dict[N, dict[N, float]] = {node: {} for node in self.nodes}
        for tail in self._mapping:
            for head, cost in self.successors(tail):
                incoming[head][tail] = cost
        return incoming

    @cached_property
    def nodes(self) -> Collection[N]:
        """The keys, then the nodes that appear only as neighbours."""
        rows: Iterable[Any] = self._mapping.values()
        if not set(map(type, rows)) <= {dict, list, set, tuple}:
            rows = ([head for head, _ in self.successors(tail)] for tail in self._mapping)
        try:
            return dict.fromkeys(chain(self._mapping, chain.from_iterable(rows))).keys()
        except TypeError:
            for tail in self._mapping:
                cheapest_edges(tail, self.successors(tail))  # names the culprit
            raise

    def locate(self, node: Any) -> N:
        """Return the node, or raise `NodeNotFoundError`."""
        require_hashable(node)
        if node not in self._mapping and node not in self.nodes:
            raise node_not_found(node)
        return plain_label(node)  # type: ignore[no-any-return]

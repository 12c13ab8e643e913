"""A dict of neighbours read in place: how a large dict is searched without a pass over it."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain, repeat
from typing import Any, Generic

from graphsearch.core.capabilities import cheapest_edges, node_not_found, require_hashable
from graphsearch.core.costs import as_number, plain_label
from graphsearch.core.edge_records import EdgeRecord, derived_records
from graphsearch.core.errors import InvalidGraphError, show
from graphsearch.core.protocols import N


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
            if isinstance(neighbour, tuple | list) and _is_weighted_pair(mapping, neighbour):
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


class MappingGraph(Generic[N]):
    """Wraps a mapping for the length of one call. Each entry is checked when it is met."""

    directed = True

    def __init__(self, mapping: Mapping[N, Any]) -> None:
        self._mapping = mapping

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

    def _edge_records(self, node: N, backward: bool) -> Iterator[EdgeRecord]:
        for other, cost, _ in derived_records(self, node, backward):
            has_costs = isinstance(self._mapping[other if backward else node], Mapping)
            yield other, cost if has_costs else None, None

    def predecessors(self, node: N) -> Iterable[tuple[N, float]]:
        """Give `(neighbour, cost)` for each edge into the node."""
        return self._incoming.get(node, ())

    @cached_property
    def _incoming(self) -> dict[N, list[tuple[N, float]]]:
        incoming: dict[N, list[tuple[N, float]]] = {}
        for tail in self._mapping:
            for head, cost in cheapest_edges(tail, self.successors(tail)).items():
                incoming.setdefault(head, []).append((tail, cost))
        return incoming

    @cached_property
    def nodes(self) -> Collection[N]:
        """The keys, then the nodes that appear only as neighbours."""
        heads = (head for tail in self._mapping for head, _ in self.successors(tail))
        try:
            return dict.fromkeys(chain(self._mapping, heads)).keys()
        except TypeError:
            for tail in self._mapping:
                cheapest_edges(tail, self.successors(tail))  # names the culprit
            raise

    def locate(self, node: Any) -> N:
        """Return the node, or raise `NodeNotFoundError`."""
        if self.is_doubtful(node) and node not in self.nodes:
            raise node_not_found(node)
        return plain_label(node)  # type: ignore[no-any-return]

    def is_doubtful(self, node: Any) -> bool:
        """Tell whether only a pass over every edge could show that the node exists."""
        require_hashable(node)
        return node not in self._mapping

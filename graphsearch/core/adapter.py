"""What our own adapters can tell about themselves, beyond the public protocols."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from graphsearch.core.arc_sources import ArcSource, Arrays
from graphsearch.core.pickling import Stored

EdgeRecord: TypeAlias = tuple[Any, Any, Any]
"""`(neighbour, cost, label)` for one edge as it was given. The cost is None if it had none."""


class Adapter(Stored):
    """The base of our adapters. Searches read these members through `Capabilities`.

    Attributes:
        _two_way: Whether an edge and its reverse are one edge, even if their costs differ.
        _hint: A note for any error in which a search of this graph ends.
        _has_quick_predecessors: Whether `predecessors` needs no pass over the whole graph.
        _is_fetched: Whether the user's code gives each node's edges, which may be costly.
        _has_turns: Whether it is a `TurnGraph`, or a view of one.
        _wraps_override: Whether it is a view of a subclass that overrides `successors`.
    """

    labelled: Any = False
    unit_costs: Any = False
    _two_way: Any = False
    _hint: Any = None
    _has_quick_predecessors: Any = False
    _is_fetched: Any = False
    _has_turns: Any = False
    _wraps_override: Any = False

    def _begin_call(self) -> None:
        """Drop whatever an edit since the last call could have made stale."""

    def _underneath(self) -> Any:
        """Return the capabilities of the graph that this one is a view of, if it is one."""

    def _arc_source(self, backward: bool) -> ArcSource | None:
        """Say where kernels can read the edges out of each node, or into it."""
        return None

    def _numbered_arrays(self) -> Arrays | None:
        """Return arrays that number the nodes, whether or not they hold the same edges."""
        return None

    def _edge_records(self, node: Any, backward: bool) -> Iterable[EdgeRecord] | None:
        """List every edge, parallel ones too; or return None if the public methods do that."""
        return None

    def _gives_costs(self, tail: Any) -> bool:
        """Tell whether the edges out of a node were given costs, where there are no records."""
        return True

    def _warn_if_counting_hops(self, search: str, near: Iterable[Any]) -> None:
        """Warn if the edges have numbers that look like costs and are not used as such."""

"""A question put to a graph, with every argument checked."""

from collections.abc import Callable
from math import inf
from operator import attrgetter
from typing import Any, Final, Generic

from attrs import define, fields

from graphsearch.core.algorithm import Algorithm
from graphsearch.core.capabilities import Capabilities
from graphsearch.core.checked_edges import CheckedGraph
from graphsearch.core.cost_limit import NO_COST_LIMIT, CostLimit
from graphsearch.core.errors import show
from graphsearch.core.estimate import Estimate
from graphsearch.core.nodes import N
from graphsearch.core.tree import Watcher


@define(eq=False)
class Query(Generic[N]):
    """What one call looks for, and how far it may go. An absent count is `inf`.

    Attributes:
        name: The public function that asks, for messages.
        engine: The user's choice of engine.
        search: The search to run; None for a question about the graph's structure.
        starts: The starts that are not walls.
        given_starts: All the starts.
        goals: The goals that were named, as the keys of a dict.
        predicate: The user's `is_goal`.
        backward: Whether to follow the edges against their direction.
        watcher: Who records the search, if anyone.
        wants_dicts: Whether distances must come in dicts, nearest first, and not in arrays.
        starts_anywhere: Whether every node is a start.
        ends_anywhere: Whether every node is a goal.
        has_deferred_goals: Whether the goals have yet to be checked to lie in the graph.
        start_costs: What it costs to begin at some of the starts. Only `distances` has any.
    """

    name: str
    graph: Capabilities[N]
    engine: str
    search: Algorithm | None = None
    starts: tuple[N, ...] = ()
    given_starts: tuple[N, ...] = ()
    goals: dict[N, None] = {}  # noqa: RUF008 - replaced, and never written to
    predicate: Callable[[N], Any] | None = None
    max_expansions: float = inf
    max_depth: float = inf
    max_cost: CostLimit = NO_COST_LIMIT
    estimate: Estimate[N] | None = None
    width: float = inf
    recursive: bool = False
    backward: bool = False
    watcher: Watcher[N] | None = None
    wants_dicts: bool = False
    starts_anywhere: bool = False
    ends_anywhere: bool = False
    has_deferred_goals: bool = False
    start_costs: dict[N, float] = {}  # noqa: RUF008

    def copy(self) -> "Query[N]":
        """Return a copy. This is several times faster than `attrs.evolve`."""
        return Query(*_FIELDS(self))

    def between(self, start: N, goal: N) -> "Query[N]":
        """Return the same query for another pair of located nodes."""
        other = self.copy()
        other.given_starts, other.goals = (start,), {goal: None}
        other.starts = self.graph.open_nodes(other.given_starts)
        return other

    def last_ring(self) -> float:
        """Return the number of edges from a start at which no node's edges need be fetched.

        Elsewhere they are read, to tell a limit from an unreachable goal.
        """
        graph, hops = self.graph, self.max_depth
        if not (graph.unit_costs and graph.is_fetched):
            return inf
        return (
            min(hops, self.max_cost.for_ints)
            if graph.counts_hops and not self.start_costs
            else hops
        )

    def is_goal(self, node: N) -> Any:
        """Tell whether a path may end at the node."""
        if self.predicate is not None:
            return self.predicate(node)
        return self.ends_anywhere or node in self.goals

    def open_goals(self) -> tuple[N, ...]:
        """Return the named goals that are not walls."""
        return self.graph.open_nodes(tuple(self.goals))

    def roots(self) -> tuple[N, ...]:
        """Return the starts, or every node if none was given."""
        if not self.starts_anywhere:
            return self.starts
        nodes = tuple(self.graph.require_nodes(f"{self.name} with no start"))
        arrays = self.graph.numbered_arrays()
        return self.graph.open_nodes(nodes) if arrays is not None and arrays.lists_walls else nodes

    def resolved(self) -> "Query[N]":
        """Return the query with the method that its search chooses for this case."""
        search = self.search
        return self if search is None or search.choose is None else search.choose(self)

    def checked_graph(self) -> CheckedGraph[N]:
        """Return the graph as the search reads it."""
        search = self.search
        graph = self.graph.checked(self.name if search and search.refuses_negative_costs else None)
        graph.lazy = search is not None and search.reads_lazily and self.graph.unit_costs
        return graph.reverse() if self.backward else graph

    def why_no_path(self, cut_off: bool) -> str:
        """Say why the search ended without a path."""
        given = self.given_starts
        start = show(given[0]) if len(given) == 1 else "a start"
        goal = show(*self.goals) if len(self.goals) == 1 else "a goal"
        if given and not self.starts:
            return f"no path from {start} to {goal}: the start is blocked"
        if not cut_off:
            return f"no path from {start} to {goal}: it is unreachable"
        limits = {
            "max_expansions": self.max_expansions,
            "max_depth": self.max_depth,
            "max_cost": self.max_cost.given,
        }
        told = " and ".join(f"{name}={limit}" for name, limit in limits.items() if limit != inf)
        return f"no path from {start} to {goal} within {told or 'the beam'}; one may lie beyond"


_FIELDS: Final = attrgetter(*(one.name for one in fields(Query)))

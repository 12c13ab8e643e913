"""A graph with costs on its turns."""

from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

from graphsearch.adapters.graph_view import GraphView, Turns
from graphsearch.adapters.networkx_graph import Weight
from graphsearch.adapters.wrapping import as_graph
from graphsearch.core.costs import add_costs, as_number
from graphsearch.core.errors import ArgumentError, InvalidCostError, MissingCapabilityError, show
from graphsearch.core.estimate import Estimate
from graphsearch.core.protocols import UNSET, Graph, GraphLike, N


class TurnGraph(GraphView[N]):
    """A graph in which going from `u` through `v` on to `w` may cost more, or be banned.

    Searches take and return the graph's own nodes. A path may pass a junction twice, as when it
    goes round a block in place of a banned turn. The searches for one path, `distances`,
    `flow_field`, the visiting orders and the batches take it; other functions refuse it.

    Args:
        graph: A graph, a dict of neighbours or a networkx graph.
        turns: The cost of each `(u, v, w)`, of 0 or more; `inf` bans it. Other turns are free,
            U-turns too. A turn holds in that direction only, and for all parallel edges.
        weight: The attribute or function that gives a bare networkx graph's costs. On any graph,
            None counts hops.

    Raises:
        NodeNotFoundError: A turn names a node that is not in the graph.
        InvalidCostError: A turn's cost is negative or not a number.
        ArgumentError: A turn is not three nodes.

    Examples:
        >>> import graphsearch as gs
        >>> from graphsearch.adapters import TurnGraph
        >>> roads = {"A": ["B"], "B": ["C", "D"], "D": ["B"]}
        >>> gs.shortest_path(TurnGraph(roads, {("A", "B", "C"): float("inf")}), "A", "C").path
        ['A', 'B', 'D', 'B', 'C']
    """

    unit_costs = False
    _has_turns = True

    def __init__(
        self, graph: GraphLike[N], turns: Mapping[tuple[N, N, N], Any], *, weight: Weight = UNSET
    ) -> None:
        super().__init__(as_graph(graph, weight))
        if not hasattr(turns, "items"):
            raise ArgumentError(
                f"turns takes a mapping from (u, v, w) to a cost, not {show(turns)}"
            )
        self._turns: Turns = {}
        locate = self._inner.locate
        for turn, given in turns.items():
            if not isinstance(turn, tuple) or len(turn) != 3:
                raise ArgumentError(f"turns holds {show(turn)}, which is not (u, v, w)")
            if (cost := as_number(given)) is None or cost < 0:
                raise InvalidCostError(
                    f"the turn {show(turn)} costs {show(given)}; give a number of 0 or more, "
                    "or inf to ban it"
                )
            self._turns[locate(turn[0]), locate(turn[1]), locate(turn[2])] = cost

    def _without_turns(self) -> tuple[Graph[N], Turns]:
        if not self._inner.has_turns:
            return self.underlying, self._turns
        graph, turns = self.underlying._without_turns()
        return graph, turns | {t: add_costs(turns.get(t, 0), c) for t, c in self._turns.items()}

    def _edges(self, node: N, backward: bool) -> NoReturn:
        raise turns_refused("this call")

    _edge_records = _edges

    def heuristic(self, goals: Sequence[N]) -> Estimate[N] | None:
        """Return the heuristic underneath, which dearer turns leave admissible."""
        return self._inner.heuristic(goals)


def turns_refused(name: str) -> MissingCapabilityError:
    """Build the error for a function that would have to ignore the turns."""
    return MissingCapabilityError(
        f"{name} cannot take a TurnGraph, in which the ways out of a node depend on the way in; "
        "give it the graph underneath. To prepare one, prepare that graph first"
    )

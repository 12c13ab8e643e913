"""Iterate over a posed search, in whichever engine fits."""

from collections.abc import Iterator
from typing import Any, Final

from graphsearch import kernels
from graphsearch.adapters.states import States, one_state_a_node, states_in
from graphsearch.core.adapter import Adapter, require_nodes
from graphsearch.core.algorithm import Algorithm
from graphsearch.core.errors import InexactError
from graphsearch.core.nodes import N
from graphsearch.core.problem import Problem
from graphsearch.core.visit import Visit
from graphsearch.engines import python_walks
from graphsearch.engines.plan import in_python, plan

# The twins that give each node one parent before they expand it.
_TWINS_THAT_WALK: Final = ("breadth_first", "depth_first", "best_first", "greedy")


def visits(
    search: Algorithm, graph: Adapter, problem: Problem[N], events: bool
) -> Iterator[Visit[N]]:
    """Yield a `Visit` for each node that the search expands, and with `events` for more."""
    if graph._has_states:
        states = _states(graph, problem)
        found = visits(search, states.graph, states.encoded(problem), events)
        return (_StateVisit(visit, states) for visit in found)
    method, planned, twin = plan(search, graph, problem)

    def in_python_from(reason: object, passed: int = 0, skipped: Any = ()) -> Iterator[Visit[N]]:
        resumed = in_python(planned, reason)
        return python_walks.visits(method, graph, resumed, events, passed, set(skipped))

    if twin is None:
        return python_walks.visits(method, graph, planned, events)
    if events or twin not in _TWINS_THAT_WALK:
        return in_python_from("this walk has only a Python loop")
    try:
        return kernels.Walk(twin, graph, planned, in_python_from)
    except InexactError as reason:
        return in_python_from(reason)


def order(
    search: Algorithm, graph: Adapter, problem: Problem[N], postorder: bool = False
) -> Iterator[N]:
    """Yield each node once: as the search expands it, or in `postorder` as it backs out of it."""
    if graph._has_states:
        states = _states(graph, problem)
        return states.distinct_nodes(
            order(search, states.graph, states.encoded(problem), postorder)
        )
    if (twin := plan(search, graph, problem)[2]) is not None:
        return kernels.Order(twin, graph, problem, postorder)
    if problem.starts_anywhere:
        require_nodes(graph, f"{problem.name} with no start")  # now, and not at the first node
    found = python_walks.visits(search, graph, problem, postorder)
    return (visit.node for visit in found if not postorder or visit.event == "leave")


def _states(graph: Adapter, problem: Problem[Any]) -> States:
    if problem.starts_anywhere:
        return one_state_a_node(graph, f"{problem.name} with no start")
    return states_in(graph)


class _StateVisit(Visit[N]):
    """The visit of a state, told in the user's nodes."""

    __slots__ = ("_inner",)

    def __init__(self, inner: Visit[Any], states: States) -> None:
        super().__init__((states.node_of(inner.node), None, inner.cost, inner.depth), inner.event)
        self.parent = states.node_of(inner.parent) if inner.depth else None
        self._inner, self._path_to = inner, lambda _: states.path_of(inner.path)

    def skip(self) -> None:
        self._inner.skip()

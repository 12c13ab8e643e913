"""A search of other states than the user's nodes: its ends go in, and its answer comes back."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from attrs import evolve

from graphsearch.core.adapter import Adapter
from graphsearch.core.errors import NegativeCycleError
from graphsearch.core.estimate import Estimate
from graphsearch.core.problem import Problem
from graphsearch.core.result import Result


class States:
    """Translates between the nodes of `base` and the states of `graph`, which is searched.

    A subclass says which states there are. Engines, loops and replays know nothing of them.
    """

    base: Adapter
    graph: Any

    def states_of(self, node: Any) -> list[Any]:
        """List the states at a node, with the one for starting there first."""
        raise NotImplementedError

    def node_of(self, state: Any) -> Any:
        """Return the node at which a state is."""
        raise NotImplementedError

    def nodes_of(self, states: list[Any]) -> list[Any]:
        """Return the nodes along a path of states."""
        return list(map(self.node_of, states))

    def guide_for(self, guide: Estimate[Any]) -> Estimate[Any]:
        """Turn an estimate of nodes into one of states."""
        distance = cache(guide.distance)
        return evolve(guide, measure=lambda state: distance(self.node_of(state)))

    def encoded(self, problem: Problem[Any]) -> Problem[Any]:
        """Put the problem to `graph`. A path may end at any of a goal's states.

        A search begins at each start's first state. A backward one begins at all of them.
        """
        count = None if problem.backward else 1
        starts = {state: node for node in problem.starts for state in self.states_of(node)[:count]}
        goals = {state: None for goal in problem.open_goals for state in self.states_of(goal)}
        guide, costs = problem.guide and self.guide_for(problem.guide), problem.start_costs
        if guide and len(problem.open_goals) < len(problem.goals):
            guide = evolve(guide, metric=None)  # kernels would measure to the open goals alone
        is_goal = problem.predicate and cache(problem.predicate)
        return problem._replace(
            starts=tuple(starts),
            given_starts=tuple(starts),
            goals=goals,
            open_goals=tuple(goals),
            predicate=is_goal and (lambda state: is_goal(self.node_of(state))),
            guide=guide,
            start_costs={state: costs[node] for state, node in starts.items() if node in costs},
        )

    def decoded(self, result: Result[Any]) -> Result[Any]:
        """Return the result of a search of `graph` in the user's nodes."""
        if result:
            return evolve(result, path=self.nodes_of(result.path))
        return evolve(result, closest=result.closest and self.nodes_of(result.closest))

    @contextmanager
    def decoding_errors(self) -> Iterator[None]:
        """Let a negative cycle be told in the user's nodes."""
        try:
            yield
        except NegativeCycleError as error:
            error.cycle = self.nodes_of(error.cycle)
            raise


class NodesAsStates(States):
    """The states of an ordinary graph, which are its nodes."""

    def __init__(self, graph: Adapter) -> None:
        self.base = self.graph = graph

    def _as_it_is(self, value: Any) -> Any:
        return value

    node_of = nodes_of = encoded = decoded = _as_it_is  # type: ignore[assignment]


def states_in(graph: Adapter, ignores_depth: bool = False) -> States:
    """Return the states that a search of the graph passes through.

    For a search that `ignores_depth`, there may be further states, joined by free steps.
    """
    if not graph._has_states:
        return NodesAsStates(graph)
    from graphsearch.adapters.turns.graph import states_of_turns  # it imports this module

    return states_of_turns(getattr(graph, "_users_graph", graph), ignores_depth)

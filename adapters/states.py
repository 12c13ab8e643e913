"""A search of other states than the user's nodes: its ends go in, and its answer comes back."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from attrs import evolve

from graphsearch.adapters.turns.distances import TurnDistances
from graphsearch.core.adapter import Adapter
from graphsearch.core.distances import Distances
from graphsearch.core.errors import CycleError, MissingCapabilityError
from graphsearch.core.estimate import Estimate
from graphsearch.core.problem import Problem
from graphsearch.core.result import Result


class States:
    """Translates between the nodes of `base` and the states of `graph`, which is searched.

    A subclass says which states there are. Engines, loops and replays know nothing of them.
    """

    base: Adapter
    graph: Any
    takes_costliest = False  # whether the search took the most expensive of parallel edges

    def states_of(self, node: Any) -> list[Any]:
        """List the states at a node, with the one for starting there first."""
        raise NotImplementedError

    def node_of(self, state: Any) -> Any:
        """Return the node at which a state is."""
        raise NotImplementedError

    def located(self, state: Any) -> Any:
        """Return that node as `base.locate` would, which is hashable."""
        return self.node_of(state)

    def nodes_of(self, states: list[Any]) -> list[Any]:
        """Return the node of each state."""
        return list(map(self.node_of, states))

    def groups_of(self, groups: list[Any]) -> list[Any]:
        """Return a list of nodes for each group of states."""
        return list(map(self.nodes_of, groups))

    def distinct_nodes(self, states: Iterable[Any]) -> Iterator[Any]:
        """Yield the node of each state, unless an earlier state was at the same node."""
        seen = set()
        for state in states:
            if (located := self.located(state)) not in seen:
                seen.add(located)
                yield self.node_of(state)

    def path_of(self, states: list[Any]) -> list[Any]:
        """Return the user's path for a path of states."""
        return self.nodes_of(states)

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
            return evolve(result, path=self.path_of(result.path))
        return evolve(result, closest=result.closest and self.path_of(result.closest))

    def distances(self, found: Distances[Any], graph: Adapter) -> Distances[Any]:
        """Return the distances that were found in `self.graph` as those of the user's graph."""
        return TurnDistances(found, self, graph.locate)

    @contextmanager
    def decoding_errors(self) -> Iterator[None]:
        """Let a cycle be told in the user's nodes."""
        try:
            yield
        except CycleError as error:
            error.cycle = self.path_of(error.cycle)
            raise


class NodesAsStates(States):
    """The states of an ordinary graph, which are its nodes."""

    def __init__(self, graph: Adapter) -> None:
        self.base = self.graph = graph

    def _as_it_is(self, value: Any) -> Any:
        return value

    node_of = nodes_of = groups_of = path_of = _as_it_is  # type: ignore[assignment]
    located = encoded = decoded = _as_it_is  # type: ignore[assignment]


def states_in(graph: Adapter, ignores_depth: bool = False) -> States:
    """Return the states that a search of the graph passes through.

    For a search that `ignores_depth`, there may be further states, joined by free steps.
    """
    if not graph._has_states:
        return NodesAsStates(graph)
    # Both of these import this module.
    from graphsearch.adapters.keyed.states import KeyedStates
    from graphsearch.adapters.turns.graph import states_of_turns

    if graph._takes_batches:
        from graphsearch.adapters.batch_graph import BatchStates  # here, since it imports numpy

        return BatchStates(graph._without_states()[0])  # type: ignore[attr-defined]
    if graph._is_keyed:
        return KeyedStates(graph._without_states()[0])  # type: ignore[attr-defined]
    return states_of_turns(getattr(graph, "_users_graph", graph), ignores_depth)


def one_state_a_node(graph: Adapter, name: str) -> States:
    """Return the states for a function that needs a node to have only one, and so refuses turns."""
    if graph._has_states and not graph._is_keyed:
        raise turns_refused(name)
    return states_in(graph)


def turns_refused(name: str) -> MissingCapabilityError:
    """Build the error for a function that would have to ignore the turns."""
    return MissingCapabilityError(
        f"{name} cannot take a TurnGraph, in which the ways out of a node depend on the way in; "
        "give it the graph underneath. To prepare one, prepare that graph first"
    )

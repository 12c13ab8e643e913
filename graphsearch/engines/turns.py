"""The engine for a graph with turns. It puts each query to the graph of states, and reads back."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import Any, NoReturn

from attrs import evolve

from graphsearch.adapters.turns.graph import turns_refused
from graphsearch.adapters.turns.object_states import ObjectStates
from graphsearch.core.arc_sources import Arrays
from graphsearch.core.costs import as_float
from graphsearch.core.distances import Distances
from graphsearch.core.errors import NegativeCycleError
from graphsearch.core.nodes import N
from graphsearch.core.probing import capabilities_of
from graphsearch.core.query import Query
from graphsearch.engines.arrays import ArrayEngine, has_useful_guide
from graphsearch.engines.engine import Ending, Engine, Run
from graphsearch.engines.turn_distances import TurnDistances


class TurnEngine(Engine):
    """Stands in front of another engine."""

    def __init__(self, inner: Engine) -> None:
        self._inner, self.name, self.is_exact = inner, inner.name, inner.is_exact

    def why_not(self, query: Query[N]) -> str | None:
        if query.watcher is not None:
            raise turns_refused("a replay")
        return self._inner.why_not(_of_states(query, _states_of(query)))

    def start(self, query: Query[N], stepped: bool = False) -> Run[N]:
        states = _states_of(query)
        return _TurnRun(self._inner.start(_of_states(query, states), stepped), states)

    def find_path(self, query: Query[N]) -> Ending:
        assert query.search is not None
        states, is_pair = _states_of(query), len(query.starts) == len(query.goals) == 1
        is_free = query.search.promises_only_cost and query.max_cost.given == inf
        if not (is_free and is_pair and isinstance(self._inner, ArrayEngine)):
            return super().find_path(query)
        inner = _of_states(query, states)
        if not (inner.goals and has_useful_guide(inner.graph.arc_source())):
            return super().find_path(query)
        # The guided router takes any state of the goal for all of them.
        (ending,) = self._inner.routes(inner, [(inner.starts[0], next(iter(inner.goals)))])
        return _of_nodes(ending, states)

    def visit(self, query: Query[N]) -> Iterator[N]:
        if query.starts_anywhere:
            raise turns_refused(f"{query.name} with no start")
        states, seen = _states_of(query), set[N]()
        nodes = map(states.node_of, self._inner.visit(_of_states(query, states)))
        return (node for node in nodes if not (node in seen or seen.add(node)))  # type: ignore[func-returns-value]

    def distances(self, query: Query[N]) -> Distances[N]:
        states = _states_of(query)
        found = self._inner.distances(_of_states(query, states))
        return TurnDistances(found, states, query.graph.locate)

    def matrix(self, query: Query[N], starts: Sequence[N], goals: Sequence[N]) -> Any:
        if query.graph.nodes() is not None:
            return super().matrix(query, starts, goals)
        # In an endless graph, a search for all the goals' states would wait for those out of reach.
        return [
            [self._cost(query.between(start, goal), goal) for goal in goals] for start in starts
        ]

    def _cost(self, query: Query[N], goal: N) -> float:
        cost = self.find_path(query).cost
        return inf if cost == inf else as_float(cost, goal)

    def _refuse(self, query: Query[N], *_: Any, **__: Any) -> NoReturn:
        raise turns_refused(query.name)

    components = topological_order = layers = count_paths = longest_path = _refuse


def _states_of(query: Query[Any]) -> Any:
    """Return the graph's states. Those in arrays are built once, as nothing can edit them."""
    view: Any = query.graph.graph
    if view._states is not None:
        return view._states
    graph, turns = view._without_turns()
    base = capabilities_of(graph)
    rows: Any = base.arc_source()
    if isinstance(rows, Arrays) and not rows.is_grid:
        from graphsearch.adapters.turns.array_states import ArrayStates  # it imports numpy

        view._states = ArrayStates.of(base, rows, turns)  # type: ignore[arg-type]
    return view._states or ObjectStates(base, turns)


def _of_states(query: Query[N], states: Any) -> Query[Any]:
    """Set out from each start's first state, or in reverse from all, and end at any of a goal's."""
    inner, predicate = query.copy(), query.predicate
    inner.graph, at_start = capabilities_of(states.graph), None if query.backward else 1
    roots = {state: node for node in query.starts for state in states.states_of(node)[:at_start]}
    inner.starts = inner.given_starts = tuple(roots)
    inner.start_costs = {
        s: query.start_costs[n] for s, n in roots.items() if n in query.start_costs
    }
    goals = query.open_goals() if query.graph.blocking else query.goals
    inner.goals = {state: None for goal in goals for state in states.states_of(goal)}
    if predicate is not None:
        inner.predicate = lambda state: predicate(states.node_of(state))
    if query.estimate is not None:
        inner.estimate = states.estimate_for(query.estimate)
        if len(goals) < len(query.goals):  # kernels would measure to the open goals alone
            inner.estimate = evolve(inner.estimate, metric=None)
    return inner


def _of_nodes(ending: Any, states: Any) -> Ending:
    path, cost, expanded, cut_off, labels, closest = ending
    path, closest = (
        None if way is None else states.nodes_of(way() if callable(way) else way)
        for way in (path, closest)
    )
    if path is not None and labels is None and states.base.has_labels:
        labels = states.base.labels_along(path)
    return Ending(path, cost, expanded, cut_off, labels, closest)


class _TurnRun:
    def __init__(self, run: Run[Any], states: Any) -> None:
        self._run, self._states = run, states

    @property
    def expanded(self) -> int:
        return self._run.expanded

    def advance(self, count: int) -> None:
        try:
            self._run.advance(count)
        except NegativeCycleError as error:
            error.cycle = self._states.nodes_of(error.cycle)
            raise

    def ending(self) -> Ending | None:
        ending = self._run.ending()
        return ending and _of_nodes(ending, self._states)

    def history(self, first: int) -> list[Any]:
        return self._states.nodes_of(self._run.history(first))  # type: ignore[no-any-return]

    def frontier(self) -> list[Any]:
        return self._states.nodes_of(self._run.frontier())  # type: ignore[no-any-return]

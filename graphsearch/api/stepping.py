"""A search that runs a few nodes at a time."""

from sys import maxsize
from typing import Any, Generic, NoReturn

from graphsearch.api.queries import count_limit
from graphsearch.api.searches.registry import AnySearch, parse_call
from graphsearch.core.protocols import UNSET, GraphLike, N, Unset
from graphsearch.core.result import Result
from graphsearch.engines.solving import Stepper


class Search(Generic[N]):
    """A search for one path that runs a few nodes at a time.

    Pick it to spread a search over a game's frames, or to look at its frontier. `step` expands some
    nodes, and `run` finishes. It ends with the result of the plain call, and raises what that
    would. Only a stepped `shortest_path` may use another method, and so take another equally cheap
    path.

    Args:
        search: One of `shortest_path`, `dfs`, `bfs`, `iddfs`, `best_first`, `dijkstra`, `astar`,
            `ida_star`, `bidirectional`, `beam` and `bellman_ford`, or a `functools.partial` of one.
        graph: A graph, a dict of neighbours or a networkx graph.
        start: Where the path begins. Give this or `starts=`.
        goal: Where the path ends. Give exactly one of `goal`, `goals=` and `is_goal=`.
        **options: The search's other arguments, such as `heuristic=` and `max_expansions=`.

    Raises:
        ArgumentError: The function is not one of these searches, or the options do not fit it.
        NodeNotFoundError: A start or goal is not in the graph.
        GraphChangedError: From a step, if a `Grid` was edited since the search began.

    Examples:
        >>> import graphsearch as gs
        >>> search = gs.Search(gs.bfs, {"A": ["B", "C"], "C": ["D"]}, "A", "D")
        >>> search.step(), search.frontier
        (['A'], ['B', 'C'])
        >>> search.run().path
        ['A', 'C', 'D']
    """

    def __init__(
        self,
        search: AnySearch,
        graph: GraphLike[N],
        start: N | Unset = UNSET,
        goal: N | Unset = UNSET,
        **options: Any,
    ) -> None:
        self._stepper = Stepper(parse_call(search, graph, start, goal, options))

    def __copy__(self) -> NoReturn:
        raise TypeError("a Search cannot be copied, as the copy would step it too; start another")

    def step(self, n: int = 1) -> list[N]:
        """Expand up to `n` nodes, and return them."""
        before = self._stepper.run.expanded
        self._stepper.advance(int(min(count_limit(n, "n"), maxsize)))
        return self._stepper.run.history(before)

    def run(self) -> Result[N]:
        """Finish the search, and return its result."""
        return self._stepper.finish()

    @property
    def done(self) -> bool:
        """Whether the search has ended."""
        return self._stepper.result is not None

    @property
    def result(self) -> Result[N] | None:
        """The result, or None until the search has ended."""
        return self._stepper.result

    @property
    def visited(self) -> list[N]:
        """The nodes expanded so far, each once, in order."""
        return list(dict.fromkeys(self._stepper.run.history(0)))

    @property
    def frontier(self) -> list[N]:
        """The queue or heap, with the next node first. For `dfs`, the stack from its bottom."""
        return self._stepper.run.frontier()

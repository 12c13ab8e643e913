"""A search that runs a few nodes at a time."""

from sys import maxsize
from typing import Any, Generic, NoReturn

from graphsearch.api.queries import count_limit
from graphsearch.api.searches.registry import AnySearch, parse_call
from graphsearch.core.protocols import UNSET, GraphLike, N, Unset
from graphsearch.core.result import Result
from graphsearch.engines.solving import Stepper


class Search(Generic[N]):
    """Any search for one path, paused. It takes the search and then its usual arguments.

    It ends with the result of the plain call. If a `Grid` is edited
    meanwhile, the next step raises `GraphChangedError`.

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

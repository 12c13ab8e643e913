"""What an engine is. The jobs that follow from the others are done here, for all engines."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from math import inf
from sys import maxsize
from typing import Any, NamedTuple, Protocol, TypeAlias

from attrs import evolve

from graphsearch.core.costs import as_float
from graphsearch.core.distances import Distances, TreeDistances
from graphsearch.core.errors import SizeLimitError
from graphsearch.core.nodes import N
from graphsearch.core.options import option
from graphsearch.core.query import Query
from graphsearch.core.result import LazyList

NodeCosts: TypeAlias = Callable[[Sequence[N]], Mapping[N, float]]


class Ending(NamedTuple):
    """How a search ended. Kernels give the same as a plain tuple.

    `labels` are None if the engine does not know them, even where the edges have some.
    """

    path: LazyList
    cost: float
    expanded: int
    cut_off: bool = False
    labels: LazyList = None
    closest: LazyList = None


class Run(Protocol[N]):
    """A search under way. It ends by itself at a goal, at a limit, or with an empty frontier."""

    @property
    def expanded(self) -> int:
        """How many nodes it has expanded."""

    def advance(self, count: int) -> None:
        """Expand up to so many nodes."""

    def ending(self) -> Ending | None:
        """Return how it ended, once it has."""

    def history(self, first: int) -> list[N]:
        """Return the nodes expanded, less the `first` so many. Only a stepped run keeps them."""

    def frontier(self) -> list[N]:
        """Return the queue or heap with the next node first, or the stack from its bottom."""


class Engine(ABC):
    """One way to answer queries.

    Any job may raise `InexactError`, and the next engine in the table then starts it again.

    Attributes:
        name: What users call it in `engine=`.
        uses_threads: Whether its batches run without the GIL.
        is_exact: Whether it adds costs in their own types, and so never raises `InexactError`.
    """

    name: str
    uses_threads = False
    is_exact = False

    @abstractmethod
    def why_not(self, query: Query[N]) -> str | None:
        """Say why this engine cannot answer the query, if it cannot."""

    @abstractmethod
    def start(self, query: Query[N], stepped: bool = False) -> Run[N]:
        """Begin the search for a path."""

    @abstractmethod
    def visit(self, query: Query[N]) -> Iterator[N]:
        """Yield the nodes that the search expands, lazily."""

    @abstractmethod
    def distances(self, query: Query[N]) -> Distances[N]:
        """Find the lowest cost to each node; if there are goals, until all of them have theirs."""

    @abstractmethod
    def components(self, query: Query[N], strong: bool) -> list[set[N]]:
        """Group the nodes that the starts reach."""

    @abstractmethod
    def topological_order(self, query: Query[N]) -> list[N]:
        """Order the nodes that the starts reach, or raise `CycleError`."""

    @abstractmethod
    def layers(self, query: Query[N]) -> list[list[N]]:
        """Group that order into generations."""

    @abstractmethod
    def count_paths(self, query: Query[N], goal: N) -> int:
        """Count the paths from the one start, or raise `CycleError`."""

    @abstractmethod
    def longest_path(self, query: Query[N], node_costs: NodeCosts[N] | None) -> Ending:
        """Find the costliest path to a goal."""

    def find_path(self, query: Query[N]) -> Ending:
        """Run the search to its end."""
        run = self.start(query)
        run.advance(maxsize)
        return run.ending()  # type: ignore[return-value]

    def routes(self, query: Query[N], pairs: Sequence[tuple[N, N]]) -> list[Ending]:
        """Find a path for each pair of a start and a goal."""
        return [self.find_path(query.between(*pair)) for pair in pairs]

    def matrix(self, query: Query[N], starts: Sequence[N], goals: Sequence[N]) -> Any:
        """Return the lowest cost from each start to each goal, as rows of floats."""
        from_one = partial(evolve, query, goals=dict.fromkeys(goals))
        reaches = (self.distances(from_one(starts=query.graph.open_nodes((s,)))) for s in starts)
        return [[as_float(r[goal], goal) if goal in r else inf for goal in goals] for r in reaches]

    def component_labels(self, query: Query[N], strong: bool) -> Any:
        """Return an array with each node's place in the list of `components`."""
        import numpy as np

        groups = self.components(query, strong)
        label = {node: number for number, group in enumerate(groups) for node in group}
        nodes, arrays = query.roots(), query.graph.numbered_arrays()
        labels = np.fromiter(map(label.__getitem__, nodes), np.int32, len(nodes))
        if arrays is None or not arrays.is_grid:
            return labels
        cells = np.full(arrays.shape, -1, np.int32)
        cells.put(list(map(arrays.index, nodes)), labels)
        return cells

    def _in_dicts(self, query: Query[N], cost: Any, parent: Any) -> Distances[N]:
        graph = query.graph
        arrays = graph.numbered_arrays()
        return TreeDistances(cost, parent, arrays, graph.locate, self.name, query.backward)


def costs_not_final(query: Query[Any]) -> SizeLimitError:
    """Build the error for a search of all distances that `max_expansions` cut off."""
    limit = option("max_expansions", query.max_expansions)
    return SizeLimitError(f"the costs were not final after {limit}")

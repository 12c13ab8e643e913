"""Find out whether there is a path at all, for searches that are slow to notice."""

from math import inf
from typing import Final, Generic

from attrs import evolve

from graphsearch.algorithms.run import Run
from graphsearch.core.capabilities import nodes_or_none
from graphsearch.core.protocols import Graph, N
from graphsearch.core.query import Query
from graphsearch.core.result import Result

_PATIENCE: Final = 10_000  # expansions


class PathCheck(Generic[N]):
    """Runs a search that remembers its nodes, once, after as many expansions as there are nodes.

    It does so only on a graph that lists its nodes, which fits in memory anyway.
    """

    def __init__(self, graph: Graph[N], query: Query[N], counts_edges: bool) -> None:
        self._graph, self._expanded, self._due = graph, 0, _PATIENCE
        self._query, self._search = query, "bfs" if counts_edges else query.search
        self._failure: Result[N] | None = None

    def count_expansion(self) -> Result[N] | None:
        """Return that search's result, if it has run by now and found no path."""
        self._expanded += 1
        if self._expanded == self._due and (nodes := nodes_or_none(self._graph)) is not None:
            self._due = len(nodes)
            if self._due <= self._expanded:
                query = evolve(self._query, search=self._search, max_expansions=inf)
                result = Run(self._graph, query).finish()
                self._failure = None if result else result
        return self._failure

"""A bare networkx graph, beside networkx on the very same object."""

from collections.abc import Iterator

from benchmarks.harness import Case
from benchmarks.python_graphs import cases_for


def cases() -> Iterator[Case]:
    """Yield the rows."""
    return cases_for(lambda graph: graph)

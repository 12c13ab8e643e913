"""A plain dict of dicts, beside networkx on its own graph of the same edges."""

from collections.abc import Iterator

from benchmarks.harness import Case
from benchmarks.python_graphs import as_dict, cases_for


def cases() -> Iterator[Case]:
    """Yield the rows."""
    return cases_for(as_dict)

"""Help for testing adapters and searches: Hypothesis strategies, and checks."""

from graphsearch.testing.laws import BrokenLawError, check_graph
from graphsearch.testing.searches import check_search
from graphsearch.testing.strategies import (
    ADAPTERS,
    Example,
    adapt,
    array_graphs,
    edge_lists,
    exact_costs,
    graphs,
    grids,
    wide_costs,
)

__all__ = [
    "ADAPTERS",
    "BrokenLawError",
    "Example",
    "adapt",
    "array_graphs",
    "check_graph",
    "check_search",
    "edge_lists",
    "exact_costs",
    "graphs",
    "grids",
    "wide_costs",
]

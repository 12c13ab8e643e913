"""Help for testing adapters: Hypothesis strategies, and the laws of the interface."""

from graphsearch.testing.laws import BrokenLawError, check_graph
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
    "edge_lists",
    "exact_costs",
    "graphs",
    "grids",
    "wide_costs",
]

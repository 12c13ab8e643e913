"""Benchmarks: graphsearch and its peers in one process, on the same queries."""

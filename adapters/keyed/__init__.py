"""A graph with `key=`, whose states need not be hashable."""

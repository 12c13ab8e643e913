"""The public functions: they check arguments, wrap the graph and pick an engine."""

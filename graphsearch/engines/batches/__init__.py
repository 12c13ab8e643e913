"""The engine for a `BatchGraph`. It runs the loops of algorithms/batches.py on numpy arrays."""

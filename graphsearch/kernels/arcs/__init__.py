"""The sources of arcs: flat grids, other lattices, compressed rows, and Python objects."""

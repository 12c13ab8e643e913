"""The three sources of arcs: a lattice, compressed rows, and Python objects."""

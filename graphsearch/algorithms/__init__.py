"""The algorithms in plain Python, one family a file, written against the graph interface."""

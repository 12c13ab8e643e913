"""Components, topological order and the longest path."""

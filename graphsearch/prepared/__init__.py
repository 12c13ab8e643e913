"""The prepared graph, and its stored form."""

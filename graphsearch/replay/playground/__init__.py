"""A page on which one draws a map, and a local server that searches it."""

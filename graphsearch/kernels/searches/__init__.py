"""The searches, each written once for every source of arcs."""

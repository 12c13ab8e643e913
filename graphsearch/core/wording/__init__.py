"""Nodes, numbers and options as people read them."""

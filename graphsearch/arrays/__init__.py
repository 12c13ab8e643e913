"""Graphs as plain arrays, which adapters build and kernels read."""

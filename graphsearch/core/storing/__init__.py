"""Pickles and files that every later release can open."""

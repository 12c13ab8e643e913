"""Graphs in which a turn has a cost, and the states that a search of one passes through."""

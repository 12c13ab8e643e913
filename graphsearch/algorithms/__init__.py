"""The algorithms as a textbook gives them, one a file, written against the graph interface.

They are the reference for the kernels, the source of replays, and the fallback. A search is a
generator of `(graph, tree, problem)`, as `graphsearch.algorithm` describes: it yields each node
just before expanding it, and returns the goal that it found.
"""

"""Graphs in the format of the 9th DIMACS Implementation Challenge."""

import re

import numpy as np

from graphsearch.adapters.array_graph import ArrayGraph
from graphsearch.formats.files import MAX_NODES, FilePath, fault, read_text


def read_graph(path: FilePath) -> ArrayGraph[int]:
    """Read a `.gr` file; its nodes are the ints from 1."""
    text = read_text(path)
    problem = re.search(r"^p\s+sp\s+(\d{1,20})\s+(\d{1,20})", text, re.MULTILINE)
    if problem is None:
        raise fault(path, "there is no 'p sp NODES ARCS' line")
    nodes, arcs = map(int, problem.groups())
    if nodes > MAX_NODES:
        raise fault(path, f"the header claims {nodes:,} nodes; the limit is {MAX_NODES:,}")
    lines = [line for line in text.split("\n") if line.startswith("a")]
    if len(lines) != arcs:
        raise fault(path, f"there are {len(lines)} arcs, not {arcs}; is it truncated?")
    try:
        table = np.loadtxt(lines, np.int64, usecols=(1, 2, 3), ndmin=2)
        return ArrayGraph.from_edges(*table.T, nodes=range(1, nodes + 1))
    except ValueError as error:
        raise fault(path, str(error)) from None

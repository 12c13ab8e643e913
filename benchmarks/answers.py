"""Ways to tell that two answers agree, where more than one answer is right."""

from math import isclose
from typing import Any

import networkx as nx
import numpy as np


def equally_good(graph: Any, weight: str | None, ours: Any, theirs: Any) -> bool:
    """Tell whether two paths of a networkx graph have the same ends, and cost or number of hops."""
    if (ours[0], ours[-1]) != (theirs[0], theirs[-1]) or not nx.is_path(graph, ours):
        return False
    if weight is None:
        return len(ours) == len(theirs)
    return isclose(nx.path_weight(graph, ours, weight), nx.path_weight(graph, theirs, weight))


def same_labels(ours: Any, theirs: Any) -> bool:
    """Tell whether two arrays of labels make the same groups, however they number them."""
    pairs = np.ravel(ours).astype(np.int64) * (np.max(theirs) + 2) + np.ravel(theirs)
    return len(np.unique(pairs)) == len(np.unique(ours)) == len(np.unique(theirs))


def as_sets(labels: Any) -> list[set[int]]:
    """Turn an array of labels, which count from 0, into the sets that `components` returns."""
    nodes, ends = np.argsort(labels, kind="stable").tolist(), np.bincount(labels).cumsum().tolist()
    return [set(nodes[begin:end]) for begin, end in zip([0, *ends], ends, strict=False)]


def same_sets(ours: Any, theirs: Any) -> bool:
    """Tell whether two lists hold the same groups of nodes, in any order."""
    return set(map(frozenset, ours)) == set(map(frozenset, theirs))

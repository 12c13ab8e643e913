"""The searches in Cython, over the array views of `graphsearch.core.views`.

Kernels use raw pointers and no bounds checks. Every array enters through `arrays.address`,
and every node number through `Bound.node`, which is what makes that safe.
"""

NAMES = (
    "bidirectional",
    "bound",
    "contraction",
    "hierarchy",
    "jump_points",
    "jump_rows",
    "router",
    "searches",
    "shortcuts",
    "sweep",
    "workspace",
)

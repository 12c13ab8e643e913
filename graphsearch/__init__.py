"""Graph search for every kind of graph: one call shape, readable loops, compiled kernels."""

import lazy_loader

from graphsearch.core.storing.pickling import restore as _restore  # noqa: F401 - pickles call it

# The public names are listed in __init__.pyi. They load on first use, because networkx
# imports every backend's package as it starts.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
__version__ = "0.2.0"

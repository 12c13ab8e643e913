"""Turn grids, adjacency lists, networkx graphs, functions and arrays into graphs."""

import lazy_loader

# Lazy, so that searching a dict does not import numpy. The names are in __init__.pyi.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

"""Graphs as plain arrays, which adapters build and kernels read."""

import sys
from importlib import import_module

import numpy as np

if np.__version__.startswith("1."):  # so that graphs pickled under numpy 2 open
    for _name in ("multiarray", "numeric"):
        sys.modules.setdefault(f"numpy._core.{_name}", import_module(f"numpy.core.{_name}"))

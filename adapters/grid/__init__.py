"""Maps of open cells and walls."""

from graphsearch.adapters.grid.graph import Grid as Grid

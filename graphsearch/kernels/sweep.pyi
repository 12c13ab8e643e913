import numpy as np
from numpy.typing import NDArray

from graphsearch.core.views import ArrayView

def distances(
    view: ArrayView, starts: list[int], max_cost: float, backward: bool
) -> tuple[NDArray[np.int64] | None, NDArray[np.float64], NDArray[np.int32]]: ...

from typing import Any

from graphsearch.core.query import Query
from graphsearch.core.views import ArrayView

def search(
    view: ArrayView, query: Query[Any], max_cost: float
) -> tuple[bool, bool, list[Any], float, int]: ...

"""Let a user's loop search a graph whose costs would be a guess, until it uses one."""

from types import SimpleNamespace
from typing import Any, NoReturn

from graphsearch.core.errors import ArgumentError


def hiding_unnamed_costs(graph: Any, edges: Any, tree: Any) -> Any:
    """Return the graph, and guard the tree, for a loop that has not said whether it needs costs."""
    try:
        graph._require_named_costs(tree.problem.name)
    except ArgumentError as error:
        unknown, attach = _UnknownCost(error), tree.attach
        tree.cost = unknown.refuse
        tree.attach = lambda node, parent, step, rank=None: attach(
            node, parent, 1 if step is unknown else step, rank
        )
        return SimpleNamespace(
            successors=lambda node: [(head, unknown) for head, _ in edges.successors(node)],
            predecessors=lambda node: [(tail, unknown) for tail, _ in edges.predecessors(node)],
        )
    return edges


class _UnknownCost:
    """Raises the graph's refusal when it is added or compared."""

    def __init__(self, error: ArgumentError) -> None:
        self._error = error

    def refuse(self, *_: Any) -> NoReturn:
        raise self._error

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = refuse
    __lt__ = __le__ = __gt__ = __ge__ = __eq__ = __neg__ = __float__ = __bool__ = refuse
